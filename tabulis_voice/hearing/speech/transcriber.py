"""Turns the stream into phrases: who said which words, and when, while they are still talking."""

import math
from collections.abc import Callable

import numpy as np

from tabulis_voice.hearing.audio.ring_buffer import RingBuffer
from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples
from tabulis_voice.hearing.speakers.blocks import BLOCK, BLOCK_S, LEAST_CLARITY, BlockMeter
from tabulis_voice.hearing.speakers.encoder import VoiceEncoder
from tabulis_voice.hearing.speakers.tracker import SpeakerTracker, Stretch
from tabulis_voice.hearing.speakers.voices import VoiceBook
from tabulis_voice.hearing.speech.checker import Checker
from tabulis_voice.hearing.speech.engine import Consulting, Engine, Hints, Passage, Word
from tabulis_voice.hearing.speech.lines import (
    DRAFTED_CARD_WORD_CONFIDENCE,
    OVERLAP_S,
    Phrase,
    Piece,
    Transcription,
)
from tabulis_voice.hearing.speech.pace import Effort, Pace
from tabulis_voice.language import Text

__all__ = ["Phrase", "Transcriber"]

_KEPT_S = 40
_LONGEST_BACKLOG_S = 5
_SKIP_NOTICE_S = 30
_LEAST_STEP_S = 2 * BLOCK_S
# New speech between drafts. Only the lead's words are urgent, and most of all one that may be the card's.
_CARD_WORD_STEP_S = 0.12
_LEAD_STEP_S = 0.25
_OTHERS_STEP_S = 4.0
_FIRST_DRAFT_S = 0.3
_STEP_FACTORS = {Effort.FULL: 1, Effort.LIGHTER_MODEL: 2, Effort.PAUSES_ONLY: 16}
# A draft this sure of every word needs no check.
_SURE = 0.7
_HEARD_OUT_S = 0.3
_PAUSE_S = 0.19
_SHORTEST_S = 0.19
# Margins round a stretch: the detector is late to notice speech.
_BEFORE_S = 0.3
_AFTER_S = 0.2
_CUTTING_IN_S = 0.45
# A passage is cut at a pause once it is long enough to be understood alone, and in mid-speech if it must be.
_CUT_AT_PAUSE_S = 1.5
_LONGEST_PASSAGE_S = 4.5
_LEAST_REHEARD_S = 0.7
_MOST_REHEARD_S = 2.0
_CONTEXT_WORDS = 8


