"""The sheets of an XLSX workbook, as their author sees them."""

import io
import warnings
import zipfile
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from tabulis_voice.cards.limits import check_row_count, check_size, check_value_count
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.cell_text import is_regional, shown
from tabulis_voice.cards.reading.print_sheet import unstack
from tabulis_voice.cards.reading.table import Row, Table, quote
from tabulis_voice.errors import UserError
from tabulis_voice.language import Text

# It warns of features that it would not save again, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")

_TEXT_TAG = f"{{{SHEET_MAIN_NS}}}t"
_UNPACKED = Text("decks.place.unpacked")
_TRUE = ("1", "true")


class _Look(NamedTuple):
    bold: bool
    italic: bool
    size: float | None
    fill: int


class _SheetParser(WorkSheetParser):
    """openpyxl's read-only sheets run on this parser, but drop the merged and hidden cells that it finds."""

    def parse_cell(self, element: Any) -> Any:
        if (inline := element.find(INLINE_STRING)) is not None and [part.tag for part in inline] == [
            _TEXT_TAG
        ]:
            element.remove(inline)  # Taken as rich text, it would cost more than all the rest.
            return super().parse_cell(element) | {"value": inline[0].text}
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            return cell | {"value": "", "data_type": "e"}
        return cell


def read_workbook(data: bytes, problems: list[Problem]) -> list[Table]:
    """openpyxl parses with defusedxml, so that XML entities cannot unpack past the size limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), _UNPACKED)
            is_workbook = "xl/workbook.xml" in archive.namelist()
        book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False) if is_workbook else None
        if not (book and book.worksheets):
            raise UserError(Text("decks.workbook.other"))
        return list(_WorkbookReader(book, problems).tables())
    except UserError:
        raise
    except Exception:  # openpyxl has no error of its own for damage, which can raise nearly anything.
        raise UserError(Text("decks.workbook.damaged")) from None


class _WorkbookReader:
    def __init__(self, book: Any, problems: list[Problem]) -> None:
        self._book, self._problems = book, problems
        self._style = cache(self._read_style)
        self._values = self._letters = 0

    def tables(self) -> Iterator[Table]:
        for sheet in self._book.worksheets:
            if sheet.sheet_state == "visible":
                yield self._table(sheet)
            else:
                self._problems.append(
                    Problem(Kind.NOTE, Text("decks.workbook.hidden", sheet=quote(sheet.title)))
                )

    def _table(self, sheet: Any) -> Table:
        table = Table(sheet=sheet.title)
        looks: list[dict[int, _Look]] = []
        with sheet._get_source() as source:
            parser: Any = _SheetParser(source, sheet._shared_strings, data_only=True)
            for number, cells in self._visible_rows(parser, table):
                texts = {at: text for at, cell in cells.items() if (text := self._text(cell, table))}
                if texts:
                    table.rows.append(Row(number, [texts.get(at, "") for at in range(max(texts) + 1)]))
                    looks.append({at: self._style(cells[at]["style_id"])[1] for at in texts})
                    check_row_count(len(table.rows))
                    self._count(max(texts), sum(map(len, texts.values())))
        _mark_headings(table.rows, looks)
        bold = {
            row.line for row, its in zip(table.rows, looks, strict=True) if all(x.bold for x in its.values())
        }
        self._spread_merged_cells(table.rows, parser.merged_cells.mergeCell if parser.merged_cells else ())
        unstack(table, bold, self._problems)
        return table

    def _visible_rows(self, parser: Any, table: Table) -> Iterator[tuple[int, dict[int, Any]]]:
        """Each row's filled cells, by their column from 0."""
        hidden_columns: set[int] | None = None
        hidden_lines, hidden_filled = [], set()
        for number, cells in parser.parse():
            self._count(1, 0)
            if hidden_columns is None:
                spans = [span for span in parser.column_dimensions.values() if span.get("hidden") in _TRUE]
                hidden_columns = _columns_in(spans)
            filled = {cell["column"] - 1: cell for cell in cells if cell["value"] is not None}
            if parser.row_dimensions.pop(str(number), {}).get("hidden") in _TRUE:
                hidden_lines += [number] if filled else []
                continue
            hidden_filled |= hidden_columns & filled.keys()
            yield number, {at: cell for at, cell in filled.items() if at not in hidden_columns}
        if hidden_lines:
            message = Text("decks.workbook.hidden_rows", count=len(hidden_lines))
            self._problems.append(Problem(Kind.SKIPPED, message, table.place(hidden_lines[0])))
        for at in sorted(hidden_filled):
            message = Text("decks.workbook.hidden_column", number=at + 1, sheet=quote(table.sheet))
            self._problems.append(Problem(Kind.NOTE, message))

    def _text(self, cell: Any, table: Table) -> str:
        value, (number_format, _) = cell["value"], self._style(cell["style_id"])
        if cell["data_type"] == "e":
            self._problems.append(
                Problem(Kind.FLAW, Text("decks.workbook.formula"), table.place(cell["row"]))
            )
            return ""
        if isinstance(value, str):
            return unescape(value).strip()
        text = shown(value, number_format, self._book.epoch == CALENDAR_MAC_1904)
        if text is None:
            self._problems.append(
                Problem(Kind.FLAW, Text("decks.workbook.unshown"), table.place(cell["row"]))
            )
        elif is_regional(number_format):
            self._problems.append(
                Problem(Kind.NOTE, Text("decks.workbook.regional", sheet=quote(table.sheet)))
            )
        return text or ""

    def _read_style(self, style_id: int) -> tuple[str, _Look]:
        cell: Any = ReadOnlyCell(self._book.worksheets[0], 1, 1, None, style_id=style_id)
        font = cell.font
        return cell.number_format, _Look(bool(font.b), bool(font.i), font.sz, cell.style_array.fillId)

    def _spread_merged_cells(self, rows: list[Row], merges: Any) -> None:
        """A cell that is merged downwards belongs to all its rows. One merged sideways is still one entry."""
        lines = [row.line for row in rows]
        for merge in merges:
            at = merge.min_col - 1
            spanned = rows[bisect_left(lines, merge.min_row) : bisect_left(lines, merge.max_row + 1)]
            if not spanned or spanned[0].line != merge.min_row or not (text := spanned[0].cell(at)):
                continue
            self._count(len(spanned) * (at + 1), len(spanned) * len(text))
            if merge.max_col > merge.min_col and len(spanned[0].filled()) == 1:
                spanned[0].stands_out = True
            for row in spanned[1:]:
                row.cells = [text if i == at else row.cell(i) for i in range(max(len(row.cells), at + 1))]
                row.from_above += (at,)

    def _count(self, values: int, letters: int) -> None:
        """A workbook stores a text once, however many cells show it."""
        self._values += values
        self._letters += letters
        check_value_count(self._values)
        check_size(self._letters, _UNPACKED)


def _columns_in(spans: list[dict[str, str]]) -> set[int]:
    last = 2**14
    return {
        at for span in spans[:200] for at in range(max(int(span["min"]) - 1, 0), min(int(span["max"]), last))
    }


def _mark_headings(rows: list[Row], looks: list[dict[int, _Look]]) -> None:
    """A lone cell stands out if it does not look like the cards' cells in its column."""
    counts = Counter(pair for row_looks in looks if len(row_looks) > 1 for pair in row_looks.items())
    usual = dict(pair for pair, _ in reversed(counts.most_common()))
    for row, row_looks in zip(rows, looks, strict=True):
        row.stands_out = len(row_looks) == 1 and not row_looks.items() <= usual.items()
