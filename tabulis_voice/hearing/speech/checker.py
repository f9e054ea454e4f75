"""Runs the larger model on a thread of its own, so that a draft never waits behind a check."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from tabulis_voice.hearing.speech.engine import Engine, Passage, Word
from tabulis_voice.hearing.speech.lines import Piece, Transcription


class _Check(NamedTuple):
    line: Transcription
    piece: Piece
    until_s: float
    words: Future[list[Word]]


class Checker:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "checker")
        self._waiting: deque[_Check] = deque()

    def late_s(self, now_s: float) -> float:
        """How long the oldest unanswered check has waited."""
        return now_s - self._waiting[0].until_s if self._waiting else 0.0

    def ask(self, line: Transcription, piece: Piece, passage: Passage, until_s: float) -> None:
        """The answer will stand for the words before `until_s`."""
        # A check of the same piece that has not begun would only be overruled by this one.
        if self._waiting and self._waiting[-1].piece is piece and self._waiting[-1].words.cancel():
            self._waiting.pop()
        self._waiting.append(
            _Check(line, piece, until_s, self._thread.submit(self._engine.transcribe, passage))
        )

    def answered(self, *, wait: bool) -> list[Transcription]:
        """Enters the answers that have come, or with `wait` all of them, and returns their lines."""
        lines = []
        while self._waiting and (wait or self._waiting[0].words.done()):
            line, piece, until_s, words = self._waiting.popleft()
            piece.check(words.result(), until_s)
            lines.append(line)
        return lines
