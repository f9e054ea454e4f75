"""Redo, and that only a card that was shown can be scored."""

import pytest


def press(wire, *kinds):
    for kind in kinds:
        assert wire.send(kind, revision=wire.game["revision"]) is None


@pytest.fixture
def playing(wire):
    wire.start_game(ending="first_to_target", target=2, seconds=300)
    wire.start_turn()
    return wire


def test_redo_returns_step_by_step_from_the_first_card_to_the_winner(playing):
    def state():
        return {key: playing.game.get(key) for key in ("results", "turn", "teams")}

    states = [state()]
    for result in ("passed", "correct", "correct"):
        playing.end_card(result)
        states.append(state())
    playing.until(lambda: not playing.game["review"]["blocked"])
    playing.send("finish_turn", turn=0)
    states.append(state())
    assert not playing.game["can_redo"]
    for expected in reversed(states[:-1]):
        press(playing, "undo")
        assert state() == expected
    for expected in states[1:]:
        press(playing, "redo")
        assert state() == expected
    assert (playing.game["phase"], playing.game["can_redo"]) == ("finished", False)


def test_a_new_decision_ends_redo_and_a_second_redo_is_stale(playing):
    for result in ("passed", "correct"):
        playing.end_card(result)
    press(playing, "undo", "undo")
    revision = playing.game["revision"]
    for _ in range(2):
        playing.send("redo", revision=revision)
    assert playing.game["results"] == ["passed"]
    playing.end_card("violation")
    press(playing, "redo")
    assert (playing.game["results"], playing.game["can_redo"]) == (["passed", "violation"], False)


def test_redo_keeps_a_flag_raised_meanwhile(server, playing):
    playing.end_card("correct")
    press(playing, "undo")
    server.hearing.flag()
    playing.until(lambda: playing.game["flags"])
    press(playing, "redo")
    assert (playing.game["turn_points"], len(playing.game["flags"])) == (1, 1)


def test_redo_puts_back_a_change_by_the_host(wire):
    wire.start_game()
    wire.send("correct_scores", revision=wire.game["revision"], scores=[3, 0])
    press(wire, "undo", "redo")
    assert [team["score"] for team in wire.game["teams"]] == [3, 0]


def test_a_pause_lets_the_card_that_was_up_be_scored_and_no_other(playing):
    playing.send("pause")
    assert playing.end_card("correct") is None
    assert "Nobody has seen" in playing.end_card("correct")
    assert (playing.game["turn_points"], playing.game["unseen"]) == (1, True)
    playing.send("resume")
    assert playing.end_card("correct") is None
