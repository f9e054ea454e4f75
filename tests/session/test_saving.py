import json
import random
import threading
import zlib
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.server import running_server, server_process, wire_to

KILLS = 50


def resume(wire):
    assert wire.send("resume_game", name=wire.view["saves"][0]["name"]) is None


def scores(game):
    return [team["score"] for team in game["teams"]]


def banners(wire):
    return " ".join(f"{banner['message']} {banner['remedy']}" for banner in wire.view["banners"])


@pytest.fixture
def save(tmp_path):
    """The file of a game left at 2 : 0."""
    with running_server(tmp_path) as server, wire_to(server) as wire:
        wire.start_game()
        wire.start_turn()
        wire.end_card("correct")
        wire.end_card("correct")
    return next(tmp_path.glob("games/*.jsonl"))


def test_kills_at_random_moments_lose_nothing_that_a_screen_has_shown(tmp_path):
    chance, shown = random.Random(7), None
    for _ in range(KILLS + 1):
        with server_process(tmp_path) as server, wire_to(server) as wire:
            if shown is None:
                wire.start_game(seconds=600, passes=99)
                wire.start_turn()
            else:
                resume(wire)
                assert wire.game["phase"] == "paused"
                assert shown["seconds_left"] - wire.game["seconds_left"] in (0, 1)
                # The one press in flight may have been saved without being shown.
                assert wire.game["revision"] - shown["revision"] in (0, 1)
                if wire.game["revision"] > shown["revision"]:
                    wire.send("undo", revision=wire.game["revision"])
                wire.send("resume")
                assert all(wire.game[key] == shown[key] for key in ("teams", "card", "deal", "passes_left"))
            threading.Timer(chance.uniform(0, 0.06), server.process.kill).start()
            with suppress(ConnectionClosed):
                while True:
                    wire.end_card(chance.choice(["correct", "correct", "violation", "passed"]))
            shown = wire.game
    assert shown["revision"] > KILLS


def test_a_resumed_game_keeps_its_flags_count_and_cards_though_its_deck_is_gone(tmp_path):
    library = DeckLibrary(tmp_path)
    library.save(Deck("mine", (Card("kettle"), Card("ladder"))))
    with running_server(tmp_path) as server, wire_to(server) as wire:
        wire.start_game(mode="limited", decks=["mine"])
        wire.start_turn()
        server.hearing.count(7)
        server.hearing.flag()
        wire.until(lambda: wire.game["flags"])
        wire.send("count_word", deal=1, change=1)
        before, clue_giver = wire.game, server.hearing.play.clue_giver
    library.delete("mine")
    with running_server(tmp_path) as server, wire_to(server) as wire:
        resume(wire)
        assert "card" not in wire.game
        wire.send("resume")
        assert (wire.game["card"], wire.game["words"]["count"]) == (before["card"], 8)
        assert wire.game["flags"] == [before["flags"][0] | {"can_replay": False}]
        play = server.hearing.play
        assert (play.words_before, play.word_limit, play.clue_giver) == (7, 29, clue_giver)
        wire.end_card("correct")
        assert {before["card"]["target"], wire.game["card"]["target"]} == {"kettle", "ladder"}


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on another process's files")
def test_play_goes_on_with_a_full_disk_and_saving_catches_up(tmp_path):
    with server_process(tmp_path) as server, wire_to(server) as wire:
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (100, usual[1]))
        wire.start_game()
        wire.start_turn()
        wire.end_card("correct")
        assert scores(wire.game) == [1, 0]
        assert "The game cannot be saved" in banners(wire)
        assert "settings cannot be remembered" in banners(wire)
        assert "leaving would lose it" in wire.send("leave_game")
        assert wire.game["phase"] == "paused"
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        wire.until(lambda: not wire.view["banners"])
    with running_server(tmp_path) as server, wire_to(server) as wire:
        assert scores(wire.view["saves"][0]) == [1, 0]


