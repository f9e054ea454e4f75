"""The flow of a game, from hand-over to review and on to a winner."""

from dataclasses import replace
from typing import Any

from tabulis_voice.game import actions as act
from tabulis_voice.game.amending import amend, change_to_undo, undo_change
from tabulis_voice.game.dealing import deal_card
from tabulis_voice.game.decisions import decide
from tabulis_voice.game.rotation import next_turn, possible_clue_givers, possible_referees
from tabulis_voice.game.scoring import has_winning_point, standing_if_turn_stands
from tabulis_voice.game.setup import Setup, check_setup
from tabulis_voice.game.state import Game, Ledger, Phase, Rejected, Result, Stale, Turn
from tabulis_voice.game.word_limit import after_recount
from tabulis_voice.language import Text
from tabulis_voice.rules import Rule

MAX_STROKES = 400
MID_TURN = (Phase.LOOK_AWAY, Phase.PEEK, Phase.PLAYING, Phase.PAUSED)


def new_game(setup: Setup) -> Game:
    check_setup(setup)
    return Game(setup, next_turn(setup, ()))


def apply(game: Game, action: act.Action) -> Game:
    """The game after `action`. Raises Rejected if the rules do not allow it."""
    if isinstance(action, act.Decision):
        ledger = decide(game, action)
        return _rewrite(game, ledger, (*game.turn.earlier_ledgers, game.turn.ledger))
    if isinstance(action, act.Heard):
        return _hear(game, action)
    if isinstance(action, act.Amendment):
        return amend(game, action)
    match action:
        case act.Tick():
            _require(game, Phase.PLAYING)
            game = _with_turn(game, left_ms=max(0, min(action.left_ms, game.turn.left_ms)))
            return game if game.turn.left_ms else replace(game, phase=Phase.REVIEW)
        case act.ChooseRoles():
            return _choose_roles(game, action)
        case act.StartTurn():
            _require(game, Phase.HANDOVER, turn=action.turn)
            game = _run_clock(_with_turn(game, own_screen=action.own_screen))
            return _show_new_card(_deal(replace(game, revision=game.revision + 1)))
        case act.Pause():
            _require(game, Phase.PLAYING, Phase.PEEK)
            if game.setup.scripted:
                raise Rejected(Text("game.cannot_pause"))
            return replace(game, phase=Phase.PAUSED if game.phase is Phase.PLAYING else Phase.LOOK_AWAY)
        case act.Resume():
            return _resume(game)
        case act.LookAway():
            _require(game, Phase.PLAYING, Phase.PAUSED)
            if not game.setup.ruleset.draws:
                raise Rejected(Text("game.no_looking_away"))
            return replace(game, phase=Phase.LOOK_AWAY)
        case act.Peek():
            _require(game, Phase.LOOK_AWAY)
            return replace(game, phase=Phase.PEEK)
        case act.Draw() | act.UndoStroke():
            return _draw(game, action)
        case act.RejectGuess():
            return _reject_guess(game, action)
        case act.Undo():
            return _undo(game, action)
        case act.PutBack():
            return _redo(game, action.undone)
        case act.UseOwnScreens():
            _require(game, *MID_TURN)
            return _with_turn(game, own_screen=action.own_screen)
        case act.FinishTurn():
            return _finish_turn(game, action)
        case act.NextCard():
            return _next_scripted_card(game)
        case act.KeepWords():
            _require(game, *MID_TURN, Phase.REVIEW)
            said = action.said if game.setup.keep_transcripts else {}
            return _with_turn(game, said=said, spoken=action.spoken)


def can_undo(game: Game) -> bool:
    if game.phase in (Phase.HANDOVER, Phase.FINISHED):
        return bool(game.past_turns or game.setup.changes)
    return bool(game.turn.earlier_ledgers)


def can_play_on(game: Game) -> bool:
    """A winning point was overturned, and the turn has time left."""
    return game.phase is Phase.REVIEW and game.turn.left_ms > 0 and not has_winning_point(game)


