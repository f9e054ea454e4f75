"""Turns the stream into phrases: who said which words, and when, while they are still talking."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tabulis_voice.hearing.audio import RATE_HZ, Samples
from tabulis_voice.hearing.blocks import BLOCK, BLOCK_S, BlockMeter
from tabulis_voice.hearing.engine import Engine, Hints, Passage, Word
from tabulis_voice.hearing.pace import Effort, Pace
from tabulis_voice.hearing.speaker_track import SpeakerTrack, Stretch
from tabulis_voice.hearing.tape import Tape
from tabulis_voice.hearing.voice_encoder import VoiceEncoder
from tabulis_voice.hearing.voices import VoiceBook

_TAPE_S = 40
_LONGEST_BACKLOG_S = 5
_SKIP_NOTICE_S = 30
_LEAD_STEP_S = 0.5
_OTHERS_STEP_S = 2.0
_FIRST_PASS_S = 0.6
_PAUSE_S = 0.19
_SHORTEST_S = 0.19
_BEFORE_S = 0.3
_AFTER_S = 0.2
_OVERLAP_S = 0.15
_LONGEST_PASSAGE_S = 4.5
_REHEARD_S = (1.2, 3.0)


@dataclass(frozen=True)
class Phrase:
    """It replaces any earlier phrase that has the same number."""

    number: int
    stretch: Stretch
    words: tuple[Word, ...]
    heard_until_s: float
    finished: bool
    """The speaker has paused, though they may yet go on."""


class Listener:
    def __init__(
        self, engine: Engine, encoder: VoiceEncoder, open_lighter: Callable[[], Engine] | None = None
    ):
        self.voices = VoiceBook(encoder)
        self._engine = engine
        self._open_lighter = open_lighter
        self._meter = BlockMeter(encoder)
        self._track = SpeakerTrack(self.voices)
        self._pace = Pace()
        self._tape = Tape(_TAPE_S)
        self._measured = 0
        self._skipped_at_s = -np.inf
        self._engine_ran = False
        self._number = 0
        self._previous_end_s = 0.0
        self._kept: list[Word] = []
        self._kept_until_s = 0.0
        self._last: tuple[Passage, list[Word]] | None = None

    @property
    def now_s(self) -> float:
        return self._tape.length / RATE_HZ

    @property
    def notice(self) -> str | None:
        if self.now_s - self._skipped_at_s < _SKIP_NOTICE_S:
            return "This computer fell behind, so a few seconds of speech were skipped."
        if self._pace.effort is Effort.PAUSES_ONLY:
            return "This computer cannot keep up, so flags now come only when the speaker pauses."
        if self._pace.effort is Effort.LIGHTER_MODEL:
            lighter = (
                "a lighter speech model is in use" if self._open_lighter else "flags come a little later"
            )
            return f"This computer cannot keep up, so {lighter}."
        return None

    def hear(self, samples: Samples) -> None:
        self._tape.append(samples)

    def expect(self, lead: str) -> None:
        self._track.expect(lead)

    def step(self, hints: Callable[[Stretch], Hints], *, finish: bool = False) -> list[Phrase]:
        """Catches up with the audio. With `finish`, every phrase is closed."""
        backlog_s = (self._tape.length - self._measured) / RATE_HZ
        if self._engine_ran:
            self._pace.note(backlog_s)
            self._engine_ran = False
        if backlog_s < BLOCK_S and not finish:
            return []
        stretches = self._track_new_audio(backlog_s)
        if finish:
            stretches = [stretch for stretch in stretches if stretch.closed] + self._track.close()
        phrases = [self._close(stretch, hints(stretch)) for stretch in stretches if stretch.closed]
        still_open = [stretch for stretch in stretches if not stretch.closed]
        if still_open and not self._engine_ran:
            phrases += self._follow(still_open[0], hints(still_open[0]), overtaken=len(still_open) > 1)
        return phrases

    def _track_new_audio(self, backlog_s: float) -> list[Stretch]:
        closed: list[Stretch] = []
        if backlog_s > _LONGEST_BACKLOG_S:
            skipped = int((backlog_s - _LONGEST_BACKLOG_S / 2) / BLOCK_S)
            closed = self._track.skip(skipped)
            self._measured += skipped * BLOCK
            self._skipped_at_s = self.now_s
        start, self._measured = self._measured, self._tape.length // BLOCK * BLOCK
        return closed + self._track.extend(self._meter.measure(self._tape.read(start, self._measured)))

    def _close(self, stretch: Stretch, hints: Hints) -> Phrase:
        phrase = self._phrase(stretch, hints, finished=True)
        self._number += 1
        self._previous_end_s = stretch.end_s
        self._kept = [word for word in self._kept if word.middle_s > stretch.end_s + _OVERLAP_S]
        self._last = None
        return phrase

    def _follow(self, stretch: Stretch, hints: Hints, *, overtaken: bool) -> list[Phrase]:
        paused = overtaken or self._measured / RATE_HZ - stretch.end_s >= _PAUSE_S
        if paused:
            due = not self._already_heard(stretch)
        else:
            step_s = _LEAD_STEP_S if stretch.may_be_lead else _OTHERS_STEP_S
            step_s *= {Effort.FULL: 1, Effort.LIGHTER_MODEL: 1.5, Effort.PAUSES_ONLY: 8}[self._pace.effort]
            since_s = self._last[0].end_s if self._last else stretch.start_s + _FIRST_PASS_S - _LEAD_STEP_S
            due = stretch.end_s - since_s >= step_s
        if not due:
            return []
        phrase = self._phrase(stretch, hints, finished=paused)
        self._keep_early_words()
        return [phrase]

    def _already_heard(self, stretch: Stretch) -> bool:
        return bool(self._last and self._last[0].finished and self._last[0].end_s >= stretch.end_s)

    def _phrase(self, stretch: Stretch, hints: Hints, *, finished: bool) -> Phrase:
        long_enough = stretch.end_s - max(stretch.start_s, self._kept_until_s) >= _SHORTEST_S
        if long_enough and not (finished and self._already_heard(stretch)):
            start_s = max(stretch.start_s - _BEFORE_S, self._previous_end_s - _OVERLAP_S, self._kept_until_s)
            end = min(round((stretch.end_s + _AFTER_S) * RATE_HZ), self._measured)
            passage = Passage(start_s, self._tape.read(round(start_s * RATE_HZ), end), hints, finished)
            lighter = self._open_lighter if self._pace.effort > Effort.FULL else None
            self._last = passage, (lighter() if lighter else self._engine).transcribe(passage)
            self._engine_ran = True
        words = self._kept + (self._last[1] if self._last else [])
        # The margins may hold a neighbour's words.
        own = tuple(
            word
            for word in words
            if word.end_s > stretch.start_s and word.middle_s <= stretch.end_s + _OVERLAP_S
        )
        return Phrase(
            self._number, stretch, own, self._last[0].end_s if self._last else stretch.end_s, finished
        )

    def _keep_early_words(self) -> None:
        """Stops hearing the start of a long stretch again and again, so that a pass costs the same throughout."""
        if self._last is None or self._last[0].duration_s < _LONGEST_PASSAGE_S or self._last[0].finished:
            return
        passage, words = self._last
        least_s, most_s = _REHEARD_S
        cuts = [word.start_s for word in words if least_s <= passage.end_s - word.start_s <= most_s]
        cut_s = min(cuts, key=self._power_around, default=passage.end_s - most_s)
        self._kept += [word for word in words if word.start_s < cut_s]
        self._kept_until_s = cut_s
        self._last = passage, [word for word in words if word.start_s >= cut_s]

    def _power_around(self, time_s: float) -> float:
        middle = round(time_s * RATE_HZ)
        return float(np.square(self._tape.read(middle - BLOCK // 2, middle + BLOCK // 2)).sum())
