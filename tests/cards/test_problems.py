"""Nothing is misread or dropped in silence, and what cannot be read gets a reason."""

import io
import zipfile

import openpyxl
import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.cards.limits import MAX_BYTES, MAX_CARDS
from tabulis_voice.cards.problems import Kind
from tabulis_voice.cards.reading import Choices, parse_roles, read_bytes
from tabulis_voice.errors import UserError
from tests.cards.test_layouts import ROWS, SHEET, with_part_changed, workbook


def places(reading, kind):
    return [problem.place for problem in reading.problems if problem.kind is kind]


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.csv", 'word,taboo\nKite,"wind\nfly"\n\n,"cup\npot"\nSun,hot\n', "line 5"),
        ("a.json", '[\n{"w": "Kite", "t": ["wind"]},\n\n{"t": ["cup"]},\n{"w": "Sun", "t": []}]', "line 4"),
        ("a.json", '[{"w": "Kite", "t": ["[{"]},\nnull,\n{"w": "Sun", "t": ["hot"]}]', "line 2"),
        ("a.json", '[{"w": "Kite", "t": ["//"]}, /* "a",\n[ */ // {\nnull, {"w": "Sun", "t": []}]', "line 3"),
        ("a.yaml", "- {w: Kite, t: [wind]}\n- w:\n  t: [cup]\n- {w: Sun, t: [hot]}\n", "line 2"),
        ("a.txt", f"Kite: wind, fly\nTea: cup, {'o' * 201}\nSun: hot, sky\n", "line 2"),
    ],
)
def test_a_row_that_is_left_out_is_reported_with_its_line(name, text, place):
    reading = read_bytes(text.encode(), name)
    assert [card.target for card in reading.cards] == ["Kite", "Sun"]
    assert places(reading, Kind.SKIPPED) == [place]


def test_a_title_is_reported():
    reading = read_bytes(b"Our cards\n\nKite,wind,fly\nSun,hot,sky\n", "a.csv")
    assert 'line 1: read as a title, not a card: "Our cards"' in map(str, reading.problems)


def test_a_row_without_its_id_is_not_taken_for_the_header_in_silence():
    reading = read_bytes(b"n/a,Kite,wind\n2,Sun,hot\n3,Tea,cup\n4,Bus,stop\n5,Pen,ink\n", "a.csv")
    assert places(reading, Kind.UNCLEAR) == ["line 1"]


def test_a_stray_quote_does_not_swallow_the_next_rows():
    reading = read_bytes(b'Kite,"wind,fly\nTea,cup,pot\nSun,hot,sky\nInch,12",ruler\n', "a.csv")
    assert [card.target for card in reading.cards] == ["Kite", "Tea", "Sun", "Inch"]
    assert places(reading, Kind.FLAW) == ["line 1"]


def test_a_gap_is_a_flaw_but_a_shorter_card_is_not():
    reading = read_bytes(b"word,t1,t2,t3\nKite,wind,,fly\nSun,hot,,\n", "a.csv")
    assert [card.taboo for card in reading.cards] == [("wind", "fly"), ("hot",)]
    assert places(reading, Kind.FLAW) == ["line 2"]


def test_a_row_with_other_separators_than_the_rest_is_a_flaw():
    text = b"Kite: wind, fly\nTea, cup, pot\nSun: hot, sky\nBus: stop, ride\nPen: ink, nib\n"
    assert places(read_bytes(text, "a.txt"), Kind.FLAW) == ["line 2"]


def test_a_formula_without_a_result_is_reported():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Kite", "wind", "fly", "=A1"])
    book.save(file)
    assert places(read_bytes(file.getvalue(), "a.xlsx"), Kind.FLAW) == ["Sheet, row 1"]


@pytest.mark.parametrize(
    ("text", "columns", "card"),
    [
        (
            "1969,moon,Apollo\n1066,war,king\n1492,ships,west\n",
            "target,taboo",
            Card("1969", ("moon", "Apollo")),
        ),
        (
            "word_en,word_de,t1,t2\nKite,Drachen,Wind,Schnur\n",
            "ignore,target,taboo",
            Card("Drachen", ("Wind", "Schnur")),
        ),
        (
            "Kite,wind,toy\nYo-yo,up,toy\nBall,round,toy\nTop,spin,toy\n",
            "target,taboo",
            Card("Kite", ("wind", "toy")),
        ),
    ],
)
def test_naming_the_columns_settles_an_unclear_file(text, columns, card):
    assert read_bytes(text.encode(), "a.csv").is_unclear
    reading = read_bytes(text.encode(), "a.csv", Choices(parse_roles(columns)))
    assert (reading.cards[0], reading.is_unclear) == (card, False)


