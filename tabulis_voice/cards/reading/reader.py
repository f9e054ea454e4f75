"""From a file to its cards, with all that was unclear or left out on the way."""

import gc
import re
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
from tabulis_voice.cards.reading.columns import Column, apply_roles, describe_columns, infer_roles
from tabulis_voice.cards.reading.decoding import decode
from tabulis_voice.cards.reading.documents import looks_like_json, parse_json, parse_yaml
from tabulis_voice.cards.reading.header import find_header
from tabulis_voice.cards.reading.reshape import (
    join_marked_words,
    open_tall_cells,
    stack_side_by_side,
    turn_bands,
)
from tabulis_voice.cards.reading.table import CARD_LABELS, Role, Table, quote, sample
from tabulis_voice.cards.reading.text import read_text, split_cells_again
from tabulis_voice.cards.reading.tree import find_tables
from tabulis_voice.cards.reading.vocabulary import role_of, target_strength, under_heading
from tabulis_voice.cards.reading.workbook import read_workbook
from tabulis_voice.errors import UserError

_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table)", re.IGNORECASE)
_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|hoja|feuil|foglio|sayfa|planilha|arkusz|blad|лист) ?\d*", re.I)


@dataclass(frozen=True)
class Choices:
    """What the user has said about the file. Whatever is None is worked out."""

    roles: tuple[Role, ...] | None = None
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
            tables = _read_tables(data, PurePath(file_name).suffix.lower(), choices.encoding, problems)
            return _read_cards([table for table in tables if table.rows], choices, problems)
    except UserError as error:
        raise UserError(f"{file_name}: {error}") from None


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


def _read_tables(data: bytes, suffix: str, encoding: str | None, problems: list[Problem]) -> list[Table]:
    """The content decides the format, with the file's name as a hint."""
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, problems)
    text = _CODE_FENCE.sub("", decode(data, encoding, problems))
    if not text.strip():
        raise UserError("the file is empty")
    if suffix == ".xlsx":
        problems.append(Problem(Kind.UNCLEAR, "the file is named as a workbook, but is text and was read so"))
    if suffix == ".toml" or _MARKUP.match(text):
        what = "TOML" if suffix == ".toml" else "a web page or XML"
        raise UserError(f"this is {what}: save the deck as CSV, XLSX, JSON, YAML or plain text")
    if suffix in (".yaml", ".yml"):
        return find_tables(parse_yaml(text), problems)
    if suffix in (".json", ".jsonl") or looks_like_json(text):
        try:
            return find_tables(parse_json(text), problems)
        except UserError:
            # Plain text may begin with a heading such as [Animals].
            if suffix in (".json", ".jsonl") or not re.match(r"\s*\[[^\s\"'\[{][^\n]*\]", text):
                raise
    return [read_text(text, suffix in (".csv", ".tsv"), problems)]


def _read_cards(tables: Sequence[Table], choices: Choices, problems: list[Problem]) -> Reading:
    check_row_count(sum(len(table.rows) for table in tables))
    grids = [table for table in tables if table.labels is None]
    batches = [_prepare(table, choices.has_header) for table in tables]
    usable = [batch for batch in batches if batch.columns]
    if not usable:
        raise UserError(next((str(b.problems[-1]) for b in batches if b.problems), "no cards were found"))
    main = max(usable, key=lambda batch: _weight(batch.table))
    for batch in usable:
        if choices.roles and _labels_and_width(batch) == _labels_and_width(main):
            apply_roles(batch.columns, choices.roles)
        else:
            infer_roles(batch.columns, batch.problems)
        make_cards(batch)
    kept = _choose_batches(batches, main, problems)
    cards = _gather(kept)
    if not cards:
        cause = next((f" ({p})" for b in batches for p in b.problems if p.kind is Kind.SKIPPED), "")
        raise UserError(f"no cards were found{cause or ': no column looks like the targets'}")
    check_card_count(len(cards))
    if not any(card.taboo for card in cards):
        problems.append(Problem(Kind.NOTE, "no taboo words were found: every entry was read as a target"))
    has_header = bool(main.table.labels) if any(main.table is grid for grid in grids) else None
    places = tuple(place for batch in kept for place in batch.places)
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
        batch.problems.append(Problem(Kind.NOTE, "there is a header, but no cards below it"))
    elif table.width() > MAX_COLUMNS:
        widest = max(table.rows, key=lambda row: len(row.cells))
        message = f"there are over {MAX_COLUMNS} columns, but a card should have a row to itself"
        batch.problems.append(Problem(Kind.SKIPPED, message, table.place(widest.line)))
    else:
        batch.columns = describe_columns(table)
    return batch


def _weight(table: Table) -> tuple[bool, int]:
    """The table that is likeliest to be the deck names its targets, if it is a sheet, and says the most."""
    is_named = bool(table.sheet) and Role.TARGET in map(role_of, table.labels or ())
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
            what = f"the sheet {quote(table.sheet)}" if table.sheet else "this part of the file"
            message = f"{what} is unlike the cards, and was left out from {table.rows[0].excerpt()} on"
            kind = Kind.SKIPPED if _usual_taboo_count(batch) > 1 else Kind.NOTE
            problems.append(Problem(kind, message, table.place(table.rows[0].line)))
    return kept


def _is_surely_cards(batch: Batch, main: Batch) -> bool:
    if not batch.cards:
        return False
    if batch.table.labels == CARD_LABELS and not batch.table.sheet:
        # Beside many cards with named fields, a few "authors": [...] are details of the deck.
        return main.table.labels == CARD_LABELS or len(batch.cards) >= len(main.cards)
    if batch.table.sheet and main.table.labels == CARD_LABELS and not batch.table.labels:
        return False  # Probably for printing too, but with nothing to show where its cards start.
    is_named = any(target_strength(column.label) > 1 for column in batch.having(Role.TARGET))
    return is_named or _usual_taboo_count(batch) >= min(2, max(1, _usual_taboo_count(main)))


def _usual_taboo_count(batch: Batch) -> int:
    return median_high([len(card.taboo) for card in sample(batch.cards)] or [0])


def _gather(batches: Sequence[Batch]) -> tuple[Card, ...]:
    """Where several sheets hold cards, each sheet's name is a category."""
    cards: list[Card] = []
    for batch in batches:
        sheet = batch.table.sheet
        if len(batches) == 1 or not sheet or _UNNAMED_SHEET.fullmatch(sheet):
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
