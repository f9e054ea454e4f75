"""A flag is never withdrawn, so it waits until both the words and the speaker are sure enough."""

from collections.abc import Sequence

from tabulis_voice.hearing.speech.engine import Word
from tabulis_voice.hearing.speech.transcriber import Phrase

# Early is while the speaker goes on, and a later pass may know better. Last is when none will.
_EARLY_LEAD_ODDS = 3.5
_LAST_LEAD_ODDS = 1.5
_EARLY_CONFIDENCE = 0.2
_LAST_CONFIDENCE = 0.02
_SURE_GUESS_CONFIDENCE = 0.02
_EDGE_S = 0.09
_NEAR_EDGE_S = 0.5
_NEXT_WORD_CONFIDENCE = 0.03


def is_trusted(phrase: Phrase, words: Sequence[Word]) -> bool:
    lead_odds = phrase.stretch.lead_odds_between(words[0].start_s, words[-1].end_s)
    if lead_odds < (_LAST_LEAD_ODDS if phrase.stretch.closed else _EARLY_LEAD_ODDS):
        return False
    confidence = max(word.confidence for word in words)
    if words[-1].middle_s <= phrase.checked_until_s:
        return confidence >= _LAST_CONFIDENCE
    return confidence >= _EARLY_CONFIDENCE and (phrase.paused or _has_ended(words[-1], phrase))


def is_sure_guess(words: Sequence[Word]) -> bool:
    """The engine is told the target, and so tends to hear it in whatever comes near."""
    return min(word.confidence for word in words) >= _SURE_GUESS_CONFIDENCE


def _has_ended(word: Word, phrase: Phrase) -> bool:
    """At the edge of the audio, "organ" may be the start of "organise", with nonsense made of the rest."""
    heard_after_s = phrase.heard_until_s - word.end_s
    following = phrase.words[phrase.words.index(word) + 1 :]
    if following and following[0].confidence < _NEXT_WORD_CONFIDENCE:
        return heard_after_s >= _NEAR_EDGE_S
    return heard_after_s >= _EDGE_S
