"""Each mode, described once. The rest of the program asks what a mode does, and never which one it is."""

from dataclasses import dataclass
from enum import StrEnum

from tabulis_voice.errors import UserError
from tabulis_voice.rules import Rule


class Mode(StrEnum):
    """The names of the built-in modes. Any other key of MODES does as well."""

    CLASSIC = "classic"
    JUNIOR = "junior"
    LIMITED = "limited"
    DRAWING = "drawing"


@dataclass(frozen=True)
class Ruleset:
    """What a mode does. A saved game keeps its own copy, and is played out under that."""

    mode: str
    rules: tuple[str, ...]
    """The spoken rules that apply."""
    deck: str
    """The built-in deck that setup offers first."""
    has_taboo_words: bool = True
    solved_points: int = 1
    violation_points: int = -1
    counts_words: bool = False
    draws: bool = False
    """The clue is a drawing, so the team watches the laptop."""
    board: tuple[str, ...] = ()
    """The colours of a path, in order. Points are spaces on it, and a pawn's space picks the cards."""
    free_passes: bool = False
    """Passing is unlimited, and discards the card."""
    two_teams_only: bool = False
    clue_giver_must_change: bool = False
    referee_watches: tuple[str, ...] = ()
    """What only eyes can catch, as ids of `modes.watch` texts."""
    start_sound: str | None = None
    violation_sound: str = "buzzer"
    icon: str = "speech"
    colour: str = "yellow"


_BODY = ("gestures", "showing_card")
_RULESETS = (
    Ruleset(
        Mode.CLASSIC,
        rules=(
            *(Rule.WORD, Rule.FORM, Rule.PART, Rule.TRANSLATION, Rule.LETTER),
            *(Rule.LENGTH, Rule.NUMBER, Rule.CONFIRM, Rule.REFERENCE, Rule.SOUND),
        ),
        deck="classic",
        referee_watches=_BODY,
    ),
    Ruleset(
        Mode.LIMITED,
        rules=(Rule.WORD, Rule.FORM, Rule.CONFIRM, Rule.SOUND, Rule.LIMIT),
        deck="classic",
        has_taboo_words=False,
        violation_points=0,
        counts_words=True,
        referee_watches=(*_BODY, "face"),
        icon="count",
        colour="green",
    ),
    Ruleset(
        Mode.DRAWING,
        rules=(Rule.SPEECH,),
        deck="drawing",
        has_taboo_words=False,
        draws=True,
        referee_watches=(*_BODY, "face", "writing", "arrows", "signs", "dashes", "pointing", "guiding"),
        icon="pencil",
        colour="blue",
    ),
    Ruleset(
        Mode.JUNIOR,
        rules=(Rule.WORD, Rule.FORM, Rule.ABBREVIATION, Rule.RHYME),
        deck="junior",
        violation_points=0,
        board=("green", "orange", "red", "blue"),
        free_passes=True,
        two_teams_only=True,
        clue_giver_must_change=True,
        start_sound="squeak",
        violation_sound="squeak",
        icon="star",
        colour="orange",
    ),
)
MODES = {ruleset.mode: ruleset for ruleset in _RULESETS}
DEFAULT_MODE: str = Mode.CLASSIC

# What earlier releases offered in place of a Ruleset.
RULES_BY_MODE = {mode: ruleset.rules for mode, ruleset in MODES.items()}
JUNIOR_COLOURS = MODES[Mode.JUNIOR].board


def ruleset_of(mode: str | Ruleset) -> Ruleset:
    if isinstance(mode, Ruleset):
        return mode
    if mode not in MODES:
        raise UserError(f"there is no mode {mode!r}; choose {', '.join(MODES)}")
    return MODES[mode]


def known_rules() -> list[str]:
    """A rule exists once some mode applies it."""
    return list(dict.fromkeys(rule for ruleset in MODES.values() for rule in ruleset.rules))
