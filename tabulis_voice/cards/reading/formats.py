"""Chooses the reader for a file. The content decides, with the file's name as a hint."""

import re

from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.decoding import decode
from tabulis_voice.cards.reading.json_file import looks_like_json, parse_json
from tabulis_voice.cards.reading.source_code import CODE_SUFFIXES, is_source_code, opens_as_code
from tabulis_voice.cards.reading.table import Table
from tabulis_voice.cards.reading.text import read_text
from tabulis_voice.cards.reading.tree import find_tables
from tabulis_voice.cards.reading.yaml_file import parse_yaml
from tabulis_voice.errors import UserError
from tabulis_voice.language import Text

# What people bring that is not read, each by the id of the text that says what to do instead.
_REFUSED_FILES: dict[str, bytes | tuple[bytes, ...]] = {
    "office": b"\xd0\xcf\x11\xe0",
    "pdf": b"%PDF-",
    "rich_text": b"{\\rtf",
    "database": b"SQLite format 3",
    "picture": (b"\x89PNG", b"\xff\xd8\xff"),
}
_REFUSED_SUFFIXES = {".toml": "toml"} | dict.fromkeys(CODE_SUFFIXES, "code")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table)", re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def read_tables(data: bytes, suffix: str, encoding: str | None, problems: list[Problem]) -> list[Table]:
    if data.startswith(b"PK\x03\x04"):
        from tabulis_voice.cards.reading.workbook import read_workbook  # openpyxl is slow to import.

        return read_workbook(data, problems)
    _refuse(next((kind for kind, start in _REFUSED_FILES.items() if data.startswith(start)), None))
    _refuse(_REFUSED_SUFFIXES.get(suffix))
    text = _CODE_FENCE.sub("", decode(data, encoding, problems))
    if not text.strip():
        raise UserError(Text("decks.file.empty"))
    if suffix == ".xlsx":
        problems.append(Problem(Kind.UNCLEAR, Text("decks.file.misnamed")))
    _refuse("markup" if _MARKUP.match(text) else None)
    _refuse("code" if opens_as_code(text) else None)
    if suffix in (".yaml", ".yml"):
        return find_tables(parse_yaml(text), problems)
    if suffix in (".json", ".jsonl") or looks_like_json(text):
        try:
            return find_tables(parse_json(text), problems)
        except UserError:
            # Plain text may begin with a heading such as [Animals].
            if suffix in (".json", ".jsonl") or not re.match(r"\s*\[[^\s\"'\[{][^\n]*\]", text):
                raise
    _refuse("code" if is_source_code(text) else None)
    return [read_text(text, suffix in (".csv", ".tsv"), problems)]


def _refuse(kind: str | None) -> None:
    if kind:
        raise UserError(Text(f"decks.refused.{kind}"))
