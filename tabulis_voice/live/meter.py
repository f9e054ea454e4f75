"""The level that the page shows."""

from tabulis_voice.hearing.audio.input_health import meter_level
from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples
from tabulis_voice.live.protocol import Level, Report

_READ_EVERY_S = 0.09
_STEADY_EVERY_S = 1.0
_LEAST_CHANGE = 0.04


class Meter:
    """Reports the peak of each reading, but seldom while it is steady."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._peak = self._shown = self._unread_s = self._unshown_s = 0.0

    def hear(self, samples: Samples) -> bool:
        """Returns whether a reading was taken."""
        self._peak = max(self._peak, meter_level(samples))
        self._unread_s += len(samples) / RATE_HZ
        if self._unread_s < _READ_EVERY_S:
            return False
        self._unshown_s += self._unread_s
        if abs(self._peak - self._shown) >= _LEAST_CHANGE or self._unshown_s >= _STEADY_EVERY_S:
            self.show(self._peak)
        self._peak = self._unread_s = 0.0
        return True

    def show(self, level: float) -> None:
        self._shown, self._unshown_s = level, 0.0
        self._report(Level(level))
