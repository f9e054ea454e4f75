"""What the setup page edits: the players and the settings."""

import secrets
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tabulis_voice.game.setup import DEFAULT_PASSES, DEFAULT_ROUNDS, DEFAULT_SECONDS, DEFAULT_TARGET, Ending
from tabulis_voice.language import ENGLISH, Language, Text
from tabulis_voice.modes import DEFAULT_MODE, MODES
from tabulis_voice.rules import DEFAULT_WORD_LIMIT

MAX_TEAMS = 6
MAX_PLAYERS = 20
"""In one team."""

PlayerId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,32}$")]
Name = Annotated[str, Field(max_length=40)]
Label = Annotated[str, Field(max_length=500)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PlayerChoice(Strict):
    id: PlayerId = Field(default_factory=lambda: secrets.token_hex(8))
    """Voice prints and phones follow this, so it lasts until the player is removed."""
    name: Name = ""
    easier_cards: bool = False
    benched: bool = False


class TeamChoice(Strict):
    name: Name = ""
    players: list[PlayerChoice] = Field(
        default_factory=lambda: [PlayerChoice(), PlayerChoice()], max_length=MAX_PLAYERS
    )


class ModeChoice(Strict):
    decks: list[Label] = Field(max_length=50)
    categories: list[Label] = Field(default=[], max_length=200)
    """Empty for all, as is `difficulties`."""
    difficulties: list[Literal["easy", "medium", "hard"]] = Field(default=[], max_length=3)
    passes: int = Field(default=DEFAULT_PASSES, ge=0, le=99)
    rules_off: list[Name] = Field(default=[], max_length=100)


def usual_teams(language: Language) -> list[TeamChoice]:
    return [TeamChoice(name=language.say(Text(f"session.{team}"))) for team in ("first_team", "second_team")]


class Preferences(Strict):
    mode: Name = DEFAULT_MODE
    teams: list[TeamChoice] = Field(default_factory=lambda: usual_teams(ENGLISH), max_length=MAX_TEAMS)
    by_mode: dict[Name, ModeChoice] = Field(default={}, max_length=100)
    seconds: int = Field(default=DEFAULT_SECONDS, ge=1, le=600)
    target: int = Field(default=DEFAULT_TARGET, ge=1, le=200)
    path_length: int = Field(default=DEFAULT_TARGET, ge=1, le=60)
    ending: Ending = Ending.EQUAL_ROUNDS
    word_limit: int = Field(default=DEFAULT_WORD_LIMIT, ge=1, le=200)
    auto_count: bool = True
    rounds: int = Field(default=DEFAULT_ROUNDS, ge=1, le=50)
    language: str = Field(default=ENGLISH.code, pattern=r"^[A-Za-z0-9_-]{1,32}$")
    auto_score: bool = False
    captions: bool = False
    keep_transcripts: bool = False
    boxed: bool = False
    together: bool = False
    circle: TeamChoice = Field(default_factory=lambda: TeamChoice(players=[]))
    """Those who play together. They may be in `teams` too, which are left as they are meanwhile."""
    turns_together: int = Field(default=6, ge=1, le=50)

    @model_validator(mode="after")
    def _with_every_mode(self) -> Self:
        for mode, ruleset in MODES.items():
            self.by_mode.setdefault(mode, ModeChoice(decks=[ruleset.deck]))
        return self

    @property
    def lineup(self) -> list[TeamChoice]:
        return [self.circle] if self.together else self.teams

    @property
    def player_ids(self) -> set[str]:
        return {player.id for team in (*self.teams, self.circle) for player in team.players}
