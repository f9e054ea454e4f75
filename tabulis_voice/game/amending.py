"""What the host may change between turns, and taking it back."""

from dataclasses import replace

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.game import actions as act
from tabulis_voice.game.rotation import next_turn, possible_clue_givers, possible_referees
from tabulis_voice.game.scoring import standing
from tabulis_voice.game.setup import Change, ChangeKind, ScoreCorrection, Setup, check_setup
from tabulis_voice.game.state import Game, Phase, Rejected, Stale
from tabulis_voice.language import Text
from tabulis_voice.modes import Ruleset, ruleset_of


def amend(game: Game, action: act.Amendment) -> Game:
    if game.phase is not Phase.HANDOVER or action.revision != game.revision:
        raise Rejected(Text("game.change_between_turns"))
    # The turns played keep the rules that they had, whatever a later release does to their mode.
    before, turn = replace(game.setup, saved_ruleset=game.setup.ruleset), game.turn
    game = replace(game, setup=before)
    what, after = _amended(game, action)
    if after == before:
        raise Stale("Nothing has changed.")
    try:
        check_setup(after)
    except UserError as error:
        raise Rejected(*error.args) from None
    kept = replace(before, cards=(), changes=())
    change = Change(game.turn_number, what, kept, len(before.cards), turn.clue_giver, turn.referee)
    return _go_on(game, replace(after, changes=(*before.changes, change)), turn.clue_giver, turn.referee)


def change_to_undo(game: Game) -> Change | None:
    """The last change, if no turn has begun since."""
    last = game.setup.changes[-1] if game.setup.changes else None
    between_turns = game.phase in (Phase.HANDOVER, Phase.FINISHED)
    return last if last and between_turns and last.turn == game.turn_number else None


def undo_change(game: Game, change: Change) -> Game:
    return _go_on(game, game.setup.before_change(-1), change.clue_giver, change.referee)


def share_a_score(one: Ruleset, other: Ruleset) -> bool:
    """Points are points in any mode, but spaces on a board are not."""
    return one.board == other.board


def _amended(game: Game, action: act.Amendment) -> tuple[ChangeKind, Setup]:
    match action:
        case act.ChangeTeams():
            return "teams", _with_teams(game.setup, action)
        case act.CorrectScores():
            return "scores", _with_scores(game, action.scores)
        case act.ChangeTerms():
            return "terms", _with_terms(game.setup, action)
        case act.FinishNow():
            if not game.past_turns:
                raise Rejected(Text("game.nothing_played"))
            return "finish", replace(game.setup, finished_early=True)


def _with_teams(setup: Setup, action: act.ChangeTeams) -> Setup:
    changed = replace(setup, teams=action.teams)
    if len(changed.teams) != len(setup.teams):
        raise Rejected(Text("game.teams_stay"))
    if not changed.players.keys() >= setup.players.keys():
        raise Rejected(Text("game.players_stay"))
    return changed


def _with_scores(game: Game, wanted: tuple[int, ...]) -> Setup:
    setup = game.setup
    if len(wanted) != len(setup.teams):
        raise Rejected(Text("game.teams_stay"))
    if setup.ruleset.board and min(wanted) < 0:
        raise Rejected(Text("game.behind_the_start"))
    if not game.past_turns and setup.has_target and max(wanted) >= setup.target:
        raise Rejected(Text("game.head_start_wins"))
    scores = standing(setup, game.past_turns).scores
    corrections = (
        ScoreCorrection(game.turn_number, team, new - old)
        for team, (old, new) in enumerate(zip(scores, wanted, strict=True))
        if new != old
    )
    return replace(setup, corrections=(*setup.corrections, *corrections))


def _with_terms(setup: Setup, terms: act.ChangeTerms) -> Setup:
    if terms.mode != setup.mode:
        ruleset = ruleset_of(terms.mode)
        if not share_a_score(setup.ruleset, ruleset):
            modes = {"one": Text(f"modes.{setup.mode}.name"), "other": Text(f"modes.{terms.mode}.name")}
            raise Rejected(Text("game.no_shared_score", **modes))
        setup = replace(setup, mode=ruleset.mode, saved_ruleset=ruleset)
    if terms.cards:
        setup = replace(_with_cards(setup, terms.cards, terms.pools), source=terms.source)
    return replace(
        setup,
        seconds=terms.seconds,
        passes=terms.passes,
        word_limit=terms.word_limit,
        rules_off=terms.rules_off,
    )


def _with_cards(setup: Setup, cards: tuple[Card, ...], pools: dict[str, frozenset[int]]) -> Setup:
    """The old cards keep their places, because the turns played refer to them."""
    first = len(setup.cards)
    moved = {name: frozenset(first + card for card in pool) for name, pool in pools.items()}
    return replace(setup, cards=setup.cards + cards, pools=moved)


def _go_on(game: Game, setup: Setup, clue_giver: str, referee: str) -> Game:
    """Prepares the turn afresh. The two at the screen stay there, if they still may."""
    game = replace(game, setup=setup, revision=game.revision + 1)
    if standing(setup, game.past_turns).is_over:
        return replace(game, phase=Phase.FINISHED)
    turn = next_turn(setup, game.past_turns)
    game = replace(game, phase=Phase.HANDOVER, turn=turn)
    if clue_giver in possible_clue_givers(game):
        turn = replace(turn, clue_giver=clue_giver)
    if referee in possible_referees(game):
        turn = replace(turn, referee=referee)
    return replace(game, turn=turn)
