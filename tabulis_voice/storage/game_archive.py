"""Every saved game, finished or not, for looking back. Reading changes nothing, so it is safe during play."""

from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from filelock import Timeout

from tabulis_voice.errors import UserError
from tabulis_voice.game.report import GameReport, GameSummary, report_on, summarise
from tabulis_voice.game.state import Game
from tabulis_voice.language import Text
from tabulis_voice.storage.files import NewerFormat
from tabulis_voice.storage.game_log import GameLog
from tabulis_voice.storage.games import FINISHED, names_in

DAMAGED = Text("saving.partly_damaged")


class UnknownGameError(UserError):
    pass


@dataclass(frozen=True)
class ArchivedGame:
    name: str
    saved_at: float
    summary: GameSummary | None
    problem: str = ""
    """Why there is no summary, or why it is of an earlier moment."""


class GameArchive:
    def __init__(self, folder: Path) -> None:
        self._folders = (folder / FINISHED, folder)

    def names(self) -> list[str]:
        return list(self._logs())

    def games(self) -> list[ArchivedGame]:
        """The latest first."""
        found = (self._entry(log) for log in self._logs().values())
        return sorted(filter(None, found), key=lambda game: (game.saved_at, game.name), reverse=True)

    def report(self, name: str) -> tuple[ArchivedGame, GameReport]:
        """Raises UserError."""
        log = self._log(name)
        try:
            game, problem = _read(log)
            saved_at = log.file.stat().st_mtime
        except OSError as error:
            raise UserError(_unreadable(error)) from None
        if game is None:
            raise UserError(problem)
        report = report_on(game)
        return ArchivedGame(name, saved_at, report.summary, problem), report

    def delete(self, name: str) -> None:
        """With any damaged copy that was set aside, which names the players too. Raises UserError."""
        with closing(self._log(name)) as log:
            try:
                log.claim()
                for file in log.file.parent.iterdir():
                    if file.name.startswith(f"{name}.") and ".damaged-" in file.name:
                        file.unlink()
                log.file.unlink()
            except Timeout:
                raise UserError(Text("saving.game_in_play")) from None
            except OSError as error:
                raise UserError(Text("saving.game_not_deleted", cause=error.strerror)) from None
            log.delete()

    def _logs(self) -> dict[str, GameLog]:
        return {name: GameLog(folder, name) for folder in self._folders for name in names_in(folder)}

    def _log(self, name: str) -> GameLog:
        if log := self._logs().get(name):
            return log
        raise UnknownGameError(Text("saving.game_gone"))

    def _entry(self, log: GameLog) -> ArchivedGame | None:
        saved_at = 0.0
        try:
            status = log.file.stat()
            saved_at = status.st_mtime
            return ArchivedGame(log.name, saved_at, *_summary(log.file, saved_at, status.st_size))
        except FileNotFoundError:  # It has just been moved or deleted.
            return None
        except OSError as error:
            return ArchivedGame(log.name, saved_at, None, _unreadable(error))


@lru_cache(maxsize=2000)
def _summary(file: Path, *_version: float) -> tuple[GameSummary | None, str]:
    """Each file is read again only once it has changed."""
    game, problem = _read(GameLog(file.parent, file.stem))
    return summarise(game) if game else None, problem


def _read(log: GameLog) -> tuple[Game | None, str]:
    try:
        game, whole = log.read()
    except NewerFormat:
        return None, Text("saving.newer_game")
    return game, "" if whole else DAMAGED if game else Text("saving.wholly_damaged")


def _unreadable(error: OSError) -> Text:
    return Text("saving.unreadable_because", cause=error.strerror or str(error))
