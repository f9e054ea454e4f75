"""What each of the referee's decisions does to the turn's ledger."""

from dataclasses import replace

from tabulis_voice.game.actions import ChangeResult, CountWord, Decision, EndCard, SettleFlag, StaySilent
from tabulis_voice.game.state import (
    Deal,
    Game,
    Ledger,
    Phase,
    Rejected,
    Result,
    Stale,
    Verdict,
    can_be_allowed,
)
from tabulis_voice.language import Text
from tabulis_voice.modes import Ruleset
from tabulis_voice.rules import Rule


def decide(game: Game, decision: Decision) -> Ledger:
    deal = game.turn.find_deal(decision.deal)
    if deal is None or game.phase is Phase.FINISHED:
        raise Stale("That card is not part of this turn.")
    if isinstance(decision, SettleFlag):
        return _settle_flag(game, deal, decision)
    if isinstance(decision, ChangeResult):
        return _change_result(game, deal, decision.result)
    if deal.result is not Result.OPEN or game.phase is Phase.REVIEW:
        raise Stale("That card is no longer in play.")
    match decision:
        case EndCard():
            return _end_card(game, deal, decision.result)
        case CountWord():
            return _count_word(game, deal, decision.change)
        case StaySilent():
            _require_choice_at_limit(game, deal)
            return _with_deal(game.turn.ledger, _silent_from_now(game, deal))


def passes_left(game: Game) -> int | None:
    """None where passing is unlimited."""
    return None if game.setup.ruleset.free_passes else game.setup.passes - game.turn.ledger.passes_used


def at_word_limit(game: Game, deal: Deal) -> bool:
    return game.setup.ruleset.counts_words and game.turn.words(deal) >= game.setup.word_limit


def review_results(ruleset: Ruleset) -> tuple[Result, ...]:
    """What a card can be changed to in the review."""
    given_up = (Result.GIVEN_UP,) if ruleset.counts_words else ()
    return (Result.CORRECT, Result.PASSED, Result.VIOLATION, *given_up, Result.UNSOLVED)


def _with_deal(ledger: Ledger, changed: Deal) -> Ledger:
    return replace(ledger, deals=tuple(changed if d.number == changed.number else d for d in ledger.deals))


def _silent_from_now(game: Game, deal: Deal) -> Deal:
    return replace(deal, silent=True, silent_after=game.turn.heard_words.get(deal.number, 0))


def _require_choice_at_limit(game: Game, deal: Deal) -> None:
    if not at_word_limit(game, deal):
        raise Rejected(Text("game.not_at_limit"))
    if deal.silent:
        raise Rejected(Text("game.staying_silent"))


def _end_card(game: Game, deal: Deal, result: Result) -> Ledger:
    ledger = game.turn.ledger
    if game.phase is Phase.LOOK_AWAY:
        raise Stale("That press was meant for the card before.")
    if result in (Result.OPEN, Result.UNSOLVED):
        raise Rejected(Text("game.no_ending"))
    if result is Result.GIVEN_UP:
        _require_choice_at_limit(game, deal)
    if result is Result.PASSED:
        if passes_left(game) == 0:
            raise Rejected(Text("game.no_passes"))
        ledger = replace(ledger, passes_used=ledger.passes_used + 1)
    return _with_deal(ledger, replace(deal, result=result))


def _count_word(game: Game, deal: Deal, change: int) -> Ledger:
    if not game.setup.ruleset.counts_words:
        raise Rejected(Text("game.no_counting"))
    words = game.turn.words(deal) + change
    if words < 0:
        raise Rejected(Text("game.count_is_zero"))
    correction = words - game.turn.heard_words.get(deal.number, 0)
    silent = deal.silent and words >= game.setup.word_limit
    return _with_deal(game.turn.ledger, replace(deal, word_correction=correction, silent=silent))


def _settle_flag(game: Game, deal: Deal, decision: SettleFlag) -> Ledger:
    turn = game.turn
    if decision.flag not in turn.unsettled_flags() or turn.flags[decision.flag].deal != deal.number:
        raise Stale("That flag has been settled.")
    flag = turn.flags[decision.flag]
    ledger = replace(turn.ledger, verdicts={**turn.ledger.verdicts, decision.flag: decision.verdict})
    if decision.verdict is Verdict.CONFIRMED:
        return _with_deal(ledger, replace(deal, result=Result.VIOLATION))
    if decision.verdict is Verdict.ALLOWED:
        if not can_be_allowed(flag):
            raise Rejected(Text("game.no_word_to_allow"))
        return replace(ledger, allowed_words=ledger.allowed_words | {flag.heard})
    if flag.rule == Rule.LIMIT and deal.silent:
        return _with_deal(ledger, _silent_from_now(game, deal))
    return ledger


def _change_result(game: Game, deal: Deal, result: Result) -> Ledger:
    turn = game.turn
    if game.phase is not Phase.REVIEW or result is deal.result:
        raise Stale("Results are changed in the review.")
    if result not in review_results(game.setup.ruleset):
        raise Rejected(Text("game.no_such_result"))
    verdicts = dict(turn.ledger.verdicts)
    if deal.result is Result.VIOLATION:
        # Clearing a card answers its flags too; otherwise they would come back to be settled again.
        for index, flag in enumerate(turn.flags):
            if flag.deal == deal.number and verdicts.get(index) is not Verdict.ALLOWED:
                verdicts[index] = Verdict.DISMISSED
    return _with_deal(replace(turn.ledger, verdicts=verdicts), replace(deal, result=result))
