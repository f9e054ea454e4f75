"""A game's report as one table. A team's `points` add up to its score."""

import csv
import io
from collections.abc import Iterator

from tabulis_voice.cards.entries import guard_formula
from tabulis_voice.game.report import CardReport, GameReport

COLUMNS = (
    "round",
    "turn",
    "mode",
    "team",
    "clue_giver",
    "card",
    "result",
    "points",
    "score",
    "words",
    "flags",
)
CORRECTION = "correction"

_Row = dict[str, str | int | None]


def report_as_csv(report: GameReport) -> bytes:
    has_transcripts = any(card.said for turn in report.turns for card in turn.cards)
    columns = (*COLUMNS, "transcript") if has_transcripts else COLUMNS
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(columns)
    scores = [0] * len(report.summary.teams)
    for team, points, row in _rows(report):
        scores[team] += points
        row |= {"team": report.summary.teams[team].name, "points": points, "score": scores[team]}
        cells = map(row.get, columns)
        table.writerow(guard_formula(cell.strip()) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Without the mark, Excel garbles accents.


def _rows(report: GameReport) -> Iterator[tuple[int, int, _Row]]:
    """The team, the points and the other cells of each card and correction, in the order of play."""

    def corrections(after_turn: int) -> Iterator[tuple[int, int, _Row]]:
        for each in report.corrections:
            if each.after_turn == after_turn:
                yield each.team, each.points, {"round": each.round, "result": CORRECTION}

    yield from corrections(0)
    for number, turn in enumerate(report.turns, start=1):
        about: _Row = {"round": turn.round, "turn": number, "mode": turn.mode, "clue_giver": turn.clue_giver}
        for card in turn.cards:
            yield turn.team, card.points, about | _card_cells(card)
        yield from corrections(number)


def _card_cells(card: CardReport) -> _Row:
    flags = "; ".join(f"{flag.rule}: {flag.heard} ({flag.verdict})" for flag in card.flags)
    return {
        "card": card.target,
        "result": card.result,
        "words": card.words,
        "flags": flags,
        "transcript": card.said,
    }
