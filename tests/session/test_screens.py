"""Tabs and phones that come and go, and what a drawing sends to them."""

import pytest

from tabulis_voice.game import play
from tabulis_voice.session import screen
from tests.support.server import phone_of, wire_to

LINE = {"tool": "red", "points": [[1, 2], [3, 4]]}
CLEAR = {"tool": "clear", "points": []}


@pytest.fixture
def drawing(wire):
    wire.start_game(mode="drawing", seconds=300)
    wire.start_turn()
    wire.send("peek")
    wire.send("resume")
    return wire


def test_closing_the_tab_in_use_pauses_though_an_old_one_is_open(server, wire):
    with wire_to(server) as in_use:
        in_use.start_game()
        in_use.start_turn()
        with wire_to(server):
            pass
        in_use.sync()
        assert in_use.game["phase"] == "playing", "a tab that only looked on changes nothing"
    wire.until(lambda: wire.game and wire.game["phase"] == "paused")


def test_the_referees_phone_is_told_when_nothing_is_heard(server, wire):
    wire.start_game()
    wire.start_turn()
    with phone_of(server, wire.game["referee"]) as phone:
        assert phone.game["listening"]
        server.hearing.change_status(microphone="browser")
        phone.until(lambda: not phone.game["listening"])
        wire.socket.send((16_000).to_bytes(4, "little") + bytes(320))
        phone.until(lambda: phone.game["listening"])
        server.hearing.change_status(listening=False, microphone="off")
        phone.until(lambda: not phone.game["listening"])


def test_the_team_looks_away_unless_drawer_and_referee_both_have_a_phone_now(server, wire):
    wire.start_game(mode="drawing", seconds=300)
    with phone_of(server, wire.game["clue_giver"]) as drawer:
        drawer.start_turn()
        assert drawer.game["phase"] == "look_away"
        with phone_of(server, wire.game["referee"]):
            for kind in ("peek", "resume"):
                drawer.send(kind)
            drawer.end_card("correct")
            drawer.send("draw", deal=2, stroke=LINE)
        drawer.until(lambda: not drawer.game["own_screen"])
        assert drawer.game["phase"] == "playing", "the referee has seen this card"
        drawer.end_card("correct")
        assert drawer.game["phase"] == "look_away"


@pytest.mark.parametrize("says_so", [True, False])
def test_the_clock_stops_when_the_drawers_phone_falls_asleep(server, wire, monkeypatch, says_so):
    wire.start_game(mode="drawing", seconds=300)
    with phone_of(server, wire.game["clue_giver"]) as drawer, phone_of(server, wire.game["referee"]):
        drawer.start_turn()
        drawer.send("draw", deal=1, stroke=LINE)
        assert drawer.game["phase"] == "playing"
        monkeypatch.setattr(screen, "ASLEEP_AFTER_S", 0.1)
        drawer.send("ping", visible=not says_so)
        wire.until(lambda: wire.game["phase"] == "look_away")


def test_a_pause_in_mid_stroke_keeps_the_line_for_every_screen(server, drawing):
    with wire_to(server, "screen=table") as table:
        drawing.send("pen", deal=1, stroke=LINE)
        drawing.send("pause")
        table.sync()
        assert table.latest["drawing"] == drawing.latest["drawing"] == [LINE]


def test_a_page_is_sent_only_the_strokes_that_it_lacks(server, drawing):
    drawing.send("draw", deal=1, stroke=LINE)
    with wire_to(server, "screen=table&strokes=changes") as table:
        assert table.latest["strokes"] == {"keep": 0, "add": [LINE]}
        for kind, fields, change in [
            ("draw", {"stroke": CLEAR}, {"keep": 1, "add": [CLEAR]}),
            ("undo_stroke", {}, {"keep": 1, "add": []}),
            ("end_card", {"result": "correct"}, {"keep": 0, "add": []}),
        ]:
            drawing.send(kind, deal=1, **fields)
            table.sync()
            assert table.latest["strokes"] == change
        assert "drawing" not in table.latest


def test_a_full_drawing_can_be_cleared_and_drawn_on_again(drawing, monkeypatch):
    monkeypatch.setattr(play, "MAX_STROKES", 2)
    strokes = [LINE, LINE, LINE, CLEAR, LINE, LINE, LINE]
    refused = [bool(drawing.send("draw", deal=1, stroke=stroke)) for stroke in strokes]
    assert refused == [False, False, True, False, False, False, True]


def test_redo_brings_back_the_drawing_that_undo_took_away(drawing):
    drawing.end_card("correct")
    drawing.send("peek")
    drawing.send("resume")
    drawing.send("draw", deal=2, stroke=LINE)
    for kind, strokes in [("undo", []), ("redo", [LINE])]:
        drawing.send(kind, revision=drawing.game["revision"])
        assert drawing.latest["drawing"] == strokes
