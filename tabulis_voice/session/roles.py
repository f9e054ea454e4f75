"""What each kind of screen may see and press. A phone's role follows its player round the table."""

from enum import StrEnum

from tabulis_voice.game import actions as act
from tabulis_voice.game.state import Game, Phase, Result
from tabulis_voice.session.messages import CountDown, LaptopCommand, Message, Pen, Ping


class Role(StrEnum):
    LAPTOP = "laptop"
    REFEREE = "referee"
    CLUE_GIVER = "clue_giver"
    TABLE = "table"


def role_of_player(game: Game | None, player: str | None) -> Role:
    if game is None or game.phase is Phase.FINISHED:
        return Role.TABLE
    roles: dict[str | None, Role] = {game.turn.referee: Role.REFEREE, game.turn.clue_giver: Role.CLUE_GIVER}
    return roles.get(player, Role.TABLE)


def _faces_the_team(game: Game, role: Role) -> bool:
    """The team watches a drawing on the laptop."""
    return role is Role.TABLE or (role is Role.LAPTOP and game.setup.ruleset.draws)


def sees_card(game: Game, role: Role) -> bool:
    if game.phase is Phase.PEEK:
        return role is not Role.TABLE
    return game.phase is Phase.PLAYING and not _faces_the_team(game, role)


def sees_what_was_heard(game: Game, role: Role) -> bool:
    return referees(game, role) and (game.phase is Phase.REVIEW or not _faces_the_team(game, role))


def referees(game: Game | None, role: Role) -> bool:
    """When all play together nobody else can, so the clue-giver does."""
    together = game is not None and game.setup.together
    return role in (Role.LAPTOP, Role.REFEREE) or (together and role is Role.CLUE_GIVER)


def may_send(role: Role, message: Message, game: Game | None = None) -> bool:
    if role is Role.LAPTOP or isinstance(message, Ping):
        return True
    if role is Role.TABLE or isinstance(message, LaptopCommand):
        return False
    if isinstance(message, act.Draw | act.UndoStroke | Pen):
        return role is Role.CLUE_GIVER
    if referees(game, role):
        return True
    if isinstance(message, act.EndCard):
        return message.result is not Result.VIOLATION
    return isinstance(message, act.ClockPress | act.StaySilent | CountDown)
