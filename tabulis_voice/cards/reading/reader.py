"""From a file to its cards, with all that was unclear or left out on the way."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from statistics import median_high

from tabulis_voice.cards.card import Card
from tabulis_voice.cards.entries import tidy
from tabulis_voice.cards.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ENTRY_LENGTH,
    check_card_count,
    check_row_count,
    check_size,
)
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.assembly import Batch, make_cards
from tabulis_voice.cards.reading.columns import Column, apply_roles, copy_roles, describe_columns, infer_roles
from tabulis_voice.cards.reading.formats import read_tables
from tabulis_voice.cards.reading.header import find_header
from tabulis_voice.cards.reading.print_sheet import turn_bands
from tabulis_voice.cards.reading.reshape import join_marked_words, open_tall_cells, stack_side_by_side
from tabulis_voice.cards.reading.table import CARD_LABELS, ColumnRole, Table, quote, sample
from tabulis_voice.cards.reading.text import split_cells_again
from tabulis_voice.cards.reading.vocabulary import (
    is_default_sheet_name,
    role_of,
    target_strength,
    under_heading,
)
from tabulis_voice.errors import UserError
from tabulis_voice.language import Text


@dataclass(frozen=True)
class Choices:
    """What the user has said about the file. Whatever is None is worked out."""

    roles: tuple[ColumnRole, ...] | None = None
    has_header: bool | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Reading:
    cards: tuple[Card, ...]
    places: tuple[str, ...]
    """Where in the file each card is."""
    problems: tuple[Problem, ...]
    columns: tuple[Column, ...]
    """Those of the file's largest table, which are the ones that a user can name."""
    has_header: bool | None
    """None for a layout that cannot have one."""

    @property
    def is_unclear(self) -> bool:
        return any(problem.kind is Kind.UNCLEAR for problem in self.problems)


