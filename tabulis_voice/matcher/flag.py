"""A likely violation and its evidence."""

from dataclasses import dataclass

from tabulis_voice.rules import Rule


@dataclass(frozen=True)
class Flag:
    rule: Rule
    heard: str
    card_word: str
    """As written on the card; empty for a rule that is not about one word."""
    reason: str
    first: int
    last: int
    """`first` and `last` are inclusive indexes into the words that were checked."""
