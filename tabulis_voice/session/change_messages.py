"""What the laptop sends to change a game between turns. Each names the revision that the host saw."""

from typing import Annotated, Literal

from pydantic import Field

from tabulis_voice.storage.preferences import MAX_TEAMS, Preferences, Strict, TeamChoice

MAX_SCORE = 9999


class NewTeams(Strict):
    kind: Literal["change_teams"]
    revision: int
    teams: list[TeamChoice] = Field(max_length=MAX_TEAMS)


class NewScores(Strict):
    kind: Literal["correct_scores"]
    revision: int
    scores: list[Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]] = Field(max_length=MAX_TEAMS)


class NewTerms(Strict):
    """Of `preferences`, only the mode, its choices, the seconds and the word limit count."""

    kind: Literal["change_terms"]
    revision: int
    preferences: Preferences


class EarlyFinish(Strict):
    kind: Literal["finish_now"]
    revision: int


ChangeCommand = NewTeams | NewScores | NewTerms | EarlyFinish
