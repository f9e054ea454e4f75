"""Reads a deck from any file that people bring.

Every format becomes tables of text (`text`, `workbook`, `documents` and `tree`). The same steps then find
each table's header (`header`), work out its columns (`columns`) and make its cards (`assembly`).
"""

from tabulis_voice.cards.reading.columns import parse_roles
from tabulis_voice.cards.reading.reader import Choices, Reading, read_bytes, read_file
from tabulis_voice.cards.reading.table import Role

__all__ = ["Choices", "Reading", "Role", "parse_roles", "read_bytes", "read_file"]
