"""What the table has agreed: before the game, and with each change that the host makes between turns."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Text, languages
from tabulis_voice.modes import JUNIOR_COLOURS, Ruleset, ruleset_of
from tabulis_voice.rules import DEFAULT_WORD_LIMIT, rules_without_card

DEFAULT_SECONDS = 60
DEFAULT_PASSES = 3
DEFAULT_TARGET = 20
DEFAULT_ROUNDS = 4

MAIN_POOL = "main"
EASY_POOL = "easy"

OTHER_LANGUAGE = "other"
"""What setup offers for any language that has no folder in lexicon/."""

ChangeKind = Literal["teams", "scores", "terms", "finish"]


class Ending(StrEnum):
    EQUAL_ROUNDS = "equal_rounds"
    FIRST_TO_TARGET = "first_to_target"
    FIXED_ROUNDS = "fixed_rounds"
    EVERYONE = "everyone"
    """The round in which the last player gives clues is the last."""


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    easier_cards: bool = False
    benched: bool = False
    """Sits out. Nobody is removed from a game, so every turn played keeps its names."""


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[Player, ...]

    @property
    def playing(self) -> list[str]:
        return [player.id for player in self.players if not player.benched]


@dataclass(frozen=True)
class CardSource:
    """What the host chose, to make the pools. Empty if that is not known."""

    decks: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    difficulties: tuple[str, ...] = ()


@dataclass(frozen=True)
class ScoreCorrection:
    turn: int
    """How many turns had been played. It counts as part of the last of them."""
    team: int
    points: int


@dataclass(frozen=True)
class Change:
    """One thing that the host changed between turns, as what Undo has to put back."""

    turn: int
    """How many turns had been played."""
    what: ChangeKind
    before: "Setup"
    """Without its cards and changes, to which a change only ever adds."""
    card_count: int
    clue_giver: str
    referee: str


@dataclass(frozen=True)
class Setup:
    mode: str
    teams: tuple[Team, ...]
    cards: tuple[Card, ...]
    """In the order in which they are first dealt."""
    pools: dict[str, frozenset[int]]
    """The cards that a turn may draw from: MAIN_POOL and perhaps EASY_POOL, or each colour of a board."""
    seed: int = 0
    seconds: int = DEFAULT_SECONDS
    passes: int = DEFAULT_PASSES
    target: int = DEFAULT_TARGET
    """Points to win; on a board, spaces to the star."""
    ending: Ending = Ending.EQUAL_ROUNDS
    word_limit: int = DEFAULT_WORD_LIMIT
    auto_count: bool = True
    rules_off: frozenset[str] = frozenset()
    scripted: bool = False
    """A recording is playing, so cards change on `NextCard` alone and the clock cannot stop."""
    saved_ruleset: Ruleset | None = None
    """What the mode did when this game was saved. It holds until the host picks another mode."""
    language: str = ENGLISH.code
    auto_score: bool = False
    """A card is scored when a teammate is surely heard to say it."""
    captions: bool = False
    """The table view shows what the clue-giver says."""
    keep_transcripts: bool = False
    rounds: int = DEFAULT_ROUNDS
    """For `Ending.FIXED_ROUNDS`."""
    together: bool = False
    """One team plays against the clock, and no player referees."""
    boxed: bool = False
    """The players hold printed cards, and `cards` is one blank that stands for them all."""
    source: CardSource = CardSource()
    to_beat: int | None = None
    """The best score so far of those who play together."""
    corrections: tuple[ScoreCorrection, ...] = ()
    finished_early: bool = False
    changes: tuple[Change, ...] = ()

    @property
    def ruleset(self) -> Ruleset:
        return self.saved_ruleset or ruleset_of(self.mode)

    @property
    def players(self) -> dict[str, Player]:
        return {player.id: player for team in self.teams for player in team.players}

    @cached_property
    def by_hand(self) -> bool:
        """The game is in a language that we do not have, so nothing is listened to."""
        return self.language not in languages()

    @property
    def rules_needing_a_card(self) -> frozenset[str]:
        """The mode's rules that the laptop cannot flag, because it does not know the card."""
        rules = self.ruleset.rules if self.boxed else ()
        return frozenset(rules).difference(rules_without_card(rules))

    @property
    def has_target(self) -> bool:
        return bool(self.ruleset.board) or self.ending in (Ending.EQUAL_ROUNDS, Ending.FIRST_TO_TARGET)

    @property
    def keeps_its_terms(self) -> bool:
        """The mode and the time are what they were at the start."""
        return all(
            (each.before.mode, each.before.seconds) == (self.mode, self.seconds) for each in self.changes
        )

    def during(self, turn: int) -> "Setup":
        """The mode, teams and settings under which turn number `turn` was played, counting from 0."""
        later = next((at for at, change in enumerate(self.changes) if change.turn > turn), None)
        return self if later is None else self.before_change(later)

    def before_change(self, index: int) -> "Setup":
        change = self.changes[index]
        return replace(change.before, cards=self.cards[: change.card_count], changes=self.changes[:index])


def colour_of_space(space: int, board: tuple[str, ...] = JUNIOR_COLOURS) -> str:
    return board[space % len(board)]


def check_setup(setup: Setup) -> None:
    if setup.ruleset.two_teams_only and len(setup.teams) != 2:
        raise UserError(Text("game.two_teams_only", mode=Text(f"modes.{setup.mode}.name")))
    if setup.together and len(setup.teams) != 1:
        raise UserError(Text("game.one_team_together"))
    if not setup.together and len(setup.teams) < 2:
        raise UserError(Text("game.too_few_teams"))
    for team in setup.teams:
        if len(team.playing) < 2:
            raise UserError(Text("game.team_too_small", team=team.name))
    if len(setup.players) != sum(len(team.players) for team in setup.teams):
        raise UserError(Text("game.player_twice"))
    if not all(setup.pools.get(pool) for pool in setup.ruleset.board or (MAIN_POOL,)):
        raise UserError(Text("game.no_cards"))
