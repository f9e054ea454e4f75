"""Which card comes next."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tabulis_voice.game.scoring import standing
from tabulis_voice.game.setup import EASY_POOL, MAIN_POOL, Setup, colour_of_space
from tabulis_voice.game.state import Deal, Game, Ledger, Result, Turn
from tabulis_voice.modes import Ruleset


def pool_name(game: Game) -> str:
    setup, turn = game.setup, game.turn
    if board := setup.ruleset.board:
        return colour_of_space(standing(setup, game.past_turns).scores[turn.team], board)
    if setup.players[turn.clue_giver].easier_cards and setup.pools.get(EASY_POOL):
        return EASY_POOL
    return MAIN_POOL


def passed_cards(ruleset: Ruleset, ledger: Ledger) -> list[int]:
    """The cards that this turn hands back to the deck, oldest pass first."""
    if ruleset.free_passes:
        return []
    latest = {deal.card: deal for deal in ledger.deals}
    in_order = sorted(latest.values(), key=lambda deal: deal.number)
    return [deal.card for deal in in_order if deal.result is Result.PASSED]


def stock_after_turn(ruleset: Ruleset, turn: Turn) -> tuple[int, ...]:
    """What this turn's referee has seen goes to the bottom, because their team guesses next."""
    passed = passed_cards(ruleset, turn.ledger)
    rest = (card for card in turn.ledger.stock if card not in passed)
    return (*sorted(rest, key=lambda card: card in turn.cards_dealt), *passed)


def opening_stock(setup: Setup, past: Sequence[Turn]) -> tuple[int, ...]:
    """A change of decks or mode brings a new stock, without the targets that this game has used."""
    if not past:
        return tuple(range(len(setup.cards)))
    last = setup.during(len(past) - 1)
    if len(last.cards) == len(setup.cards):
        return stock_after_turn(last.ruleset, past[-1])
    used = {setup.cards[card].target.casefold() for turn in past for card in turn.cards_dealt}
    added = range(len(last.cards), len(setup.cards))
    return tuple(card for card in added if setup.cards[card].target.casefold() not in used)


def deal_card(game: Game, ledger: Ledger) -> Ledger:
    """Adds deal number `game.deals_made + 1` to `ledger`."""
    number = game.deals_made + 1
    if game.setup.boxed:
        return replace(ledger, deals=(*ledger.deals, Deal(number, card=0)))
    pool = game.setup.pools[pool_name(game)]
    passed = passed_cards(game.setup.ruleset, ledger)
    stock = ledger.stock
    card = next((card for card in stock if card in pool and card not in passed), None)
    if card is None and passed and passed[0] != ledger.deals[-1].card:
        card = passed[0]
    reshuffled = card is None
    if card is None:
        used = _reshuffle(pool.difference(passed), ledger, seed=f"{game.setup.seed}/{number}")
        stock = (*(other for other in stock if other not in pool), *used)
        card = (used or passed)[0]
    return replace(
        ledger,
        stock=tuple(other for other in stock if other != card),
        deals=(*ledger.deals, Deal(number, card, after_reshuffle=reshuffled)),
    )


def _reshuffle(cards: Iterable[int], ledger: Ledger, seed: str) -> list[int]:
    """This turn's own cards go to the bottom."""
    # Of the generator's methods only random() is promised to stay the same, and saved games rely on that.
    chance = random.Random(seed)
    last_shown = {deal.card: deal.number for deal in ledger.deals}
    return sorted(sorted(cards), key=lambda card: (last_shown.get(card, 0), chance.random()))
