"""Splits the stream into stretches that have one speaker each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tabulis_voice.hearing.speakers.blocks import BLOCK_S, Block
from tabulis_voice.hearing.speakers.turn_speech import Run, TurnSpeech
from tabulis_voice.hearing.speakers.voices import LEAD, Voice, VoiceBook

_CLOSING_PAUSE_BLOCKS = 9
_SETTLED_BLOCKS = 7
"""A change of speaker stands once the new one has been heard for this long."""
_LONGEST_BLOCKS = round(15 / BLOCK_S)
_LEARN_BLOCKS = 8
_SEED_BLOCKS = 20
_BREATH_S = 0.15
_FIRST_WORDS_S = 1.5
"""Longer speech is enough to know a voice by."""
# In log odds.
_CHANGE_COST = 4.5
_CHANGE_COST_IN_PAUSE = 0.8
_LEAD_ODDS = 0.5
_PER_LOG_STRETCHES = 0.8
_SURE_ODDS = 1.5
_RUNS_ON_ODDS = 3.0
_GAINED_ODDS = 2.0
_LOST_ODDS = -1.0
_FULL_MARGIN = 8.0
_MOST_STRETCHES_COUNTED = 3
_TRUST_WHILE_LEARNING = 0.7
"""A print that is learnt from this turn alone may hold some of the team's speech."""


@dataclass(frozen=True)
class Stretch:
    start_s: float
    end_s: float
    voice: Voice
    closed: bool
    """Its end will not change any more, and its speaker only by a revision."""
    lead_odds: np.ndarray
    """For each block, the log odds that the lead speaks rather than the likeliest other voice."""
    clarity: float = 1.0
    """From 0 to 1: how far it stands above the room's noise."""

    @cached_property
    def usual_lead_odds(self) -> float:
        return self.lead_odds_between(self.start_s, self.end_s)

    @property
    def may_be_lead(self) -> bool:
        return self.usual_lead_odds > -_SURE_ODDS

    def lead_odds_between(self, start_s: float, end_s: float) -> float:
        first, last = (max(0, round((time_s - self.start_s) / BLOCK_S)) for time_s in (start_s, end_s))
        first = min(first, len(self.lead_odds) - 1)
        return float(np.median(self.lead_odds[first : max(last, first + 1)]))


