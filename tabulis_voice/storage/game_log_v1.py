"""Reads version 1 of saved games: a table in SQLite, whose first entry is the setup and the rest actions.

The actions are played again under the modes as they were then, which version_1_modes.json keeps.
The format has no checksum, so damage that turns one valid value into another cannot be noticed.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from tabulis_voice.errors import UserError
from tabulis_voice.game.actions import Action
from tabulis_voice.game.play import apply, new_game
from tabulis_voice.game.setup import Setup
from tabulis_voice.game.state import Game, Rejected
from tabulis_voice.modes import Ruleset
from tabulis_voice.storage.files import NewerFormat

SUFFIX = ".sqlite3"

_NOT_THE_FILES_FAULT = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)


def read_game(file: Path) -> tuple[Game | None, bool]:
    """The game up to any damage, and whether there was none."""
    actions: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="kind")])
    game: Game | None = None
    try:
        with closing(sqlite3.connect(file)) as database:
            for entry in _entries(database):
                if game is None:
                    game = _first(entry)
                else:
                    game = apply(game, actions.validate_python(json.loads(entry), extra="forbid"))
    except (sqlite3.DatabaseError, ValueError, TypeError, LookupError, Rejected, UserError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_THE_FILES_FAULT:
            raise OSError(str(error)) from error
        return game, False
    return game, game is not None


def _entries(database: sqlite3.Connection) -> Iterator[str]:
    """Raises sqlite3.DatabaseError after the last entry that can be trusted."""
    # Otherwise SQLite refuses all of a file that is shorter than its header says. Nothing is written.
    database.execute("PRAGMA writable_schema = ON")
    if database.execute("PRAGMA user_version").fetchone()[0] > 1:
        raise NewerFormat
    rows = database.execute("SELECT position, entry FROM log ORDER BY position")
    for expected, (position, entry) in enumerate(rows, start=1):
        if position != expected:
            raise sqlite3.DatabaseError("An entry is missing.")
        yield entry
    if database.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError("The last entries may be missing.")


def _first(entry: str) -> Game:
    setup = TypeAdapter(Setup).validate_json(entry, extra="forbid")
    modes = Path(__file__).with_name("version_1_modes.json").read_bytes()
    ruleset = TypeAdapter(dict[str, Ruleset]).validate_json(modes)[setup.mode]
    return new_game(replace(setup, saved_ruleset=ruleset))
