"""A game at one moment. Nothing here is ever changed in place."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal

from tabulis_voice.game.setup import Setup
from tabulis_voice.language import Text
from tabulis_voice.rules import BROKEN_BY_ANY_WORD


class Rejected(Exception):
    """The rules do not allow this action now. The message says why."""


class Stale(Rejected):
    """The game has moved on since the sender last saw it. No screen shows its message."""


class Phase(StrEnum):
    HANDOVER = "handover"
    LOOK_AWAY = "look_away"
    PEEK = "peek"
    PLAYING = "playing"
    PAUSED = "paused"
    REVIEW = "review"
    FINISHED = "finished"


class Result(StrEnum):
    OPEN = "open"
    CORRECT = "correct"
    PASSED = "passed"
    VIOLATION = "violation"
    GIVEN_UP = "given_up"
    UNSOLVED = "unsolved"


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"
    ALLOWED = "allowed"


@dataclass(frozen=True)
class Flag:
    """A likely violation. The referee raises each once, and never withdraws it."""

    deal: int
    rule: str
    heard: str
    card_word: str = ""
    """As written on the card; empty for a rule that is not about one word."""
    reason: Text | str = ""
    at_s: float = 0.0
    speaker_known: bool = True


@dataclass(frozen=True)
class Stroke:
    """Clearing the canvas is a stroke too, so that it can be undone."""

    tool: Literal["black", "red", "blue", "green", "orange", "brown", "eraser", "clear"]
    points: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Deal:
    """One showing of a card. Its number is never used again in the game."""

    number: int
    card: int
    result: Result = Result.OPEN
    word_correction: int = 0
    silent: bool = False
    after_reshuffle: bool = False
    silent_after: int = 0
    """How many words the microphone had heard when the silence began, or was last excused."""


@dataclass(frozen=True)
class Ledger:
    """The part of a turn that people decide, and so the part that Undo restores."""

    stock: tuple[int, ...]
    """The cards still to come, top first."""
    allowed_words: frozenset[str] = frozenset()
    deals: tuple[Deal, ...] = ()
    passes_used: int = 0
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    """By position in `Turn.flags`."""


@dataclass(frozen=True)
class Turn:
    team: int
    round: int
    clue_giver: str
    referee: str
    """Empty when all play together."""
    left_ms: int
    ledger: Ledger
    earlier_ledgers: tuple[Ledger, ...] = ()
    own_screen: bool = False
    cards_dealt: frozenset[int] = frozenset()
    """With those that Undo has put back."""
    # What was heard stays apart from the ledger: neither Undo nor the recogniser touches the other's part.
    flags: tuple[Flag, ...] = ()
    heard_words: dict[int, int] = field(default_factory=dict)
    guessed: frozenset[int] = frozenset()
    caught_up: bool = True
    drawings: dict[int, tuple[Stroke, ...]] = field(default_factory=dict)
    lapsed: frozenset[int] = frozenset()
    """The flags for a word limit that the corrected count no longer passes."""
    spoken: dict[int, int] = field(default_factory=dict)
    """By deal, the length in words of the clue-giver's transcript, in any mode."""
    said: dict[int, str] = field(default_factory=dict)
    """The clue-giver's words by deal, only if the host keeps transcripts."""

    # Every view adds up every turn, so a turn counts its cards once.
    @cached_property
    def solved(self) -> int:
        return sum(deal.result is Result.CORRECT for deal in self.ledger.deals)

    @cached_property
    def violations(self) -> int:
        return sum(deal.result is Result.VIOLATION for deal in self.ledger.deals)

    @property
    def last_deal(self) -> Deal | None:
        return self.ledger.deals[-1] if self.ledger.deals else None

    @property
    def open_deal(self) -> Deal | None:
        deal = self.last_deal
        return deal if deal and deal.result is Result.OPEN else None

    def find_deal(self, number: int) -> Deal | None:
        return next((deal for deal in self.ledger.deals if deal.number == number), None)

    def words(self, deal: Deal) -> int:
        return max(0, self.heard_words.get(deal.number, 0) + deal.word_correction)

    def open_flags(self) -> list[int]:
        """The flags that wait for the referee."""
        return [index for index in self.unsettled_flags() if index not in self.lapsed]

    def unsettled_flags(self) -> list[int]:
        """A card is penalised once, so a voided card has none."""
        standing = {deal.number for deal in self.ledger.deals if deal.result is not Result.VIOLATION}
        allowed = {word.casefold() for word in self.ledger.allowed_words}
        return [
            index
            for index, flag in enumerate(self.flags)
            if flag.deal in standing
            and index not in self.ledger.verdicts
            and not (can_be_allowed(flag) and flag.heard.casefold() in allowed)
        ]


@dataclass(frozen=True)
class Game:
    setup: Setup
    turn: Turn
    """The one being prepared, played or reviewed. Once the game is finished, it no longer counts."""
    phase: Phase = Phase.HANDOVER
    past_turns: tuple[Turn, ...] = ()
    """The turns whose score stands."""
    deals_made: int = 0
    revision: int = 0
    """Rises with everything that changes what Undo would take back."""

    @property
    def turn_number(self) -> int:
        return len(self.past_turns)


def can_be_allowed(flag: Flag) -> bool:
    return flag.rule not in BROKEN_BY_ANY_WORD and bool(flag.heard)
