"""Tells a room where something is going on from a still one, by loudness alone."""

from collections import deque

from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples, loudness_db

_STIRS_DB = 5.0
_BLOCKS_REMEMBERED = 80
# Long enough for the last words to be settled.
_STILL_AFTER_S = 3.0


class Stir:
    def __init__(self) -> None:
        self._levels_db: deque[float] = deque(maxlen=_BLOCKS_REMEMBERED)
        self._still_for_s = 0.0

    def hear(self, samples: Samples) -> bool:
        """Whether this block or a recent one rose above the room's noise."""
        self._levels_db.append(loudness_db(samples))
        noise_db = sorted(self._levels_db)[len(self._levels_db) // 8]
        stirs = self._levels_db[-1] > noise_db + _STIRS_DB
        self._still_for_s = 0.0 if stirs else self._still_for_s + len(samples) / RATE_HZ
        return self._still_for_s < _STILL_AFTER_S
