"""The cells of an XLSX workbook, as the text that a spreadsheet shows.

The XML is read here because openpyxl takes several times as long over a large deck.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache, cached_property
from xml.etree.ElementTree import Element, ParseError, fromstring

from tabulis_voice.cards.limits import (
    check_row_count,
    check_size,
    check_value_count,
)
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.print_sheet import unstack
from tabulis_voice.cards.reading.table import Row, Table, quote
from tabulis_voice.errors import UserError

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    LookupError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
)


def read_workbook(data: bytes, problems: list[Problem]) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), "the workbook, unpacked,")
            if "xl/workbook.xml" not in archive.namelist():
                raise UserError("this is not an XLSX workbook: save it as .xlsx or .csv")
            return list(_Workbook(archive, problems).tables())
    except _DAMAGE:
        raise UserError("the workbook is damaged or cut short: save it again") from None


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, problems: list[Problem]) -> None:
        self._archive = archive
        self._problems = problems
        self._values = 0
        self._parts = {
            link.get("Id"): (link.get("Type", ""), posixpath.join("/xl", link.get("Target", "")).lstrip("/"))
            for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        self._strings = [_rich_text(item) for item in self._elements(self._part("sharedStrings"), "si")]

    def tables(self) -> Iterator[Table]:
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            table = Table(sheet=sheet.get("name") or "Sheet")
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            if sheet.get("state", "visible") != "visible":
                self._problems.append(
                    Problem(Kind.NOTE, f"the hidden sheet {quote(table.sheet)} was left out")
                )
                continue
            bold_lines = self._fill(table, self._parts.pop(link)[1])
            unstack(table, bold_lines, self._problems)
            yield table

    def _part(self, kind: str) -> str | None:
        return next((path for link_type, path in self._parts.values() if link_type.endswith(kind)), None)

    def _elements(self, path: str | None, name: str) -> Iterator[Element]:
        if path is None:
            return
        with self._archive.open(path) as part:
            xml = part.read(self._archive.getinfo(path).file_size)
        # Entities could unpack past the size limit, and no spreadsheet writes them.
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise ValueError("a workbook has no DTD")
        root = fromstring(xml)
        yield from root.iter(root.tag[: root.tag.find("}") + 1] + name)

    def _fill(self, table: Table, path: str) -> set[int]:
        """Returns the numbers of the rows that are all bold."""
        number, bold_lines = 0, set()
        for row in self._elements(path, "row"):
            number = int(row.get("r") or number + 1)
            namespace = row.tag.removesuffix("row")
            cells: list[str] = []
            column, is_bold = -1, True
            for cell in row:
                reference = cell.get("r")
                column = _column_index(reference.rstrip("0123456789")) if reference else column + 1
                text = self._text(cell, namespace)
                if text is None:
                    message = "a formula has no saved result or gives an error, so its cell was read as empty"
                    self._problems.append(Problem(Kind.FLAW, message, table.place(number)))
                elif text := text.strip():
                    cells += [""] * (column - len(cells))
                    cells.append(text)
                    is_bold = is_bold and cell.get("s") in self._bold_styles
            if cells:
                if is_bold:
                    bold_lines.add(number)
                table.rows.append(Row(number, cells))
                self._values += len(cells)
                check_value_count(self._values)
                check_row_count(len(table.rows))
        return bold_lines

    def _text(self, cell: Element, namespace: str) -> str | None:
        kind, value = cell.get("t", "n"), cell.findtext(namespace + "v")
        if kind == "inlineStr":
            return "".join(map(_rich_text, cell))
        if kind == "e" or (not value and kind != "str" and cell.find(namespace + "f") is not None):
            return None
        if not value:
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind != "n":
            return value
        style = int(cell.get("s", 0))
        return _number_text(
            float(value), self._formats[style] if 0 < style < len(self._formats) else "General"
        )

    @cached_property
    def _styles(self) -> list[dict[str, str]]:
        return [
            style.attrib for styles in self._elements(self._part("styles"), "cellXfs") for style in styles
        ]

    @cached_property
    def _bold_styles(self) -> set[str]:
        bold_fonts = {
            str(number)
            for fonts in self._elements(self._part("styles"), "fonts")
            for number, font in enumerate(fonts)
            if any(part.tag.endswith("}b") and part.get("val") not in ("0", "false") for part in font)
        }
        return {str(number) for number, style in enumerate(self._styles) if style.get("fontId") in bold_fonts}

    @cached_property
    def _formats(self) -> list[str]:
        """The number format of each cell style."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        path = self._part("styles")
        codes = dict(BUILTIN_FORMATS)
        codes |= {int(f.get("numFmtId", 0)): f.get("formatCode", "") for f in self._elements(path, "numFmt")}
        return [codes.get(int(style.get("numFmtId", 0)), "General") for style in self._styles]


@cache
def _column_index(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("not a cell reference")
    return sum(26**place * (ord(letter) - 64) for place, letter in enumerate(reversed(letters))) - 1


def _rich_text(item: Element) -> str:
    """A string's runs, without the phonetic guides that Japanese Excel adds."""
    text = ""
    for child in item:
        if child.tag.endswith("}t"):
            text += child.text or ""
        elif child.tag.endswith("}r"):
            text += "".join(run.text or "" for run in child if run.tag.endswith("}t"))
    if "_x" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return text


def _number_text(number: float, number_format: str) -> str:
    """A number as its cell shows it: 1984, 007, 50%, or a date."""
    plain = f"{number:.15g}"
    if number_format == "General":
        return plain
    if re.fullmatch("0+", number_format):
        return plain.zfill(len(number_format))
    if number_format.endswith("%"):
        return f"{number * 100:.12g}%"
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    if is_date_format(number_format) and 0 <= number < 2_958_466:
        return str(from_excel(number)).removesuffix(" 00:00:00")
    return plain
