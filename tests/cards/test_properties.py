import csv
import io
import json

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tabulis_voice.cards.card import Card
from tabulis_voice.cards.entries import DIFFICULTIES, make_card, tidy
from tabulis_voice.cards.reading import read_bytes
from tabulis_voice.cards.writing import FORMATS
from tabulis_voice.errors import UserError

seeded = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))

AWKWARD = [
    *(
        "No",
        "Null",
        "007",
        "Word",
        "target",
        "taboo1",
        "category",
        "easy",
        "true",
        "1",
        "2",
        "é",
        "李",
        "_x0041_",
    ),
    *("=1+1", "'=1", "-", "@a", "+", "'a'", '"', "a, b, c", "a;b", "a|b", "# a", "a:", "[a]", "**a**", "```"),
]
entries = (st.sampled_from(AWKWARD) | st.text(max_size=8)).filter(tidy)
cards = st.builds(
    make_card,
    entries,
    st.lists(entries, max_size=6),
    st.just("") | entries,
    st.sampled_from(["", *DIFFICULTIES]),
)
names = st.sampled_from(["a.csv", "a.txt", "a.json", "a.yaml", "a.xlsx"])

PIECES = [
    *",;|\t:\"'[]{}()#*&-=1 ",
    "\n",
    "\n",
    "\n\n",
    "\n- ",
    ": ",
    "word",
    "taboo",
    "id",
    "cat",
    "x1",
    "x2",
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
keys = st.sampled_from(["word", "taboo", "cards", "category", "name", "easy", "id", "1", "2", "", "Kite"])
trees = st.recursive(
    st.none() | st.integers(0, 3) | keys | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=15,
)


@pytest.mark.parametrize("suffix", FORMATS)
@seeded
@given(deck=st.lists(cards, min_size=1, max_size=8))
def test_an_exported_deck_imports_back_unchanged(suffix, deck):
    reading = read_bytes(FORMATS[suffix].write(deck), f"deck.{suffix}")
    assert list(reading.cards) == deck
    assert not reading.is_unclear


@seeded
@given(deck=st.lists(cards, max_size=8))
def test_an_exported_csv_is_marked_as_utf8_and_has_no_formula(deck):
    content = FORMATS["csv"].write(deck)
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert content.startswith(b"\xef\xbb\xbf")
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "\r"))]


def test_an_exported_workbook_holds_only_text():
    content = FORMATS["xlsx"].write([Card("=1+1", ("007", "#N/A"))])
    row = openpyxl.load_workbook(io.BytesIO(content)).active[2][:3]
    assert [(cell.value, cell.data_type) for cell in row] == [("=1+1", "s"), ("007", "s"), ("#N/A", "s")]


def assert_cards_or_a_clear_error(content, name):
    reading = message = None
    try:
        reading = read_bytes(content, name)
    except UserError as error:
        message = str(error)
    if reading is None:
        assert message.startswith(f"{name}: ")
        assert "\n" not in message
    else:
        assert len(reading.cards) == len(reading.places) > 0
        assert all(
            card == make_card(card.target, card.taboo, card.category, card.difficulty)
            for card in reading.cards
        )


@settings(seeded, max_examples=600)
@given(st.binary() | texts.map(str.encode) | trees.map(lambda tree: json.dumps(tree).encode()), names)
def test_arbitrary_bytes_give_cards_or_a_clear_error(content, name):
    assert_cards_or_a_clear_error(content, name)


@pytest.mark.parametrize("suffix", FORMATS)
@seeded
@given(at=st.floats(0, 1), patch=st.binary(max_size=4))
def test_a_damaged_export_gives_cards_or_a_clear_error(suffix, at, patch):
    content = FORMATS[suffix].write([Card("Café", ("cup", "table")), Card("Kite", ("wind", "fly"))])
    cut = int(at * len(content))
    assert_cards_or_a_clear_error(content[:cut] + patch + content[cut + 2 :], f"a.{suffix}")
