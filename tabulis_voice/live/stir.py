"""Tells a room where something is going on from a still one, by loudness alone."""

from collections import deque

import numpy as np

from tabulis_voice.hearing.audio.microphone import Captured
from tabulis_voice.hearing.audio.samples import loudness_db

_STIRS_DB = 5.0
_BLOCKS_REMEMBERED = 80
# Long enough for the last words to be settled.
_STILL_AFTER_S = 3.0
_MOST_HELD_S = 0.25


class Stir:
    """Holds a still room's sound back, because one long block costs little more to hear than a short one."""

    def __init__(self) -> None:
        self._levels_db: deque[float] = deque(maxlen=_BLOCKS_REMEMBERED)
        self._still_for_s = 0.0
        self._held: list[Captured] = []

    @property
    def is_still(self) -> bool:
        """No recent block rose above the room's noise."""
        return self._still_for_s >= _STILL_AFTER_S

    def sift(self, captured: Captured) -> list[Captured]:
        """The sound that should be heard now."""
        self._measure(captured)
        if not self.is_still or any(each.rate_hz != captured.rate_hz for each in self._held):
            return [*self.release(), captured]
        self._held.append(captured)
        is_due = sum(len(each.samples) for each in self._held) >= _MOST_HELD_S * captured.rate_hz
        return self.release() if is_due else []

    def release(self) -> list[Captured]:
        """All that is held, as one block."""
        held, self._held = self._held, []
        if not held:
            return []
        samples = np.concatenate([each.samples for each in held])
        return [Captured(samples, held[0].rate_hz, any(each.overflowed for each in held))]

    def _measure(self, captured: Captured) -> None:
        samples = captured.samples
        self._levels_db.append(loudness_db(samples - samples.sum() / max(len(samples), 1)))
        noise_db = sorted(self._levels_db)[len(self._levels_db) // 8]
        stirs = self._levels_db[-1] > noise_db + _STIRS_DB
        self._still_for_s = 0.0 if stirs else self._still_for_s + len(samples) / captured.rate_hz
