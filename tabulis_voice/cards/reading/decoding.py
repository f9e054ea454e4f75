"""From a file's bytes to its text."""

import codecs
import re
from string import ascii_lowercase

from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.table import share
from tabulis_voice.errors import UserError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ascii_lowercase + "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿßœš"
# A file that is not Unicode is read in the encoding that spells most of its words in one alphabet; the first
# wins a tie. Statistical detectors need far more text than a short deck has.
_ALPHABETS = (
    ("Windows-1252", _WESTERN),
    ("Windows-1254", ascii_lowercase + "âçéğıi̇îöşûü"),
    ("Windows-1252", ascii_lowercase + "áæðéíóöúýþ"),
    ("Windows-1250", ascii_lowercase + "ąćęłńóśźż"),
    ("Windows-1250", ascii_lowercase + "áäčďéěíľňóôřšťúůýž"),
    ("Windows-1251", "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґ"),
    ("Windows-1253", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ"),
    ("Macintosh", _WESTERN),
    ("CP850", _WESTERN),
)
_PUNCTUATION = "‘’“”„«»–—…•°€£©®™´\xa0"
_SAMPLE_BYTES = 200_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file: save it as .xlsx or .csv",
    b"%PDF-": "a PDF: copy its cards into a spreadsheet or a text file",
    b"{\\rtf": "rich text: save it as plain text",
    b"SQLite format 3": "a database: export its cards as CSV",
    b"\x89PNG": "a picture, not a deck",
    b"\xff\xd8\xff": "a picture, not a deck",
}


def decode(data: bytes, encoding: str | None, problems: list[Problem]) -> str:
    """The text, with every line ending as a line feed."""
    for signature, what in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise UserError(f"this is {what}")
    encoding = encoding or _unicode_encoding(data)
    text = _decode_as(data, encoding) if encoding else _decode_unmarked(data, problems)
    opening = text[:_SAMPLE_BYTES]
    if len(_CONTROL.findall(opening)) > 1 + len(opening) // 20:
        raise UserError("this is not text or a workbook: a deck is CSV, TSV, XLSX, JSON, YAML or plain text")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte beside every separator and Latin letter.
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) > max(1, min(len(data), 4000) // 30, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"line {line} is not valid {encoding}: save the file again as UTF-8") from None
    except (LookupError, ValueError):
        raise UserError(f'"{encoding}" is not a known text encoding') from None


def _decode_unmarked(data: bytes, problems: list[Problem]) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    accented = [line for line in data.splitlines() if not line.isascii()]
    foreign = [line for line in accented if not _is_utf8(line)]
    encoding, fit = _likeliest_encoding(b" ".join(foreign)[:_SAMPLE_BYTES])
    if fit < 0.7:
        message = (
            f"the file is not UTF-8 and was read as {encoding}: if letters look wrong, name its encoding"
        )
        problems.append(Problem(Kind.UNCLEAR, message))
    else:
        problems.append(Problem(Kind.NOTE, f"the file is not UTF-8 and was read as {encoding}"))
    if len(foreign) > len(accented) / 2:
        return data.decode(encoding, "replace")
    # A UTF-8 file to which another program added some lines.
    lines = data.splitlines(keepends=True)
    return "".join(line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines)


def _is_utf8(line: bytes) -> bool:
    return len(line.decode("utf-8", "ignore").encode("utf-8")) == len(line)


def _likeliest_encoding(data: bytes) -> tuple[str, float]:
    words = [word for word in set(re.findall(rb"[A-Za-z\x80-\xff]+", data)) if not word.isascii()]
    fits = [
        (encoding, share([_is_spelled_in(word.decode(encoding, "replace"), letters) for word in words]))
        for encoding, letters in _ALPHABETS
    ]
    best = max(fits, key=lambda fit: fit[1])
    return best if best[1] >= 0.7 else fits[0]


def _is_spelled_in(word: str, letters: str) -> bool:
    parts = re.split("[’´–—\xa0]", word.strip(_PUNCTUATION).lstrip("¿¡").lower())
    # No Latin word is all accents, as Cyrillic or Greek is when it is misread.
    all_accents = "a" in letters and len(word) > 3 and not any(map(str.isascii, word))
    is_jumbled = not (word.isupper() or word[1:].islower() or word.istitle() or len(word) == 1)
    return not all_accents and not is_jumbled and all(letter in letters for part in parts for letter in part)
