"""A file gives the cards that its author sees.

The workbooks in fixtures/ were saved by LibreOffice Calc 7.4. formats.csv is what it shows of formats.xlsx.
"""

import csv
import io
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.cards.problems import Kind
from tabulis_voice.cards.reading import Choices, NoCardsError, parse_roles, read_bytes, read_file
from tabulis_voice.errors import UserError
from tests.cards.test_layouts import workbook

FIXTURES = Path(__file__).with_name("fixtures")
HEADER = ["Word", "Taboo 1", "Taboo 2"]


def sheet(rows, merges=(), bold=(), formats=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    for cell in bold:
        book.active[cell].font = openpyxl.styles.Font(bold=True)
    for cell, code in dict(formats).items():
        book.active[cell].number_format = code
    book.save(file)
    return read_bytes(file.getvalue(), "a.xlsx")


def said(reading):
    return "\n".join(map(str, reading.problems))


def test_dates_money_fractions_and_formulas_read_as_calc_shows_them():
    with (FIXTURES / "formats.csv").open(encoding="utf-8", newline="") as file:
        shown = [" ".join(row[1].split()) for row in csv.reader(file)][2:]
    reading = read_file(FIXTURES / "formats.xlsx")
    assert [card.target for card in reading.cards] == shown
    assert {"1/3", "£2.50", "7:30", "31-Oct", "snowman"} < set(shown)
    assert {problem.kind for problem in reading.problems} == {Kind.NOTE}


def test_a_merged_category_marks_all_its_rows():
    categories = [card.category for card in read_file(FIXTURES / "formats.xlsx").cards]
    assert categories[:12] == ["Dates"] * 7 + ["Times"] * 4 + ["Money"]
    assert all(categories)


def test_merged_headings_are_categories_and_what_is_hidden_is_left_out_aloud():
    reading = read_file(FIXTURES / "sections.xlsx")
    assert reading.cards == (
        Card("dog", ("bark", "bone", "lead"), "Pets"),
        Card("cat", ("purr", "milk", "mouse"), "Pets"),
        Card("hamster", (), "Pets"),
        Card("rabbit", ("hop", "ears", "carrot"), "Pets"),
        Card("rain", ("wet", "cloud"), "Weather"),
        Card("snow", ("cold", "white", "flake"), "Weather"),
    )
    for message in ("row 5: hidden or filtered", "hidden column 2", "row 9: a formula"):
        assert message in said(reading)


def test_a_header_and_a_card_may_each_be_merged_over_two_rows():
    rows = [
        ["Word", "Taboo"],
        [None, "first", "second"],
        ["Kite", "wind", "fly"],
        [None, "tail"],
        ["Sun", "hot", "sky"],
    ]
    cards = sheet(rows, merges=["A1:A2", "B1:C1", "A3:A4"]).cards
    assert cards == (Card("Kite", ("wind", "fly", "tail")), Card("Sun", ("hot", "sky")))


@pytest.mark.parametrize(
    ("value", "code", "words", "message"),
    [
        (date(1990, 10, 3), "d.m.yyyy", ("3.10.1990",), ""),
        (date(1990, 10, 3), "mm-dd-yy", ("1990-10-03",), "region"),
        (date(1990, 10, 3), "[$-407]d. mmmm", ("3. October",), "language"),
        (-1, "d/m/yy", (), "does not fit"),
        (1e300, "yyyy", (), "does not fit"),
    ],
)
def test_a_cell_that_may_look_otherwise_to_its_author_is_reported(value, code, words, message):
    reading = sheet([HEADER, ["Unity", "wall", value]], formats={"C2": code})
    assert reading.cards[0].taboo[1:] == words
    assert message in said(reading) if message else not reading.problems


UNFINISHED = [
    HEADER,
    ["Kite"],
    ["Tea", "cup", "pot"],
    ["Bus", "stop", "ride"],
    ["Pen"],
    *[["Egg", "hen", "yolk"]] * 2,
]


def as_csv(rows):
    return "\n".join(map(",".join, rows))


def test_cards_with_no_taboo_words_yet_stay_cards():
    all_bold = [f"A{row}" for row in range(1, 8)]
    for reading in (
        sheet(UNFINISHED),
        sheet(UNFINISHED, bold=all_bold),
        read_bytes(as_csv(UNFINISHED).lower().encode(), "a.csv"),
    ):
        assert [card.category for card in reading.cards] == [""] * 6
        assert "no taboo words" in said(reading)


def test_rows_of_one_word_are_headings_if_they_stand_out_and_unclear_if_the_file_cannot_show_it():
    bold, plain = sheet(UNFINISHED, bold=["A2", "A5"]), read_bytes(as_csv(UNFINISHED).encode(), "a.csv")
    assert [card.category for card in bold.cards] == ["Kite", "Kite", "Pen", "Pen"]
    assert (plain.cards, bold.is_unclear, plain.is_unclear) == (bold.cards, False, True)


def test_named_columns_hold_for_every_sheet_with_that_header():
    header = ["English", "German", "Taboo 1", "Taboo 2"]
    content = workbook(
        Toys=[
            header,
            ["kite", "Drachen", "Wind", "Schnur"],
            ["ball", "Ball", "rund", "Tor"],
            ["top", "Kreisel", "Tanz", "drehen"],
        ],
        Drinks=[header, ["tea", "Tee", "Tasse", "Kanne", None, "ask about this"]],
        Sky=[["german", "english", "Taboo 1", "Taboo 2", "Taboo 3"], ["Sonne", "sun", "heiß", "Tag", "gelb"]],
    )
    cards = read_bytes(content, "a.xlsx", Choices(parse_roles("ignore,target,taboo"))).cards
    assert cards[3:] == (
        Card("Tee", ("Tasse", "Kanne"), "Drinks"),
        Card("Sonne", ("heiß", "Tag", "gelb"), "Sky"),
    )
    assert read_bytes(content, "a.xlsx").cards[3].taboo == ("Tasse", "Kanne")


def test_where_no_column_looks_like_the_targets_the_user_can_name_one():
    content = workbook(
        A=[["Category", "Description", "Level"], ["glacier", "a slow river of ice in the hills", "hard"]]
    )
    with pytest.raises(NoCardsError, match=r'name the column.*"Category"') as refusal:
        read_bytes(content, "a.xlsx")
    assert len(refusal.value.reading.columns) == 3
    named = read_bytes(content, "a.xlsx", Choices(parse_roles("target,ignore,difficulty")))
    assert named.cards == (Card("glacier", (), "", "hard"),)


PROGRAMS = [
    'import { Card } from "./card";\n\nexport const all: Card[] = [\n  {\n    "word": "Kite",\n  },\n];\n',
    'import type { Card } from "./card"\nconst all: Card[] = [{ word: "Kite", taboo: ["wind", "fly"] }]\n',
    'package game\n\nval cards = listOf(\n    Card("Kite", "wind", "fly"),\n)\n',
    '# Our cards\nCARDS: list = [\n    ("Kite", "wind", "fly"),\n]\n',
    'cards.add(new Card("Kite", "wind"));\ncards.add(new Card("Sun", "hot"));\n',
    "INSERT INTO cards VALUES (1, 'Kite', 'wind');\nINSERT INTO cards VALUES (2, 'Sun', 'hot');\n",
]


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("name", ["cards.txt", "cards.tsx", "cards"])
def test_source_code_is_refused_under_any_name(program, name):
    with pytest.raises(UserError, match="source code"):
        read_bytes(program.encode(), name)


def test_cards_about_programming_are_not_source_code():
    text = 'const: let, var, =\nimport duty: from "abroad", tax\nprint("x"): output, call\nbrace: {, }\n'
    assert len(read_bytes(text.encode(), "a.txt").cards) == 4


def test_a_long_text_that_aliases_repeat_is_refused_before_it_is_read():
    text = f's: &s "{"word, " * 20_000}"\ncards:\n' + "- {word: Kite, taboo: *s}\n" * 200
    with pytest.raises(UserError, match="aliases written out, is over 20 MB"):
        read_bytes(text.encode(), "a.yaml")
