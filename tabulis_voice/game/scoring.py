"""Points, whose turn it is, and who has won: all worked out from the turns played."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from tabulis_voice.game.setup import Ending, Setup
from tabulis_voice.game.state import Game, Phase, Result, Turn
from tabulis_voice.modes import Ruleset, ruleset_of


@dataclass(frozen=True)
class Standing:
    scores: tuple[int, ...]
    round: int
    waiting: tuple[int, ...]
    """The teams that have yet to play in this round, next first. Empty once the game is over."""
    tie_break: tuple[int, ...] = ()
    """The tied leaders, once only they play on."""
    winner: int | None = None
    """None in a draw too, which only the host's changes can bring about."""

    @property
    def is_over(self) -> bool:
        return not self.waiting

    @property
    def leaders(self) -> tuple[int, ...]:
        """Of the teams that can still win."""
        contenders = self.tie_break or range(len(self.scores))
        best = max(self.scores[team] for team in contenders)
        return tuple(team for team in contenders if self.scores[team] == best)


def card_points(mode: str | Ruleset, result: Result) -> int:
    ruleset = ruleset_of(mode)
    return {Result.CORRECT: ruleset.solved_points, Result.VIOLATION: ruleset.violation_points}.get(result, 0)


def turn_points(mode: str | Ruleset, turn: Turn) -> int:
    ruleset = ruleset_of(mode)
    return turn.solved * ruleset.solved_points + turn.violations * ruleset.violation_points


def setups_of_turns(setup: Setup) -> Iterator[Setup]:
    """What `setup.during` gives for turn 0, 1, 2 and on without end, less the cards and changes."""
    turn = 0
    for change in setup.changes:
        while turn < change.turn:
            yield change.before
            turn += 1
    while True:
        yield setup


def standing(setup: Setup, turns: Sequence[Turn]) -> Standing:
    everyone = tuple(range(len(setup.teams)))
    corrections = defaultdict(list)
    for correction in setup.corrections:
        corrections[correction.turn].append(correction)
    scores = [sum(each.points for each in corrections[0] if each.team == team) for team in everyone]
    round_number, waiting = 1, everyone
    tie_break: tuple[int, ...] = ()
    gave_clues = set()
    first_past_wins = setup.ruleset.board or setup.ending is Ending.FIRST_TO_TARGET
    setups = setups_of_turns(setup)
    agreed = next(setups)
    for played, turn in enumerate(turns, 1):
        scores[turn.team] += turn_points(agreed.ruleset, turn)
        for correction in corrections.get(played, ()):
            scores[correction.team] += correction.points
        gave_clues.add(turn.clue_giver)
        agreed, waiting = next(setups), waiting[1:]
        if first_past_wins and max(scores) >= setup.target:
            return _ended(Standing(tuple(scores), round_number, ()))
        if waiting:
            continue
        if tie_break or _has_run_its_course(agreed, max(scores), round_number, gave_clues):
            now = Standing(tuple(scores), round_number, (), tie_break)
            if len(now.leaders) == 1:
                return _ended(now)
            tie_break = now.leaders
        round_number, waiting = round_number + 1, tie_break or everyone
    now = Standing(tuple(scores), round_number, waiting, tie_break)
    return _ended(now) if setup.finished_early else now


def standing_if_turn_stands(game: Game) -> Standing:
    unsettled = () if game.phase in (Phase.HANDOVER, Phase.FINISHED) else (game.turn,)
    return standing(game.setup, game.past_turns + unsettled)


def has_winning_point(game: Game) -> bool:
    """Only First to the Target stops a turn early: a pawn moves when the turn is over."""
    setup = game.setup
    if setup.ruleset.board or setup.ending is not Ending.FIRST_TO_TARGET:
        return False
    return standing_if_turn_stands(game).is_over


def scores_by_round(setup: Setup, turns: Sequence[Turn]) -> list[list[int]]:
    """For each team, its score at the start and after each round, with the host's corrections.

    A team's list ends with the last round in which it played or was corrected.
    """
    gains: list[dict[int, int]] = [defaultdict(int) for _ in setup.teams]
    for turn, agreed in zip(turns, setups_of_turns(setup), strict=False):
        gains[turn.team][turn.round] += turn_points(agreed.ruleset, turn)
    for each in setup.corrections:
        gains[each.team][turns[each.turn - 1].round if each.turn else 0] += each.points
    return [list(accumulate(gain[n] for n in range(max(gain, default=0) + 1))) for gain in gains]


def _has_run_its_course(setup: Setup, best_score: int, rounds: int, gave_clues: set[str]) -> bool:
    """Asked at the end of a round."""
    if setup.ruleset.board:
        return False
    if setup.ending is Ending.FIXED_ROUNDS:
        return rounds >= setup.rounds
    if setup.ending is Ending.EVERYONE:
        return all(gave_clues.issuperset(team.playing) for team in setup.teams)
    return best_score >= setup.target


def _ended(now: Standing) -> Standing:
    return replace(now, waiting=(), winner=now.leaders[0] if len(now.leaders) == 1 else None)
