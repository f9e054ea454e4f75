"""A game that changes, through the real server: what reaches the phones, the microphone and the next game."""

import pytest

from tabulis_voice.live.protocol import UseLanguage
from tabulis_voice.rules import Rule
from tabulis_voice.storage.games import SavedGames
from tests.support.server import phone_of, players_of


def change(wire, kind, **fields):
    return wire.send(kind, revision=wire.game["revision"], **fields)


def play_turn(wire, *results):
    wire.start_turn()
    for result in results:
        wire.end_card(result)
    finish_turn(wire)


def finish_turn(wire):
    wire.until(lambda: "review" in wire.game and not wire.game["review"]["blocked"])
    assert wire.send("finish_turn", turn=wire.game["turn"]) is None


def test_a_latecomer_gets_a_phone_and_is_in_the_next_game_with_their_voice(server, wire):
    wire.start_game()
    teams = wire.view["terms"]["teams"]
    mover = teams[0]["players"].pop(0) | {"name": "Ada"}
    teams[0]["players"].insert(0, {"id": "late", "name": "Lee"})
    teams[1]["players"].append(mover)
    assert change(wire, "change_teams", teams=teams) is None
    server.hearing.change_status(voices=frozenset({"late", mover["id"]}))
    with phone_of(server, "late") as phone:
        assert (phone.view["role"], phone.game["teams"][1]["players"][2]["name"]) == ("clue_giver", "Ada")
        assert "someone else" in change(phone, "correct_scores", scores=[9, 0])
        wire.start_turn()
        wire.send("leave_game")
        phone.until(lambda: phone.game is None)
        assert phone.view["my_name"] == "Lee"
    wire.send("discard_game", name=wire.view["saves"][0]["name"])
    assert "late" in players_of(wire)
    assert server.hearing.status.voices == {"late", mover["id"]}


def test_a_change_of_mode_brings_its_cards_and_rules_and_a_change_of_time_keeps_the_cards(server, wire):
    wire.start_game(mode="limited")
    terms = wire.view["terms"] | {"mode": "classic"}
    terms["by_mode"]["classic"]["decks"] = []
    assert "at least one deck" in change(wire, "change_terms", preferences=terms)
    terms["by_mode"]["classic"]["decks"] = ["junior"]
    change(wire, "change_terms", preferences=terms)
    change(wire, "change_terms", preferences=wire.view["terms"] | {"seconds": 45})
    wire.start_turn()
    play = server.hearing.play
    assert (play.mode.mode, len(play.card.taboo), play.word_limit, wire.game["seconds"]) == (
        "classic",
        2,
        None,
        45,
    )
    wire.send("leave_game")
    setup = saved_game(server).setup
    assert setup.changes[-1].card_count == len(setup.cards)


def saved_game(server):
    saves = SavedGames(server.data_dir / "games")
    saves.look()
    return next(iter(saves.offers.values())).game


@pytest.mark.parametrize("keep", [False, True])
def test_leaving_the_winner_s_screen_keeps_the_game_and_its_words_only_if_asked(server, wire, keep):
    wire.start_game(ending="first_to_target", target=1, keep_transcripts=keep)
    wire.start_turn()
    server.hearing.say(wire.game["clue_giver"], "a spoken clue")
    server.hearing.say(wire.game["referee"], "table talk")
    wire.end_card("correct")
    finish_turn(wire)
    wire.send("leave_game")
    assert [save["finished"] for save in wire.view["saves"]] == [True]
    [turn] = saved_game(server).past_turns
    assert (turn.spoken, turn.said) == ({1: 3}, {1: "a spoken clue"} if keep else {})


def test_those_who_play_together_have_a_best_score_that_undo_can_take_back(wire):
    circle = {"name": "Us", "players": [{"name": "Ada"}, {"name": "Bo"}]}
    wire.start_game(together=True, circle=circle, turns_together=1, seconds=1)
    assert wire.game["to_beat"] is None
    for score, to_beat in [(3, 3), (2, 3)]:
        change(wire, "correct_scores", scores=[score])
        play_turn(wire)
        wire.send("start_game")
        assert wire.game["to_beat"] == to_beat
    change(wire, "correct_scores", scores=[9])
    play_turn(wire)
    change(wire, "undo")
    wire.send("leave_game")
    wire.start_game()
    assert wire.game["to_beat"] == 3
    wire.send("leave_game")
    wire.start_game(seconds=30)
    assert wire.game["to_beat"] is None


def test_hearing_follows_the_language_of_the_setup_and_then_of_a_resumed_game(server, wire):
    def heard_in():
        return [each.language.code for each in server.hearing.commands if isinstance(each, UseLanguage)]

    wire.start_game(language="other")
    assert (wire.game["by_hand"], wire.game["teams"][0]["players"][0]["name"]) == (True, "Player 1")
    wire.start_turn()
    wire.send("leave_game")
    wire.send("set_preferences", preferences=wire.view["preferences"] | {"language": "en"})
    wire.send("resume_game", name=wire.view["saves"][0]["name"])
    assert heard_in() == ["en", "other", "en", "other"]


def test_a_box_needs_no_deck_and_gives_the_microphone_no_card(server, wire):
    wire.start_game(boxed=True, decks=["gone"])
    wire.start_turn()
    wire.end_card("correct")
    assert [(play.deal, play.card) for play in server.hearing.shown] == [(1, None), (2, None)]
    assert wire.game["needs_card"] == ["form", "part", "translation", "word"]


@pytest.mark.parametrize(("deck", "themed"), [("junior", True), ("classic", False)])
def test_a_colour_has_its_theme_only_with_cards_written_for_it(wire, deck, themed):
    wire.start_game(mode="junior", decks=[deck])
    assert wire.game["themed"] is themed


def test_a_silence_is_watched_from_wherever_the_count_stands(server, wire):
    hearing = server.hearing
    wire.start_game(mode="limited", word_limit=15)
    wire.start_turn()
    for flag, words in enumerate([19, 23]):
        hearing.count(words)
        hearing.flag("on", Rule.LIMIT)
        wire.until(lambda: wire.game["flags"])
        wire.send("settle_flag", deal=1, flag=flag, verdict="dismissed")
        if not flag:
            wire.send("stay_silent", deal=1)
        assert (wire.game["words"]["silent"], hearing.play.word_limit) == (True, words)


def test_a_word_counted_by_hand_raises_the_limit_s_flag_and_taking_it_back_ends_it(server, wire):
    wire.start_game(mode="limited", word_limit=15)
    wire.start_turn()
    server.hearing.count(14)
    wire.until(lambda: wire.game["words"]["count"])
    for step, flags in [(1, 0), (1, 1), (-1, 0), (1, 1)]:
        wire.send("count_word", deal=1, change=step)
        assert len(wire.game["flags"]) == flags
    change(wire, "undo")
    assert wire.game["flags"] == []
