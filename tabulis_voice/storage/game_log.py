"""One saved game. It holds what became of the game, not what was pressed, so reading it runs no rule.

Each line is `["checksum", entry]`, and each checksum carries on from the one before. The first entry has the
version and the whole game. Every later one is a list of changes.
"""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from tabulis_voice.game.state import Game
from tabulis_voice.storage import game_log_v1
from tabulis_voice.storage.changes import apply_change, changes_between, revive_text, to_json
from tabulis_voice.storage.files import NewerFormat, Saver, write_atomically

VERSION = 3
SUFFIXES = (".jsonl", game_log_v1.SUFFIX)

_GAME = TypeAdapter(Game)
_ENTRY = slice(len('["00000000",'), -len("]\n"))


class GameLog:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self.saver = Saver()
        self._file, self._version_1_file = (folder / f"{name}{suffix}" for suffix in SUFFIXES)
        # Held by the copy of the program that plays this game, and freed by the system if that dies.
        self._lock = FileLock(folder / f"{name}.lock", timeout=0, thread_local=False)
        self._written: Game | None = None
        self._size = self._checksum = 0

    @property
    def problem(self) -> str:
        """Why the last write failed. The next one that works brings the file up to date."""
        return self.saver.problem

    @property
    def file(self) -> Path:
        is_old = not self._file.exists() and self._version_1_file.exists()
        return self._version_1_file if is_old else self._file

    def claim(self) -> None:
        """Raises filelock.Timeout if another copy of the program has this game."""
        if not self._lock.is_locked:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()

    def read(self) -> tuple[Game | None, bool]:
        """The game up to any damage, and whether there was none. Raises NewerFormat or OSError."""
        if self.file == self._version_1_file:
            return game_log_v1.read_game(self.file)
        content, state, version = self._file.read_bytes(), None, VERSION
        self._size = self._checksum = 0
        for line in content.splitlines(keepends=True):
            if line != self._line(line[_ENTRY]):
                break
            self._advance(line)
            entry = json.loads(line[_ENTRY], object_hook=revive_text)
            if state is not None:
                for change in entry:
                    apply_change(state, change)
            elif (version := entry["version"]) > VERSION:
                raise NewerFormat
            else:
                state = entry["game"]
        try:
            game = _GAME.validate_python(state)
        except ValidationError:
            return None, False
        # An older file lacks fields that a change may name, so the first write replaces it.
        self._written = game if version == VERSION else None
        return game, self._size == len(content)

    def write(self, game: Game) -> None:
        self.saver.attempt(lambda: self._write(game))

    def close(self) -> None:
        self._lock.release()

    def delete(self) -> None:
        self.close()
        for file in (self._file, self._version_1_file, Path(self._lock.lock_file)):
            with suppress(OSError):
                file.unlink()

    def _write(self, game: Game) -> None:
        self.claim()
        if self._written and self._file.exists():
            self._append(list(changes_between(self._written, game)))
        else:
            self._begin(game)
        self._written = game

    def _begin(self, game: Game) -> None:
        """This also ends the migration of a game that was read from an older version."""
        self._size = self._checksum = 0
        game = replace(game, setup=replace(game.setup, saved_ruleset=game.setup.ruleset))
        line = self._line(_encode({"version": VERSION, "game": to_json(game)}))
        write_atomically(self._file, line)
        self._advance(line)
        with suppress(OSError):
            self._version_1_file.unlink()

    def _append(self, changes: list[Any]) -> None:
        if not changes:
            return
        line = self._line(_encode(changes))
        with self._file.open("r+b", buffering=0) as file:
            file.seek(self._size)
            try:
                while file.tell() < self._size + len(line):
                    file.write(line[file.tell() - self._size :])
                os.fsync(file.fileno())
            except OSError:
                file.truncate(self._size)  # Half a line would look like damage.
                raise
        self._advance(line)

    def _line(self, entry: bytes) -> bytes:
        return b'["%08x",%b]\n' % (zlib.crc32(entry, self._checksum), entry)

    def _advance(self, line: bytes) -> None:
        self._size += len(line)
        self._checksum = zlib.crc32(line[_ENTRY], self._checksum)


def _encode(entry: object) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode()
