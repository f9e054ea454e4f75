"""Sheets that are laid out to be printed and cut up, with each target above its taboo words."""

from collections.abc import Sequence, Set
from itertools import pairwise

from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.table import CARD_LABELS, Row, Table, as_text, share

_BAND_HEIGHTS = range(3, 12)


def unstack(table: Table, bold_lines: Set[int], problems: list[Problem]) -> None:
    """Gives each card a row, if bold rows (or empty ones, in a single column) part the sheet into bands."""
    rows = table.rows
    starts = [at for at, row in enumerate(rows) if row.line in bold_lines]
    if len(starts) < 2 and all(len(row.filled()) == 1 for row in rows):
        starts = [at for at, row in enumerate(rows) if at == 0 or row.line > rows[at - 1].line + 1]
    bands = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    if len(bands) < 2 or starts[0] > 0 or not _are_cards(bands):
        return
    table.labels = CARD_LABELS
    table.rows = [
        Row(band[0].line, [band[0].cell(column), tuple(filter(None, below))])
        for band in bands
        for column in range(max(len(row.cells) for row in band))
        if any(below := [as_text(row.cell(column)) for row in band[1:]]) or band[0].cell(column)
    ]
    message = "read as a sheet for printing, with each target above its taboo words"
    problems.append(Problem(Kind.UNCLEAR, message, table.place(rows[0].line)))


def _are_cards(bands: Sequence[Sequence[Row]]) -> bool:
    """Unlike sections under a heading of one cell, or under the same header each time."""
    if bands[0][0].cells == bands[1][0].cells:
        return False
    fit = [len(band) in _BAND_HEIGHTS and len(band[0].filled()) == len(band[1].filled()) for band in bands]
    return share(fit) >= 0.8
