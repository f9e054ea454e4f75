"""What a page may send to the game. Anything else is refused."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from tabulis_voice.errors import UserError
from tabulis_voice.game.actions import Draw, Press
from tabulis_voice.game.state import Stroke
from tabulis_voice.session.change_messages import ChangeCommand
from tabulis_voice.storage.preferences import Label, PlayerId, Preferences, Strict

MAX_STROKE_POINTS = 600
CANVAS_SIZE = 1000


class Pen(Strict):
    """The stroke being drawn, for the other screens to follow. It is saved once it is finished."""

    kind: Literal["pen"]
    deal: int
    stroke: Stroke


class Replay(Strict):
    kind: Literal["replay"]
    flag: int


class AttributeLine(Strict):
    """Whether a line of the transcript was the clue-giver's."""

    kind: Literal["attribute_line"]
    line: int
    by_giver: bool


class Ping(Strict):
    kind: Literal["ping"]
    visible: bool | None = None
    """Whether the page can be seen. A phone that says so goes on saying it, or is taken to be asleep."""


class Redo(Strict):
    kind: Literal["redo"]
    revision: int


class CountDown(Strict):
    """Starts the turn after a 3-2-1, which Pause calls off."""

    kind: Literal["count_down"]
    turn: int


class SetPreferences(Strict):
    kind: Literal["set_preferences"]
    preferences: Preferences


class BareCommand(Strict):
    kind: Literal[
        "start_game", "leave_game", "clear_players", "cancel_recording", "delete_voices", "save_turn"
    ]


class UseSave(Strict):
    kind: Literal["resume_game", "discard_game"]
    name: Label


class ForPlayer(Strict):
    kind: Literal["record_voice", "renew_token"]
    player: PlayerId


class ChooseMicrophone(Strict):
    kind: Literal["choose_microphone"]
    name: Label


class SetKeepVoices(Strict):
    kind: Literal["set_keep_voices"]
    keep: bool


class OwnSound(Strict):
    kind: Literal["own_sound"]
    seconds: float = Field(gt=0, le=30)


LaptopCommand = (
    SetPreferences
    | BareCommand
    | UseSave
    | ForPlayer
    | ChooseMicrophone
    | SetKeepVoices
    | OwnSound
    | ChangeCommand
)
Message = Press | Redo | CountDown | Pen | Replay | AttributeLine | Ping | LaptopCommand

_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])


def parse_message(text: str) -> Message:
    try:
        message = _MESSAGE.validate_json(text, strict=True)
    except ValidationError as error:
        problem = error.errors()[0]
        field = next((part for part in reversed(problem["loc"][1:]) if isinstance(part, str)), "message")
        cause = "unknown kind" if problem["type"].startswith("union_tag") else problem["msg"]
        raise UserError(f"Refused ({field[:40]}): {cause}.") from None
    if isinstance(message, Draw | Pen):
        points = message.stroke.points
        if len(points) > MAX_STROKE_POINTS or not all(
            0 <= n <= CANVAS_SIZE for point in points for n in point
        ):
            raise UserError("Refused (stroke): too long, or off the canvas.")
    return message
