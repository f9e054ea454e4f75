"""Which cards a game gets from the ticked decks, categories and difficulties."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.cards.lettering import caseless
from tabulis_voice.game.setup import EASY_POOL, MAIN_POOL
from tabulis_voice.modes import Ruleset
from tabulis_voice.storage.preferences import ModeChoice

MAX_POOL = 2000
"""More cards than any game uses, so a huge deck does not make a huge save."""
MAX_CATEGORIES_OFFERED = 60


class _Candidate(NamedTuple):
    card: Card
    deck: Deck
    target: str
    """Without its case."""


@dataclass(frozen=True)
class _Selection:
    main: list[_Candidate]
    easy: list[_Candidate]
    easy_from_elsewhere: bool
    """The chosen categories have no easy card, so the other categories give them."""


def deal_out(
    ruleset: Ruleset, choice: ModeChoice, decks: Sequence[Deck], seen: Sequence[str], seed: int
) -> tuple[tuple[Card, ...], dict[str, frozenset[int]]]:
    """A game's own copy of its cards, in the order of dealing, and its pools."""
    selection = _select(ruleset, choice, decks)
    # A card that is in both pools is one card, so that it is dealt once.
    dealt_as = {entry.target: entry for entry in selection.main}
    main = {id(entry) for entry in selection.main}
    easy = [entry if id(entry) in main else dealt_as.get(entry.target, entry) for entry in selection.easy]
    order = _unseen_first([*selection.main, *(entry for entry in easy if id(entry) not in main)], seen, seed)

    def pool(entries: Iterable[_Candidate]) -> list[int]:
        wanted = set(map(id, entries))
        return list(islice((at for at, entry in enumerate(order) if id(entry) in wanted), MAX_POOL))

    pools = {MAIN_POOL: pool(selection.main), EASY_POOL: pool(easy)}
    if ruleset.board:
        pools = _colour_pools(order, pools[MAIN_POOL], ruleset.board)
    used = sorted({index for indexes in pools.values() for index in indexes})
    position = {index: place for place, index in enumerate(used)}
    cards = tuple(
        replace(card, taboo=card.taboo if ruleset.has_taboo_words else (), language=deck.language)
        for card, deck, _ in map(order.__getitem__, used)
    )
    return cards, {name: frozenset(map(position.__getitem__, indexes)) for name, indexes in pools.items()}


def describe_choice(ruleset: Ruleset, choice: ModeChoice, decks: Sequence[Deck]) -> dict[str, object]:
    """What the setup page can offer, and what the choice leaves of it."""
    entries = _entries(decks)
    selection = _select(ruleset, choice, decks)
    spellings = Counter(entry.card.category for entry in entries if entry.card.category)
    names: dict[str, str] = {}
    for name, _ in spellings.most_common():
        names.setdefault(caseless(name), name)
    ticked = set(map(caseless, choice.categories))
    offered = [
        name for at, (key, name) in enumerate(names.items()) if at < MAX_CATEGORIES_OFFERED or key in ticked
    ]
    return {
        "cards": len(_distinct(entries, ruleset)),
        "matching": len(selection.main),
        "easy": len(selection.easy),
        "easy_from_elsewhere": selection.easy_from_elsewhere,
        "categories": sorted(offered, key=caseless),
        "has_difficulty": any(entry.card.difficulty for entry in entries),
    }


def _entries(decks: Sequence[Deck]) -> list[_Candidate]:
    """Where decks share a target, the one that the user saved last has the say."""
    entries = [
        _Candidate(card, deck, caseless(card.target, deck.language)) for deck in decks for card in deck.cards
    ]
    latest: dict[str, float] = {}
    for entry in entries:
        latest[entry.target] = max(entry.deck.saved_at, latest.get(entry.target, entry.deck.saved_at))
    return [entry for entry in entries if entry.deck.saved_at == latest[entry.target]]


def _distinct(entries: Iterable[_Candidate], ruleset: Ruleset) -> list[_Candidate]:
    """A target is dealt once, unless its deck gives it other taboo words, as for Mercury and mercury."""
    by_target: dict[str, dict[frozenset[str], _Candidate]] = {}
    for entry in entries:
        senses = by_target.setdefault(entry.target, {})
        words = frozenset(map(caseless, entry.card.taboo) if ruleset.has_taboo_words else ())
        if not senses or next(iter(senses.values())).deck is entry.deck:
            senses.setdefault(words, entry)
    return [
        entry for senses in by_target.values() for words, entry in senses.items() if words or len(senses) == 1
    ]


def _select(ruleset: Ruleset, choice: ModeChoice, decks: Sequence[Deck]) -> _Selection:
    entries = _entries(decks)
    if ruleset.board:  # The pawn's space picks the cards.
        return _Selection(_distinct(entries, ruleset), [], False)
    # A choice that is left over from other decks, and that the page no longer shows, does not count.
    categories = {caseless(entry.card.category) for entry in entries} & set(map(caseless, choice.categories))
    levels = choice.difficulties if any(entry.card.difficulty for entry in entries) else ()
    in_category = [
        entry for entry in entries if not categories or caseless(entry.card.category) in categories
    ]
    main = [entry for entry in in_category if not levels or entry.card.difficulty in levels]
    easy = [entry for entry in in_category if entry.card.difficulty == "easy"]
    elsewhere = [] if easy else [entry for entry in entries if entry.card.difficulty == "easy"]
    return _Selection(_distinct(main, ruleset), _distinct(easy or elsewhere, ruleset), bool(elsewhere))


def _unseen_first(entries: list[_Candidate], seen: Sequence[str], seed: int) -> list[_Candidate]:
    random.Random(seed).shuffle(entries)
    # Seen cards go in batches, oldest first, so that a well-known deck does not repeat its old order.
    batch = {target: 1 + 3 * place // len(seen) for place, target in enumerate(seen)}
    return sorted(entries, key=lambda entry: batch.get(entry.card.target.casefold(), 0))


def _colour_pools(
    entries: Sequence[_Candidate], indexes: list[int], colours: Sequence[str]
) -> dict[str, list[int]]:
    """Cards without a colour are shared out among them, and a colour without cards uses them all."""
    pools: dict[str, list[int]] = {colour: [] for colour in colours}
    for index in indexes:
        colour = entries[index].card.category.casefold()
        pools[colour if colour in pools else min(pools, key=lambda name: len(pools[name]))].append(index)
    return {colour: pool or indexes for colour, pool in pools.items()}
