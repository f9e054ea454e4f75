"""A card and a deck."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Card:
    target: str
    taboo: tuple[str, ...] = ()
    category: str = ""
    """In the Junior deck, the colour: red, blue, green or orange."""
    difficulty: str = ""
    """`easy`, `medium`, `hard`, or empty where the deck does not say."""


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
