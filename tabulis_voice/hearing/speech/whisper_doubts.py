"""Settles whether a card word was said, where Whisper nearly wrote one or wrote one on slight evidence.

Two models seldom mishear alike, so a lighter one is asked about each doubt, and counts for as much.
"""

from functools import cached_property

import numpy as np

from tabulis_voice.hearing.speech.whisper_model import HeardPassage, WhisperModel
from tabulis_voice.hearing.speech.whisper_writer import Transcript

# In log odds. A transcript may be this much less likely, and still win by holding a card word:
_GUESS_BONUS = 4.5
_ENTRY_BONUS = 3.0
_FORM_BONUS = 1.2
# the same without the card in the prompt, where a word of many tokens starts further behind.
_UNTOLD_BONUS = 8.0
_UNTOLD_GUESS_BONUS = 2.0
_BONUS_FOR_A_TOKEN = 1.0
# One model may be this much further behind if there is another to make up for it.
_ALONE_REACH = 1.5
_CONSULTED_REACH = 4.0
_MOST_MISSES_TRIED = 2
_MOST_WORDS_LOST = 1
_MOST_WORDS_LOST_TO_A_GUESS = 3
# Chances of a word.
_DOUBTED = 0.1
_UNQUESTIONED = 0.3
_MOST_TIMES_BOTH = 5.0
"""A questioned word is believed up to this many times the mean of the two models' chances."""
_MOST_BY_ALLOWANCE = 0.25
_ALLOWANCE_OUTSIDE_ENGLISH = 5.0
"""There a draft is this many times less sure of a word that it has right."""


