"""The rules over random games. Actions are mostly plausible, and some are stale or out of place."""

from collections import Counter
from dataclasses import replace
from functools import reduce

from hypothesis import given, settings
from hypothesis import strategies as st

from tabulis_voice.game import actions as act
from tabulis_voice.game.play import MID_TURN, apply, can_undo, new_game
from tabulis_voice.game.scoring import scores_by_round, standing, standing_if_turn_stands
from tabulis_voice.game.setup import Ending
from tabulis_voice.game.state import Flag, Phase, Rejected, Result, Stroke, Verdict
from tabulis_voice.modes import MODES, RULES_BY_MODE, Mode
from tabulis_voice.storage.game_log import GameLog
from tests.game.table import Table, make_setup, new_terms, seated

STEPS = 150


@st.composite
def setups(draw):
    mode = draw(st.sampled_from(Mode))
    sizes = st.lists(st.integers(2, 3), min_size=2, max_size=2 if mode is Mode.JUNIOR else 4)
    together = mode is not Mode.JUNIOR and draw(st.integers(0, 5)) == 5
    return make_setup(
        mode,
        draw(sizes)[: 1 if together else None],
        together=together,
        boxed=draw(st.integers(0, 5)) == 5,
        rounds=draw(st.integers(1, 3)),
        saved_ruleset=MODES[mode],
        cards=draw(st.integers(4, 12)),
        seed=draw(st.integers(0, 99)),
        passes=draw(st.integers(0, 3)),
        target=draw(st.integers(1, 3)),
        ending=draw(st.sampled_from(Ending)),
        word_limit=2,
    )


def some_action(game, chance):
    turn, pick = game.turn, chance.choice
    last = turn.last_deal.number if turn.last_deal else 0
    deal = pick([last, last, last, chance.randint(0, game.deals_made)])
    flag = chance.randrange(len(turn.flags) + 1)
    players = list(game.setup.players)
    return pick(
        [
            *[act.EndCard(deal, Result.CORRECT), act.Resume(), act.FinishTurn(game.turn_number)] * 3,
            act.EndCard(deal, Result.PASSED),
            act.EndCard(deal, pick(list(Result))),
            act.ChangeResult(deal, pick(list(Result))),
            act.StartTurn(game.turn_number, own_screen=chance.random() < 0.5),
            act.ChooseRoles(game.turn_number, pick(players), pick(players)),
            act.RaiseFlag(Flag(deal, pick(RULES_BY_MODE[game.setup.mode]), pick("xyz"))),
            act.SettleFlag(turn.flags[flag].deal if flag < len(turn.flags) else 0, flag, pick(list(Verdict))),
            act.Tick(pick([0, chance.randint(-5, 70_000)])),
            act.Tick(0),
            act.Undo(game.revision - pick([0, 0, 1])),
            act.CountWord(deal, pick([1, 1, -1])),
            act.HearWords(deal, chance.randint(0, 4)),
            act.Draw(deal, Stroke("red", ((1, 1),))),
            *(act.StaySilent(deal), act.HearGuess(deal), act.RejectGuess(deal), act.CatchUp(), act.Pause()),
            pick([act.LookAway(), act.Peek()]),
        ]
    )


def some_change(game, chance):
    """One of the host's, or Undo. It may well be one that the rules refuse."""
    teams = [[player.id for player in team.players] for team in game.setup.teams]
    giving, taking = chance.choice(teams), chance.choice(teams)
    mover = giving.pop(chance.randrange(len(giving)))
    taking += chance.choice([[mover], [f"-{mover}"], [mover, f"late{game.revision}"], []])
    targets = [f"target{n}" for n in chance.sample(range(20), chance.choice([0, 4, 9]))]
    corrected = tuple(score + chance.choice([0, 0, 1, -1]) for score in scores(game))
    return chance.choice(
        [
            *[seated(game, *map(" ".join, teams)), act.Undo(game.revision)] * 3,
            *[new_terms(game, chance.choice(list(Mode)), chance.choice([30, 60]), targets)] * 3,
            *[act.CorrectScores(game.revision, corrected)] * 2,
            act.FinishNow(game.revision),
        ]
    )