class SpeakerTracker:
    """The lead is the player who is expected to do most of the talking."""

    def __init__(self, voices: VoiceBook) -> None:
        self.turn = TurnSpeech(voices)
        self._voices = voices
        self._blocks: list[Block] = []
        self._blocks_before = 0
        self.knows_lead = False
        self._stretch_counts: Counter[Voice] = Counter()
        self._open_runs: dict[float, Run] = {}
        self._closed: dict[float, Stretch] = {}
        self._has_seed = False

    def expect(self, lead: str | None, *, talks: bool = True, learn: bool = False) -> None:
        """With `learn`, a lead who has no print is picked out by when and how much they talk."""
        if lead != self.turn.lead:
            self._stretch_counts.clear()
            self._voices.forget_strangers()
            self.knows_lead = lead in self._voices.players or (learn and talks)
            self.turn = TurnSpeech(self._voices, lead, lead_talks=talks and self.knows_lead)
            # While any stranger may be the lead, telling them apart would only cut their sentences up.
            self.turn.sorts_strangers = self.knows_lead

    def revisions(self) -> list[Stretch]:
        """The closed stretches that have since turned out to be the lead's, or not to be."""
        self._closed = {run.start_s: self._closed[run.start_s] for run in self.turn.runs}
        revised = []
        for run in self.turn.runs if self.knows_lead else ():
            stretch = self._closed[run.start_s]
            is_lead = stretch.voice == self.turn.lead
            was_sure = is_lead and stretch.usual_lead_odds >= _SURE_ODDS
            if (run.odds > _GAINED_ODDS and not was_sure) or (run.odds < _LOST_ODDS and is_lead):
                stretch = replace(stretch, voice=self._speaker(run), lead_odds=np.array([run.odds]))
                self._closed[run.start_s] = stretch
                revised.append(stretch)
        return revised

    def extend(self, blocks: Sequence[Block]) -> list[Stretch]:
        """The stretches that these blocks close, then those that are still open."""
        closed: list[Stretch] = []
        for block in blocks:
            self._blocks.append(block)
            self._drop_leading_quiet()
            paused = not any(each.speech for each in self._blocks[-_CLOSING_PAUSE_BLOCKS:])
            if paused or len(self._blocks) >= _LONGEST_BLOCKS:
                closed += self.close()
        stretches = self._stretches()
        while len(stretches) > 1 and self._index(stretches[1].start_s) + _SETTLED_BLOCKS <= len(self._blocks):
            closed.append(self._settle(stretches[0]))
            stretches = self._stretches()
        return closed + stretches

    def close(self) -> list[Stretch]:
        closed = [self._settle(stretch) for stretch in self._stretches()]
        self._drop(len(self._blocks))
        return closed

    def skip(self, block_count: int) -> list[Stretch]:
        closed = self.close()
        self._blocks_before += block_count
        return closed

    def _index(self, time_s: float) -> int:
        return round(time_s / BLOCK_S) - self._blocks_before

    def _drop(self, count: int) -> None:
        del self._blocks[:count]
        self._blocks_before += count

    def _drop_leading_quiet(self) -> None:
        self._drop(
            next((index for index, block in enumerate(self._blocks) if block.speech), len(self._blocks))
        )

    def _settle(self, stretch: Stretch) -> Stretch:
        run = self._open_runs[stretch.start_s]
        blocks = self._blocks[self._index(stretch.start_s) : self._index(stretch.end_s)]
        if len(blocks) >= _LEARN_BLOCKS and run.is_familiar:
            self._stretch_counts[run.matched] += 1
            if (run.odds if run.matched == self.turn.lead else -run.odds) >= _SURE_ODDS:
                self._voices.learn(run.matched, blocks)
        self.turn.add(run, blocks)
        self._has_seed = False
        self._drop(self._index(stretch.end_s))
        self._drop_leading_quiet()
        self._closed[stretch.start_s] = replace(stretch, closed=True)
        return self._closed[stretch.start_s]

    def _priors(self, voices: Sequence[Voice], is_lead: np.ndarray) -> np.ndarray:
        """Who has spoken in this turn will speak again; a referee may never say a word."""
        heard = [1 if isinstance(voice, int) else self._stretch_counts[voice] for voice in voices]
        counts = np.where(is_lead, _MOST_STRETCHES_COUNTED, heard)
        priors = (
            _PER_LOG_STRETCHES * np.log1p(np.minimum(counts, _MOST_STRETCHES_COUNTED)) + _LEAD_ODDS * is_lead
        )
        return np.asarray(priors - priors.max())

    def _stretches(self) -> list[Stretch]:
        if not self._blocks:
            return []
        voices, scores = self._voices.score(self._blocks)
        is_lead = np.array([voice is not None and voice in (self.turn.lead, LEAD) for voice in voices])
        costs = [
            _CHANGE_COST_IN_PAUSE + (_CHANGE_COST - _CHANGE_COST_IN_PAUSE) * b.clarity for b in self._blocks
        ]
        path, through = _best_paths(scores, self._priors(voices, is_lead), costs)
        spoken = np.flatnonzero([block.speech for block in self._blocks])
        runs = np.split(spoken, np.flatnonzero(np.diff(path[spoken])) + 1)
        if self._seed(voices[path[spoken[0]]], runs[0]):
            return self._stretches()
        if not self.knows_lead:
            # A lead who gave no sample may be any voice that is not a known player's.
            is_lead = np.array([not isinstance(voice, str) for voice in voices])
        self._open_runs = {}
        fits: list[tuple[np.ndarray, int, Stretch]] = []
        for places in runs:
            best, own = int(path[places[0]]), is_lead
            stretch = self._stretch(places, voices, best, own, through)
            while fits and self._is_one_utterance(fits[-1][2], stretch):
                opening, opener, first = fits.pop()
                del self._open_runs[first.start_s], self._open_runs[stretch.start_s]
                own = own | np.isin(np.arange(len(voices)), (best, opener))
                parts = ((places, best), (opening, opener))
                _, best = max(parts, key=lambda part: (isinstance(voices[part[1]], str), len(part[0])))
                places = np.r_[opening, places]
                stretch = self._stretch(places, voices, best, own, through)
            fits.append((places, best, stretch))
        return [stretch for _, _, stretch in fits]

    def _is_one_utterance(self, first: Stretch, second: Stretch) -> bool:
        """The first words of a sentence fit prints worst, and seldom are another's if the lead goes on."""
        opening, rest = self._open_runs[first.start_s], self._open_runs[second.start_s]
        if not self.knows_lead or second.start_s - first.end_s > _BREATH_S:
            return False
        if any(run.is_familiar and run.matched != self.turn.lead for run in (opening, rest)):
            return False
        least_odds = -_RUNS_ON_ODDS if opening.seconds <= _FIRST_WORDS_S else _GAINED_ODDS
        return rest.odds > _GAINED_ODDS and opening.odds > least_odds

    def _seed(self, voice: Voice, run: np.ndarray) -> bool:
        """Gives a new voice a print at once, or a second new voice after it could not be told from it."""
        if voice is not None or len(run) < _SEED_BLOCKS or self._has_seed or not self.knows_lead:
            return False
        self._has_seed = True
        self._voices.learn(None, self._blocks[: run[_SEED_BLOCKS - 1] + 1])
        return True

    def _stretch(
        self, places: np.ndarray, voices: Sequence[Voice], best: int, is_lead: np.ndarray, through: np.ndarray
    ) -> Stretch:
        first, end = int(places[0]), int(places[-1]) + 1
        by_block = _margins(through[first:end], is_lead)
        start_s, end_s = ((self._blocks_before + at) * BLOCK_S for at in (first, end))
        run = Run(start_s, end_s, voices[best], float(np.median(by_block)))
        may_open = all(
            earlier.embedding is None or earlier.timing_odds < 0 for earlier in self._open_runs.values()
        )
        self.turn.weigh(run, self._blocks[first:end], may_open=may_open)
        self._open_runs[start_s] = run
        if not self.knows_lead:
            run.odds = run.print_odds
        elif run.is_familiar or run.embedding is None:
            # What speaks for the run as a whole does not vouch for an end that sounds like someone else.
            vouched = np.clip(1 - (run.print_odds - by_block) / _FULL_MARGIN * 2, 0, 1)
            gain = run.odds - run.print_odds
            by_block = by_block + np.minimum(gain, gain * vouched)
        else:
            # No surer than the run as a whole, and less so where another print nearly fits.
            own = _margins(through[first:end], is_lead | (np.arange(len(voices)) == best))
            by_block = np.minimum(run.odds, own + 1)
        if self.knows_lead and self.turn.lead not in self._voices.player_prints():
            by_block = np.minimum(by_block, by_block * _TRUST_WHILE_LEARNING)
        clarity = float(np.mean([self._blocks[at].clarity for at in places]))
        return Stretch(start_s, end_s, self._speaker(run), False, by_block, clarity)

    def _speaker(self, run: Run) -> Voice:
        if self.knows_lead and run.odds > 0:
            return self.turn.lead
        return None if run.matched == self.turn.lead else run.matched


def _margins(through: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """For each block, how far the best of the chosen voices is ahead of the best of the rest."""
    ahead = through[:, chosen].max(axis=1, initial=-np.inf) - through[:, ~chosen].max(axis=1, initial=-np.inf)
    return np.asarray(np.clip(ahead, -_FULL_MARGIN, _FULL_MARGIN))


def _best_paths(
    scores: np.ndarray, priors: np.ndarray, change_costs: Sequence[float]
) -> tuple[np.ndarray, np.ndarray]:
    """Viterbi both ways: the best voice for each block, and the best total with each voice at each block."""
    before = np.empty_like(scores)
    after = np.zeros_like(scores)
    before[0] = priors + scores[0]
    for at in range(1, len(scores)):
        changed = before[at - 1].max() - change_costs[at] + priors
        before[at] = np.maximum(before[at - 1], changed) + scores[at]
    for at in range(len(scores) - 1, 0, -1):
        ahead = after[at] + scores[at]
        after[at - 1] = np.maximum(ahead, (ahead + priors).max() - change_costs[at])
    through = before + after
    return through.argmax(axis=1), through
