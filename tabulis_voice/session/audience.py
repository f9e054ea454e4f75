"""The screens around the table: who has one, and which of the laptop's tabs is in use."""

from tabulis_voice.game import actions as act
from tabulis_voice.game.play import MID_TURN
from tabulis_voice.game.state import Game, Phase
from tabulis_voice.session.screen import Screen


def tab_for_sounds(screens: list[Screen]) -> Screen | None:
    """A tab left open from an earlier start reconnects too, so only the one in use makes a sound."""
    tabs = (screen for screen in screens if screen.is_laptop)
    return max(tabs, key=lambda tab: (tab.is_watched, tab.pressed_at), default=None)


def have_own_screens(game: Game, screens: list[Screen]) -> bool:
    """All who must read the card can do so on a phone."""
    return {game.turn.clue_giver, game.turn.referee} - {""} <= _watching(screens)


def follow_screens(game: Game, screens: list[Screen]) -> list[act.Action]:
    """What is due in a drawing game because a phone has come or gone."""
    turn, own = game.turn, have_own_screens(game, screens)
    if not game.setup.ruleset.draws or game.setup.boxed or own == turn.own_screen:
        return []
    if own:
        return [act.UseOwnScreens(True)] if game.phase in MID_TURN else []
    if game.phase is not Phase.PLAYING or turn.open_deal is None:
        return []
    # A referee's phone that dozes off does not interrupt a drawing that is under way.
    goes_on = turn.clue_giver in _watching(screens) and turn.drawings.get(turn.open_deal.number)
    return [act.UseOwnScreens(False)] if goes_on else [act.UseOwnScreens(False), act.LookAway()]


def _watching(screens: list[Screen]) -> set[str | None]:
    return {screen.holder for screen in screens if screen.is_watched}
