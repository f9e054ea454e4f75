"""Ears that open before the game does, so that the models load while the server is still starting."""

import threading
from collections.abc import Callable
from typing import Self

from tabulis_voice.live.ears import EarsEvent, HearingStatus
from tabulis_voice.live.live_ears import LiveEars


class EarlyEars(LiveEars):
    """They hear from the start of a `with` block. `start` then only says who is told."""

    def __enter__(self) -> Self:
        self._handing_over = threading.Lock()
        self._tell_game: Callable[[EarsEvent], None] | None = None
        self._early_status = HearingStatus()
        super().start(self._pass_on)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, report: Callable[[EarsEvent], None]) -> None:
        with self._handing_over:
            self._tell_game = report
            report(self._early_status)

    def _pass_on(self, event: EarsEvent) -> None:
        with self._handing_over:
            if self._tell_game:
                self._tell_game(event)
            elif isinstance(event, HearingStatus):  # Nothing else matters before there is a game.
                self._early_status = event
