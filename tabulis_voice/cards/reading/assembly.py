"""Makes cards from a table whose columns are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from tabulis_voice.cards.card import Card
from tabulis_voice.cards.entries import DIFFICULTIES, make_card
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.columns import Column
from tabulis_voice.cards.reading.table import ColumnRole, Row, Table, as_text, quote, sample, share
from tabulis_voice.cards.reading.values import list_separator, split_list
from tabulis_voice.cards.reading.vocabulary import difficulty_of, find_series
from tabulis_voice.errors import UserError
from tabulis_voice.language import Text


@dataclass
class Batch:
    """The cards of one table."""

    table: Table
    columns: list[Column]
    problems: list[Problem]
    cards: list[Card] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    is_named: bool = False
    """Its columns are as the user named them."""

    def report(self, kind: Kind, message: Text, row: Row | None = None) -> None:
        self.problems.append(Problem(kind, message, self.table.place(row.line) if row else ""))

    def having(self, role: ColumnRole) -> list[Column]:
        return [column for column in self.columns if column.role is role]


def make_cards(batch: Batch) -> None:
    target = next((column.index for column in batch.having(ColumnRole.TARGET)), None)
    taboo = _taboo_columns(batch)
    lists = {column.index for column in batch.having(ColumnRole.TABOO) if column.values.are_marked_lists}
    if target is None:
        if not lists:
            return
        batch.report(Kind.UNCLEAR, Text("decks.layout.first_word"))
    elif len(taboo) == 1 and not lists and not taboo[0][1]:
        _fill_merged_cells(batch.table.rows, target, taboo[0][0])
    category = next((column.index for column in batch.having(ColumnRole.CATEGORY)), None)
    for row, level in zip(batch.table.rows, _difficulties(batch), strict=True):
        words: list[str] = []
        carries_on = target in row.from_above
        for index, separator in taboo:
            cell = "" if carries_on and index in row.from_above else row.cell(index)
            if isinstance(cell, tuple):
                words += cell
            else:
                words += split_list(cell, separator) if separator or index in lists else (cell,)
        name = as_text(row.cell(target)) if target is not None else words.pop(0) if words else ""
        group = "" if category is None else as_text(row.cell(category))
        if carries_on and not batch.cards:
            batch.report(Kind.NOTE, Text("decks.header.guessed", row=row.excerpt()), row)
            continue
        try:
            card = make_card(name, words, group or row.group.category, level)
            if carries_on and (above := batch.cards[-1]).target == card.target:
                batch.cards[-1] = make_card(name, above.taboo + card.taboo, above.category, above.difficulty)
                continue
        except UserError as error:
            message = Text("decks.row.left_out", cause=error.args[0], row=row.excerpt())
            batch.report(Kind.SKIPPED, message, row)
            continue
        batch.cards.append(card)
        batch.lines.append(row.line)
        if len(card.taboo) < len(words) and _has_gap(row, words, len(card.taboo)):
            batch.report(Kind.FLAW, Text("decks.row.gap", target=quote(card.target)), row)
    _report_overflow(batch)
    _report_unsplit(batch)
    if len(taboo) == 1 and not lists:
        _join_rows_of_one_card(batch)


def _fill_merged_cells(rows: Sequence[Row], target: int, taboo: int) -> None:
    """With a row for each taboo word, a target that spans its rows is written only in the first."""
    if share([not row.cell(target) for row in sample(rows)]) < 0.5:
        return
    for above, row in pairwise(rows):
        if not row.cell(target) and row.cell(taboo):
            cells = [row.cell(at) for at in range(max(len(row.cells), target + 1))]
            cells[target] = above.cell(target)
            row.cells = cells


def _taboo_columns(batch: Batch) -> list[tuple[int, str | None]]:
    """Each taboo column, in the order of its number, with the separator of the words within it."""
    columns = batch.having(ColumnRole.TABOO)
    series = find_series([column.label for column in columns])
    if series and len(series[0]) == len(columns):
        return [(columns[at].index, None) for at in series[0]]
    # In the only taboo column, even a few separators mean lists.
    at_least = 0.15 if len(columns) == 1 else 0.5
    separators = [
        list_separator([cell for cell in column.values.cells if isinstance(cell, str)], at_least)
        for column in columns
    ]
    is_one_text = separators == [None] and not columns[0].values.are_marked_lists
    if is_one_text and share([text.count(" ") >= 2 for text in columns[0].values.texts]) >= 0.8:
        batch.report(Kind.UNCLEAR, Text("decks.column.spaces", column=columns[0].title))
        separators = [" "]
    return [(column.index, separator) for column, separator in zip(columns, separators, strict=True)]


def _has_gap(row: Row, words: Sequence[str], filled: int) -> bool:
    """Empty columns at the end of a row only mean a shorter card."""
    return any(word.strip() for word in words[filled:]) or any(
        isinstance(cell, tuple) and not all(map(str.strip, cell)) for cell in row.cells
    )


def _difficulties(batch: Batch) -> Iterator[str]:
    column = next(iter(batch.having(ColumnRole.DIFFICULTY)), None)
    rows = batch.table.rows
    texts = [as_text(row.cell(column.index)) if column else "" for row in rows]
    levels = {text: difficulty_of(text) for text in dict.fromkeys(texts)}
    if levels.keys() <= {"", "1", "2", "3"}:
        levels |= zip("123", DIFFICULTIES, strict=True)
    if unknown := next((text for text, level in levels.items() if text and not level), None):
        message = Text("decks.row.difficulty", value=quote(unknown))
        batch.report(Kind.NOTE, message, rows[texts.index(unknown)])
    return (levels[text] or row.group.difficulty for text, row in zip(texts, rows, strict=True))


def _report_overflow(batch: Batch) -> None:
    """A row that is longer than the header has usually slipped, at a separator that was not quoted."""
    width = len(batch.table.labels or ())
    if not width:
        return
    longer = [row for row in batch.table.rows if any(row.cells[width:])]
    if len(longer) <= len(batch.table.rows) / 2:
        for row in longer:
            batch.report(Kind.NOTE, Text("decks.row.long", row=row.excerpt()), row)


def _report_unsplit(batch: Batch) -> None:
    """A row that was typed with other separators than the rest ends up whole in its target."""
    if share([card.taboo for card in sample(batch.cards)]) <= 0.5:
        return
    for card, line in zip(batch.cards, batch.lines, strict=True):
        if not card.taboo and sum(map(card.target.count, ",;|")) > 1:
            message = Text("decks.row.unsplit", target=quote(card.target))
            batch.problems.append(Problem(Kind.FLAW, message, batch.table.place(line)))


def _join_rows_of_one_card(batch: Batch) -> None:
    """A database export has a row for each taboo word, with the target repeated."""
    cards = batch.cards
    if any(len(card.taboo) > 1 for card in cards):
        return
    if share([one.target == two.target and one.taboo != two.taboo for one, two in pairwise(cards)]) < 0.5:
        return
    runs = [
        list(run) for _, run in groupby(zip(cards, batch.lines, strict=True), lambda pair: pair[0].target)
    ]
    batch.cards = [replace(run[0][0], taboo=tuple(w for card, _ in run for w in card.taboo)) for run in runs]
    batch.lines = [run[0][1] for run in runs]
    batch.report(Kind.NOTE, Text("decks.layout.joined"))
