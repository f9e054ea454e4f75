"""A game in progress: the rules joined to a clock and a saved log."""

import time
from collections.abc import Callable
from contextlib import suppress

from tabulis_voice.game.actions import Action, CatchUp, CountWord, EndCard, Pause, PutBack, Tick, Undo
from tabulis_voice.game.play import apply
from tabulis_voice.game.state import Game, Phase, Rejected, Stale
from tabulis_voice.language import Text
from tabulis_voice.storage.game_log import GameLog

ASLEEP_AFTER_S = 4.0
"""The clock is looked at many times a second, so a gap this long means that the lid was closed."""


class GameClock:
    def __init__(
        self,
        game: Game,
        log: GameLog | None,
        steady_clock: Callable[[], float] = time.monotonic,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        self.game = game
        self.log = log
        self._steady_clock = steady_clock
        # The steady clock stands still during sleep on some systems and runs on in others.
        self._wall_clock = wall_clock
        self._last_look = wall_clock()
        self._deadline = 0.0
        self._shown_deals: set[int] = set()
        self._undone: list[Game] = []
        """The game before each Undo since the last decision, latest last."""
        # A saved game comes back paused, and what the referee had not yet reported is gone.
        for action in (Pause(), CatchUp()):
            with suppress(Rejected):
                self._commit(action)

    @property
    def left_ms(self) -> int:
        if self.game.phase is not Phase.PLAYING:
            return self.game.turn.left_ms
        return max(0, round((self._deadline - self._steady_clock()) * 1000))

    @property
    def shown_seconds(self) -> int:
        """From the saved time, so a resumed game shows what the screen last showed."""
        return _whole_seconds(self.game.turn.left_ms)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def card_is_unseen(self) -> bool:
        """It was dealt during a pause, or the game has not run since it was resumed."""
        deal = self.game.turn.open_deal
        return self.game.phase is Phase.PAUSED and deal is not None and deal.number not in self._shown_deals

    def apply(self, action: Action) -> None:
        """Brings the clock up to date, then applies and saves `action`. Raises Rejected."""
        self.look_at_clock()
        before, after = self.game, apply(self.game, action)
        if isinstance(action, EndCard | CountWord) and self.card_is_unseen:
            raise Rejected(Text("session.card_unseen"))
        if before.phase is Phase.PLAYING and after.phase is not Phase.PLAYING:
            self._commit(Tick(max(1, self.left_ms)))
        self._commit(action)
        if isinstance(action, Undo):
            self._undone.append(before)
        elif isinstance(action, PutBack):
            self._undone.pop()
        elif after.revision != before.revision or after.deals_made != before.deals_made:
            self._undone.clear()

    def redo(self, revision: int) -> PutBack:
        """The action that takes back the last Undo. Raises Stale."""
        if revision != self.game.revision or not self._undone:
            raise Stale("There is nothing to redo.")
        return PutBack(self._undone[-1])

    def look_at_clock(self) -> None:
        """Saves the time whenever the second on the screen changes."""
        now = self._wall_clock()
        slept, self._last_look = now - self._last_look > ASLEEP_AFTER_S, now
        if self.game.phase is not Phase.PLAYING:
            return
        if slept and not self.game.setup.scripted:
            self._commit(Pause())
        elif _whole_seconds(self.left_ms) != self.shown_seconds:
            self._commit(Tick(self.left_ms))

    def close(self) -> None:
        """Lets go of the save, after a last try if it is behind."""
        if self.log:
            self.log.write(self.game)
            self.log.close()

    def _commit(self, action: Action) -> None:
        before, after = self.game, apply(self.game, action)
        if self.log:
            self.log.write(after)
        self.game = after
        if after.phase in (Phase.PLAYING, Phase.PEEK) and after.turn.last_deal:
            self._shown_deals.add(after.turn.last_deal.number)
        if after.phase is Phase.PLAYING and before.phase is not Phase.PLAYING:
            self._deadline = self._steady_clock() + after.turn.left_ms / 1000


def _whole_seconds(milliseconds: int) -> int:
    return -(-milliseconds // 1000)