class NoCardsError(UserError):
    """The file has columns, but gives no card until the user names them."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading


def read_file(path: Path, choices: Choices | None = None) -> Reading:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    return read_bytes(data, str(path), choices)


def read_bytes(data: bytes, file_name: str, choices: Choices | None = None) -> Reading:
    """At least one card, or a UserError that names the file and the cause."""
    try:
        check_size(len(data))
        problems: list[Problem] = []
        choices = choices or Choices()
        with _collector_paused():
            tables = read_tables(data, PurePath(file_name).suffix.lower(), choices.encoding, problems)
            return _read_cards([table for table in tables if table.rows], choices, problems)
    except UserError as error:
        error.args = (Text("decks.place.before", place=file_name, message=error.args[0]),)
        raise


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes a great many objects and no cycles; looking for cycles would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read_cards(tables: Sequence[Table], choices: Choices, problems: list[Problem]) -> Reading:
    check_row_count(sum(len(table.rows) for table in tables))
    grids = [table for table in tables if table.labels is None]
    batches = [_prepare(table, choices.has_header) for table in tables]
    usable = [batch for batch in batches if batch.columns]
    if not usable:
        raise UserError(
            next((b.problems[-1].text for b in batches if b.problems), Text("decks.file.no_cards"))
        )
    main = max(usable, key=lambda batch: _weight(batch.table))
    has_header = bool(main.table.labels) if any(main.table is grid for grid in grids) else None
    for batch in sorted(usable, key=lambda batch: batch is not main):
        if choices.roles and _labels_and_width(batch) == _labels_and_width(main):
            apply_roles(batch.columns, choices.roles)
            batch.is_named = True
        elif choices.roles and copy_roles(batch.columns, main.columns, batch.problems):
            batch.is_named = True
        else:
            infer_roles(batch.columns, batch.problems)
        make_cards(batch)
    kept = _choose_batches(batches, main, problems)
    cards = _gather(kept)
    if not cards:
        cause = next((p.text for b in batches for p in b.problems if p.kind is Kind.SKIPPED), None)
        titles = ", ".join(
            quote(column.label or next(iter(column.examples), "")) for column in main.columns[:10]
        )
        message = (
            Text("decks.file.no_cards_because", cause=cause)
            if cause
            else Text("decks.file.no_targets", columns=titles)
        )
        raise NoCardsError(message, Reading((), (), (), tuple(main.columns), has_header))
    check_card_count(len(cards))
    if not any(card.taboo for card in cards):
        problems.append(Problem(Kind.NOTE, Text("decks.file.no_taboo")))
    places = tuple(place for batch in kept for place in batch.table.card_places(batch.lines))
    return Reading(cards, places, tuple(dict.fromkeys(problems)), tuple(main.columns), has_header)


def _prepare(table: Table, has_header: bool | None) -> Batch:
    """A batch without columns if the table cannot hold cards; its last problem then says why."""
    batch = Batch(table, [], [])
    open_tall_cells(table, batch.problems)
    split_cells_again(table, batch.problems)
    if has_header is None:
        turn_bands(table, batch.problems)
    if table.labels is None and table.rows:
        find_header(table, has_header, batch.problems)
    stack_side_by_side(table, batch.problems)
    join_marked_words(table, batch.problems)
    if not table.rows:
        batch.report(Kind.NOTE, Text("decks.header.alone"))
    elif table.width() > MAX_COLUMNS:
        widest = max(table.rows, key=lambda row: len(row.cells))
        batch.report(Kind.SKIPPED, Text("decks.limit.columns", limit=MAX_COLUMNS), widest)
    else:
        batch.columns = describe_columns(table)
    return batch


def _weight(table: Table) -> tuple[bool, int]:
    """The table that is likeliest to be the deck names its targets, if it is a sheet, and says the most."""
    is_named = bool(table.sheet) and ColumnRole.TARGET in map(role_of, table.labels or ())
    cells = (cell for row in table.rows for cell in row.cells)
    return is_named, sum(len(cell) if isinstance(cell, tuple) else bool(cell) for cell in cells)


def _labels_and_width(batch: Batch) -> tuple[list[str] | None, int]:
    return batch.table.labels, len(batch.columns)


def _choose_batches(batches: Sequence[Batch], main: Batch, problems: list[Problem]) -> list[Batch]:
    """Leaves out the tables that only stand beside the deck, such as a sheet of notes."""
    sure = [_is_surely_cards(batch, main) for batch in batches]
    none_is_sure = not any(sure)
    kept = []
    for batch, is_sure in zip(batches, sure, strict=True):
        table = batch.table
        if is_sure or (none_is_sure and (batch.cards or batch is main)):
            kept.append(batch)
            problems += batch.problems
        elif table.rows:
            what = (
                Text("decks.place.sheet", sheet=quote(table.sheet))
                if table.sheet
                else Text("decks.place.part")
            )
            message = Text("decks.file.unlike_cards", what=what, row=table.rows[0].excerpt())
            kind = Kind.SKIPPED if _usual_taboo_count(batch) > 1 else Kind.NOTE
            problems.append(Problem(kind, message, table.place(table.rows[0].line)))
    return kept


def _is_surely_cards(batch: Batch, main: Batch) -> bool:
    if not batch.cards or batch.is_named:
        return bool(batch.cards)
    if batch.table.labels == CARD_LABELS and not batch.table.sheet:
        # Beside many cards with named fields, a few "authors": [...] are details of the deck.
        return main.table.labels == CARD_LABELS or len(batch.cards) >= len(main.cards)
    if batch.table.sheet and main.table.labels == CARD_LABELS and not batch.table.labels:
        return False  # Probably for printing too, but with nothing to show where its cards start.
    is_named = any(target_strength(column.label) > 1 for column in batch.having(ColumnRole.TARGET))
    return is_named or _usual_taboo_count(batch) >= min(2, max(1, _usual_taboo_count(main)))


def _usual_taboo_count(batch: Batch) -> int:
    return median_high([len(card.taboo) for card in sample(batch.cards)] or [0])


def _gather(batches: Sequence[Batch]) -> tuple[Card, ...]:
    """Where several sheets hold cards, each sheet's name is a category."""
    cards: list[Card] = []
    for batch in batches:
        sheet = batch.table.sheet
        if len(batches) == 1 or not sheet or is_default_sheet_name(sheet):
            cards += batch.cards
            continue
        group = under_heading(batch.table.rows[0].group, tidy(sheet)[:MAX_ENTRY_LENGTH])
        cards += [
            replace(
                card, category=card.category or group.category, difficulty=card.difficulty or group.difficulty
            )
            for card in batch.cards
        ]
    return tuple(cards)
