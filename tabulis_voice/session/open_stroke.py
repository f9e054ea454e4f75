"""The stroke that is being drawn. The other screens follow it before it is part of the game."""

from collections.abc import Callable

from tabulis_voice.game.actions import Draw
from tabulis_voice.game.state import Game, Phase
from tabulis_voice.session.messages import Pen
from tabulis_voice.session.screen import Screen


class OpenStroke:
    def __init__(self, screens: list[Screen], add_to_game: Callable[[Draw], None]) -> None:
        self.drawer: Screen | None = None
        self._screens = screens
        self._add_to_game = add_to_game
        self._draw: Draw | None = None

    def follow(self, screen: Screen, pen: Pen, game: Game | None) -> None:
        deal = game.turn.open_deal if game and game.phase is Phase.PLAYING else None
        if deal and deal.number == pen.deal:
            self.drawer, self._draw = screen, Draw(pen.deal, pen.stroke)
            for other in self._screens:
                if other is not screen:
                    other.send("pen", {"deal": pen.deal, "stroke": pen.stroke})

    def keep(self) -> None:
        """The other screens have seen it, and its end will come too late or never."""
        if self._draw:
            self._add_to_game(self._draw)
            self.drop()

    def drop(self) -> None:
        self.drawer = self._draw = None
        for screen in self._screens:
            screen.withdraw("pen")
