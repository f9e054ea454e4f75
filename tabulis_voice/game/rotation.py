"""Who gives the clues and who referees."""

from collections.abc import Collection, Sequence

from tabulis_voice.game.dealing import opening_stock
from tabulis_voice.game.scoring import standing
from tabulis_voice.game.setup import Ending, Setup, Team
from tabulis_voice.game.state import Game, Ledger, Turn

NOBODY = ""


def next_turn(setup: Setup, past: Sequence[Turn]) -> Turn:
    now = standing(setup, past)
    team = now.waiting[0]
    opponents = setup.teams[(team + 1) % len(setup.teams)]
    return Turn(
        team=team,
        round=now.round,
        clue_giver=_next_clue_giver(setup, past, team),
        referee=NOBODY if setup.together else _next_in(opponents, [turn.referee for turn in past]),
        left_ms=setup.seconds * 1000,
        ledger=Ledger(opening_stock(setup, past), past[-1].ledger.allowed_words if past else frozenset()),
    )


def possible_clue_givers(game: Game) -> list[str]:
    players = game.setup.teams[game.turn.team].playing
    earlier = [turn.clue_giver for turn in game.past_turns if turn.team == game.turn.team]
    barred = earlier[-1:] if game.setup.ruleset.clue_giver_must_change else []
    return [player for player in players if player not in barred]


def possible_referees(game: Game) -> list[str]:
    if game.setup.together:
        return [NOBODY]
    opponents = (team for index, team in enumerate(game.setup.teams) if index != game.turn.team)
    return [player for team in opponents for player in team.playing]


def _next_clue_giver(setup: Setup, past: Sequence[Turn], team: int) -> str:
    waited_for = set(setup.teams[team].playing).difference(turn.clue_giver for turn in past)
    earlier = [turn.clue_giver for turn in past if turn.team == team]
    return _next_in(setup.teams[team], earlier, waited_for if setup.ending is Ending.EVERYONE else ())


def _next_in(team: Team, earlier: Sequence[str], preferred: Collection[str] = ()) -> str:
    """The order is that of the whole team, so that the bench costs nobody their place in it."""
    players = [player.id for player in team.players]
    last = next((player for player in reversed(earlier) if player in players), players[-1])
    after = players.index(last) + 1
    return next(one for one in players[after:] + players[:after] if one in (preferred or team.playing))
