"""The 3-2-1 before a turn. It is no part of the game, which waits at the hand-over meanwhile."""

import math
import time
from dataclasses import dataclass, field

from tabulis_voice.game.state import Game
from tabulis_voice.session.screen import Screen

COUNT_FROM = 3


@dataclass
class Countdown:
    game: Game
    """Any change to it calls the countdown off."""
    screen: Screen
    step_s: float
    number: int = COUNT_FROM
    """What the screens show."""
    began_at: float = field(default_factory=time.monotonic)

    def advance(self) -> bool:
        """Whether the number has changed. It ends at 0."""
        steps = math.floor((time.monotonic() - self.began_at) / self.step_s)
        before, self.number = self.number, max(0, COUNT_FROM - steps)
        return self.number != before