def test_the_header_and_encoding_can_be_named():
    data = "用語,ダメ\n猫,鼠\n".encode("shift_jis")
    assert read_bytes(data, "a.csv", Choices(encoding="cp850")).cards[1].target != "猫"
    assert read_bytes(data, "a.csv", Choices(has_header=True, encoding="shift_jis")).cards == (
        Card("猫", ("鼠",)),
    )
    assert len(read_bytes(b"word,taboo\nKite,wind\n", "a.csv", Choices(has_header=False)).cards) == 2


@pytest.mark.parametrize(("encoding", "target"), [("windows-1250", "Żółw"), ("cp850", "Käse")])
def test_an_encoding_that_a_few_letters_cannot_show_is_asked_for_and_can_be_named(encoding, target):
    data = f"{target},one,two\n".encode(encoding)
    assert "name its encoding" in read_bytes(data, "a.csv").problems[0].message
    assert read_bytes(data, "a.csv", Choices(encoding=encoding)).cards[0].target == target


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "żółw,skorupa,gad\nksiążka,czytać,strona\nsłońce,gorąco,dzień\nłóżko,spać,noc"),
        ("cp850", "Käse,Löcher,Kühe\nTür,öffnen,Schlüssel\nBär,groß,Höhle\nFrühling,Blüte,März"),
        ("cp1252", "crème,épais,dessert\nforêt,chêne,été\nécole,élève,maître\ngâteau,fête,goûter"),
    ],
)
def test_a_deck_with_enough_accents_shows_its_encoding(encoding, text):
    assert read_bytes(text.encode(encoding), "a.csv").cards == read_bytes(text.encode(), "a.csv").cards


REFUSALS = {
    "empty.csv": (b" \n", "is empty"),
    "header.csv": (b"word,taboo1,taboo2\n", "no cards below"),
    "nothing.json": (b"[]", "no cards"),
    "cut.json": (b'[{"w": "Kite",\n"t": ["wi', "line 2.*not valid JSON"),
    "comma.json": (b'{"Kite": ["wind"]\n"Sun": ["hot"]}', "line 2.*not valid JSON"),
    "lines.jsonl": ('{"w": "Kite"}\n\n{"é": Sun}\n'.encode(), "line 3, column 7 is not valid JSON"),
    "quotes.json": (b"{'Kite': ['wind']}", "line 1, column 2 is not valid JSON"),
    "module.ts": (b"interface Card { word: string }", "source code"),
    "script.txt": (b'// ours\nconst cards = [\n["Kite", "wind"]];', "source code"),
    "tuples.txt": (b'("Kite", ("wind", "fly")),', "source code"),
    "entities.xlsx": (
        with_part_changed(
            workbook(A=ROWS), SHEET, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'
        ),
        "damaged",
    ),
    "tabs.yaml": (b"Kite:\n\t- wind\n", "line 2 is not valid YAML"),
    "cut.xlsx": (zipped("xl/workbook.xml", "<a/>")[:40], "damaged"),
    "other.ods": (zipped("content.xml", "<a/>"), "not an XLSX"),
    "old.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .xlsx"),
    "page.csv": (b"<!DOCTYPE html><html>", "web page"),
    "noise.csv": (bytes(range(256)), "not text"),
    "large.csv": (b"a" * (MAX_BYTES + 1), "over 20 MB"),
    "large.xlsx": (zipped("xl/workbook.xml", b" " * (MAX_BYTES + 1)), "unpacked, is over 20 MB"),
    "many.txt": (b"a\n" * (MAX_CARDS + 1), "over 100,000 cards"),
    "many.json": (b"[" + b'"a",' * 2 * MAX_CARDS + b'"a"]', "over 100,000 cards"),
    "wide.csv": (b"a," * 500, "over 200 columns"),
    "deep.json": (b"[" * 100_000, "nested"),
    "deep.yaml": (b"[" * 100_000, "nested|nesting"),
    "aliases.yaml": (
        b"a0: &a0 [x]\n" + b"".join(b"a%d: &a%d [%s]\n" % (n + 1, n + 1, b"*a%d," % n * 9) for n in range(9)),
        "over 3,000,000 values",
    ),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(name):
    content, cause = REFUSALS[name]
    with pytest.raises(UserError, match=f"^{name}: .*{cause}"):
        read_bytes(content, name)
