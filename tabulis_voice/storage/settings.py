"""What is remembered from one evening to the next: players, settings, phones and the cards already seen."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tabulis_voice.banner import Banner
from tabulis_voice.modes import DEFAULT_MODE, MODES
from tabulis_voice.storage.files import Saver, set_aside, write_atomically
from tabulis_voice.storage.preferences import Preferences

VERSION = 1
MAX_SEEN = 5000


class _Versioned(BaseModel):
    version: int = VERSION


class Settings(_Versioned):
    """A new option needs only a default. One that a file has and this version lacks is passed over."""

    preferences: Preferences
    microphone: str | None = None
    phones: bool = False
    """The host has switched phones on."""
    keep_voices: bool = False
    """Voice prints stay between evenings."""
    tokens: dict[str, str] = {}
    """By player id, and one for the table view."""
    seen: list[str] = []
    """Case-folded targets, longest ago first."""
    best_scores: dict[str, dict[str, int]] = {}
    """Of those who play together: by who played what, then by game."""


class SettingsFile:
    def __init__(self, data_dir: Path) -> None:
        self._file = data_dir / "settings.json"
        self._may_write = True
        self._reading_problem: Banner | None = None
        self.saver = Saver()
        self.kept = self._read() or Settings(preferences=Preferences())
        if self.kept.preferences.mode not in MODES:
            self.kept.preferences.mode = DEFAULT_MODE

    @property
    def banners(self) -> list[Banner]:
        banners = [self._reading_problem] if self._reading_problem else []
        if problem := self.saver.problem:
            banners.append(Banner.of("settings_not_saved", cause=problem, folder=str(self._file.parent)))
        return banners

    def note_seen(self, targets: Iterable[str]) -> None:
        latest = dict.fromkeys(target.casefold() for target in targets)
        seen = [*(target for target in self.kept.seen if target not in latest), *latest][-MAX_SEEN:]
        if seen != self.kept.seen:
            self.kept.seen = seen
            self.save()

    def save(self) -> None:
        if self._may_write:
            self.saver.attempt(lambda: write_atomically(self._file, self.kept.model_dump_json().encode()))

    def _read(self) -> Settings | None:
        try:
            content = self._file.read_bytes()
            if _Versioned.model_validate_json(content).version <= VERSION:
                return Settings.model_validate_json(content, extra="ignore")
            self._warn("newer_settings")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._warn("unreadable_settings", cause=error.strerror)
        except ValidationError:
            self._warn("damaged_settings")
            with suppress(OSError):
                self._warn("settings_set_aside", kept_as=set_aside(self._file).name)
                self._may_write = True
        return None

    def _warn(self, banner: str, **values: object) -> None:
        """A file that could not be read is never written over."""
        self._may_write = False
        self._reading_problem = Banner.of(banner, "settings_unread", file=str(self._file), **values)
