"""Reads a deck from any file that people bring.

Every format becomes tables of text (`formats` picks the reader). The same steps then find each table's
header (`header`), work out its columns (`columns`) and make its cards (`assembly`).
"""

from tabulis_voice.cards.reading.columns import parse_roles
from tabulis_voice.cards.reading.reader import Choices, NoCardsError, Reading, read_bytes, read_file
from tabulis_voice.cards.reading.table import ColumnRole

__all__ = ["Choices", "ColumnRole", "NoCardsError", "Reading", "parse_roles", "read_bytes", "read_file"]
