"""A card and a deck."""

from dataclasses import dataclass, field

from tabulis_voice.language import ENGLISH


@dataclass(frozen=True, slots=True)
class Card:
    target: str
    taboo: tuple[str, ...] = ()
    category: str = ""
    """In the Junior deck, the colour: red, blue, green or orange."""
    difficulty: str = ""
    """`easy`, `medium`, `hard`, or empty where the deck does not say."""
    language: str = field(default="", compare=False, repr=False)
    """Its deck's, once the card is in a game, which may mix decks."""


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
    language: str = ENGLISH.code
    """A code such as `de`. It may be one that the referee does not know."""
    saved_at: float = field(default=0, compare=False)
    """When the user last changed it, or 0 for a built-in deck."""
