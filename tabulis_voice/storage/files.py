"""What every format needs: replacing a file whole, trying again, and keeping clear of a damaged one."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tabulis_voice.paths import rename

RETRY_EVERY_S = 1.0


class NewerFormat(Exception):
    """The file was written by a later version of the program."""


class Saver:
    """Keeps a write that failed, so that it can be done once the disk has room."""

    def __init__(self) -> None:
        self.problem = ""
        """Why the last write failed."""
        self._write: Callable[[], object] = lambda: None
        self._tried_at = 0.0

    def attempt(self, write: Callable[[], object]) -> None:
        """`write` takes the place of any that is still waiting."""
        self._write, self._tried_at = write, time.monotonic()
        try:
            write()
        except OSError as error:
            self.problem = error.strerror or str(error)
        else:
            self.problem = ""

    def catch_up(self) -> bool:
        """Cheap enough for every tick. True if the file was behind and no longer is."""
        if not self.problem or time.monotonic() - self._tried_at < RETRY_EVERY_S:
            return False
        self.attempt(self._write)
        return not self.problem


def write_atomically(file: Path, content: bytes) -> None:
    """All or nothing. Only its owner can read the file, which suits tokens and voice prints."""
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.stem}-draft-")
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(handle)
        rename(Path(draft), file)
    finally:
        Path(draft).unlink(missing_ok=True)


def remove_drafts(file: Path) -> None:
    """What a kill in the middle of a write has left behind, in this release or an earlier one."""
    for pattern in (f".{file.stem}-draft-*", f".{file.name}.*", f"{file.stem}.draft"):
        for draft in file.parent.glob(pattern):
            with suppress(OSError):
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def remove_all_drafts(data_dir: Path) -> None:
    for files in ("settings.json", "games/*.jsonl", "decks/*.jsonl"):
        remove_drafts(data_dir / files)


def set_aside(damaged: Path) -> Path:
    """Renames a damaged file, so that it is kept and never read again."""
    kept = damaged.with_name(f"{damaged.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
    rename(damaged, kept)
    return kept
