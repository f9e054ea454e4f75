"""Everything that can happen in a game. Pages send these, and version 1 of saved games holds them.

An action names the turn, deal or revision that its sender saw, which makes a second press stale.
"""

from dataclasses import dataclass, field
from typing import Literal

from tabulis_voice.cards.card import Card
from tabulis_voice.game.setup import CardSource, Team
from tabulis_voice.game.state import Flag, Game, Result, Stroke, Verdict


@dataclass(frozen=True)
class ChooseRoles:
    turn: int
    clue_giver: str
    referee: str
    kind: Literal["choose_roles"] = "choose_roles"


@dataclass(frozen=True)
class StartTurn:
    turn: int
    own_screen: bool = False
    """The clue-giver and the referee read the card on phones, so nobody has to look away."""
    kind: Literal["start_turn"] = "start_turn"


@dataclass(frozen=True)
class EndCard:
    """Correct, Pass, Taboo or Give up."""

    deal: int
    result: Result
    kind: Literal["end_card"] = "end_card"


@dataclass(frozen=True)
class CountWord:
    deal: int
    change: Literal[-1, 1]
    kind: Literal["count_word"] = "count_word"


@dataclass(frozen=True)
class StaySilent:
    deal: int
    kind: Literal["stay_silent"] = "stay_silent"


@dataclass(frozen=True)
class SettleFlag:
    deal: int
    flag: int
    verdict: Verdict
    kind: Literal["settle_flag"] = "settle_flag"


@dataclass(frozen=True)
class RejectGuess:
    """The team has not said the target, whatever the microphone heard."""

    deal: int
    kind: Literal["reject_guess"] = "reject_guess"


@dataclass(frozen=True)
class ChangeResult:
    deal: int
    result: Result
    kind: Literal["change_result"] = "change_result"


@dataclass(frozen=True)
class Pause:
    kind: Literal["pause"] = "pause"


@dataclass(frozen=True)
class Resume:
    """Starts the clock: after a pause, a look at the card, or an overturned winning point."""

    kind: Literal["resume"] = "resume"


@dataclass(frozen=True)
class LookAway:
    """Drawing: stops the clock, so that the card can be seen again."""

    kind: Literal["look_away"] = "look_away"


@dataclass(frozen=True)
class Peek:
    """Drawing: shows the card, once the team is looking away."""

    kind: Literal["peek"] = "peek"


@dataclass(frozen=True)
class Draw:
    deal: int
    stroke: Stroke
    kind: Literal["draw"] = "draw"


@dataclass(frozen=True)
class UndoStroke:
    deal: int
    kind: Literal["undo_stroke"] = "undo_stroke"


@dataclass(frozen=True)
class Undo:
    revision: int
    kind: Literal["undo"] = "undo"


@dataclass(frozen=True)
class FinishTurn:
    """Ends the review: the score stands."""

    turn: int
    kind: Literal["finish_turn"] = "finish_turn"


@dataclass(frozen=True)
class PutBack:
    """Redo: puts back what Undo took from `undone`."""

    undone: Game
    kind: Literal["put_back"] = "put_back"


@dataclass(frozen=True)
class UseOwnScreens:
    """Drawing: a phone has come or gone in mid-turn."""

    own_screen: bool
    kind: Literal["use_own_screens"] = "use_own_screens"


@dataclass(frozen=True)
class Tick:
    left_ms: int
    kind: Literal["tick"] = "tick"


@dataclass(frozen=True)
class NextCard:
    """A scripted turn's recording has moved on."""

    kind: Literal["next_card"] = "next_card"


@dataclass(frozen=True)
class RaiseFlag:
    flag: Flag
    kind: Literal["raise_flag"] = "raise_flag"


@dataclass(frozen=True)
class HearWords:
    deal: int
    words: int
    kind: Literal["hear_words"] = "hear_words"


@dataclass(frozen=True)
class HearGuess:
    deal: int
    kind: Literal["hear_guess"] = "hear_guess"


@dataclass(frozen=True)
class CatchUp:
    """All that was said before the clock stopped has been reported."""

    kind: Literal["catch_up"] = "catch_up"


@dataclass(frozen=True)
class KeepWords:
    """What the clue-giver said on each deal, and in how many words."""

    said: dict[int, str]
    spoken: dict[int, int]
    kind: Literal["keep_words"] = "keep_words"


@dataclass(frozen=True)
class ChangeTeams:
    """The same teams, with players added, renamed, moved or benched."""

    revision: int
    teams: tuple[Team, ...]
    kind: Literal["change_teams"] = "change_teams"


@dataclass(frozen=True)
class CorrectScores:
    revision: int
    scores: tuple[int, ...]
    kind: Literal["correct_scores"] = "correct_scores"


@dataclass(frozen=True)
class ChangeTerms:
    """For the turns to come. Without `cards`, the game keeps the ones that it has."""

    revision: int
    mode: str
    seconds: int
    passes: int
    word_limit: int
    rules_off: frozenset[str] = frozenset()
    source: CardSource = field(default_factory=CardSource)
    cards: tuple[Card, ...] = ()
    pools: dict[str, frozenset[int]] = field(default_factory=dict)
    kind: Literal["change_terms"] = "change_terms"


@dataclass(frozen=True)
class FinishNow:
    revision: int
    kind: Literal["finish_now"] = "finish_now"


Amendment = ChangeTeams | CorrectScores | ChangeTerms | FinishNow
"""What the host can do between turns. Undo takes these back too."""
Decision = EndCard | CountWord | StaySilent | SettleFlag | ChangeResult
"""What Undo takes back."""
Heard = RaiseFlag | HearWords | HearGuess | CatchUp
ClockPress = StartTurn | Pause | Resume | LookAway | Peek
Press = Decision | ClockPress | ChooseRoles | RejectGuess | Draw | UndoStroke | Undo | FinishTurn
"""What a person can do."""
Action = Press | Amendment | Heard | Tick | NextCard | KeepWords | PutBack | UseOwnScreens