def onward_action(game, chance):
    """What moves a game on, so that most reach a winner."""
    turn = game.turn
    if game.phase is Phase.PLAYING:
        return chance.choice([act.EndCard(turn.last_deal.number, Result.CORRECT), act.Tick(0)])
    settle = [act.SettleFlag(turn.flags[flag].deal, flag, Verdict.DISMISSED) for flag in turn.open_flags()]
    return {
        Phase.HANDOVER: act.StartTurn(game.turn_number),
        Phase.LOOK_AWAY: act.Peek(),
        Phase.REVIEW: chance.choice([act.CatchUp(), act.FinishTurn(game.turn_number), *settle]),
        Phase.FINISHED: act.Undo(game.revision),
    }.get(game.phase, act.Resume())


def steps(setup, chance):
    """Each accepted action, with the game before and after it."""
    game, eagerness, restlessness = new_game(setup), chance.random(), chance.choice([0, 0.6])
    for _ in range(STEPS):
        choose = onward_action if chance.random() < eagerness else some_action
        if chance.random() < (restlessness if game.phase is Phase.HANDOVER else 0.02):
            choose = some_change
        action = choose(game, chance)
        try:
            after = apply(game, action)
        except Rejected:
            continue
        yield game, action, after
        game = after


def over_random_games(test):
    return settings(max_examples=100)(given(setups(), st.randoms(use_true_random=True))(test))


def scores(game):
    return standing_if_turn_stands(game).scores


@over_random_games
def test_only_a_decision_or_its_undo_moves_a_score_and_only_that_of_the_team_in_play(setup, chance):
    for before, action, after in steps(setup, chance):
        if before.setup.corrections != after.setup.corrections:
            assert isinstance(action, act.Undo) or scores(after) == action.scores
            continue
        changes = {team: b - a for team, (a, b) in enumerate(zip(scores(before), scores(after), strict=True))}
        assert all(change == 0 for team, change in changes.items() if team != before.turn.team)
        assert abs(changes[before.turn.team]) <= (2 if isinstance(action, act.Decision | act.Undo) else 0)
        if setup.mode is Mode.JUNIOR or (setup.mode is Mode.LIMITED and not after.setup.changes):
            assert min(scores(after)) >= 0


@over_random_games
def test_undo_takes_back_any_decision_and_nothing_that_was_heard(setup, chance):
    for before, action, after in steps(setup, chance):
        if isinstance(action, act.Decision):
            assert can_undo(after)
            undone = apply(after, act.Undo(after.revision))
            assert undone.turn.ledger == before.turn.ledger
            assert (undone.turn.flags, undone.turn.heard_words) == (after.turn.flags, after.turn.heard_words)


@over_random_games
def test_undo_takes_back_any_change_and_no_change_touches_a_turn_played(setup, chance):
    for before, action, after in steps(setup, chance):
        if isinstance(action, act.Amendment):
            assert before.phase is Phase.HANDOVER
            assert after.past_turns == before.past_turns
            assert all(after.setup.during(n) == before.setup.during(n) for n in range(after.turn_number))
            assert can_undo(after)
            undone = apply(after, act.Undo(after.revision))
            assert replace(undone, revision=before.revision) == before


@settings(max_examples=10)
@given(setups(), st.randoms(use_true_random=True))
def test_a_changing_game_is_read_back_as_it_was_saved(tmp_path_factory, setup, chance):
    log, game = GameLog(tmp_path_factory.mktemp("games"), "game"), new_game(setup)
    log.write(game)
    for before, _, game in steps(setup, chance):
        if game.setup is not before.setup:
            log.write(game)
    log.write(game)
    log.close()
    assert log.read() == (game, True)


