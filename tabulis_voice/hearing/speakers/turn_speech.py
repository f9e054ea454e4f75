"""What has been heard in this turn, and what the game itself tells of who was speaking."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tabulis_voice.hearing.speakers.blocks import BLOCK_S, LEAST_CLARITY, Block
from tabulis_voice.hearing.speakers.encoder import EMBEDDING_SIZE
from tabulis_voice.hearing.speakers.lead import Segment, lead_odds
from tabulis_voice.hearing.speakers.moods import same_voice_odds, without_mood
from tabulis_voice.hearing.speakers.prints import VoicePrint, mean_embedding
from tabulis_voice.hearing.speakers.voices import LEAD, Voice, VoiceBook

# Log odds that a run of speech is the lead's.
CERTAIN = 20.0
_OPENS_A_CARD = 2.5
_OPENS_THE_TURN = 3.5
_ANY_OTHER_TIME = -0.7
_PER_LOG_LENGTH = 0.5
_ONCE_KNOWN_BY_PRINT = -1.5
_MOST_FROM_ROLL_CALL = 3.0
_SURE = 1.0
# Windows overlap and rooms differ, so the scores of prints are overconfident.
_TRUST_IN_PRINTS = 0.6
_TRUST_IN_LEARNT_PRINT = 0.3

_SHORTEST_S = 0.38
_KNOWN_AFTER_S = 6.0
_READING_S = 0.2
"""Speech that starts any sooner after a card appears is probably about the card before."""
_SAME_STRANGER = 0.83
_MOST_STRANGERS = 5
_REMEMBERED = 60


@dataclass
class Run:
    """Speech that one print fits best from its start to its end."""

    start_s: float
    end_s: float
    matched: Voice
    print_odds: float
    """Log odds that it is the lead's, by the prints alone."""
    embedding: np.ndarray | None = None
    seconds: float = 0.0
    timing_odds: float = 0.0
    roll_call_odds: float = 0.0
    odds: float = 0.0
    """All things considered."""
    print: VoicePrint | None = None

    @property
    def is_familiar(self) -> bool:
        return isinstance(self.matched, str)