def why_turn_cannot_finish(game: Game) -> str:
    """Empty if the review may end now."""
    if can_play_on(game):
        return Text("game.overturned")
    if not game.turn.caught_up:
        return Text("game.catching_up")
    if game.turn.open_flags() and standing_if_turn_stands(game).is_over:
        return Text("game.flags_open")
    return ""


def _require(game: Game, *phases: Phase, turn: int | None = None) -> None:
    if game.phase not in phases or turn not in (None, game.turn_number):
        raise Stale("The game has moved on.")


def _with_turn(game: Game, **changes: Any) -> Game:
    return replace(game, turn=replace(game.turn, **changes))


def _run_clock(game: Game) -> Game:
    return replace(_with_turn(game, caught_up=False), phase=Phase.PLAYING)


def _deal(game: Game) -> Game:
    ledger = deal_card(game, game.turn.ledger)
    game = _with_turn(game, ledger=ledger, cards_dealt=game.turn.cards_dealt | {ledger.deals[-1].card})
    return replace(game, deals_made=game.deals_made + 1)


def _show_new_card(game: Game) -> Game:
    shared_screen = game.setup.ruleset.draws and not (game.turn.own_screen or game.setup.boxed)
    return replace(game, phase=Phase.LOOK_AWAY) if shared_screen else game


def _rewrite(game: Game, ledger: Ledger, earlier: tuple[Ledger, ...]) -> Game:
    """Puts a new ledger in place, then stops the clock or brings the next card as that requires."""
    card_before = game.turn.open_deal
    turn = replace(game.turn, ledger=ledger, earlier_ledgers=earlier)
    turn = after_recount(turn, game.turn.ledger, game.setup.word_limit)
    game = replace(game, turn=turn, revision=game.revision + 1)
    if game.setup.scripted or not game.turn.left_ms:
        return game
    if has_winning_point(game):
        return replace(game, phase=Phase.REVIEW)
    if game.phase is Phase.REVIEW:
        # Undoing the winning point puts its card back in play, where the review must not show it.
        return replace(game, phase=Phase.PAUSED) if game.turn.open_deal else game
    if game.turn.open_deal is None:
        game = _deal(game)
    card_now = game.turn.open_deal
    same_card = card_before and card_now and card_before.number == card_now.number
    return game if same_card else _show_new_card(game)


def _choose_roles(game: Game, action: act.ChooseRoles) -> Game:
    _require(game, Phase.HANDOVER, turn=action.turn)
    if action.clue_giver not in possible_clue_givers(game):
        raise Rejected(Text("game.wrong_clue_giver"))
    if action.referee not in possible_referees(game):
        raise Rejected(Text("game.wrong_referee"))
    return _with_turn(game, clue_giver=action.clue_giver, referee=action.referee)


def _resume(game: Game) -> Game:
    if can_play_on(game):
        return _show_new_card(_deal(_run_clock(game)))
    _require(game, Phase.PAUSED, Phase.PEEK)
    return _run_clock(game)


def _draw(game: Game, action: act.Draw | act.UndoStroke) -> Game:
    _require(game, Phase.PLAYING)
    deal = game.turn.open_deal
    if not game.setup.ruleset.draws or deal is None or deal.number != action.deal:
        raise Stale("That drawing is over.")
    strokes = game.turn.drawings.get(deal.number, ())
    strokes = (*strokes, action.stroke) if isinstance(action, act.Draw) else strokes[:-1]
    if len(strokes) > MAX_STROKES and all(stroke.tool != "clear" for stroke in strokes[-MAX_STROKES - 1 :]):
        raise Rejected(Text("game.too_many_strokes", most=MAX_STROKES))
    return _with_turn(game, drawings={**game.turn.drawings, deal.number: strokes})


def _reject_guess(game: Game, action: act.RejectGuess) -> Game:
    _require(game, *MID_TURN, Phase.REVIEW)
    deal = game.turn.open_deal
    if deal is None or deal.number != action.deal or deal.number not in game.turn.guessed:
        raise Stale("No guess is waiting for an answer.")
    return _with_turn(game, guessed=game.turn.guessed - {deal.number})


