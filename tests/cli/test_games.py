import csv
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tabulis_voice.cards.entries import unguard_formula
from tabulis_voice.cli import build_app
from tabulis_voice.errors import UserError
from tests.game.table import Table
from tests.support.evenings import TEAMS, mixed_evening, save

FIXTURES = Path(__file__).parents[1] / "storage" / "fixtures" / "games"


@pytest.fixture
def games(tmp_path):
    def run(*arguments):
        words = ["games", *map(str, arguments), "--data-dir", str(tmp_path)]
        return CliRunner().invoke(build_app(), words, catch_exceptions=False).stdout

    return run


@pytest.fixture
def exported(games, tmp_path):
    def rows(name):
        games("export", name, tmp_path / "out.csv", "--replace")
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return rows


def totals(rows):
    points = Counter()
    for row in rows:
        points[unguard_formula(row["team"])] += int(row["points"])
    return points


def test_finished_and_unfinished_games_are_listed_the_latest_first(games, tmp_path):
    assert (json.loads(games("list", "--json")), games("list")) == ([], "No game has been saved yet.\n")
    names = [save(mixed_evening(), tmp_path), save(Table().start().end("correct").game, tmp_path)]
    os.utime(next(tmp_path.glob("games/finished/*.jsonl")), (1e9, 1e9))
    unfinished, finished = json.loads(games("list", "--json"))
    assert [finished["name"], unfinished["name"]] == names
    assert (finished["finished"], finished["modes"], finished["winner"]) == (True, ["classic", "limited"], 1)
    assert finished["teams"] == [{"name": TEAMS[0], "score": 4}, {"name": TEAMS[1], "score": 5}]
    assert (unfinished["finished"], unfinished["teams"][0]["score"]) == (False, 1)
    assert "unfinished  classic  a 1, b 0" in games("list")


def test_the_rows_add_up_to_the_scores_and_text_stays_text(exported, tmp_path):
    rows = exported(save(mixed_evening(keep_transcripts=True), tmp_path)[:8])
    assert totals(rows) == {TEAMS[0]: 4, TEAMS[1]: 5}
    assert {unguard_formula(row["team"]): row["score"] for row in rows} == {TEAMS[0]: "4", TEAMS[1]: "5"}
    assert [row["points"] for row in rows if row["result"] == "correction"] == ["2", "2"]
    fouls = [(row["mode"], row["points"], row["flags"]) for row in rows if row["result"] == "violation"]
    assert fouls == [("classic", "-1", "word: taboo2 (confirmed)"), ("limited", "0", "")]
    assert [rows[1][key] for key in ("team", "card", "transcript")] == [
        f"'{TEAMS[0]}",
        "'-ish",
        "'@home, sort of",
    ]


def test_there_is_no_transcript_unless_the_host_asked_and_the_card_in_play_stays_secret(exported, tmp_path):
    (row,) = exported(save(Table().start().end("correct").game, tmp_path))
    assert (row["card"], "transcript" in row) == ("target0", False)


def test_games_of_every_version_are_listed_and_exported_and_left_as_they_are(games, exported, tmp_path):
    (folder := tmp_path / "games").mkdir()
    expected = {}
    for file in (file for file in FIXTURES.glob("*/*") if file.suffix != ".json"):
        name = f"v{file.parent.name}-{file.stem}"
        shutil.copy(file, folder / f"{name}{file.suffix}")
        expected[name] = json.loads(file.with_suffix(".expected.json").read_bytes())["scores"]
    before = {file: file.read_bytes() for file in folder.iterdir()}
    listed = {game["name"]: game["teams"] for game in json.loads(games("list", "--json"))}
    assert {name: [team["score"] for team in teams] for name, teams in listed.items()} == expected
    for name, teams in listed.items():
        points = totals(exported(name))
        assert [points[team["name"]] for team in teams] == expected[name]
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_what_cannot_be_exported_is_named_and_nothing_is_lost(games, tmp_path):
    name, out = save(mixed_evening(), tmp_path), tmp_path / "out.csv"
    for broken in ("broken-1", "broken-2"):
        (tmp_path / "games" / f"{broken}.jsonl").write_bytes(b"\xff")
    out.write_bytes(b"mine")
    assert games("list").count("damaged") == 2
    for game, file, cause in [
        (name, out, "already exists"),
        (name, tmp_path / "out.xlsx", "must end in .csv"),
        (name, tmp_path / "nowhere" / "out.csv", "cannot write"),
        ("../settings", out, "no saved game called"),
        ("broken", out, "the start of 2 games"),
        ("broken-1", out, "damaged"),
    ]:
        with pytest.raises(UserError, match=cause):
            games("export", game, file)
    assert out.read_bytes() == b"mine"


def test_output_that_windows_redirects_survives_any_name(tmp_path):
    save(mixed_evening(), tmp_path)
    command = [sys.executable, "-m", "tabulis_voice", "games", "list", "--data-dir", tmp_path]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert r"Ç\u0131lg\u0131n \u674e" in output.decode("cp1252")