@over_random_games
def test_a_turn_keeps_to_the_rules(setup, chance):
    for before, action, after in steps(setup, chance):
        turn = after.turn
        if after.phase is not Phase.FINISHED:
            team = after.setup.teams[turn.team].playing
            others = {player for other in after.setup.teams for player in other.playing}.difference(team)
            assert turn.clue_giver in team
            assert turn.referee in (others or {""})
        assert setup.mode is Mode.JUNIOR or turn.ledger.passes_used <= setup.passes
        assert len(set(turn.ledger.stock)) == len(turn.ledger.stock)
        assert all(deal.result is not Result.OPEN for deal in turn.ledger.deals[:-1])
        if after.phase in MID_TURN:
            assert turn.left_ms > 0
            assert setup.boxed or turn.open_deal.card not in turn.ledger.stock
            assert setup.boxed or any(turn.open_deal.card in pool for pool in after.setup.pools.values())
        if after.phase is Phase.HANDOVER:
            assert turn.left_ms == after.setup.seconds * 1000
        elif after.turn_number == before.turn_number:
            assert turn.left_ms == before.turn.left_ms or isinstance(action, act.Tick)
            assert 0 <= turn.left_ms <= before.turn.left_ms


@over_random_games
def test_a_card_is_not_dealt_twice_in_a_turn_while_unplayed_ones_remain(setup, chance):
    for before, _, after in steps(setup, chance):
        if setup.mode is not Mode.JUNIOR and not setup.boxed and after.deals_made > before.deals_made:
            *earlier, new = (deal.card for deal in after.turn.ledger.deals)
            assert new not in earlier or after.setup.pools["main"] & set(after.turn.ledger.stock) <= set(
                earlier
            )


@over_random_games
def test_a_game_ends_as_its_ending_says(setup, chance):
    at_once = setup.ending is Ending.FIRST_TO_TARGET and setup.mode is not Mode.JUNIOR
    for _, _, game in steps(setup, chance):
        if at_once and max(scores(game)) >= setup.target:
            assert game.phase in (Phase.REVIEW, Phase.FINISHED)
        result = standing(game.setup, game.past_turns)
        assert result.is_over == (game.phase is Phase.FINISHED)
        assert tuple(line[-1] for line in scores_by_round(game.setup, game.past_turns)) == result.scores
        if not result.is_over:
            continue
        assert game.turn.caught_up
        assert not game.turn.open_flags()
        if result.winner is None:
            assert len(result.leaders) > 1
            assert game.setup.changes[-1].what in ("finish", "scores")
            continue
        rivals = set(result.tie_break or range(len(setup.teams))) - {result.winner}
        assert all(result.scores[team] < result.scores[result.winner] for team in rivals)
        if game.setup.finished_early:
            continue
        turns = Counter(turn.team for turn in game.past_turns)
        if setup.has_target:
            assert result.tie_break or result.scores[result.winner] >= setup.target
        elif setup.ending is Ending.FIXED_ROUNDS:
            assert min(turns.values()) >= setup.rounds
            assert result.tie_break or max(turns.values()) == setup.rounds
        elif not result.tie_break:
            gave_clues = {turn.clue_giver for turn in game.past_turns}
            assert all(gave_clues.issuperset(team.playing) for team in game.setup.teams)
        if not at_once and setup.mode is not Mode.JUNIOR:
            assert all(turns[team] == turns[result.winner] for team in rivals)


@over_random_games
def test_the_same_actions_give_the_same_game(setup, chance):
    history = list(steps(setup, chance))
    assert reduce(apply, [action for _, action, _ in history], new_game(setup)) == history[-1][2]


@given(st.integers(2, 4), st.randoms(use_true_random=True))
def test_after_the_target_only_the_tied_leaders_play_until_one_leads(teams, chance):
    table, playing, reached = Table(sizes=(2,) * teams, target=2), list(range(teams)), False
    while len(playing) > 1:
        for team in playing:
            assert (table.phase, table.game.turn.team) == (Phase.HANDOVER, team)
            table.play_turns(chance.choice([-1, 1, 1, 1, 2]))
        reached = reached or max(table.scores) >= 2
        if reached:
            best = max(table.scores[team] for team in playing)
            playing = [team for team in playing if table.scores[team] == best]
    assert [table.winner] == playing
