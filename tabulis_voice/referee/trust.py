"""A flag is never withdrawn, so it waits until both the words and the speaker are sure enough."""

from collections.abc import Sequence

from tabulis_voice.hearing.speech.engine import Hints, Word, texts
from tabulis_voice.hearing.speech.lines import DRAFTED_CARD_WORD_CONFIDENCE, Phrase
from tabulis_voice.language import Language
from tabulis_voice.matcher import Violation
from tabulis_voice.matcher.beginnings import may_go_on
from tabulis_voice.rules import BROKEN_BY_ANY_WORD, Rule

# Log odds that the clue-giver spoke. Later audio tells more of who did, up to a point.
_EARLY_LEAD_ODDS = 3.5
_LAST_LEAD_ODDS = 1.5
_SPEAKER_SETTLED_S = 1.0
# Confidence: of a clear word, and once the larger model has heard a word.
_CLEAR_CONFIDENCE = 0.3
_LAST_CONFIDENCE = 0.02
_FAR_FROM_CARD_CONFIDENCE = 0.1
"""Of any but a card word's common forms, as "dental" for TOOTH. They are many, so a mishearing may be one."""
_OTHER_WORDS = (Rule.ABBREVIATION, Rule.TRANSLATION)
_SURE_GUESS_CONFIDENCE = 0.12
_NEXT_WORD_CONFIDENCE = 0.03
_EDGE_S = 0.09
_BLURRED_EDGE_S = 0.3
"""A draft's newest words change most, so one that is not clear must stand for a moment."""
_NEAR_EDGE_S = 0.5


def is_trusted(
    phrase: Phrase, words: Sequence[Word], found: Violation, language: Language, hints: Hints
) -> bool:
    last, confidence = words[-1], max(word.confidence for word in words)
    heard_after_s = phrase.heard_until_s - last.end_s
    is_settled = phrase.stretch.closed or heard_after_s >= _SPEAKER_SETTLED_S
    least_odds = _LAST_LEAD_ODDS if is_settled else _EARLY_LEAD_ODDS
    odds = phrase.stretch.lead_odds_between(words[0].start_s, last.end_s)
    # The team shouts card words but gives no hints, so a hint may be judged by the voice around it.
    if is_settled and not found.card_word and found.rule not in BROKEN_BY_ANY_WORD:
        odds = max(odds, phrase.stretch.usual_lead_odds)
    if odds < least_odds:
        return False
    if phrase.is_checked(last.middle_s):
        is_far_from_card = found.rule in _OTHER_WORDS or (
            found.card_word and not any(map(hints.holds, texts(words)))
        )
        return confidence >= (_FAR_FROM_CARD_CONFIDENCE if is_far_from_card else _LAST_CONFIDENCE)
    if confidence < (DRAFTED_CARD_WORD_CONFIDENCE if found.card_word else _CLEAR_CONFIDENCE):
        return False
    edge_s = _EDGE_S if confidence >= _CLEAR_CONFIDENCE else _BLURRED_EDGE_S
    has_stood = phrase.paused or heard_after_s >= edge_s
    return has_stood and (has_ended(last, phrase) or not may_go_on(last.text, language))


def is_sure_guess(words: Sequence[Word]) -> bool:
    """The engine is told the target, and so tends to hear it in whatever comes near."""
    return min(word.confidence for word in words) >= _SURE_GUESS_CONFIDENCE


def is_blurred(words: Sequence[Word]) -> bool:
    return min(word.confidence for word in words) < _CLEAR_CONFIDENCE


def has_ended(word: Word, phrase: Phrase) -> bool:
    """At the edge of the audio, "organ" may be the start of "organise", with nonsense made of the rest."""
    following = phrase.words[phrase.words.index(word) + 1 :]
    is_followed = bool(following) and following[0].confidence >= _NEXT_WORD_CONFIDENCE
    return phrase.paused or phrase.heard_until_s - word.end_s >= (_EDGE_S if is_followed else _NEAR_EDGE_S)
