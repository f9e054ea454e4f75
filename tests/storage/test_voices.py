import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tabulis_voice.storage.voices import LIFETIME_S, VoicePrints


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "voices.npz"


def opened(path, now=0.0):
    prints = VoicePrints(path.parent, clock=lambda: now)
    prints.load()
    return prints


def record(prints, *players):
    for player in players:
        prints.expect(player)
    prints.update(prints.all() | {player: np.full(3, len(player)) for player in players}, renewed=players)


def test_prints_outlast_a_restart_whatever_the_names(path):
    record(opened(path), "李", "../O'Neil", "about")
    assert {name: voice[0] for name, voice in opened(path).all().items()} == {
        "李": 1,
        "../O'Neil": 9,
        "about": 5,
    }


def test_each_print_is_deleted_a_day_after_it_was_recorded(path):
    record(opened(path), "early")
    record(opened(path, LIFETIME_S - 1), "late")
    assert opened(path, LIFETIME_S + 1).players == {"late"}
    assert opened(path, 2 * LIFETIME_S).players == set()
    assert not path.exists()


def test_lasting_prints_stay_until_the_host_stops_keeping_them(path):
    record(opened(path), "someone")
    prints = VoicePrints(path.parent, clock=lambda: 30 * LIFETIME_S)
    prints.lasting = True
    prints.load()
    assert (prints.players, prints.expired()) == ({"someone"}, set())
    prints.lasting = False
    assert prints.expired() == {"someone"}


def test_a_deleted_print_does_not_return_with_a_late_answer_from_the_worker(path):
    prints = opened(path)
    record(prints, "stays", "leaves")
    on_its_way = prints.all()
    prints.keep({"stays"})
    prints.update(on_its_way, renewed=())
    assert opened(path).players == {"stays"}


def test_a_newer_file_is_refused_and_left_untouched(path):
    path.parent.mkdir()
    np.savez(path, about=np.array(json.dumps({"format": 99})))
    before = path.read_bytes()
    prints = opened(path)
    record(prints, "someone")
    prints.keep(set())
    assert "newer version" in prints.problem
    assert path.read_bytes() == before


@pytest.mark.parametrize("length", [0, 100, -30])
def test_a_damaged_file_has_a_banner_until_a_voice_is_recorded(path, length):
    record(opened(path), "someone")
    assert opened(path).banner is None
    path.write_bytes(path.read_bytes()[:length])
    prints = opened(path)
    assert (prints.players, prints.banner.code) == (set(), "voices_lost")
    record(prints, "someone")
    assert prints.banner is None


def test_a_file_that_cannot_be_written_keeps_the_voices_in_memory(path):
    path.parent.write_bytes(b"")
    prints = opened(path)
    record(prints, "someone")
    assert prints.problem
    assert prints.players == {"someone"}


def test_a_copy_left_by_a_kill_in_mid_save_is_deleted_with_the_prints(tmp_path, monkeypatch):
    prints = VoicePrints(tmp_path)
    prints.expect("Ada")
    left = tmp_path.with_name(f"{tmp_path.name}-at-the-kill")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", lambda *_: shutil.copytree(tmp_path, left))
        prints.update({"Ada": np.ones(3)}, renewed={"Ada"})
    assert list(left.iterdir())
    VoicePrints(left).load()
    assert not list(left.iterdir())
