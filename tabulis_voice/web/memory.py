"""What is remembered from one evening to the next: players, settings, phones and the cards already seen."""

import os
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tabulis_voice.live.ears import Banner
from tabulis_voice.web.preferences import Preferences

FORMAT_VERSION = 1
MAX_SEEN = 5000


class _Versioned(BaseModel):
    version: int = FORMAT_VERSION


class Remembered(_Versioned):
    preferences: Preferences
    microphone: str | None = None
    tokens: dict[str, str] = {}
    """By player id, and one for the table view."""
    seen: list[str] = []
    """Case-folded targets, longest ago first."""


def set_aside(damaged: Path) -> Path:
    """Renames a damaged file, so that it is kept and never read again."""
    return damaged.rename(damaged.with_name(f"{damaged.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"))


class Memory:
    """Without a file, as in the demo, nothing outlives the process."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._reading_problem: Banner | None = None
        self._writing_problem: Banner | None = None
        self.kept = (self._read(file) if file else None) or Remembered(preferences=Preferences())

    @property
    def banners(self) -> list[Banner]:
        return [banner for banner in (self._reading_problem, self._writing_problem) if banner]

    def note_seen(self, targets: Iterable[str]) -> None:
        latest = dict.fromkeys(target.casefold() for target in targets)
        self.kept.seen = [*(target for target in self.kept.seen if target not in latest), *latest][-MAX_SEEN:]
        self.save()

    def save(self) -> None:
        if self._file is None:
            return
        try:
            _replace(self._file, self.kept.model_dump_json())
            self._writing_problem = None
        except OSError as error:
            self._writing_problem = Banner(
                "settings_not_saved",
                f"Players and settings cannot be remembered: {error.strerror}.",
                f"Free some disk space, or make {self._file.parent} writable.",
            )

    def _read(self, file: Path) -> Remembered | None:
        try:
            content = file.read_bytes()
            if _Versioned.model_validate_json(content).version <= FORMAT_VERSION:
                return Remembered.model_validate_json(content)
            self._file = None
            cause, remedy = "was written by a newer Tabulis Voice and is left as it is", "Update the program."
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            self._file = None
            cause, remedy = f"cannot be read: {error.strerror}", "Check its permissions."
        except ValidationError:
            self._file = None
            cause, remedy = "is damaged", "Enter the players again."
            with suppress(OSError):
                cause += f" and was kept as {set_aside(file).name}"
                self._file = file
        self._reading_problem = Banner("settings_unread", f"{file} {cause}.", remedy)
        return None


def _replace(file: Path, text: str) -> None:
    """All or nothing. A temporary file is readable by its owner alone, which suits the tokens."""
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as stream:
            stream.write(text)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
