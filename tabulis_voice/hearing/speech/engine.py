"""What the transcriber asks of a speech engine."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples


@dataclass(frozen=True)
class Word:
    text: str
    start_s: float
    end_s: float
    confidence: float = 1.0

    @property
    def middle_s(self) -> float:
        return (self.start_s + self.end_s) / 2


def bare(text: str) -> str:
    """A written word in lower case, without the marks around it."""
    return text.strip(".,?!-¿¡").lower()


def texts(words: Iterable[Word]) -> list[str]:
    return [word.text for word in words]


@dataclass(frozen=True)
class Hints:
    """The words that matter now. An engine may listen harder for them, but must not invent them."""

    entries: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    """The entries with their parts and forms."""
    is_guessing: bool = False
    """The speaker is trying to say an entry, not to avoid it, so less evidence will do."""

    def holds(self, heard: str) -> bool:
        return any(bare(heard) == spelling.lower() for spelling in self.spellings)

    def may_be(self, heard: str) -> bool:
        """Whether this is one of the words, or could be a part of one."""
        part = bare(heard)
        return len(part) > 2 and any(part in spelling.lower() for spelling in self.spellings)


@dataclass(frozen=True)
class Passage:
    """A few seconds of one speaker. While they talk on, it comes again with the same start and more audio."""

    start_s: float
    samples: Samples
    hints: Hints = field(default_factory=Hints)
    last_chance: bool = True
    """This audio may not be offered again, so it is worth more effort."""
    earlier: str = ""
    """What the speaker said just before."""
    draft: str = ""
    """What a quicker engine made of it. It may save work, and must not change the result."""

    @property
    def duration_s(self) -> float:
        return len(self.samples) / RATE_HZ

    @property
    def end_s(self) -> float:
        return self.start_s + self.duration_s


class Engine(Protocol):
    def transcribe(self, passage: Passage) -> list[Word]:
        """All the words of the passage so far, in order, timed on the clock of its `start_s`."""


@runtime_checkable
class Consulting(Protocol):
    """An engine that hears better with a second opinion."""

    def consult(self, other: Engine) -> None:
        """From now on it may ask `other` about its doubts, while `other` goes on with its own work."""
