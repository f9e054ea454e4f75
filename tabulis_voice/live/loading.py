"""How the worker comes by its models: some to listen with at once, and any better ones meanwhile."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models.catalogue import catalogue
from tabulis_voice.hearing.models.store import ModelUnavailable, ensure_model, is_downloaded, models_dir
from tabulis_voice.hearing.speech.registry import EngineEntry, engine_named
from tabulis_voice.language import Language, Text, languages
from tabulis_voice.live.protocol import Downloading
from tabulis_voice.referee.setup import load_referee, models_at_once, models_wanted

if TYPE_CHECKING:
    from tabulis_voice.referee.referee import Referee

_PROGRESS_EVERY_S = 0.2
_LONGEST_WAIT_OFFLINE_S = 120.0

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    engine: EngineEntry
    language: Language
    wanted: list[str]
    meanwhile: list[str]
    """The models to listen with for as long as any that is wanted is missing."""

    @classmethod
    def of(cls, engine: str, model: str | None, language: Language) -> "Job":
        """Raises UserError if this language cannot be heard."""
        if language.code not in languages():
            raise UserError(Text("hearing.unknown_language"))
        choice = (engine, model, language)
        return cls(engine_named(engine), language, models_wanted(*choice), models_at_once(*choice))


def load(job: Job, tell: Callable[[Downloading], None]) -> "tuple[Referee, Upgrade | None]":
    """The referee that can be had soonest, and the means to a better one. Raises ModelUnavailable."""
    names = job.wanted if all(map(is_downloaded, job.wanted)) else job.meanwhile
    folders = [ensure_model(name, _ProgressSender(tell, name)) for name in names]
    return load_referee(job.engine, folders, job.language), None if names == job.wanted else Upgrade(job)


class _ProgressSender:
    def __init__(self, tell: Callable[[Downloading], None], name: str) -> None:
        self._tell = tell
        self._name = name
        self._damaged = (models_dir() / name).exists()
        self._first_share: float | None = None
        self._next_at = 0.0

    def __call__(self, share: float) -> None:
        if self._first_share is None:
            self._first_share = share
        if share == 1 or time.monotonic() >= self._next_at:
            self._next_at = time.monotonic() + _PROGRESS_EVERY_S
            self._tell(Downloading(self._name, share, self._damaged, share > self._first_share))


class Upgrade:
    """Fetches and loads the wanted models on a thread. Play does not depend on it, so it fails quietly."""

    def __init__(self, job: Job) -> None:
        self.share: float | None = None
        """Of the whole download, rounded so that screens are seldom told. None while nothing arrives."""
        self.referee: Referee | None = None
        self.no_card_is_up = threading.Event()
        self.no_card_is_up.set()
        self._job = job
        missing = (name for name in job.wanted if not is_downloaded(name))
        self._sizes = {name: catalogue()[name].download_size for name in missing}
        self._shares: dict[str, float] = {}
        threading.Thread(target=self._run, name="upgrade", daemon=True).start()

    def _run(self) -> None:
        try:
            folders = self._fetch()
            self.no_card_is_up.wait()  # Loading would delay flags.
            self.referee = load_referee(self._job.engine, folders, self._job.language)
        except Exception as error:
            _log.warning("The more accurate model is left until the next start. %s", error)

    def _fetch(self) -> list[Path]:
        wait_s = 1.0
        while True:
            try:
                return [ensure_model(name, _ProgressSender(self._note, name)) for name in self._job.wanted]
            except ModelUnavailable as error:
                if not error.offline:
                    raise
            finally:
                self.share = None
            time.sleep(wait_s)
            wait_s = min(2 * wait_s, _LONGEST_WAIT_OFFLINE_S)

    def _note(self, news: Downloading) -> None:
        self._shares[news.name] = news.share
        self._sizes.setdefault(news.name, catalogue()[news.name].download_size)  # It was here, but damaged.
        if news.advancing:
            arrived = sum(self._sizes[name] * share for name, share in self._shares.items())
            self.share = round(arrived / sum(self._sizes.values()), 2)
