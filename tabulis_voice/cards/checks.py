"""Finds the cards that would spoil a turn."""

from collections.abc import Callable, Iterator, Sequence

from tabulis_voice.cards.card import Card
from tabulis_voice.cards.problems import Kind, Problem

FormFinder = Callable[[Card], Sequence[str]]
"""Gives those of a card's taboo words that are only a form of its target."""


def check_cards(cards: Sequence[Card], places: Sequence[str], find_forms: FormFinder) -> Iterator[Problem]:
    """`places` says where each card is. Having more or fewer taboo words than the others is no flaw."""
    most_have_taboo = sum(bool(card.taboo) for card in cards) > len(cards) / 2
    first_places: dict[str, str] = {}
    for card, place in zip(cards, places, strict=True):
        flaws = list(_taboo_flaws(card, find_forms))
        if (key := _key(card.target)) in first_places:
            flaws.insert(0, f"repeats the target of {first_places[key]}")
        first_places.setdefault(key, place)
        if most_have_taboo and not card.taboo:
            flaws.append("has no taboo words")
        yield from (Problem(Kind.FLAW, f'"{card.target}" {flaw}', place) for flaw in flaws)


def _taboo_flaws(card: Card, find_forms: FormFinder) -> Iterator[str]:
    forms = find_forms(card) if card.taboo else ()
    seen = set()
    for word in card.taboo:
        if (key := _key(word)) in seen:
            yield f'has the taboo word "{word}" twice'
        elif key == _key(card.target):
            yield "has itself as a taboo word"
        elif word in forms:
            yield f'has the taboo word "{word}", which is only a form of the target'
        seen.add(key)


def _key(entry: str) -> str:
    """The same for "Ice cream" and "ice-cream"."""
    return entry.casefold().replace("-", "").replace(" ", "")
