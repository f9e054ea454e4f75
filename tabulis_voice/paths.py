"""Where bundled data, downloaded models and the user's own files live, and how they are moved."""

import os
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

_APP = "tabulis-voice"
_PACKAGE = Path(__file__).resolve().parent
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


def rename(old: Path, new: Path) -> None:
    """Replaces `new`. Windows refuses while a virus scanner has either open, so this waits a second."""
    for wait_s in _RENAME_WAITS_S:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(wait_s)
    old.replace(new)
