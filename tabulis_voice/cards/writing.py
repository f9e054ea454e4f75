"""Writes a deck as a file that other programs open and that imports back unchanged."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.cards.entries import guard_formula
from tabulis_voice.cards.printing import printable
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Language, Text


@dataclass(frozen=True)
class Format:
    media_type: str
    write: Callable[[Sequence[Card]], bytes]


def as_json(card: Card) -> dict[str, object]:
    return {
        "target": card.target,
        "taboo": list(card.taboo),
        "category": card.category,
        "difficulty": card.difficulty,
    }


def _rows(cards: Sequence[Card]) -> Iterator[list[str]]:
    # A lone taboo column would be read as a list, and split at its commas.
    most = max((len(card.taboo) for card in cards), default=5)
    width = 2 if most == 1 else most
    yield ["target", *(f"taboo{number + 1}" for number in range(width)), "category", "difficulty"]
    for card in cards:
        yield [card.target, *card.taboo, *[""] * (width - len(card.taboo)), card.category, card.difficulty]


def _write_csv(cards: Sequence[Card]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guard_formula, row) for row in _rows(cards))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _write_xlsx(cards: Sequence[Card]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Cards")
    # Without its size, a reader goes through the whole sheet once more to look for it.
    size = f"A1:{get_column_letter(len(next(_rows(cards))))}{len(cards) + 1}"
    sheet.calculate_dimension = lambda: size
    for row in _rows(cards):
        # "_x0041_" is how a workbook escapes a character, so a literal one has to be escaped itself.
        cells = [WriteOnlyCell(sheet, text.replace("_x", "_x005F_x") or None) for text in row]
        for cell in cells:
            cell.data_type = "s"  # Never a formula.
        sheet.append(cells)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _write_json(cards: Sequence[Card]) -> bytes:
    lines = ",\n".join(f"  {json.dumps(as_json(card), ensure_ascii=False)}" for card in cards)
    return f"[\n{lines}\n]\n".encode()


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", _write_csv),
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _write_xlsx),
    "json": Format("application/json", _write_json),
}
FOR_PRINTING = "html"


def format_named(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise UserError(Text("decks.request.format", formats=", ".join([*FORMATS, FOR_PRINTING]), name=name))
    return FORMATS[name.lower()]


def export_deck(deck: Deck, suffix: str, language: Language = ENGLISH) -> tuple[bytes, str]:
    """The file's content and media type. Only the page for printing does not import back."""
    if suffix.lower() == FOR_PRINTING:
        return printable(deck, language), "text/html; charset=utf-8"
    file_format = format_named(suffix)
    return file_format.write(deck.cards), file_format.media_type
