"""Finds a grid's header, and the titles and section headings that are not cards either."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_high

from tabulis_voice.cards.limits import MAX_COLUMNS
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.table import NO_GROUP, ColumnRole, Row, Table, as_text, sample, share
from tabulis_voice.cards.reading.values import Values, is_number, list_separator
from tabulis_voice.cards.reading.vocabulary import (
    find_series,
    names_a_collection,
    only_counts,
    role_of,
    target_strength,
    tokens,
    under_heading,
)
from tabulis_voice.language import Text

_ROWS_SEARCHED = 15
_MARKED_HEADING = re.compile(r"(?:#+ |//)\s*(.*)|\[(.+)\]|[=*-]{2,}(.+?)[=*-]{2,}|(.+):")
_LONGEST_HEADING = 200


def heading_in(text: str) -> str | None:
    """The name in a line such as `# Animals`, `[Animals]` or `Animals:`."""
    match = _MARKED_HEADING.fullmatch(text) if len(text) <= _LONGEST_HEADING else None
    return match[match.lastindex or 0].strip(" =*-") if match else None


def find_header(table: Table, has_header: bool | None, problems: list[Problem]) -> None:
    """Sets the table's labels and leaves it only the rows that are cards."""
    if has_header is None:
        _turn_if_sideways(table)
    rows = table.rows
    usual = median_high(len(row.filled()) for row in sample(rows))
    first_full = _count_titles(rows, usual)
    at = None if has_header is False else _named_header(rows, usual)
    if at is None and has_header:
        at = first_full
    if at is None and has_header is None and _stands_out(table, first_full, problems):
        at = first_full
    table.labels = [] if at is None else _labels(rows[at])
    if at is None and has_header is None and usual > 2:
        problems.append(Problem(Kind.NOTE, Text("decks.header.none")))
    if at is None and _has_sections(rows):
        first_full = 0
    for row in rows[: first_full if at is None else at]:
        problems.append(Problem(Kind.NOTE, Text("decks.row.title", row=row.excerpt()), table.place(row.line)))
    table.rows = rows[first_full if at is None else at + 1 :]
    _drop_repeated_headers(table, problems)
    if usual > 1 and ColumnRole.CATEGORY not in map(role_of, table.labels):
        _apply_headings(table, problems)


def _labels(row: Row) -> list[str]:
    return [as_text(cell) for cell in row.cells]


def _turn_if_sideways(table: Table) -> None:
    """Some sheets have a card in each column, and the names down the side."""
    rows = table.rows
    if not 2 < len(rows) <= _ROWS_SEARCHED or _naming_score(_labels(rows[0])):
        return
    side = [as_text(row.cell(0)) for row in rows]
    if share([role_of(label) for label in side]) >= 0.8 and ColumnRole.TABOO in map(role_of, side[1:]):
        table.rows = [Row(rows[0].line, [row.cell(at) for row in rows]) for at in range(table.width())]
        table.rows = [row for row in table.rows if row.filled()]


def _count_titles(rows: Sequence[Row], usual: int) -> int:
    """How many rows at the top are too short to be like the rest."""
    sizes = [len(row.filled()) for row in rows[:_ROWS_SEARCHED]]
    count = next((at for at, size in enumerate(sizes) if size > 1), 0)
    if usual >= 4:
        # Export details, such as "Author, Sam", stand apart from the table.
        short = next((at for at, size in enumerate(sizes) if size > 2), 0)
        count = next((at for at in range(short, count, -1) if rows[at].line > rows[at - 1].line + 1), count)
    set_apart = count > 0 and rows[count].line > rows[count - 1].line + 1
    rest_are_full = share([len(row.filled()) > 1 for row in sample(rows[count:])]) >= 0.85
    return count if set_apart or rest_are_full else 0


def _named_header(rows: Sequence[Row], usual: int) -> int | None:
    def score(at: int) -> int:
        # Numbered cards, such as "word 1, clue 1, clue 2", look like a header, but also like each other.
        shapes = [re.sub(r"\d+", "#", "\t".join(_labels(row))) for row in rows[max(0, at - 1) : at + 2]]
        is_unique = at < len(rows) and shapes.count(shapes[min(at, 1)]) == 1
        return _naming_score(_labels(rows[at])) if is_unique else 0

    full_rows = 0
    for at, row in enumerate(rows[:_ROWS_SEARCHED]):
        if own := score(at):
            return at + 1 if score(at + 1) > own else at  # Group names may stand above the real header.
        full_rows += len(row.filled()) >= max(3, usual)
        if full_rows == 2:
            break
    return None


def _naming_score(labels: Sequence[str]) -> int:
    """How many cells name a column, or 0 if the row reads better as a card, as "Word, letter, say" does."""
    filled = [label for label in labels if label]
    if len(filled) == 2 and filled[1].count(",") > 1:
        filled = [filled[0], *filled[1].split(",")]
    if not 2 <= len(filled) <= MAX_COLUMNS:
        return 0
    roles = Counter(role_of(label) for label in filled if len(tokens(label)) <= 6)
    known = roles.total() - roles[None]
    for series in find_series(filled):
        if _is_column_series([filled[at] for at in series], len(filled) - known):
            return known + len(series)
    if roles[ColumnRole.TARGET] + roles[ColumnRole.TABOO] > 3 or len(roles.keys() - {None}) < 2:
        return 0
    if roles[ColumnRole.TABOO] and (roles[ColumnRole.TARGET] or len(roles.keys() - {None}) > 2):
        return known if known >= 0.6 * len(filled) else 0
    is_telling = roles[ColumnRole.TARGET] == 1 or roles[ColumnRole.TABOO] or len(roles) > 2
    return known if known == len(filled) and is_telling else 0


