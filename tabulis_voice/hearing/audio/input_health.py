"""Notices a muted, clipping, faint or narrow-band input. It is timed by the audio itself."""

import math
from collections import deque
from enum import StrEnum
from functools import lru_cache

import numpy as np

from tabulis_voice.hearing.audio.samples import Samples, loudness_db

FAINT_DB = -52.0

# A muted input may still dither by one step of 16 bits.
_FLAT_RANGE = 2.5 / 32768
_FLAT_AT_FIRST_S = 3.0
_FLAT_IN_PLAY_S = 5.0
# Noise suppression turns a quiet room into exact zeros, so between turns silence proves little.
_FLAT_BETWEEN_TURNS_S = 30.0
_FAINT_S = 8.0
_CLIP_LEVEL = 0.98
_CLIPPED_SHARE = 0.01
_CLIPPED_BLOCKS = 6
_RECENT_S = 6.0
# A telephone-quality microphone passes the first band and nothing of the second.
_MIDDLE_HZ, _HIGH_HZ = (2000, 3400), (4800, 7000)
_SPECTRUM_SAMPLES = 512
_NARROW_RATIO = 1e-3
_NARROW_AFTER_S = 3.0
_BAND_MEMORY_S = 10.0
_METER_FLOOR_DB, _METER_TOP_DB = -60.0, -10.0
_taper = lru_cache(4)(np.hanning)


class InputFault(StrEnum):
    SILENT = "silent"
    CLIPPING = "clipping"
    FAINT = "faint"
    NARROW = "narrow"
    OVERFLOW = "overflow"


def meter_level(samples: Samples) -> float:
    """From 0 to 1, with speech at a table near the middle."""
    return min(1.0, max(0.0, (loudness_db(samples) - _METER_FLOOR_DB) / (_METER_TOP_DB - _METER_FLOOR_DB)))


def _band_powers(centred: Samples, rate_hz: int) -> list[float]:
    """Of the block's beginning, which is enough over many blocks."""
    size = min(len(centred), _SPECTRUM_SAMPLES)
    power = np.abs(np.fft.rfft(centred[:size] * _taper(size))) ** 2
    bands = ((round(hz * size / rate_hz) for hz in band) for band in (_MIDDLE_HZ, _HIGH_HZ))
    return [float(power[low:high].sum()) for low, high in bands]


class InputHealth:
    def __init__(self) -> None:
        self._now_s = 0.0
        self._has_heard_sound = False
        self._flatness = 0.0
        """Reaches 1 when the input has been flat for too long."""
        self._faint_for_s = 0.0
        self._clipped_at_s: deque[float] = deque([-math.inf] * _CLIPPED_BLOCKS, maxlen=_CLIPPED_BLOCKS)
        self._overflowed_at_s = -math.inf
        self._loud_for_s = 0.0
        self._band_powers = np.zeros(2)

    def hear(
        self, samples: Samples, rate_hz: int, *, expecting_speech: bool, overflowed: bool = False
    ) -> None:
        """`samples` is a short block that has not been resampled."""
        seconds = len(samples) / rate_hz
        self._now_s += seconds
        if overflowed:
            self._overflowed_at_s = self._now_s
        if np.ptp(samples) <= _FLAT_RANGE:
            self._flatness += seconds / self._flat_limit_s(expecting_speech)
            return
        self._has_heard_sound, self._flatness = True, 0.0
        if np.count_nonzero(np.abs(samples) >= _CLIP_LEVEL) >= _CLIPPED_SHARE * len(samples):
            self._clipped_at_s.append(self._now_s)
        centred = samples - samples.mean()
        if loudness_db(centred) >= FAINT_DB:
            self._faint_for_s = 0.0
            self._loud_for_s += seconds
            self._band_powers *= math.exp(-seconds / _BAND_MEMORY_S)
            self._band_powers += _band_powers(centred, rate_hz)
        elif expecting_speech:
            self._faint_for_s += seconds

    def _flat_limit_s(self, expecting_speech: bool) -> float:
        if not self._has_heard_sound:
            return _FLAT_AT_FIRST_S
        return _FLAT_IN_PLAY_S if expecting_speech else _FLAT_BETWEEN_TURNS_S

    @property
    def faults(self) -> list[InputFault]:
        """At most one about the sound, the gravest, because its remedy comes first."""
        middle, high = self._band_powers
        of_sound = {
            InputFault.SILENT: self._flatness >= 1,
            InputFault.CLIPPING: self._is_recent(self._clipped_at_s[0]),
            InputFault.FAINT: self._faint_for_s >= _FAINT_S,
            InputFault.NARROW: self._loud_for_s >= _NARROW_AFTER_S and high < middle * _NARROW_RATIO,
        }
        gravest = [fault for fault, is_present in of_sound.items() if is_present][:1]
        return [*gravest, InputFault.OVERFLOW] if self._is_recent(self._overflowed_at_s) else gravest

    def _is_recent(self, at_s: float) -> bool:
        return self._now_s - at_s <= _RECENT_S
