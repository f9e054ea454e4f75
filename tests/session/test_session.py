"""The game, its referee and its screens together, through the real server."""

import json

import httpx
import pytest

from tabulis_voice.live.protocol import CaughtUp
from tabulis_voice.referee.events import LineHeard
from tabulis_voice.rules import Rule
from tabulis_voice.session import referee_sync, session
from tests.support.server import phone_of, wire_to


def win_at_once(wire):
    wire.start_game(ending="first_to_target", target=1)
    wire.start_turn()
    wire.end_card("correct")


def test_the_referee_has_a_card_only_while_the_clock_runs(server, wire):
    hearing = server.hearing
    wire.start_game()
    assert hearing.play is None
    wire.start_turn()
    play = hearing.play
    assert (play.card.target, play.clue_giver) == (wire.game["card"]["target"], wire.game["clue_giver"])
    wire.send("pause")
    assert hearing.play is None
    assert "card" not in wire.game
    wire.send("resume")
    assert (hearing.play, hearing.turns_begun) == (play, 1)


def test_house_rules_and_allowed_words_reach_the_referee(server, wire):
    wire.view["preferences"]["by_mode"]["classic"]["rules_off"] = ["sound"]
    wire.start_game()
    wire.start_turn()
    server.hearing.flag("warm", Rule.CONFIRM)
    wire.until(lambda: wire.game["flags"])
    wire.send("settle_flag", deal=1, flag=0, verdict="allowed")
    house_rules = server.hearing.play.house_rules
    assert (house_rules.rules_off, house_rules.allowed_words) == ({Rule.SOUND}, {"warm"})


def test_with_automatic_counting_off_the_microphone_neither_counts_nor_has_a_limit(server, wire):
    wire.start_game(mode="limited", auto_count=False)
    wire.start_turn()
    server.hearing.count(12)
    wire.send("count_word", deal=1, change=1)
    assert (wire.game["words"]["count"], server.hearing.play.word_limit) == (1, None)


def test_a_winner_waits_for_the_referee_to_catch_up(server, wire):
    server.hearing.catches_up = False
    win_at_once(wire)
    assert "last words" in wire.send("finish_turn", turn=0)
    server.hearing.report(CaughtUp())
    wire.until(lambda: not wire.game["review"]["blocked"])
    assert wire.send("finish_turn", turn=0) is None


def test_a_referee_that_never_catches_up_does_not_hold_the_game_for_ever(server, wire, monkeypatch):
    monkeypatch.setattr(referee_sync, "CATCH_UP_TIMEOUT_S", 0.2)
    server.hearing.catches_up = False
    win_at_once(wire)
    wire.until(lambda: not wire.game["review"]["blocked"])
    assert wire.send("finish_turn", turn=0) is None


def test_a_rematch_keeps_the_voices_and_ignores_a_flag_from_the_game_before(server, wire, monkeypatch):
    players = {player["id"] for team in wire.view["preferences"]["teams"] for player in team["players"]}
    server.hearing.change_status(voices=frozenset(players))
    monkeypatch.setattr(referee_sync, "CATCH_UP_TIMEOUT_S", 0.2)
    server.hearing.catches_up = False
    win_at_once(wire)
    wire.until(lambda: not wire.game["review"]["blocked"])
    wire.send("finish_turn", turn=0)
    wire.send("start_game")
    wire.start_turn()
    server.hearing.flag(play=server.hearing.shown[0])
    wire.sync()
    assert wire.game["flags"] == []
    server.hearing.report(CaughtUp())
    server.hearing.flag()
    wire.until(lambda: wire.game["flags"])
    assert wire.game["clue_giver"] in server.hearing.status.voices


def test_voice_prints_go_with_their_players(server, wire):
    preferences = wire.view["preferences"]
    players = [player["id"] for team in preferences["teams"] for player in team["players"]]
    server.hearing.change_status(voices=frozenset(players))
    del preferences["teams"][0]["players"][0]
    wire.send("set_preferences", preferences=preferences)
    assert server.hearing.status.voices == set(players[1:])
    wire.send("clear_players")
    assert server.hearing.status.voices == set()


@pytest.mark.parametrize("has_seen_the_next_card", [False, True])
def test_two_people_pressing_correct_at_once_score_once(server, wire, monkeypatch, has_seen_the_next_card):
    monkeypatch.setattr(session, "SAME_PRESS_S", 60 if has_seen_the_next_card else 0)
    wire.start_game()
    wire.start_turn()
    with phone_of(server, wire.game["referee"]) as phone:
        wire.end_card("correct")
        if has_seen_the_next_card:
            phone.sync()
        assert phone.end_card("correct") is None
        assert (phone.game["turn_points"], phone.game["deal"]) == (1, 2)


