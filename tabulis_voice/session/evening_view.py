"""How the game as a whole stands, and how it ended. Every screen may see all of this."""

from collections import Counter
from typing import Any

from tabulis_voice.game.amending import change_to_undo
from tabulis_voice.game.dealing import pool_name
from tabulis_voice.game.scoring import Standing, scores_by_round, setups_of_turns, standing, turn_points
from tabulis_voice.game.setup import Ending
from tabulis_voice.game.state import Game, Phase, Result


def evening_view(game: Game) -> dict[str, Any]:
    setup, change = game.setup, change_to_undo(game)
    settled = standing(setup, game.past_turns)
    view: dict[str, Any] = {
        "language": setup.language,
        "by_hand": setup.by_hand,
        "together": setup.together,
        "boxed": setup.boxed,
        "needs_card": sorted(setup.rules_needing_a_card),
        "benched": [player.id for player in setup.players.values() if player.benched],
        "rounds": setup.rounds,
        "to_beat": setup.to_beat if setup.keeps_its_terms else None,
        "last_round": setup.has_target and not setup.ruleset.board and max(settled.scores) >= setup.target,
        "undoes": change.what if change else None,
        "themed": _is_themed(game),
    }
    if game.phase is Phase.HANDOVER:
        view["mid_round"] = bool(game.past_turns) and game.past_turns[-1].round == game.turn.round
        recent = (each for each in setup.changes if each.turn > game.turn_number - len(setup.teams))
        view["new_terms"] = any(each.what == "terms" for each in recent)
        view["corrections"] = [vars(each) for each in setup.corrections if each.turn == game.turn_number]
        if setup.ending is Ending.EVERYONE:
            playing = {player for team in setup.teams for player in team.playing}
            view["yet_to_give_clues"] = len(playing.difference(turn.clue_giver for turn in game.past_turns))
    if game.phase is Phase.FINISHED:
        view["summary"] = _summary(game, settled)
    return view


def _is_themed(game: Game) -> bool:
    """A colour stands for its theme only if all its cards were written for it."""
    setup = game.setup
    if not setup.ruleset.board:
        return False
    colour = pool_name(game)
    return all(setup.cards[card].category.casefold() == colour for card in setup.pools[colour])


def _summary(game: Game, settled: Standing) -> dict[str, Any]:
    setup, turns = game.setup, game.past_turns
    figures: dict[str, Counter[str]] = {}
    for turn, agreed in zip(turns, setups_of_turns(setup), strict=False):
        mine = figures.setdefault(turn.clue_giver, Counter())
        mine.update(deal.result for deal in turn.ledger.deals)
        mine.update({"turns": 1, "points": turn_points(agreed.ruleset, turn)})
    columns = ("turns", Result.CORRECT, Result.PASSED, Result.VIOLATION, "points")
    best_first = sorted(figures, key=lambda player: -figures[player]["points"])
    teams = range(len(setup.teams))
    return {
        "winner": settled.winner,
        "leaders": settled.leaders,
        "finished_early": setup.finished_early,
        "target": setup.target if setup.has_target else None,
        "counts_as_best": setup.together and setup.keeps_its_terms,
        "corrected": [sum(each.points for each in setup.corrections if each.team == team) for team in teams],
        "by_round": scores_by_round(setup, turns),
        "clue_givers": [
            {"id": player} | {key: figures[player][key] for key in columns} for player in best_first
        ],
    }
