"""Words and a card in, flags with their evidence out. Knows nothing of audio."""

from tabulis_voice.matcher.card_matcher import CardMatcher
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.text import count_words

__all__ = ["CardMatcher", "Flag", "count_words"]
