"""Changes between turns, the endings without a target, playing together and cards from a box."""

import pytest

from tabulis_voice.game import actions as act
from tabulis_voice.game.scoring import scores_by_round
from tabulis_voice.game.setup import Ending
from tabulis_voice.game.state import Phase, Rejected
from tabulis_voice.modes import Mode
from tests.game.table import Table


def clue_givers(table, turns):
    return [turn.clue_giver for turn in table.play_turns(*[0] * turns).game.past_turns[-turns:]]


def test_a_latecomer_joins_the_rotation_and_the_bench_is_passed_over():
    table = Table(sizes=(3, 2)).play_turns(0, 0).seat("a1 -a2 a3", "b1 b2 late")
    assert clue_givers(table, 6) == ["a3", "b2", "a1", "late", "a3", "b1"]
    assert "a2" not in {turn.referee for turn in table.game.past_turns}


def test_a_player_who_moves_leaves_their_points_and_costs_nobody_a_turn():
    table = Table(sizes=(3, 3)).play_turns(2, 0).seat("a2 a3", "b1 b2 b3 a1")
    assert table.scores == (2, 0)
    assert clue_givers(table, 4) == ["a2", "b2", "a3", "b3"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda table: table.seat("a1 -a2", "b1 b2"), "at least two players"),
        (lambda table: table.seat("a1 new", "b1 b2"), "on the bench"),
        (lambda table: table.seat("a1 a2", "b1 b2 a1"), "only one team"),
        (lambda table: table.change(Mode.JUNIOR), "do not share a score"),
        (lambda table: table.correct_to(20, 0), "head start"),
        (lambda table: table.correct_to(1), "Teams cannot be added or removed"),
        (lambda table: table.finish_now(), "No turn"),
        (lambda table: table.start().correct_to(1, 1), "between turns"),
        (lambda table: table.correct_to(1, 0).do(act.CorrectScores(0, (0, 1))), "moved on"),
    ],
)
def test_a_change_that_would_break_the_game_is_refused_with_the_reason(change, reason):
    with pytest.raises(Rejected, match=reason):
        change(Table())


def test_each_turn_keeps_the_points_of_its_own_mode():
    table = Table().play_turns(-2, 1).change(Mode.LIMITED, seconds=30)
    assert (table.scores, table.game.turn.left_ms) == ((-2, 1), 30_000)
    table.play_turns(-3, 1).change(Mode.CLASSIC).correct_to(-2, 5)
    assert table.scores == (-2, 5)
    assert scores_by_round(table.game.setup, table.game.past_turns) == [[0, -2, -2], [0, 1, 5]]


def test_new_decks_are_dealt_at_once_without_the_targets_already_seen():
    table = Table().play_turns(1).change(targets=["Target0", "kettle", "target1", "spade"])
    table.start().end("correct")
    assert [table.game.setup.cards[deal.card].target for deal in table.game.turn.ledger.deals] == [
        "kettle",
        "spade",
    ]


def test_undo_takes_back_changes_one_by_one_and_then_reopens_the_review():
    table = Table().play_turns(1).correct_to(1, 4).change(Mode.DRAWING).finish_now()
    assert (table.phase, table.winner) == (Phase.FINISHED, 1)
    assert table.undo().phase is Phase.HANDOVER
    assert (table.undo().game.setup.mode, table.scores) == (Mode.CLASSIC, (1, 4))
    assert (table.undo().scores, table.phase) == ((1, 0), Phase.HANDOVER)
    assert table.undo().phase is Phase.REVIEW


def test_a_correction_decides_the_game_as_if_the_score_had_been_right():
    table = Table(target=3).play_turns(2, 1).correct_to(3, 1)
    assert (table.phase, table.winner) == (Phase.FINISHED, 0)
    assert table.undo().correct_to(3, 3).phase is Phase.HANDOVER


def test_finishing_level_is_a_draw():
    table = Table().play_turns(1, 1).finish_now()
    assert (table.phase, table.winner) == (Phase.FINISHED, None)


def test_fixed_rounds_ignore_the_target_and_a_tie_plays_on():
    table = Table(ending=Ending.FIXED_ROUNDS, rounds=2, target=1).play_turns(2, 0, 0, 2)
    assert table.phase is Phase.HANDOVER
    assert table.play_turns(0, 1).winner == 1


def test_until_everyone_waits_for_a_latecomer_and_not_for_the_bench():
    table = Table(ending=Ending.EVERYONE).play_turns(1, 0, 0).seat("a1 a2 late", "b1 b2").play_turns(0)
    assert (table.phase, table.game.turn.clue_giver) == (Phase.HANDOVER, "late")
    assert table.seat("a1 a2 -late", "b1 b2").winner == 0


def test_three_together_take_turns_with_no_referee():
    table = Table(sizes=(3,), together=True, ending=Ending.FIXED_ROUNDS, rounds=4).play_turns(1, 2, -1, 1)
    assert [(turn.clue_giver, turn.referee) for turn in table.game.past_turns] == [
        (giver, "") for giver in ("a1", "a2", "a3", "a1")
    ]
    assert (table.phase, table.scores) == (Phase.FINISHED, (3,))


def test_cards_from_a_box_never_run_out_and_nobody_looks_away():
    table = Table(Mode.DRAWING, cards=1, boxed=True).start().end("correct", "passed", "correct")
    assert (table.phase, table.scores) == (Phase.PLAYING, (2, 0))
    assert not any(deal.after_reshuffle for deal in table.game.turn.ledger.deals)
