"""How large a deck may be."""

from tabulis_voice.errors import UserError

MAX_BYTES = 20 * 1024 * 1024
MAX_CARDS = 100_000
MAX_VALUES = 3_000_000
"""Cells, lines or JSON values in one file: thirty for each card of the largest deck."""
MAX_DEPTH = 20
MAX_COLUMNS = 200
MAX_TABOO_WORDS = 100
MAX_ENTRY_LENGTH = 200
MAX_NAME_LENGTH = 80


def check_size(size: int, what: str = "the file") -> None:
    if size > MAX_BYTES:
        raise UserError(f"{what} is over {MAX_BYTES // 2**20} MB, the most that a deck can be")


def check_card_count(count: int) -> None:
    if count > MAX_CARDS:
        raise UserError(f"there are over {MAX_CARDS:,} cards, the most that a deck can hold")


def check_row_count(count: int) -> None:
    """For refusing early, while titles and headings are still among the rows."""
    check_card_count(count - MAX_CARDS // 100)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise UserError(f"the file is nested more than {MAX_DEPTH} levels deep, which no deck needs")


def check_value_count(count: int) -> None:
    if count > MAX_VALUES:
        raise UserError(f"the file holds over {MAX_VALUES:,} values, more than {MAX_CARDS:,} cards need")
