import errno
import os
import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tabulis_voice.storage import files, game_log_v1
from tabulis_voice.storage.game_log import GameLog
from tabulis_voice.storage.games import SavedGames
from tests.game.table import Table

RELEASED = Path(__file__).with_name("fixtures") / "games" / "1"


def looked_at(folder):
    saves = SavedGames(folder)
    saves.look()
    return saves


def released_states(name):
    states, apply = [], game_log_v1.apply
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game_log_v1, "apply", lambda *step: states.append(apply(*step)) or states[-1])
        game_log_v1.read_game(RELEASED / name)
    return states


def fill_the_disk(patch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(os, "fsync", refuse)


def test_a_released_save_with_a_damaged_schema_is_set_aside(tmp_path):
    damaged = (RELEASED / "classic.sqlite3").read_bytes().replace(b"CREATE TABLE", b"CREATE T\xc1BLE")
    (tmp_path / "a.sqlite3").write_bytes(damaged)
    saves = looked_at(tmp_path)
    assert (saves.offers, list(saves.banners)) == ({}, ["a"])
    assert [file.read_bytes() for file in tmp_path.glob("a.sqlite3.damaged-*")] == [damaged]


@pytest.mark.parametrize("cut", [100, 4096, 5000])
def test_a_released_save_that_lost_its_end_resumes_from_before_it(tmp_path, cut):
    (tmp_path / "a.sqlite3").write_bytes((RELEASED / "finished.sqlite3").read_bytes()[:-cut])
    saves, states = looked_at(tmp_path), released_states("finished.sqlite3")
    assert "can be resumed" in saves.banners["a"].remedy
    assert saves.offers["a"].game in states[len(states) // 2 : -1]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM log WHERE position = (SELECT min(position) FROM log WHERE entry LIKE '%tick%')",
        "UPDATE log SET entry = replace(entry, '\"seconds\"', '\"secomds\"')",
    ],
)
def test_a_released_save_that_lost_an_entry_or_a_field_is_not_read_as_whole(tmp_path, damage):
    file = shutil.copy(RELEASED / "classic.sqlite3", tmp_path)
    with closing(sqlite3.connect(file)) as database, database:
        assert database.execute(damage).rowcount
    assert list(looked_at(tmp_path).banners) == ["classic"]


def test_no_flipped_bit_in_a_released_save_stops_the_start(tmp_path):
    whole, chance = (RELEASED / "junior.sqlite3").read_bytes(), random.Random(3)
    # SQLite's own bytes: the header, the schema, and the head of each page.
    spots = [
        *range(100),
        *range(4000, 4096),
        *(page + at for page in (4096, 8192, 12288) for at in range(16)),
    ]
    for number, spot in enumerate(chance.sample(spots, 30)):
        damaged = bytearray(whole)
        damaged[spot] ^= 1 << chance.randrange(8)
        (folder := tmp_path / str(number)).mkdir()
        (folder / "a.sqlite3").write_bytes(damaged)
        saves = looked_at(folder)
        assert (
            saves.banners or saves.offers["a"].game == game_log_v1.read_game(RELEASED / "junior.sqlite3")[0]
        )


def test_a_damaged_save_waits_for_room_on_the_disk(tmp_path):
    log = GameLog(tmp_path, "a")
    log.write(Table().game)
    log.close()
    log.file.write_bytes(log.file.read_bytes() + b"[")
    with pytest.MonkeyPatch.context() as patch:
        fill_the_disk(patch)
        assert "No space" in looked_at(tmp_path).banners["a"].message
    assert list(looked_at(tmp_path).offers) == ["a"]


def test_a_failed_write_is_made_up_for_without_another_action(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "RETRY_EVERY_S", 0)
    log, table = GameLog(tmp_path, "a"), Table()
    log.write(table.game)
    with pytest.MonkeyPatch.context() as patch:
        fill_the_disk(patch)
        log.write(table.start().game)
        assert (log.saver.catch_up(), log.problem) == (False, "No space left on device")
    assert (log.saver.catch_up(), log.problem) == (True, "")
    log.close()
    assert log.read()[0].turn == table.game.turn


def test_the_game_played_last_is_offered_first_whatever_the_clock_says(tmp_path, monkeypatch):
    names = []
    for hour in (21, 22, 23, 20):
        monkeypatch.setattr(time, "strftime", lambda _, hour=hour: f"20270101-{hour}0000")
        with closing(looked_at(tmp_path).begin(Table().game)) as log:
            names.insert(0, log.name)
    saves = looked_at(tmp_path)
    assert list(saves.offers) == names[:3]
    saves.take(names[2])[1].close()
    assert list(looked_at(tmp_path).offers) == [names[2], *names[:2]]


def test_a_finished_game_makes_way_for_the_next_but_is_kept(tmp_path):
    shutil.copy(RELEASED / "finished.sqlite3", tmp_path)
    with closing(looked_at(tmp_path).begin(Table().game)) as log:
        pass
    assert list(looked_at(tmp_path).offers) == [log.name]
    assert (tmp_path / "finished/finished.sqlite3").read_bytes() == (
        RELEASED / "finished.sqlite3"
    ).read_bytes()


def test_a_rename_outwaits_a_virus_scanner(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 3, Path.replace

    def held(old, new):
        if refusals:
            raise refusals.pop()
        return replace(old, new)

    monkeypatch.setattr(Path, "replace", held)
    files.write_atomically(tmp_path / "settings.json", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]
