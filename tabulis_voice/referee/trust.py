"""A flag is never withdrawn, so it waits until both the words and the speaker are sure enough."""

from collections.abc import Sequence

from tabulis_voice.hearing.engine import Word
from tabulis_voice.hearing.listener import Phrase
from tabulis_voice.rules import Rule

_EDGE_S = 0.15
_EARLY_LEAD_ODDS = 2.0
_LAST_LEAD_ODDS = 0.0
_EARLY_CONFIDENCE = 0.3
_LAST_CONFIDENCE = 0.0


def is_trusted(phrase: Phrase, words: Sequence[Word], rule: Rule) -> bool:
    closed = phrase.stretch.closed
    lead_odds = phrase.stretch.lead_odds_between(words[0].start_s, words[-1].end_s)
    if lead_odds < (_LAST_LEAD_ODDS if closed else _EARLY_LEAD_ODDS):
        return False
    confidence = max(word.confidence for word in words)
    if phrase.paused:
        return confidence >= _LAST_CONFIDENCE
    # A word at the edge of the audio may be the start of a longer one, or only the engine's guess.
    return confidence >= _EARLY_CONFIDENCE and words[-1].end_s <= phrase.heard_until_s - _EDGE_S
