"""One saved game: an append-only log in SQLite. Its first entry is the setup, and the rest are actions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from pydantic import Field, TypeAdapter, ValidationError

from tabulis_voice.errors import UserError
from tabulis_voice.game.actions import Action
from tabulis_voice.game.play import apply, new_game
from tabulis_voice.game.setup import Setup
from tabulis_voice.game.state import Game, Rejected

FORMAT_VERSION = 1

_NOT_THE_FILES_FAULT = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)
_SETUP = TypeAdapter(Setup)
_ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="kind")])


class NewerFormat(Exception):
    """The file was written by a later version of the program."""


class DamagedSave(Exception):
    def __init__(self, readable: list[str]) -> None:
        self.readable = readable
        """The entries before the damage."""


def lock_for(file: Path) -> FileLock:
    """Held by the copy of the program that plays this game, and freed by the system if that dies."""
    return FileLock(file.with_suffix(".lock"), timeout=0, thread_local=False)


def read_game(file: Path) -> Game:
    game: Game | None = None
    readable: list[str] = []
    try:
        with closing(sqlite3.connect(file)) as database:
            for entry in _entries(database):
                game = (
                    apply(game, _ACTION.validate_json(entry))
                    if game
                    else new_game(_SETUP.validate_json(entry))
                )
                readable.append(entry)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_THE_FILES_FAULT:
            raise OSError(str(error)) from error
        raise DamagedSave(readable) from error
    except (ValidationError, Rejected, UserError, LookupError) as error:
        raise DamagedSave(readable) from error
    if game is None:
        raise DamagedSave(readable)
    return game


def _entries(database: sqlite3.Connection) -> Iterator[str]:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise NewerFormat
    for (entry,) in database.execute("SELECT entry FROM log ORDER BY position"):
        yield entry


class GameLog:
    """Entries that cannot be written wait in memory, in order, and go with the next one that can."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.problem = ""
        self._lock = lock_for(file)
        self._database: sqlite3.Connection | None = None
        self._waiting: list[str] = []

    def claim(self) -> None:
        """Raises filelock.Timeout if another copy of the program has this game."""
        if not self._lock.is_locked:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()

    def begin(self, setup: Setup) -> None:
        self.write([_SETUP.dump_json(setup).decode()])

    def append(self, action: Action) -> None:
        self.write([_ACTION.dump_json(action).decode()])

    def write(self, entries: Sequence[str]) -> None:
        self._waiting += entries
        try:
            self.claim()
            self._database = self._database or sqlite3.connect(self.file, isolation_level=None, timeout=0.2)
            self._commit(self._database)
        except (sqlite3.Error, OSError) as error:
            self.problem = str(error)
            self._disconnect()
        else:
            self.problem = ""
            self._waiting.clear()

    def close(self) -> None:
        if self._waiting:
            self.write([])
        self._disconnect()
        self._lock.release()

    def delete(self) -> None:
        self._waiting.clear()
        self.close()
        for file in (self.file, self.file.with_suffix(".lock")):
            with suppress(OSError):
                file.unlink()

    def _commit(self, database: sqlite3.Connection) -> None:
        database.execute("BEGIN IMMEDIATE")
        if not database.execute("PRAGMA user_version").fetchone()[0]:
            database.execute("CREATE TABLE log (position INTEGER PRIMARY KEY, entry TEXT NOT NULL)")
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        database.executemany("INSERT INTO log (entry) VALUES (?)", [(entry,) for entry in self._waiting])
        database.execute("COMMIT")

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
