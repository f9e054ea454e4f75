"""The spoken rules. Each has a file in a language's rules/ folder, and applies in the modes that list it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

DEFAULT_WORD_LIMIT = 30


class Rule(StrEnum):
    """The ids of the built-in rules. The name of any other rule's file does as well."""

    WORD = "word"
    FORM = "form"
    PART = "part"
    ABBREVIATION = "abbreviation"
    TRANSLATION = "translation"
    LETTER = "letter"
    LENGTH = "length"
    NUMBER = "number"
    CONFIRM = "confirm"
    REFERENCE = "reference"
    RHYME = "rhyme"
    SOUND = "sound"
    SPEECH = "speech"
    LIMIT = "limit"


BROKEN_BY_ANY_WORD = (Rule.SPEECH, Rule.LIMIT)
_ABOUT_CARD_WORDS = (Rule.WORD, Rule.FORM, Rule.PART, Rule.ABBREVIATION, Rule.TRANSLATION)


def rules_without_card(rules: Iterable[str]) -> tuple[str, ...]:
    """Those of a mode's rules that can be heard when the card is unknown, as one from a box is."""
    return tuple(rule for rule in rules if rule not in _ABOUT_CARD_WORDS)


@dataclass(frozen=True)
class HouseRules:
    """What this table has agreed to let pass."""

    rules_off: frozenset[str] = frozenset()
    allowed_words: frozenset[str] = frozenset()
    """The `heard` text of flags that were allowed for the rest of the game."""