def _is_column_series(labels: Sequence[str], unknown_count: int) -> bool:
    """Tells "clue 1, clue 2" from the "World War 1, World War 2" or "1, 2, 3" of a card."""
    if all(role_of(label) in (ColumnRole.TABOO, ColumnRole.TARGET) for label in labels):
        return True
    numbers = [int(word) for label in labels for word in tokens(label) if word.isdecimal()]
    in_order = len(numbers) == len(labels) and numbers[0] <= 2 and numbers[-1] - numbers[0] == len(labels) - 1
    if all(map(is_number, labels)):
        return in_order and unknown_count == len(labels)
    return in_order and (len(labels) > 2 or unknown_count <= 3)


def _stands_out(table: Table, at: int, problems: list[Problem]) -> bool:
    """Whether a row in words that we do not know is a header, because it is unlike the rows below it."""
    row, below = table.rows[at], table.rows[at + 1 :]
    if not below or any(is_number(cell) or isinstance(cell, tuple) for cell in row.cells):
        return False
    labels = _labels(row)
    filled = [label for label in labels[:MAX_COLUMNS] if label]
    sizes = {len(other.filled()) for other in sample(below)}
    has_known_name = any(map(role_of, filled))
    is_unlike = any(_is_unlike(label, Values.of(below, column)) for column, label in enumerate(labels[:50]))
    is_list_name = sizes == {1} and len(filled) == 1 and len(tokens(filled[0])) <= 2
    is_list_name = is_list_name and (target_strength(filled[0]) > 1 or names_a_collection(filled[0]))
    # "Word, Clues" above rows that spread their taboo words over unnamed columns.
    is_short_header = len(filled) == 2 and has_known_name and min(sizes) > 3
    is_lettered = _is_lettered(filled) and not any(only_counts(as_text(cell)) for cell in below[0].cells)
    if not (is_unlike or is_list_name or is_short_header or is_lettered):
        return False
    kind = Kind.NOTE if is_unlike and has_known_name else Kind.UNCLEAR
    problems.append(Problem(kind, Text("decks.header.guessed", row=row.excerpt()), table.place(row.line)))
    return True


def _is_lettered(labels: Sequence[str]) -> bool:
    """Such as "Word, A, B, C"."""
    others = [label for label in labels if not only_counts(label)]
    return len(labels) - len(others) > 2 and all(map(role_of, others))


def _is_unlike(label: str, values: Values) -> bool:
    """Whether the label is a plain word above ids, difficulties or lists."""
    if not label or len(values.cells) < max(1 if role_of(label) else 2, 0.8 * values.row_count):
        return False
    alone = Values([label, label], 2)
    if values.count_up or (values.are_technical and not alone.are_technical):
        return not any(map(str.isdigit, label))
    if values.are_difficulties:
        return not alone.are_difficulties
    separator = list_separator(values.texts, 0.9) if values.are_lists else None
    return separator is not None and separator not in label


def _drop_repeated_headers(table: Table, problems: list[Problem]) -> None:
    kept = []
    for row in table.rows:
        if row.cells == table.labels and len(row.cells) > 1:
            problems.append(Problem(Kind.NOTE, Text("decks.header.again"), table.place(row.line)))
        else:
            kept.append(row)
    table.rows = kept


def _has_sections(rows: Sequence[Row]) -> bool:
    """Whether the rows come in runs, each under a row of one cell."""
    if not rows or len(rows[0].filled()) > 1:
        return False
    lone = [at for at, row in enumerate(rows) if len(row.filled()) == 1]
    runs = [end - start - 1 for start, end in zip(lone, [*lone[1:], len(rows)], strict=True)]
    return len(lone) > 1 and min(runs) >= 2


def _find_headings(table: Table, problems: list[Problem]) -> set[int]:
    """The lines of the rows of one cell that are headings, and not cards that have no taboo words yet."""
    rows = table.rows
    if rows and rows[0].stands_out and len(rows[-1].filled()) > 1:
        return {row.line for row in rows if row.stands_out}
    if not _has_sections(rows):
        return set()
    lone = [at for at, row in enumerate(rows) if len(row.filled()) == 1]
    are_set_apart = all(rows[at].line > rows[at - 1].line + 1 for at in lone[1:])
    if not are_set_apart and share([_is_written_as_a_card(*rows[at : at + 2]) for at in lone]) >= 0.5:
        first, place = rows[0].excerpt(), table.place(rows[0].line)
        if rows[0].stands_out is False or all(rows[at].excerpt().islower() for at in lone):
            problems.append(Problem(Kind.NOTE, Text("decks.row.unfinished", row=first), place))
            return set()
        problems.append(Problem(Kind.UNCLEAR, Text("decks.row.heading_or_card", row=first), place))
    return {rows[at].line for at in lone}


def _is_written_as_a_card(lone: Row, card: Row) -> bool:
    column, text = next((at, as_text(cell)) for at, cell in enumerate(lone.cells) if cell)
    other = as_text(card.cell(column))
    cases = [(each.isupper(), each[:1].isupper(), is_number(each)) for each in (text, other)]
    return bool(other) and cases[0] == cases[1]


def _apply_headings(table: Table, problems: list[Problem]) -> None:
    headings = _find_headings(table, problems)
    group, kept = NO_GROUP, []
    for row in table.rows:
        filled = row.filled()
        text = as_text(filled[0]) if len(filled) == 1 else ""
        heading = text and (heading_in(text) or (text if row.line in headings else None))
        if heading:
            group = under_heading(row.group, heading)
            message = Text("decks.row.heading", row=row.excerpt())
            problems.append(Problem(Kind.NOTE, message, table.place(row.line)))
        else:
            kept.append(row if group is NO_GROUP else replace(row, group=group))
    table.rows = kept
