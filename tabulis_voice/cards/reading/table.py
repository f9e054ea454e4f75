"""The table that every kind of file is turned into before its cards are made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from tabulis_voice.cards.entries import tidy
from tabulis_voice.cards.problems import at_line
from tabulis_voice.language import Text

Cell = str | tuple[str, ...]
"""A tuple where the file itself marks a list."""

_Item = TypeVar("_Item")
_SAMPLE_SIZE = 1000
_EXCERPT_LENGTH = 70


class ColumnRole(StrEnum):
    TARGET = "target"
    TABOO = "taboo"
    CATEGORY = "category"
    DIFFICULTY = "difficulty"
    IGNORE = "ignore"


@dataclass(frozen=True, slots=True)
class Group:
    """What the heading, key or sheet above some cards says about them."""

    category: str = ""
    difficulty: str = ""


NO_GROUP = Group()
CARD_LABELS: list[str] = [Text("decks.label.target"), Text("decks.label.taboo")]


@dataclass(slots=True)
class Row:
    line: int
    cells: Sequence[Cell]
    group: Group = NO_GROUP
    stands_out: bool | None = None
    """Whether it is a lone cell that is styled or merged as a heading is. None where a file has no styles."""
    from_above: tuple[int, ...] = ()
    """The columns in which a merged cell of an earlier row reaches down into this one."""

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell]

    def excerpt(self) -> str:
        return quote(", ".join(map(as_text, self.filled())))


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    labels: list[str] | None = None
    """The columns' names. None until a header is looked for, and empty if there is none."""
    sheet: str = ""

    def place(self, line: int) -> str:
        return Text("decks.place.row", sheet=self.sheet, row=line) if self.sheet else at_line(line)

    def card_places(self, lines: Sequence[int]) -> list[str]:
        """Only the command line prints these, and a Text for every card would be slow."""
        return [f"{self.sheet}, row {line}" if self.sheet else f"line {line}" for line in lines]

    def width(self) -> int:
        return max(len(self.labels or ()), max((len(row.cells) for row in self.rows), default=0))


def card_table(rows: list[Row]) -> Table:
    """For layouts that leave no doubt: each row is a target and a tuple of taboo words."""
    return Table(rows, CARD_LABELS)


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else ", ".join(cell)


def quote(text: str) -> str:
    text = tidy(text[: 4 * _EXCERPT_LENGTH])
    return f'"{text}"' if len(text) <= _EXCERPT_LENGTH else f'"{text[:_EXCERPT_LENGTH]}…"'


def sample(items: Sequence[_Item]) -> Sequence[_Item]:
    """Enough items to judge by, from all over the file. The step is prime, so as not to follow a pattern."""
    steps = (1, 7, 13, 53, 101, 1009)
    return items[:: next((step for step in steps if len(items) <= step * _SAMPLE_SIZE), steps[-1])]


def share(flags: Sequence[object]) -> float:
    """The part of the items that are true, or 0 if there are none."""
    return sum(map(bool, flags)) / len(flags) if flags else 0.0