def test_confirm_on_one_screen_and_taboo_on_another_cost_one_point(server, wire, monkeypatch):
    monkeypatch.setattr(session, "SAME_PRESS_S", 60)
    wire.start_game()
    wire.start_turn()
    server.hearing.flag()
    with phone_of(server, wire.game["referee"]) as phone:
        wire.send("settle_flag", deal=1, flag=0, verdict="confirmed")
        phone.sync()
        assert phone.end_card("violation") is None
        assert (phone.game["turn_points"], phone.game["deal"]) == (-1, 2)


def test_a_referee_whose_taboo_loses_the_race_with_correct_is_told(server, wire, monkeypatch):
    monkeypatch.setattr(session, "SAME_PRESS_S", 60)
    wire.start_game()
    wire.start_turn()
    with phone_of(server, wire.game["referee"]) as phone:
        wire.end_card("correct")
        assert "Undo" in phone.end_card("violation")
        assert phone.game["turn_points"] == 1


def test_two_people_pressing_undo_at_once_take_back_one_card(server, wire, monkeypatch):
    monkeypatch.setattr(session, "SAME_PRESS_S", 60)
    wire.start_game()
    wire.start_turn()
    wire.end_card("correct")
    wire.end_card("correct")
    with phone_of(server, wire.game["referee"]) as phone:
        for screen in (wire, phone):
            screen.sync()
            screen.send("undo", revision=screen.game["revision"])
        assert phone.game["turn_points"] == 1


def test_a_sentence_that_runs_across_two_cards_is_reviewed_with_both(server, wire):
    wire.start_game(ending="first_to_target", target=2)
    wire.start_turn()
    wire.end_card("correct")
    for play, text in zip(server.hearing.shown, ["it purrs", "yes and this one flies"], strict=True):
        server.hearing.report(LineHeard(play.deal, 7, play.clue_giver, text, 1.0, True))
    wire.end_card("correct")
    assert [card["said"] for card in wire.game["review"]["cards"]] == ["it purrs", "yes and this one flies"]


def test_a_limit_flag_names_the_agreed_limit_whatever_the_referee_has_corrected(server, wire):
    wire.start_game(mode="limited", word_limit=30)
    wire.start_turn()
    wire.send("count_word", deal=1, change=1)
    assert server.hearing.play.word_limit == 29
    server.hearing.flag("and", Rule.LIMIT, card_word="")
    wire.until(lambda: wire.game["flags"])
    assert "30 words" in wire.game["flags"][0]["reason"]


def test_in_drawing_the_laptop_is_a_team_screen(server, wire):
    wire.start_game(mode="drawing")
    with (
        phone_of(server, wire.game["clue_giver"]) as artist,
        phone_of(server, wire.game["referee"]),
        wire_to(server, "screen=table") as table,
    ):
        artist.start_turn()
        target = artist.game["card"]["target"]
        server.hearing.say(artist.game["clue_giver"], target)
        server.hearing.flag(target, Rule.SPEECH)
        wire.until(lambda: wire.game.get("flags"))
        wire.send("pause")
        table.sync()
        assert "flags" not in table.game
        assert "card" not in wire.game
        assert not {"heard", "reason", "card_word"} & wire.game["flags"][0].keys()
        assert '"transcript"' not in "".join(wire.received + table.received)


def test_replay_pauses_the_clock_and_plays_on_the_laptop_alone(server, wire):
    wire.start_game()
    wire.start_turn()
    server.hearing.flag()
    with phone_of(server, wire.game["referee"]) as phone:
        phone.send("replay", flag=0)
        wire.sync()
        assert (wire.game["phase"], wire.latest["replay"]) == ("paused", 0)
        assert "replay" not in phone.latest
    clip = httpx.get(f"{server.url}/api/clip/0", trust_env=False)
    assert (clip.content[:4], clip.headers["cache-control"]) == (b"RIFF", "no-store")
    assert httpx.get(f"{server.url}/api/clip/1", trust_env=False).status_code == 404


def test_a_saved_turn_holds_the_referees_decisions(server, wire):
    win_at_once(wire)
    server.hearing.flag("oops")
    wire.until(lambda: wire.game["flags"])
    wire.send("settle_flag", deal=1, flag=0, verdict="confirmed")
    wire.send("save_turn")
    (file,) = server.data_dir.glob("turns/*/turn.json")
    (decision,) = json.loads(file.read_text(encoding="utf-8"))["decisions"]
    assert decision["result"] == "violation"
    assert decision["flags"] == [{"rule": "word", "heard": "oops", "verdict": "confirmed"}]
    assert str(file) in wire.latest["notice"]


def test_with_the_page_open_twice_only_the_one_in_use_buzzes(server, wire):
    with wire_to(server) as other_tab:
        wire.start_game()
        wire.start_turn()
        wire.end_card("violation")
        other_tab.sync()
        assert (wire.latest.get("sound"), other_tab.latest.get("sound")) == ("buzzer", None)
