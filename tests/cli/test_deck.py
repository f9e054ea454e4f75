import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from tabulis_voice.cli import deck
from tabulis_voice.errors import UserError
from tabulis_voice.storage.decks import BUILT_IN, DeckLibrary

PARTY = "Party\n\nword,t1,t2,theme\nCafé,cup,=table,Places\n,lost,row,\nNo,yes,never,Words\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text(PARTY, encoding="utf-8")
    app = typer.Typer()
    deck.register(app)
    return lambda *words: CliRunner().invoke(
        app, ["deck", *words, "--data-dir", "data"], catch_exceptions=False
    )


def test_show_prints_only_the_list_and_warns_with_lines(run):
    result = run("show", "party.csv", "--json")
    assert json.loads(result.stdout) == [
        {"target": "Café", "taboo": ["cup", "=table"], "category": "Places", "difficulty": ""},
        {"target": "No", "taboo": ["yes", "never"], "category": "Words", "difficulty": ""},
    ]
    assert 'line 5: left out, as the card has no target: "lost, row"' in result.stderr


def test_import_previews_saves_and_never_overwrites_in_silence(run):
    assert "Café: cup | =table" in run("import", "party.csv").stdout
    assert run("list").stdout.splitlines()[-1].split() == ["party", "your", "own", "2", "cards"]
    with pytest.raises(UserError, match="--replace"):
        run("import", "party.csv", "--yes")
    assert "Saved 2 cards" in run("import", "party.csv", "--replace").stdout


def test_an_unclear_file_is_saved_only_once_its_columns_are_named(run, tmp_path):
    (tmp_path / "years.csv").write_text(
        "1969,moon,Apollo\n1066,war,king\n1492,ships,west\n", encoding="utf-8"
    )
    with pytest.raises(UserError, match="unclear"):
        run("import", "years.csv")
    assert "years" not in run("list").stdout
    run("import", "years.csv", "--columns", "target,taboo")
    assert run("show", "years").stdout.startswith("1969: moon | Apollo\n")


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx", "out.json"])
def test_export_imports_back_and_keeps_an_existing_file(run, file):
    run("import", "party.csv")
    run("export", "party", file)
    assert run("show", file, "--json").stdout == run("show", "party", "--json").stdout
    with pytest.raises(UserError, match="already exists"):
        run("export", "classic", file)


def test_check_reports_repeats_empty_entries_and_forms(run, tmp_path):
    rows = [
        "run,ran,fast",
        "Run,legs,Legs",
        "kite,,wind",
        "tea,tea,cup",
        "moon",
        "sunflower,sun,seed",
        "dog,guide dog,pet",
    ]
    (tmp_path / "flawed.csv").write_text("\n".join(rows), encoding="utf-8")
    result = run("check", "flawed.csv")
    assert result.exit_code == 1
    assert sorted(result.stdout.splitlines()) == [
        "flawed.csv: 7 cards, 6 problems",
        'line 1: "run" has the taboo word "ran", which is only a form of the target',
        'line 2: "Run" has the taboo word "Legs" twice',
        'line 2: "Run" repeats the target of line 1',
        'line 3: "kite" has an empty taboo word',
        'line 4: "tea" has itself as a taboo word',
        'line 5: "moon" has no taboo words',
    ]


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_decks_pass_check(run, name):
    result = run("check", name)
    assert result.exit_code == 0, result.stdout


def test_a_missing_file_gets_one_line(tmp_path):
    command = [sys.executable, "-m", "tabulis_voice", "deck", "show", "lost.csv", "--data-dir", str(tmp_path)]
    result = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "lost.csv" in result.stderr


def test_a_built_in_name_is_refused_before_the_preview_with_the_way_out(run):
    with pytest.raises(UserError, match=r"built-in deck.*--name"):
        run("import", "party.csv", "--name", "Classic")


def test_import_proposes_a_language_and_takes_another(run):
    Path("tiere.txt").write_text(
        "Hund: bellen, Knochen, Leine\nKatze: schnurren, Maus, Milch\n", encoding="utf-8"
    )
    assert "seems to be de" in run("import", "tiere.txt").stdout
    run("import", "tiere.txt", "--name", "zoo", "--language", "nl")
    assert [line.split()[-1] for line in run("list").stdout.splitlines()[-2:]] == ["de", "nl"]


def test_export_writes_cards_to_print(run):
    run("export", "drawing-tr", "cards.HTML")
    page = Path("cards.HTML").read_text(encoding="utf-8")
    assert page.count("<article>") == len(DeckLibrary(Path()).load("drawing-tr").cards)
    assert "İ" in page
