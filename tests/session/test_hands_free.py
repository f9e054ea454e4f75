"""The 3-2-1, scoring by ear, and captions."""

import json

import pytest

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.referee.events import LineHeard
from tabulis_voice.session import session
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.server import players_of, wire_to


def test_the_count_ends_in_the_turn_with_all_its_time(server, wire):
    server.host.count_step_s = 0.05
    wire.start_game(seconds=300)
    wire.tell("count_down", turn=0)
    wire.until(lambda: wire.game["phase"] == "playing")
    assert (wire.game["seconds_left"], wire.game["countdown"]) == (300, None)
    assert "go" in [json.loads(frame).get("sound") for frame in wire.received]


def test_the_count_shows_no_card_and_can_be_called_off_or_cut_short(server, wire):
    server.host.count_step_s = 600
    wire.start_game()
    wire.send("count_down", turn=0)
    assert (wire.game["countdown"], wire.latest["sound"]) == (3, "count")
    assert "card" not in wire.game
    assert server.hearing.play is None
    wire.send("pause")
    assert (wire.game["phase"], wire.game["countdown"]) == ("handover", None)
    wire.send("count_down", turn=0)
    wire.start_turn()
    assert (wire.game["phase"], wire.game["countdown"]) == ("playing", None)


def test_there_is_no_count_before_looking_away(server, wire):
    server.host.count_step_s = 600
    wire.start_game(mode="drawing")
    wire.send("count_down", turn=0)
    assert wire.game["phase"] == "look_away"


@pytest.mark.parametrize(
    ("option", "voice", "sure", "known", "flagged", "points"),
    [
        (True, 1, True, True, False, 1),
        (True, None, True, False, False, 1),
        (False, 1, True, True, False, 0),
        (True, 1, False, True, False, 0),
        (True, 0, True, True, False, 0),
        (True, 2, True, True, False, 0),
        (True, None, True, True, False, 0),
        (True, 1, True, True, True, 0),
    ],
)
def test_only_a_teammates_sure_guess_on_an_unflagged_card_is_scored(
    server, wire, option, voice, sure, known, flagged, points
):
    server.hearing.change_status(voices=players_of(wire) if known else frozenset())
    wire.start_game(auto_score=option)
    wire.start_turn()
    players = [player["id"] for team in wire.game["teams"] for player in team["players"]]
    if flagged:
        server.hearing.flag()
    server.hearing.guess(None if voice is None else players[voice], sure)
    wire.until(lambda: wire.game["guessed"] or wire.game["scored_by_ear"])
    assert wire.game["turn_points"] == points


def test_a_card_scored_by_ear_is_not_scored_again_by_the_referee_and_can_be_undone(server, wire, monkeypatch):
    monkeypatch.setattr(session, "SAME_AS_HEARD_S", 60)
    wire.start_game(auto_score=True)
    wire.start_turn()
    server.hearing.guess(sure=True)
    wire.until(lambda: wire.game["scored_by_ear"])
    wire.end_card("correct")
    assert (wire.game["turn_points"], wire.latest["sound"]) == (1, "scored")
    wire.send("undo", revision=wire.game["revision"])
    assert (wire.game["turn_points"], wire.game["guessed"], wire.game["scored_by_ear"]) == (0, False, False)


@pytest.mark.parametrize("captions", [True, False])
def test_the_table_gets_the_clue_givers_words_only_if_asked_and_never_the_cards(server, wire, captions):
    DeckLibrary(server.data_dir).save(Deck("one", (Card("sunflower", ("yellow", "seed")),)))
    wire.view["preferences"]["by_mode"]["classic"]["rules_off"] = ["form", "part"]
    wire.start_game(decks=["one"], captions=captions)
    wire.start_turn()
    giver = wire.game["clue_giver"]
    with wire_to(server, "screen=table") as table:
        server.hearing.say(giver, "Yellow, very yellow, with seeds, likes the sun, a sun flower")
        server.hearing.say(None, "a daisy")
        server.hearing.report(LineHeard(1, 9, giver, "tall like a sunfl", 9.0, False))
        wire.until(lambda: len(wire.game["transcript"]) == 3)
        table.sync()
        masked = "••• very ••• with ••• likes the ••• a ••• ••• tall like a"
        assert table.game.get("caption") == (masked if captions else None)
        assert not any(word in "".join(table.received).lower() for word in ("sun", "seed", "daisy"))