class Doubts:
    def __init__(self, hearing: HeardPassage, other: WhisperModel | None) -> None:
        self._hearing = hearing
        self._other = other
        self._vocabulary = hearing.model.vocabulary
        self._card = hearing.card
        self._is_guessing = hearing.passage.hints.is_guessing
        self._seconded: Transcript | None = None

    def settle(self, first: Transcript) -> tuple[Transcript, np.ndarray]:
        """The transcript that stands, and how far each of its tokens may be believed."""
        transcript, chances = self._cross_examined(self._with_near_miss(first))
        for span in self._card.spans(transcript.tokens) if self._other else ():
            if (own := chances[span].prod()) < _UNQUESTIONED:
                seconded = self._second_opinion(transcript).chances[span].prod()
                both = (seconded * transcript.chances[span].prod()) ** 0.5
                chances[span.start] *= min(1.0, both * _MOST_TIMES_BOTH / own)
        return transcript, chances

    def settle_draft(self, transcript: Transcript, settled: int) -> tuple[Transcript, np.ndarray]:
        """The same, sooner and less surely, for the tokens after those that are `settled`.

        Outside English a draft is much weaker, so the card's words get more benefit of the doubt.
        """
        hearing, allowance = self._hearing, 1.0
        if not hearing.model.hears_english:
            transcript, allowance = self._with_near_miss(transcript, settled), _ALLOWANCE_OUTSIDE_ENGLISH
        tokens, chances = transcript.tokens, transcript.chances
        spans = [span for span in self._card.spans(tokens) if span.start >= settled]
        # A card word's chance rests on the audio alone, and not on the prompt.
        if places := [at for span in spans for at in range(span.start, span.stop)]:
            prompt = hearing.blank(with_card=False).prompt
            chances[places] = hearing.model.writer.chances(hearing.audio, prompt, tokens, places)
        for span in spans:
            times = allowance * np.exp(_BONUS_FOR_A_TOKEN * (span.stop - span.start - 1))
            chances[span.start] *= np.clip(_MOST_BY_ALLOWANCE / (chances[span].prod() + 1e-12), 1, times)
        return transcript, chances[settled:]

    def _with_near_miss(self, first: Transcript, settled: int = 0) -> Transcript:
        card, tokens, text = self._card, first.tokens, self._vocabulary.text
        words = (span for span in self._vocabulary.spans(tokens) if span.start >= settled)
        ends = {span.start: span.stop for span in words if not card.has(tokens[span])}
        reach = _CONSULTED_REACH if self._other else _ALONE_REACH
        near = card.near_misses(tokens, [step.log_chances for step in first.steps], ends)
        # A word that holds a card word, as "team" holds "tea", is always a near miss, and was heard whole.
        misses = [
            (at, spelling)
            for log_chance, at, spelling in near
            if log_chance + self._bonus(spelling) + reach >= 0
            and text(spelling).lower() not in text(tokens[at : ends[at]]).lower()
        ]
        best, best_lead = first, 0.0
        if self._is_guessing and not any(card.is_entry(each) for _, each in misses):
            return first
        for at, spelling in misses[:_MOST_MISSES_TRIED]:
            bonus, spelt = self._bonus(spelling), self._hearing.score(first.beginning(at), spelling)
            if sum(step.log_chance for step in spelt.steps[at:]) + bonus + reach < 0:
                continue
            second = self._hearing.write(spelt, tokens[ends[at] :])
            gains = len(card.spans(second.tokens)) > len(card.spans(tokens))
            # Stopping early is always likelier than writing the rest.
            lost = len(text(tokens).split()) - len(text(second.tokens).split())
            if gains and lost <= (_MOST_WORDS_LOST_TO_A_GUESS if self._is_guessing else _MOST_WORDS_LOST):
                lead = self._lead(second, first) + bonus
                if lead > best_lead:
                    best, best_lead = second, lead
        return best

    def _bonus(self, spelling: tuple[int, ...]) -> float:
        if self._is_guessing:
            return _GUESS_BONUS
        return _ENTRY_BONUS if self._card.is_entry(spelling) else _FORM_BONUS

    def _lead(self, one: Transcript, other: Transcript) -> float:
        """How much likelier `one` is, in log odds."""
        lead = one.log_chance - other.log_chance
        if not self._other:
            return lead
        return (lead - self._second_opinion(other).log_chance + self._second_opinion(one).log_chance) / 2

    def _cross_examined(self, told: Transcript) -> tuple[Transcript, np.ndarray]:
        """Whisper tends to hear what it was told to, so a card word must be nearly as likely untold."""
        if not (spans := self._card.spans(told.tokens)):
            return told, told.chances
        same = self._hearing.score(self._hearing.blank(with_card=False), [step.token for step in told.steps])
        chances = same.chances
        if doubted := [span for span in spans if chances[span].prod() < _DOUBTED]:
            choices = [int(step.log_chances.argmax()) == step.token for step in same.steps[:-1]]
            agreed = [*choices, False].index(False)
            free = self._hearing.write(same.beginning(agreed), told.tokens[agreed:])
            rarity = _BONUS_FOR_A_TOKEN * max(span.stop - span.start - 1 for span in doubted)
            lead = same.log_chance + _UNTOLD_BONUS + rarity - free.log_chance
            if lead + _UNTOLD_GUESS_BONUS * self._is_guessing < 0:
                return free, free.chances
            for span in doubted:
                chances[span.start] *= max(1.0, _DOUBTED * lead / _UNTOLD_BONUS / chances[span].prod())
        return told, chances

    @cached_property
    def _second_hearing(self) -> HeardPassage:
        assert self._other
        return HeardPassage(self._other, self._hearing.passage)

    def _second_opinion(self, transcript: Transcript) -> Transcript:
        """The same tokens, as the other model rates them. What they share with the last is not done again."""
        tokens, known = (
            [step.token for step in transcript.steps],
            self._seconded or self._second_hearing.blank(),
        )
        same = [step.token == token for step, token in zip(known.steps, tokens, strict=False)]
        shared = [*same, False].index(False)
        if shared < len(tokens):
            known = self._seconded = self._second_hearing.score(known.beginning(shared), tokens[shared:])
        return known.beginning(len(tokens))
