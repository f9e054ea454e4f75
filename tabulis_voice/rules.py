"""The modes, and the spoken rules that apply in each."""

from dataclasses import dataclass
from enum import StrEnum

DEFAULT_WORD_LIMIT = 30


class Mode(StrEnum):
    CLASSIC = "classic"
    JUNIOR = "junior"
    LIMITED = "limited"
    DRAWING = "drawing"


class Rule(StrEnum):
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


RULES_BY_MODE: dict[Mode, tuple[Rule, ...]] = {
    Mode.CLASSIC: (
        Rule.WORD,
        Rule.FORM,
        Rule.PART,
        Rule.TRANSLATION,
        Rule.LETTER,
        Rule.LENGTH,
        Rule.NUMBER,
        Rule.CONFIRM,
        Rule.REFERENCE,
        Rule.SOUND,
    ),
    Mode.JUNIOR: (Rule.WORD, Rule.FORM, Rule.ABBREVIATION, Rule.RHYME),
    Mode.LIMITED: (Rule.WORD, Rule.FORM, Rule.CONFIRM, Rule.SOUND, Rule.LIMIT),
    Mode.DRAWING: (Rule.SPEECH,),
}


@dataclass(frozen=True)
class HouseRules:
    """What this table has agreed to let pass."""

    rules_off: frozenset[Rule] = frozenset()
    allowed_words: frozenset[str] = frozenset()
    """The `heard` text of flags that were allowed for the rest of the game."""
