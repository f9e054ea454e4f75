import os
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tabulis_voice import paths
from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.cards.entries import DIFFICULTIES
from tabulis_voice.cards.reading import read_file
from tabulis_voice.errors import UserError
from tabulis_voice.storage.decks import BUILT_IN, DeckExistsError, DeckLibrary

CARDS = (Card("Café", ("cup", "李"), "Places", "easy"), Card("No"))


@pytest.fixture
def library(tmp_path):
    return DeckLibrary(tmp_path)


@pytest.fixture
def saved_file(library, tmp_path):
    library.save(Deck("Ours", CARDS))
    return next((tmp_path / "decks").glob("*.jsonl"))


def test_classic_has_600_graded_cards_in_categories(library):
    cards = library.load("classic").cards
    assert len(cards) >= 600
    assert all(len(card.taboo) == 5 and card.category for card in cards)
    assert {card.difficulty for card in cards} == set(DIFFICULTIES)


def test_junior_has_63_cards_of_each_colour(library):
    cards = library.load("junior").cards
    assert Counter(card.category for card in cards) == dict.fromkeys(["red", "blue", "green", "orange"], 63)
    assert all(len(card.taboo) == 2 for card in cards)


def test_drawing_has_300_bare_targets(library):
    cards = library.load("drawing").cards
    assert len(cards) >= 300
    assert not any(card.taboo for card in cards)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_deck_reads_the_same_as_a_file(library, name):
    assert read_file(paths.bundled("decks") / "en" / f"{name}.csv").cards == library.load(name).cards


def test_any_name_is_safe(library, tmp_path):
    names = ["../up", "a/b", "a\\b", "CON", "nul.txt", "李", "王", ".", "<b>O'Neil</b>"]
    built_in = library.names()
    for name in names:
        library.save(Deck(name, CARDS))
    assert library.names()[:3] == list(BUILT_IN)
    assert sorted(library.names()[len(built_in) :]) == sorted(names)
    assert [library.load(name) for name in names] == [Deck(name, CARDS) for name in names]
    assert {path.parent for path in tmp_path.rglob("*.jsonl")} == {tmp_path / "decks"}


@pytest.mark.parametrize("name", [" ", "Classic", "x" * 81, "a\0b"])
def test_an_unusable_name_is_refused(library, name):
    with pytest.raises(UserError, match="name"):
        library.save(Deck(name, CARDS))


def test_a_deck_is_overwritten_only_on_request(library, saved_file):
    with pytest.raises(DeckExistsError):
        library.save(Deck("OURS", ()))
    assert library.load("ours").cards == CARDS
    library.save(Deck("OURS", ()), replace=True)
    assert library.load("ours").cards == ()


def test_a_newer_format_is_refused_and_left_untouched(library, saved_file):
    newer = saved_file.read_bytes().replace(b'"version": 2', b'"version": 3')
    saved_file.write_bytes(newer)
    for act in (library.load, library.delete, lambda name: library.save(Deck(name, ()), replace=True)):
        with pytest.raises(UserError, match="newer"):
            act("Ours")
    assert saved_file.read_bytes() == newer


def test_a_deck_that_was_cut_short_is_reported(library, saved_file):
    saved_file.write_bytes(b"".join(saved_file.read_bytes().splitlines(keepends=True)[:-1]))
    with pytest.raises(UserError, match="damaged"):
        library.load("Ours")
    saved_file.write_bytes(b"{")
    assert library.shelf().names == []
    assert saved_file.name in library.shelf().damaged[0]


def test_a_full_disk_leaves_the_old_deck(library, saved_file, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UserError, match="No space"):
        library.save(Deck("Ours", ()), replace=True)
    assert library.load("Ours").cards == CARDS


def test_edits_at_the_same_time_are_all_kept(library, saved_file):
    def add(number):
        with library.editing("Ours") as cards:
            cards.append(Card(str(number)))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert len(library.load("Ours").cards) == len(CARDS) + 8


def test_a_deck_keeps_its_language_through_edits_and_one_from_version_1_is_english(library, tmp_path):
    shutil.copytree(Path(__file__).with_name("fixtures") / "decks/1", tmp_path / "decks")
    library.save(Deck("Bizim", CARDS, "tr"))
    with library.editing("bizim") as cards:
        cards.pop()
    assert library.load("Bizim") == Deck("Bizim", CARDS[:1], "tr")
    assert library.shelf().languages == {"Bizim": "tr", "Grüße / <mine>": "en"}
    library.set_language("Grüße / <mine>", "de")
    assert library.load("Grüße / <mine>").language == "de"


def test_a_built_in_deck_has_its_folders_language_and_never_hides_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "_PACKAGE", tmp_path / "package")
    for code, names in {"en": ["classic"], "xx": ["classic-xx", "junior-xx"]}.items():
        DeckLibrary(tmp_path / "data").save(Deck("junior-xx", CARDS), replace=True)
        (folder := tmp_path / "decks" / code).mkdir(parents=True)
        (folder / "order.txt").write_text("\n".join(names))
        (folder / f"{names[0]}.csv").write_text("target\nKite\n")
    library = DeckLibrary(tmp_path / "data")
    assert library.languages() == {"classic": "en", "classic-xx": "xx", "junior-xx": "en"}
    assert (library.load("classic-xx").language, library.load("junior-xx").cards) == ("xx", CARDS)


def test_a_replaced_deck_keeps_the_name_by_which_setup_has_it_ticked(library, saved_file):
    assert library.save(Deck("OURS", ()), replace=True) == "Ours"
    assert library.shelf().names == ["Ours"]
