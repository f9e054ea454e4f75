"""The folder of saved games. Each game has its own file, so two copies of the program never share one.

A finished game moves to `finished/` when the next one begins, so that a start never reads them all.
"""

import secrets
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import Timeout

from tabulis_voice.banner import Banner
from tabulis_voice.errors import UserError
from tabulis_voice.game.state import Game, Phase
from tabulis_voice.language import Text
from tabulis_voice.paths import rename
from tabulis_voice.storage.files import NewerFormat, set_aside, write_atomically
from tabulis_voice.storage.game_log import SUFFIXES, GameLog

MAX_OFFERED = 3
"""Older unfinished games stay on disk, and are offered once newer ones are finished or discarded."""
FINISHED = "finished"


@dataclass(frozen=True)
class SavedGame:
    game: Game
    saved_at: float


def names_in(folder: Path) -> list[str]:
    """Of the saved games, latest begun first."""
    files = (file for suffix in SUFFIXES for file in folder.glob(f"[!.]*{suffix}"))
    return sorted({file.stem for file in files}, reverse=True)


class SavedGames:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.offers: dict[str, SavedGame] = {}
        """The one played last comes first."""
        self.banners: dict[str, Banner] = {}
        self._order_file = folder / "last-played.txt"

    def look(self) -> None:
        """Finds the newest games that no running copy is playing."""
        self.offers = {}
        for name in self._last_played_first():
            if len(self.offers) == MAX_OFFERED:
                break
            with closing(GameLog(self.folder, name)) as log:
                try:
                    log.claim()
                    self._offer(log)
                except (Timeout, FileNotFoundError):  # Another copy has it, or has just deleted it.
                    continue
                except NewerFormat:
                    self._warn(name, "newer_save", log.file)
                except OSError as error:
                    self._warn(name, "unreadable_save", log.file, cause=str(error))

    def begin(self, game: Game) -> GameLog:
        for name, saved in list(self.offers.items()):
            if saved.game.phase is Phase.FINISHED:
                with suppress(UserError, OSError):
                    self._move_to_finished(name)
        log = GameLog(self.folder, f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}")
        log.write(game)
        self._note_played(log.name)
        return log

    def take(self, name: str) -> tuple[Game, GameLog]:
        game, log = self._open(name)
        self._note_played(name)
        return game, log

    def discard(self, name: str) -> None:
        self._open(name)[1].delete()

    def _open(self, name: str) -> tuple[Game, GameLog]:
        """Reads the game afresh, because another copy may have played on since it was offered."""
        if self.offers.pop(name, None) is None:
            raise UserError(Text("saving.game_gone"))
        log, problem = GameLog(self.folder, name), Text("saving.game_unreadable")
        try:
            log.claim()
            game, whole = log.read()
            if game and whole:
                return game, log
        except Timeout:
            problem = Text("saving.game_open_elsewhere")
        except FileNotFoundError:
            problem = Text("saving.game_gone")
        except (OSError, NewerFormat):
            pass
        log.close()
        self.look()
        raise UserError(problem)

    def _move_to_finished(self, name: str) -> None:
        game, log = self._open(name)
        with closing(log):
            if game.phase is Phase.FINISHED:
                (self.folder / FINISHED).mkdir(exist_ok=True)
                rename(log.file, self.folder / FINISHED / log.file.name)
                log.delete()

    def _last_played_first(self) -> list[str]:
        """The clock can be set back, so the dates in the names order only what the list lacks."""
        names, listed = names_in(self.folder), []
        with suppress(OSError):
            listed = self._order_file.read_text(encoding="utf-8", errors="replace").splitlines()
        return [name for name in dict.fromkeys([*listed, *names]) if name in names]

    def _note_played(self, name: str) -> None:
        with suppress(OSError):
            order = dict.fromkeys([name, *self._last_played_first()])
            write_atomically(self._order_file, "\n".join(order).encode(errors="replace"))

    def _offer(self, log: GameLog) -> None:
        (game, whole), file = log.read(), log.file
        if not whole:
            kept = set_aside(file)
            if game is None:
                log.delete()
            else:
                log.write(game)
                if log.problem:
                    rename(kept, file)  # Then the next start can try again.
                    raise OSError(log.problem)
            self._warn(log.name, "damaged_save" if game else "lost_save", file, kept_as=kept.name)
        if game:
            self.offers[log.name] = SavedGame(game, log.file.stat().st_mtime)

    def _warn(self, name: str, banner: str, file: Path, **values: str) -> None:
        self.banners[name] = Banner.of(banner, f"save_unread_{name}", file=str(file), **values)
