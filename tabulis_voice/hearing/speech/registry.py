"""The engines that `--engine` can name. None is imported until it is opened."""

import os
import pkgutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Language

if TYPE_CHECKING:
    from tabulis_voice.hearing.speech.engine import Engine

_MOST_THREADS = 2


@dataclass(frozen=True)
class EngineEntry:
    factory: str
    """`module:Class`, which is called with a model's folder, a number of threads and a Language."""
    models: tuple[str, ...]
    """From the catalogue, for a language whose hearing.toml names none: the best, then any lighter one."""

    def open(self, folder: Path, language: Language) -> "Engine":
        engine: Engine = pkgutil.resolve_name(self.factory)(folder, _threads(), language)
        return engine


ENGINES = {
    "whisper": EngineEntry(f"{__package__}.whisper:WhisperEngine", ("whisper-small",)),
    "vosk": EngineEntry(f"{__package__}.vosk:VoskEngine", ()),
}
DEFAULT_ENGINE = "whisper"


def engine_named(name: str) -> EngineEntry:
    if name not in ENGINES:
        raise UserError(f"there is no engine {name!r}; choose {' or '.join(ENGINES)}")
    return ENGINES[name]


def open_engine(engine: str, folder: Path, language: Language = ENGLISH) -> "Engine":
    return engine_named(engine).open(folder, language)


def _threads() -> int:
    import psutil

    chosen = os.environ.get("TABULIS_THREADS", "")
    if chosen.isdecimal() and int(chosen) > 0:
        return int(chosen)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = min(psutil.cpu_count(logical=False) or 2, allowed or 2)
    return min(max(1, cores // 2), _MOST_THREADS)  # A draft and a check run side by side.