def _undo(game: Game, action: act.Undo) -> Game:
    if action.revision != game.revision:
        raise Stale("Something else has happened since.")
    if not can_undo(game):
        raise Rejected(Text("game.nothing_to_undo"))
    if change := change_to_undo(game):
        return undo_change(game, change)
    if game.phase in (Phase.HANDOVER, Phase.FINISHED):
        return replace(
            game,
            phase=Phase.REVIEW,
            turn=replace(game.past_turns[-1], caught_up=True),
            past_turns=game.past_turns[:-1],
            revision=game.revision + 1,
        )
    return _rewrite(game, game.turn.earlier_ledgers[-1], game.turn.earlier_ledgers[:-1])


def _redo(game: Game, undone: Game) -> Game:
    """Within a turn only the decisions come back: the clock and what was heard have moved on."""
    if undone.phase in (Phase.HANDOVER, Phase.FINISHED):
        return replace(undone, deals_made=game.deals_made, revision=game.revision + 1)
    return _rewrite(game, undone.turn.ledger, undone.turn.earlier_ledgers)


def _finish_turn(game: Game, action: act.FinishTurn) -> Game:
    _require(game, Phase.REVIEW, turn=action.turn)
    if reason := why_turn_cannot_finish(game):
        raise Rejected(reason)
    over = standing_if_turn_stands(game).is_over
    game = replace(game, past_turns=(*game.past_turns, game.turn), revision=game.revision + 1)
    if over:
        return replace(game, phase=Phase.FINISHED)
    return replace(game, phase=Phase.HANDOVER, turn=next_turn(game.setup, game.past_turns))


def _hear(game: Game, action: act.Heard) -> Game:
    _require(game, *MID_TURN, Phase.REVIEW)
    turn = game.turn
    if isinstance(action, act.CatchUp):
        if game.phase is Phase.PLAYING or turn.caught_up:
            raise Stale("There is nothing to catch up with.")
        return _with_turn(game, caught_up=True)
    deal = action.flag.deal if isinstance(action, act.RaiseFlag) else action.deal
    if turn.find_deal(deal) is None:
        raise Stale("That card is not part of this turn.")
    match action:
        case act.RaiseFlag(flag=flag):
            if flag.rule not in game.setup.ruleset.rules or flag.rule in game.setup.rules_off:
                raise Rejected(Text("game.rule_is_off"))
            if flag.rule == Rule.LIMIT and _has_open_limit_flag(turn, deal):
                raise Stale("The referee has been told.")
            return _with_turn(game, flags=(*turn.flags, flag))
        case act.HearWords():
            if not game.setup.ruleset.counts_words or not game.setup.auto_count:
                raise Rejected(Text("game.no_auto_count"))
            return _with_turn(game, heard_words={**turn.heard_words, deal: action.words})
        case act.HearGuess():
            return _with_turn(game, guessed=turn.guessed | {deal})


def _has_open_limit_flag(turn: Turn, deal: int) -> bool:
    """Each correction of the count moves the microphone's limit, which it then reports as passed again."""
    return any((turn.flags[i].deal, turn.flags[i].rule) == (deal, Rule.LIMIT) for i in turn.open_flags())


def _next_scripted_card(game: Game) -> Game:
    _require(game, Phase.PLAYING)
    if not game.setup.scripted:
        raise Rejected(Text("game.not_scripted"))

    def move_on(ledger: Ledger) -> Ledger:
        deals = (replace(d, result=Result.UNSOLVED) if d.result is Result.OPEN else d for d in ledger.deals)
        return deal_card(game, replace(ledger, deals=tuple(deals)))

    # The earlier ledgers move on too, because Undo cannot wind the recording back.
    earlier = tuple(move_on(ledger) for ledger in game.turn.earlier_ledgers)
    moved = _with_turn(game, ledger=move_on(game.turn.ledger), earlier_ledgers=earlier)
    return replace(moved, deals_made=game.deals_made + 1)
