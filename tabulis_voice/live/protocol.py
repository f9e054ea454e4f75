"""What the game, the hearing service and the worker's process say to each other.

Times are on the service's clock, which counts the audio that it has heard.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from tabulis_voice.banner import Banner
from tabulis_voice.hearing.audio.samples import Samples
from tabulis_voice.language import Language
from tabulis_voice.referee.events import CardInPlay, RefereeEvent
from tabulis_voice.storage.voices import Prints

BROWSER_MICROPHONE = "browser"
MICROPHONE_OFF = "off"
"""Nothing is captured, downloaded or loaded, and there is no banner."""


# Commands for the worker. The service passes them on in order, among the audio.


@dataclass(frozen=True)
class BeginTurn:
    """Forgets the last turn's audio and cards."""


@dataclass(frozen=True)
class Show:
    """Sent again whenever anything in `play` changes."""

    play: CardInPlay


@dataclass(frozen=True)
class Hide:
    """Hides the card and settles all that was heard. CaughtUp follows."""


@dataclass(frozen=True)
class Ignore:
    """The laptop is about to play its buzzer or a clip."""

    seconds: float


@dataclass(frozen=True)
class KeepVoices:
    """Deletes every other voice print."""

    players: frozenset[str]


@dataclass(frozen=True)
class Attribute:
    """The referee says whether a transcript line was the clue-giver's."""

    line: int
    by_giver: bool


@dataclass(frozen=True)
class Solved:
    """Correct was pressed, so whoever said the target was guessing."""

    deal: int


@dataclass(frozen=True)
class Confirmed:
    """A flag was confirmed, so the clue-giver was speaking at its time."""

    at_s: float


@dataclass(frozen=True)
class ListenOn:
    """The referee rejected the guesses so far, so the card is not over."""

    deal: int


@dataclass(frozen=True)
class Hear:
    start_s: float
    samples: Samples
    urgent: bool = True
    """If not, it may wait half a second for company: waking the worker costs more than hearing silence."""


@dataclass(frozen=True)
class Enrol:
    player: str
    samples: Samples


@dataclass(frozen=True)
class Restore:
    """What a new process takes over from the one before."""

    prints: Prints
    next_line: int


Correction = Attribute | Solved | Confirmed | ListenOn
WorkerCommand = BeginTurn | Show | Hide | Ignore | KeepVoices | Correction | Hear | Enrol | Restore


# Commands that the service carries out itself.


@dataclass(frozen=True)
class UseMicrophone:
    name: str | None
    """A device, BROWSER_MICROPHONE, MICROPHONE_OFF, or None for the default."""


@dataclass(frozen=True)
class UseLanguage:
    """Gets this language's models ready before its first card is shown. Saying it again changes nothing.

    In a language that cannot be heard, the microphone is off and a banner says why.
    """

    language: Language


@dataclass(frozen=True)
class BrowserAudio:
    """Mono little-endian samples, heard while BROWSER_MICROPHONE is chosen."""

    pcm16: bytes
    rate_hz: int


@dataclass(frozen=True)
class PlayRecording:
    """Hears a file in place of the microphone, at the speed of speech, starting now."""

    audio: Path
    voices: dict[str, Path]


@dataclass(frozen=True)
class RecordVoice:
    """Takes the next five seconds of speech as this player's sample. None cancels that."""

    player: str | None


@dataclass(frozen=True)
class LetVoicesLast:
    """Whether voice prints stay between evenings, or go after a day."""

    lasting: bool


Command = (
    WorkerCommand | UseMicrophone | UseLanguage | BrowserAudio | PlayRecording | RecordVoice | LetVoicesLast
)


# What the worker answers.


@dataclass(frozen=True)
class Downloading:
    name: str
    share: float
    damaged: bool
    advancing: bool
    """False until something has arrived in this try."""


@dataclass(frozen=True)
class Loaded:
    """The worker now answers each list of commands with one Outcome."""


@dataclass(frozen=True)
class Failed:
    banner: Banner
    offline: bool = False


@dataclass(frozen=True)
class Dismissed:
    """The worker was ended on purpose."""


@dataclass(frozen=True)
class CaughtUp:
    """All that was said before a Hide has been reported. Sent even when hearing is broken."""


@dataclass
class Outcome:
    events: list[RefereeEvent | CaughtUp] = field(default_factory=list)
    enrolled: list[tuple[str, str]] = field(default_factory=list)
    """For each Enrol, the player and the problem, if there was one."""
    prints: Prints | None = None
    """None if they cannot have changed."""
    alike: list[tuple[str, str]] = field(default_factory=list)
    notice: str | None = None
    upgrade_share: float | None = None
    """From 0 to 1 while better models are arriving."""


# What the service tells the game.


@dataclass(frozen=True)
class HearingStatus:
    """Sent whenever any of it changes."""

    listening: bool = False
    banners: tuple[Banner, ...] = ()
    download_share: float | None = None
    """From 0 to 1 while a model downloads."""
    microphones: tuple[str, ...] = ()
    microphone: str | None = None
    """The one in use: a name from `microphones`, BROWSER_MICROPHONE, MICROPHONE_OFF, or None."""
    voices: frozenset[str] = frozenset()
    """The players who have a voice print."""
    alike_voices: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Level:
    """Loudness from 0 to 1, about ten times a second while it changes."""

    level: float


@dataclass(frozen=True)
class VoiceRecording:
    """Progress of a roll-call sample. The last one has `done`, and a `problem` if it failed."""

    player: str
    share: float
    done: bool = False
    problem: str = ""


HearingEvent = RefereeEvent | HearingStatus | Level | VoiceRecording | CaughtUp
Report = Callable[[HearingEvent], None]


class Hearing(Protocol):
    """No method waits for the worker, and none raises because hearing is broken."""

    def subscribe(self, report: Report) -> None:
        """`report` is called from another thread, soon with the status."""

    def send(self, command: Command) -> None: ...

    def close(self) -> None: ...

    def clip(self, at_s: float) -> bytes | None:
        """A WAV file of the few seconds around a flag of this turn, if they are still in memory."""

    def save_turn(self, folder: Path, decisions: Sequence[dict[str, object]]) -> Path:
        """Writes this turn for `tabulis replay` and returns its file. Raises UserError."""
