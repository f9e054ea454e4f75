"""Two people, or a person and the microphone, ending the same card."""

import time
from dataclasses import dataclass

from tabulis_voice.game import actions as act
from tabulis_voice.game.state import Rejected, Result, Stale, Turn
from tabulis_voice.language import Text
from tabulis_voice.session.screen import Screen


@dataclass(frozen=True)
class CardChange:
    screen: Screen | None
    """None if the microphone scored the card."""
    until: float
    """Until then, a press from another screen was meant for the card before."""
    result: Result | None
    """What became of the card that was up. None if Undo took it away."""

    @classmethod
    def between(cls, before: Turn, after: Turn, screen: Screen | None, lasts_s: float) -> "CardChange | None":
        if before.open_deal is None:
            return None
        deal = after.find_deal(before.open_deal.number)
        if deal and deal.result is Result.OPEN:
            return None
        return cls(screen, time.monotonic() + lasts_s, deal.result if deal else None)

    def refuse_second_press(self, screen: Screen, action: act.Press) -> None:
        """The next card reaches a screen faster than a hand can stop, so its number proves nothing."""
        if self.screen is screen or time.monotonic() >= self.until:
            return
        if isinstance(action, act.EndCard) and action.result is not self.result:
            raise Rejected(Text("session.beaten_to_it" if self.screen else "session.already_scored"))
        if isinstance(action, act.EndCard) or (isinstance(action, act.Undo) and self.result is None):
            raise Stale("Someone else has just pressed the same.")
