"""What a game may ask of its ears, and what they tell it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from tabulis_voice.referee.events import CardInPlay, RefereeEvent

BROWSER_MICROPHONE = "browser"


@dataclass(frozen=True)
class Banner:
    code: str
    message: str
    remedy: str


@dataclass(frozen=True)
class HearingStatus:
    """Sent whenever any of it changes."""

    listening: bool = False
    banners: tuple[Banner, ...] = ()
    download_share: float | None = None
    """From 0 to 1 while a model downloads."""
    microphones: tuple[str, ...] = ()
    microphone: str | None = None
    """The one in use: a name from `microphones`, BROWSER_MICROPHONE, or None."""
    voices: frozenset[str] = frozenset()
    """The players who have a voice print."""
    alike_voices: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Level:
    """Loudness from 0 to 1, about ten times a second."""

    level: float


@dataclass(frozen=True)
class VoiceRecording:
    """Progress of a roll-call sample. The last one has `done`, and a `problem` if it failed."""

    player: str
    share: float
    done: bool = False
    problem: str = ""


@dataclass(frozen=True)
class CaughtUp:
    """All that was said before `hide_card` has been reported. Sent even when hearing is broken."""


EarsEvent = RefereeEvent | HearingStatus | Level | VoiceRecording | CaughtUp


class Ears(Protocol):
    """No method waits for the recogniser, and none raises because hearing is broken."""

    def start(self, report: Callable[[EarsEvent], None]) -> None:
        """Returns at once. `report` is called from other threads."""

    def close(self) -> None: ...

    def begin_turn(self) -> None:
        """Drops the last turn's audio and starts keeping this one's, in memory."""

    def show_card(self, play: CardInPlay) -> None:
        """Call again whenever anything in `play` changes."""

    def hide_card(self) -> None:
        """Nothing more is flagged or counted. CaughtUp follows."""

    def ignore_own_sound(self, seconds: float) -> None:
        """The laptop is about to play its buzzer or a clip."""

    def choose_microphone(self, name: str) -> None: ...

    def feed_browser_audio(self, pcm16: bytes, rate_hz: int) -> None:
        """Mono little-endian samples, used while BROWSER_MICROPHONE is chosen."""

    def play_recording(self, audio: Path, voices: dict[str, Path]) -> None:
        """Hears a file in place of the microphone, at the speed of speech, starting now."""

    def record_voice(self, player: str) -> None:
        """Takes the next five seconds of speech as this player's sample."""

    def cancel_voice_recording(self) -> None: ...

    def keep_voices(self, players: Collection[str]) -> None:
        """Deletes every other voice print."""

    def clip(self, at_s: float) -> bytes | None:
        """A WAV file of the few seconds around a flag of this turn, if they are still in memory."""

    def save_turn(self, folder: Path, decisions: Sequence[dict[str, object]]) -> Path:
        """Writes this turn for `tabulis replay` and returns its file. Raises UserError."""
