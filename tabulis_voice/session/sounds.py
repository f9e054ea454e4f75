"""Which sound the laptop makes for what has happened. The sounds themselves are in the page."""

from tabulis_voice.game import actions as act
from tabulis_voice.game.state import Game, Phase, Result


def sound_of(action: act.Press, game: Game) -> str | None:
    """`game` is what the press has led to."""
    ruleset = game.setup.ruleset
    match action:
        case act.EndCard(result=Result.VIOLATION) | act.SettleFlag(verdict="confirmed"):
            return ruleset.violation_sound
        case act.EndCard(result=Result.CORRECT):
            return "correct"
        case act.StartTurn():
            return ruleset.start_sound
        case act.FinishTurn() if game.phase is Phase.FINISHED:
            return "fanfare"
    return None