def test_a_data_folder_that_cannot_be_made_does_not_stop_the_game(tmp_path):
    (tmp_path / "file").touch()
    with running_server(tmp_path / "file" / "data") as server, wire_to(server) as wire:
        wire.start_game()
        assert wire.start_turn() is None
        assert "The game cannot be saved" in banners(wire)


@pytest.mark.parametrize("part", [slice(0), slice(600), slice(50, None)])
def test_a_damaged_save_is_named_and_kept(tmp_path, save, part):
    damaged = save.read_bytes()[part]
    save.write_bytes(damaged)
    with running_server(tmp_path) as server, wire_to(server) as wire:
        (kept,) = save.parent.glob("*.damaged-*")
        assert f"is damaged, and was kept as {kept.name}" in banners(wire)
        assert (kept.read_bytes(), wire.view["saves"]) == (damaged, [])
        wire.start_game()
        assert wire.start_turn() is None


def test_what_came_before_the_damage_can_be_resumed(tmp_path, save):
    before, _, after = save.read_bytes().rpartition(b'"correct"')
    save.write_bytes(before + b'"violation"' + after)
    with running_server(tmp_path) as server, wire_to(server) as wire:
        assert "What came before the damage can be resumed" in banners(wire)
        resume(wire)
        assert scores(wire.game) == [1, 0]


def test_files_of_a_newer_version_are_refused_and_left_untouched(tmp_path):
    entry = b'{"version":99}'
    (save := tmp_path / "games" / "newer.jsonl").parent.mkdir()
    save.write_bytes(b'["%08x",%b]\n' % (zlib.crc32(entry), entry))
    settings = tmp_path / "settings.json"
    settings.write_text(json.dumps({"version": 2, "new": True}), encoding="utf-8")
    before = save.read_bytes(), settings.read_bytes()
    with running_server(tmp_path) as server, wire_to(server) as wire:
        assert banners(wire).count("written by a newer Tabulis Voice") == 2
        wire.start_game(seconds=30)
    assert (save.read_bytes(), settings.read_bytes()) == before


def test_damaged_settings_are_kept_and_the_defaults_used(tmp_path):
    (tmp_path / "settings.json").write_bytes(b'{"version": 1, "pref\xff')
    with running_server(tmp_path) as server, wire_to(server) as wire:
        assert "is damaged and was kept as" in banners(wire)
        assert wire.view["preferences"]["seconds"] == 60
    assert next(tmp_path.glob("settings.json.damaged-*")).read_bytes().endswith(b"\xff")


def test_two_copies_do_not_harm_each_other(tmp_path, save):
    with (
        server_process(tmp_path) as one,
        server_process(tmp_path) as two,
        wire_to(one) as first,
        wire_to(two) as second,
    ):
        resume(first)
        assert "open in another copy" in second.send("discard_game", name=save.stem)
        second.start_game()
        second.start_turn()
        second.end_card("violation")
        first.send("resume")
        first.end_card("correct")
    with running_server(tmp_path) as server, wire_to(server) as wire:
        assert sorted(scores(offer) for offer in wire.view["saves"]) == [[-1, 0], [3, 0]]


def test_a_new_game_keeps_the_unfinished_one_until_it_is_discarded(tmp_path, save):
    with running_server(tmp_path) as server, wire_to(server) as wire:
        wire.start_game()
        wire.send("leave_game")
        assert [offer["name"] for offer in wire.view["saves"]] == [save.stem]
        wire.send("discard_game", name=save.stem)
        assert (wire.view["saves"], list(save.parent.glob(f"{save.stem}*"))) == ([], [])


def test_settings_and_seen_cards_are_remembered(tmp_path):
    DeckLibrary(tmp_path).save(Deck("mine", tuple(Card(f"word {n}") for n in range(9))))
    dealt = []
    for evening in range(3):
        with running_server(tmp_path) as server, wire_to(server) as wire:
            assert wire.view["preferences"]["seconds"] == (45 if evening else 60)
            wire.start_game(seconds=45, decks=["mine"])
            wire.start_turn()
            wire.end_card("correct")
            wire.end_card("correct")
            dealt += [play.card.target for play in server.hearing.shown]
    assert len(set(dealt)) == 9
