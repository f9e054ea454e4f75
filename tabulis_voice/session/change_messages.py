"""What the laptop sends to change a game between turns. Each names the revision that the host saw."""

from typing import Annotated, Literal

from pydantic import Field

from tabulis_voice.storage.preferences import MAX_TEAMS, Preferences, Strict, TeamChoice

MAX_SCORE = 9999


class ChangeTeams(Strict):
    kind: Literal["change_teams"]
    revision: int
    teams: list[TeamChoice] = Field(max_length=MAX_TEAMS)


class CorrectScores(Strict):
    kind: Literal["correct_scores"]
    revision: int
    scores: list[Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]] = Field(max_length=MAX_TEAMS)


class ChangeTerms(Strict):
    """Of `preferences`, only the mode, its choices, the seconds and the word limit count."""

    kind: Literal["change_terms"]
    revision: int
    preferences: Preferences


class FinishNow(Strict):
    kind: Literal["finish_now"]
    revision: int


ChangeCommand = ChangeTeams | CorrectScores | ChangeTerms | FinishNow
