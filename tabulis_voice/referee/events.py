"""What the referee is told about the game, and what it reports back.

Times are seconds of audio, so a word belongs to the card that was up when it was spoken.
"""

from dataclasses import dataclass, field

from tabulis_voice.cards.card import Card
from tabulis_voice.game.state import Flag
from tabulis_voice.language import ENGLISH, Language
from tabulis_voice.modes import Ruleset
from tabulis_voice.rules import HouseRules


@dataclass(frozen=True)
class CardInPlay:
    deal: int
    """Names one showing of a card. A pause or an undo shows the same deal again."""
    card: Card | None
    """None for a card from a box, which only the players see."""
    mode: str | Ruleset
    clue_giver: str
    house_rules: HouseRules = field(default_factory=HouseRules)
    word_limit: int | None = None
    """How many heard words are allowed, after the referee's corrections. None raises no `limit` flag."""
    words_before: int = 0
    """Where the count starts if this deal is new to the referee, as after a restart."""
    language: Language = ENGLISH
    learn_voice: bool = False
    """A clue-giver without a sample is learnt from their clues. Otherwise any unknown voice may be theirs."""


@dataclass(frozen=True)
class WordsCounted:
    """The clue-giver's words on this deal so far. A revision may lower it."""

    deal: int
    words: int


@dataclass(frozen=True)
class TargetGuessed:
    deal: int
    at_s: float
    speaker: str | None
    sure: bool = False
    """Heard clearly, and in a voice that is not the clue-giver's. It is reported again if it becomes so."""


@dataclass(frozen=True)
class LineHeard:
    """One speaker's words. They replace any earlier line of that deal and number; empty text deletes it."""

    deal: int
    line: int
    speaker: str | None
    """None for a voice without a sample."""
    text: str
    at_s: float
    final: bool


RefereeEvent = Flag | WordsCounted | TargetGuessed | LineHeard
