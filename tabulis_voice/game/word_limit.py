"""Watching the word limit, when both the microphone and the referee count."""

from dataclasses import replace

from tabulis_voice.game.actions import Action, CountWord, RaiseFlag
from tabulis_voice.game.state import Deal, Flag, Game, Ledger, Turn
from tabulis_voice.language import Text
from tabulis_voice.rules import Rule


def microphone_limit(game: Game, deal: Deal) -> int | None:
    """How many words the microphone may hear before it flags the next. None if it does not count."""
    setup = game.setup
    if not (setup.ruleset.counts_words and setup.auto_count):
        return None
    return max(0, setup.word_limit - deal.word_correction, deal.silent_after if deal.silent else 0)


def flag_for_press(game: Game, action: Action) -> RaiseFlag | None:
    """Due after a Word +1 that passes the limit or breaks the silence, which the microphone did not hear."""
    deal = game.turn.open_deal
    if not (deal and isinstance(action, CountWord) and action.change > 0):
        return None
    limit = game.setup.word_limit
    if deal.silent or game.turn.words(deal) == limit + 1:
        return RaiseFlag(Flag(deal.number, Rule.LIMIT, "", reason=Text("limit.past", limit=limit)))
    return None


def after_recount(turn: Turn, before: Ledger, limit: int) -> Turn:
    """A card's flags for the limit lapse when its count is corrected to within it, and come back if not."""
    corrections = {deal.number: deal.word_correction for deal in before.deals}
    lapsed = set(turn.lapsed)
    for index, flag in enumerate(turn.flags):
        deal = turn.find_deal(flag.deal) if flag.rule == Rule.LIMIT else None
        if deal and deal.word_correction != corrections.get(deal.number):
            (lapsed.add if turn.words(deal) <= limit else lapsed.discard)(index)
    return replace(turn, lapsed=frozenset(lapsed))