class Transcriber:
    def __init__(
        self, engine: Engine, encoder: VoiceEncoder, open_lighter: Callable[[], Engine] | None = None
    ) -> None:
        """The lighter engine writes the drafts, and the other has the last word."""
        self.voices = VoiceBook(encoder)
        self.hurries = False
        """If so, a step does not wait for its checks, and later steps give their phrases."""
        self._has_lighter = open_lighter is not None
        self._drafter = open_lighter() if open_lighter else engine
        if open_lighter and isinstance(engine, Consulting):
            engine.consult(self._drafter)
        self._checker = Checker(engine)
        self._meter = BlockMeter(encoder)
        self.tracker = SpeakerTracker(self.voices)
        self._pace = Pace()
        self._audio = RingBuffer(_KEPT_S)
        self._measured = 0
        self._skipped_at_s = -math.inf
        self._engine_ran = False
        self.phrase_number = 0
        self._previous_end_s = 0.0
        self._previous_pieces: list[Piece] = []
        self._left_over = Piece(0.0, cut_s=0.0)
        self._open: Transcription | None = None
        self._closed: dict[float, Transcription] = {}
        self._changed: list[Transcription] = []

    @property
    def now_s(self) -> float:
        return self._audio.length / RATE_HZ

    @property
    def knows_lead(self) -> bool:
        """False if any unknown voice may be theirs."""
        return self.tracker.knows_lead

    @property
    def notice(self) -> str | None:
        if self.now_s - self._skipped_at_s < _SKIP_NOTICE_S:
            return Text("hearing.skipped")
        if self._pace.effort is Effort.PAUSES_ONLY:
            return Text("hearing.pauses_only")
        if self._pace.effort > Effort.FULL:
            return Text("hearing.lighter_model") if self._has_lighter else Text("hearing.later_flags")
        return None

    def hear(self, samples: Samples) -> None:
        self._audio.append(samples)

    def expect(self, lead: str | None, *, talks: bool = True, learn: bool = False) -> None:
        """Names the player who will do most of the talking. See `SpeakerTracker.expect`."""
        self.tracker.expect(lead, talks=talks, learn=learn)

    def cue(self) -> None:
        """The lead will probably be the next to speak."""
        self.tracker.turn.cue(self.now_s)

    def tell(self, at_s: float, lead_odds: float) -> None:
        """What is known from elsewhere about who spoke then. The next step revises phrases to fit."""
        self.tracker.turn.tell(at_s, lead_odds)

    def step(self, hints: Callable[[Stretch], Hints], *, finish: bool = False) -> list[Phrase]:
        """Catches up with the audio. With `finish`, every phrase is closed."""
        backlog_s = (self._audio.length - self._measured) / RATE_HZ
        if self._engine_ran:
            self._pace.note(backlog_s, self._checker.late_s(self.now_s))
            self._engine_ran = False
        self._changed = self._checker.answered(wait=False)
        if backlog_s >= _LEAST_STEP_S or finish:
            self._follow(self._track_new_audio(backlog_s, finish), hints)
        for stretch in self.tracker.revisions():
            self._closed[stretch.start_s].stretch = stretch
            self._changed.append(self._closed[stretch.start_s])
        self._changed += self._checker.answered(wait=finish or not self.hurries)
        return [line.phrase() for line in sorted(set(self._changed), key=lambda line: line.number)]

    def _track_new_audio(self, backlog_s: float, finish: bool) -> list[Stretch]:
        stretches: list[Stretch] = []
        if backlog_s > _LONGEST_BACKLOG_S:
            skipped = int((backlog_s - _LONGEST_BACKLOG_S / 2) / BLOCK_S)
            stretches = self.tracker.skip(skipped)
            self._measured += skipped * BLOCK
            self._skipped_at_s = self.now_s
        start, self._measured = self._measured, self._audio.length // BLOCK * BLOCK
        stretches += self.tracker.extend(self._meter.measure(self._audio.read(start, self._measured)))
        return [each for each in stretches if each.closed] + self.tracker.close() if finish else stretches

    def _follow(self, stretches: list[Stretch], hints: Callable[[Stretch], Hints]) -> None:
        for at, stretch in enumerate(stretches):
            line = self._line_for(stretch)
            paused = at + 1 < len(stretches) or self._measured / RATE_HZ - stretch.end_s >= _PAUSE_S
            self._hear(line, hints(stretch), paused=paused or stretch.closed)
            if not stretch.closed:
                return
            self._close(line)

    def _line_for(self, stretch: Stretch) -> Transcription:
        if self._open is None:
            # A guess that cuts in is noticed only once the lead has stopped.
            reach_s = OVERLAP_S if stretch.may_be_lead else _CUTTING_IN_S
            before_s = max(_BEFORE_S, reach_s - (stretch.start_s - self._previous_end_s))
            start_s = max(stretch.start_s - before_s, self._previous_end_s - reach_s, self._left_over.cut_s)
            self._open = Transcription(
                self.phrase_number,
                stretch,
                self._previous_end_s,
                self._previous_pieces,
                [self._left_over, Piece(start_s)],
            )
        self._open.stretch = stretch
        return self._open

    def _close(self, line: Transcription) -> None:
        kept = {run.start_s for run in self.tracker.turn.runs}
        self._closed = {at_s: each for at_s, each in self._closed.items() if at_s in kept}
        self._closed[line.stretch.start_s] = line
        self._changed.append(line)
        self.phrase_number += 1
        self._previous_end_s, self._open = line.stretch.end_s, None
        self._previous_pieces = line.pieces
        # A change of speaker can be found late, after a piece has been cut from beyond it.
        cut_s = line.pieces[-1].start_s
        beyond = [word for word in line.words if self._previous_end_s + OVERLAP_S < word.middle_s < cut_s]
        self._left_over = Piece(0.0, cut_s if beyond else 0.0, beyond)

    def _hear(self, line: Transcription, hints: Hints, *, paused: bool) -> None:
        stretch, piece = line.stretch, line.pieces[-1]
        line.paused = paused
        is_short = stretch.end_s - max(stretch.start_s, piece.start_s) < _SHORTEST_S
        is_faint = stretch.clarity < LEAST_CLARITY and not line.words
        if is_short or is_faint or (paused and piece.asked_until_s >= stretch.end_s):
            return
        end_s = min(stretch.end_s + _AFTER_S, self._measured / RATE_HZ)
        if self._draft_is_due(line, hints, end_s):
            piece.draft(self._drafter.transcribe(self._passage(line, hints, end_s, last=False)), end_s)
            self._engine_ran = True
            self._changed.append(line)
        if paused:
            self._check(line, hints, end_s, end_s)
            if end_s - piece.start_s >= _CUT_AT_PAUSE_S and not stretch.closed:
                self._cut(line, end_s - _AFTER_S / 2)
        elif piece.drafted_until_s - piece.start_s >= _LONGEST_PASSAGE_S:
            cut_s = self._quietest_cut(piece.drafted, end_s)
            self._check(line, hints, min(end_s, cut_s + _LEAST_REHEARD_S), cut_s)
            self._cut(line, cut_s)
        elif self._checks_apart and any(self._is_urgent(word, piece, hints) for word in piece.drafted[:-1]):
            # The pause will bring a thorough check, so this one may be quick.
            self._check(line, hints, end_s, end_s - _HEARD_OUT_S, last=False)

    def _is_urgent(self, word: Word, piece: Piece, hints: Hints) -> bool:
        is_ripe = piece.asked_until_s < word.middle_s and word.end_s < piece.drafted_until_s - _HEARD_OUT_S
        return is_ripe and word.confidence < DRAFTED_CARD_WORD_CONFIDENCE and hints.holds(word.text)

    def _draft_is_due(self, line: Transcription, hints: Hints, end_s: float) -> bool:
        piece, stretch = line.pieces[-1], line.stretch
        if line.paused:
            return (
                stretch.may_be_lead
                and self._checks_apart
                and piece.drafted_until_s < stretch.end_s + _AFTER_S / 2
            )
        if not stretch.may_be_lead:
            step_s = _OTHERS_STEP_S
        elif not piece.drafted_until_s:
            step_s = _FIRST_DRAFT_S
        elif any(hints.may_be(word.text) for word in piece.newest(_HEARD_OUT_S)):
            step_s = _CARD_WORD_STEP_S
        else:
            step_s = _LEAD_STEP_S
        since_s = max(piece.drafted_until_s, piece.start_s, stretch.start_s)
        return end_s - since_s >= step_s * _STEP_FACTORS[self._pace.effort]

    @property
    def _checks_apart(self) -> bool:
        return self._has_lighter and self._pace.effort is Effort.FULL

    def _check(
        self, line: Transcription, hints: Hints, end_s: float, until_s: float, *, last: bool = True
    ) -> None:
        piece, passage = line.pieces[-1], self._passage(line, hints, end_s, last=last)
        piece.asked_until_s = until_s
        if self._checks_apart and piece.is_sure(until_s - _AFTER_S, _SURE):
            piece.check(piece.words, until_s)
            self._changed.append(line)
        elif self._checks_apart:
            self._checker.ask(line, piece, passage, until_s)
        else:
            piece.check(self._drafter.transcribe(passage), until_s)
            self._engine_ran = True
            self._changed.append(line)

    def _cut(self, line: Transcription, cut_s: float) -> None:
        piece = line.pieces[-1]
        piece.cut_s = cut_s
        line.pieces.append(Piece(cut_s, drafted=[word for word in piece.drafted if word.middle_s >= cut_s]))

    def _passage(self, line: Transcription, hints: Hints, end_s: float, *, last: bool) -> Passage:
        *before, piece = line.pieces
        samples = self._audio.read(round(piece.start_s * RATE_HZ), round(end_s * RATE_HZ))
        earlier = [word.text for each in before for word in each.words][-_CONTEXT_WORDS:]
        draft = " ".join(word.text for word in piece.words)
        return Passage(piece.start_s, samples, hints, last, " ".join(earlier), draft)

    def _quietest_cut(self, words: list[Word], end_s: float) -> float:
        def power_around(time_s: float) -> float:
            middle = round(time_s * RATE_HZ)
            return float(np.square(self._audio.read(middle - BLOCK // 2, middle + BLOCK // 2)).sum())

        cuts = [word.start_s for word in words if _LEAST_REHEARD_S <= end_s - word.start_s <= _MOST_REHEARD_S]
        return min(cuts, key=power_around, default=end_s - _LEAST_REHEARD_S)
