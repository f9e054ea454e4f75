"""What happened in a game, for looking back on it. Every number is worked out by the game's own scoring."""

from dataclasses import dataclass

from tabulis_voice.game.scoring import card_points, scores_by_round, setups_of_turns, standing
from tabulis_voice.game.setup import Setup
from tabulis_voice.game.state import Deal, Game, Phase, Result, Turn

UNSETTLED = "unsettled"


@dataclass(frozen=True)
class FlagReport:
    rule: str
    heard: str
    verdict: str


@dataclass(frozen=True)
class CardReport:
    target: str
    """Empty for a card from a box."""
    result: Result
    points: int
    words: int | None
    """The clue-giver's. None if they were not counted."""
    flags: list[FlagReport]
    said: str


@dataclass(frozen=True)
class TurnReport:
    round: int
    mode: str
    team: int
    player: str
    """The clue-giver's id."""
    clue_giver: str
    points: int
    cards: list[CardReport]


@dataclass(frozen=True)
class CorrectionReport:
    after_turn: int
    round: int
    team: int
    points: int


@dataclass(frozen=True)
class PlayerReport:
    """Of the cards on which they gave clues."""

    name: str
    team: int
    turns: int
    solved: int
    fouls: int
    words_a_card: float | None


@dataclass(frozen=True)
class TeamScore:
    name: str
    score: int


@dataclass(frozen=True)
class GameSummary:
    finished: bool
    modes: list[str]
    teams: list[TeamScore]
    winner: int | None
    turns: int


@dataclass(frozen=True)
class GameReport:
    summary: GameSummary
    scores_by_round: list[list[int]]
    """For each team: its score at the start, and after each round that it played."""
    turns: list[TurnReport]
    corrections: list[CorrectionReport]
    players: list[PlayerReport]
    tie_break: bool


def summarise(game: Game) -> GameSummary:
    setup, turns, finished = game.setup, _turns_played(game), game.phase is Phase.FINISHED
    now = standing(setup, turns)
    modes = [agreed.mode for _, agreed in zip(turns, setups_of_turns(setup), strict=False)]
    return GameSummary(
        finished=finished,
        modes=list(dict.fromkeys(modes or [setup.mode])),
        teams=[TeamScore(team.name, score) for team, score in zip(setup.teams, now.scores, strict=True)],
        winner=now.winner if finished and not setup.together else None,
        turns=len(turns),
    )


def report_on(game: Game) -> GameReport:
    setup, played = game.setup, _turns_played(game)
    turns = [_turn(game, turn, agreed) for turn, agreed in zip(played, setups_of_turns(setup), strict=False)]
    return GameReport(
        summary=summarise(game),
        scores_by_round=scores_by_round(setup, played),
        turns=turns,
        corrections=[
            CorrectionReport(
                each.turn, played[each.turn - 1].round if each.turn else 0, each.team, each.points
            )
            for each in setup.corrections
        ],
        players=[
            _player(player.name, number, [turn for turn in turns if turn.player == player.id])
            for number, team in enumerate(setup.teams)
            for player in team.players
        ],
        tie_break=bool(standing(setup, played).tie_break),
    )


def _turns_played(game: Game) -> tuple[Turn, ...]:
    """With one that is under way, as on the scoreboard."""
    return game.past_turns + (() if game.phase in (Phase.HANDOVER, Phase.FINISHED) else (game.turn,))


def _turn(game: Game, turn: Turn, agreed: Setup) -> TurnReport:
    # The card that is up has yet to be guessed, so it stays secret.
    secret = (
        turn.open_deal if turn is game.turn and game.phase not in (Phase.REVIEW, Phase.FINISHED) else None
    )
    cards = [_card(game, turn, deal, agreed) for deal in turn.ledger.deals if deal is not secret]
    name, points = game.setup.players[turn.clue_giver].name, sum(card.points for card in cards)
    return TurnReport(turn.round, agreed.mode, turn.team, turn.clue_giver, name, points, cards)


def _card(game: Game, turn: Turn, deal: Deal, agreed: Setup) -> CardReport:
    return CardReport(
        target=game.setup.cards[deal.card].target,
        result=Result.UNSOLVED if deal.result is Result.OPEN else deal.result,
        points=card_points(agreed.ruleset, deal.result),
        words=_words(turn, deal, agreed),
        flags=[
            FlagReport(flag.rule, flag.heard, turn.ledger.verdicts.get(index, UNSETTLED))
            for index, flag in enumerate(turn.flags)
            if flag.deal == deal.number and (index not in turn.lapsed or index in turn.ledger.verdicts)
        ],
        said=turn.said.get(deal.number, ""),
    )


def _words(turn: Turn, deal: Deal, agreed: Setup) -> int | None:
    if agreed.ruleset.counts_words:
        return turn.words(deal) or None
    return turn.spoken.get(deal.number)


def _player(name: str, team: int, turns: list[TurnReport]) -> PlayerReport:
    cards = [card for turn in turns for card in turn.cards]
    counts = [card.words for card in cards if card.words is not None]
    return PlayerReport(
        name=name,
        team=team,
        turns=len(turns),
        solved=sum(card.result is Result.CORRECT for card in cards),
        fouls=sum(card.result is Result.VIOLATION for card in cards),
        words_a_card=round(sum(counts) / len(counts), 1) if counts else None,
    )
