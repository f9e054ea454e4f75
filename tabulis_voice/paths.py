"""Where bundled data, downloaded models and the user's own files live, and how to run this program."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_APP = "tabulis-voice"
_PACKAGE = Path(__file__).resolve().parent
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/-]+")
_RENAME_WAITS_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)


def bundled(folder: str) -> Path:
    """`decks`, `lexicon` or `models`: inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / "bundled" / folder
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / folder


def data_dir(chosen: Path | None = None) -> Path:
    """Saved games, settings, decks and saved turns. `chosen` is the `--data-dir` flag."""
    return chosen or Path(os.environ.get("TABULIS_DATA_DIR") or platformdirs.user_data_dir(_APP, False))


def cache_dir() -> Path:
    """Downloaded models, which can always be fetched again."""
    return Path(os.environ.get("TABULIS_CACHE_DIR") or platformdirs.user_cache_dir(_APP, False))


def command(*arguments: object) -> str:
    """`tabulis ARGUMENTS`, in the form that works when pasted into a new terminal, in any folder."""
    words = [_program(), *map(str, arguments)]
    if sys.platform != "win32":
        return shlex.join(words)
    line = " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
    return f"& {line}" if line.startswith('"') else line  # PowerShell takes a quoted word for text.


@cache
def _program() -> str:
    """start.py puts nothing on the PATH, and `uv run` or an activated environment only in one terminal."""
    ours = Path(sysconfig.get_path("scripts"), "tabulis.exe" if os.name == "nt" else "tabulis")
    found = shutil.which("tabulis")
    if not ours.exists():  # `pip install --user` puts it elsewhere.
        return found or "tabulis"
    is_on_path = found and ours.samefile(found) and "VIRTUAL_ENV" not in os.environ
    return "tabulis" if is_on_path else str(ours)


def rename(old: Path, new: Path) -> None:
    """Replaces `new`. Windows refuses while a virus scanner has either open, so this waits a second."""
    for wait_s in _RENAME_WAITS_S:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(wait_s)
    old.replace(new)