class TurnSpeech:
    def __init__(self, voices: VoiceBook, lead: str | None = None, *, lead_talks: bool = False) -> None:
        """Unless `lead_talks`, no unfamiliar voice is taken for theirs."""
        self.runs: list[Run] = []
        self.lead = lead
        self.sorts_strangers = True
        self._voices = voices
        self._lead_talks = lead_talks
        self._prints_at_start = voices.player_prints()
        self._cue_s: float | None = None
        self._told: list[tuple[float, float]] = []

    def cue(self, at_s: float) -> None:
        """A card has appeared, so the next to speak is probably the lead."""
        self._cue_s = at_s if self._lead_talks else None

    def tell(self, at_s: float, odds: float) -> None:
        """Evidence from outside about who spoke at this moment."""
        self._told = [*(each for each in self._told if each[0] != at_s), (at_s, odds)][-_REMEMBERED:]
        told = next((run for run in self.runs if run.start_s <= at_s <= run.end_s), None)
        for run in self.runs if told and abs(odds) == CERTAIN else ():
            is_contradicted = run.is_familiar and (run.matched == self.lead) != (odds > 0)
            if is_contradicted and (run is told or _likeness(run.embedding, told) > _SAME_STRANGER):
                self._distrust(str(run.matched))
        self._weigh_again()

    def weigh(self, run: Run, blocks: Sequence[Block], *, may_open: bool) -> None:
        """Fills in the odds of a run that is still open."""
        run.seconds = BLOCK_S * sum(block.speech for block in blocks)
        is_clear = BLOCK_S * sum(block.clarity for block in blocks) >= LEAST_CLARITY * run.seconds
        run.embedding = mean_embedding(blocks) if run.seconds >= _SHORTEST_S and is_clear else None
        run.timing_odds = self._timing_odds(run, may_open)
        run.roll_call_odds = self._roll_call_odds(run)
        run.odds = float(lead_odds([*map(self._segment, self.runs), self._segment(run)])[-1])

    def add(self, run: Run, blocks: Sequence[Block]) -> None:
        if run.embedding is not None:
            run.print = VoicePrint.of(blocks)
            if self._cue_s is not None and run.end_s > self._cue_s + 0.5:
                self._cue_s = None
        self.runs = [*self.runs, run][-_REMEMBERED:]
        self._weigh_again()

    def _timing_odds(self, run: Run, may_open: bool) -> float:
        if self._cue_s is None or not may_open:
            return _ANY_OTHER_TIME
        if all(each.embedding is None for each in self.runs):
            return _OPENS_THE_TURN
        if run.start_s < self._cue_s:
            return _ANY_OTHER_TIME
        return _OPENS_A_CARD if run.start_s - self._cue_s > _READING_S else _OPENS_A_CARD / 3

    def _roll_call_odds(self, run: Run) -> float:
        if run.embedding is None or not self._lead_talks:
            return -CERTAIN
        prints = self._voices.player_prints().items()
        same = {name: same_voice_odds(run.embedding, each.embedding, run.seconds) for name, each in prints}
        own = same.pop(self.lead or "", None)
        rival = np.logaddexp(0, max(same.values(), default=-np.inf))
        odds = np.clip(_TRUST_IN_PRINTS * ((own or 0.0) - rival), -_MOST_FROM_ROLL_CALL, _MOST_FROM_ROLL_CALL)
        # A lead who has been fitting their print is less likely to be an unfamiliar voice as well.
        known_s = sum(each.seconds for each in self.runs if each.matched == self.lead and each.odds > 0)
        return float(odds + _ONCE_KNOWN_BY_PRINT * min(1.0, known_s / _KNOWN_AFTER_S))

    def _segment(self, run: Run) -> Segment:
        told = sum(odds for at_s, odds in self._told if run.start_s <= at_s <= run.end_s)
        if run.embedding is None:
            return Segment(np.zeros(EMBEDDING_SIZE), 0.0, run.print_odds + told, 0.0)
        if run.is_familiar:
            prior, sway = _TRUST_IN_PRINTS * run.print_odds + max(0.0, run.timing_odds), _TRUST_IN_PRINTS
        else:
            by_length = _PER_LOG_LENGTH * float(np.log(min(run.seconds, 4) / 1.5))
            prior, sway = run.roll_call_odds + run.timing_odds + by_length + self._learnt_odds(run), 1.0
        return Segment(without_mood(run.embedding), run.seconds, prior + told, sway)

    def _learnt_odds(self, run: Run) -> float:
        """For a lead with no sample, the print from their earlier clues stands in for the roll call."""
        is_learnt = run.matched == LEAD and self.lead not in self._prints_at_start
        return _TRUST_IN_LEARNT_PRINT * max(0.0, run.print_odds) if is_learnt else 0.0

    def _distrust(self, player: str) -> None:
        """This player's print has matched the wrong voice, so what it matched and learnt is taken back."""
        if player in self._prints_at_start:
            self._voices.reset(player, self._prints_at_start[player])
        for run in self.runs:
            if run.matched == player:
                run.matched, run.roll_call_odds = None, 0.0 if self._lead_talks else -CERTAIN

    def _weigh_again(self) -> None:
        """Also makes the prints of the unfamiliar voices afresh, so that an early mistake does not last."""
        if not self.runs:
            return
        lead: VoicePrint | None = None
        strangers: list[VoicePrint] = []
        for run, odds in zip(self.runs, lead_odds(list(map(self._segment, self.runs))), strict=True):
            run.odds = float(odds)
            in_players_print = run.is_familiar and (run.matched == self.lead) == (odds > 0)
            if run.print is None or not run.print.is_usable or in_players_print or abs(odds) < _SURE:
                continue
            if odds > 0:
                lead = lead.joined(run.print) if lead else run.print
                continue
            alike = [_likeness(each.embedding, run) for each in strangers]
            is_new = max(alike, default=0.0) < _SAME_STRANGER
            strangers.append(run.print if is_new else strangers.pop(int(np.argmax(alike))).joined(run.print))
        if self.sorts_strangers:
            learnt = (self.lead, lead) if self.lead and lead else None
            self._voices.set_strangers(strangers[-_MOST_STRANGERS:], learnt)


def _likeness(embedding: np.ndarray | None, run: Run | None) -> float:
    if embedding is None or run is None or run.embedding is None:
        return 0.0
    return float(without_mood(embedding) @ without_mood(run.embedding))
