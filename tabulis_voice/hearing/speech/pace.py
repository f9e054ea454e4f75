"""Notices when the computer cannot keep up, and chooses how much work to attempt."""

from collections import deque
from enum import IntEnum

_SLOW_STEP_S = 1.3
_SLOW_CHECK_S = 5.0
_QUICK_STEP_S = 0.45
_STEPS_JUDGED = 6
_SLOW_STEPS_BORNE = 2
_FIRST_RETRY_STEPS = 60


class Effort(IntEnum):
    FULL = 0
    LIGHTER_MODEL = 1
    """The model that writes the drafts has the last word too."""
    PAUSES_ONLY = 2


class Pace:
    """Judges by how much audio arrives during a pass of the engine, so an unhurried replay is unaffected."""

    def __init__(self) -> None:
        self.effort = Effort.FULL
        self._slow: deque[bool] = deque(maxlen=_STEPS_JUDGED)
        self._quick_steps = 0
        self._retry_steps = _FIRST_RETRY_STEPS

    def note(self, step_s: float, check_s: float = 0.0) -> None:
        """`check_s` is how long the larger model has kept a passage waiting."""
        self._slow.append(step_s > _SLOW_STEP_S or check_s > _SLOW_CHECK_S)
        self._quick_steps = self._quick_steps + 1 if step_s < _QUICK_STEP_S and self.effort else 0
        if sum(self._slow) > _SLOW_STEPS_BORNE and self.effort < Effort.PAUSES_ONLY:
            self._change(1)
        elif self._quick_steps >= self._retry_steps:
            # Whatever was hogging the computer may be gone. If not, wait longer before the next try.
            self._retry_steps *= 2
            self._change(-1)

    def _change(self, by: int) -> None:
        self.effort = Effort(self.effort + by)
        self._slow.clear()
        self._quick_steps = 0
