"""The folder of saved games. Each game has its own file, so two copies of the program never share one."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import Timeout

from tabulis_voice.errors import UserError
from tabulis_voice.game.setup import Setup
from tabulis_voice.game.state import Game, Phase
from tabulis_voice.live.ears import Banner
from tabulis_voice.web.game_log import DamagedSave, GameLog, NewerFormat, read_game
from tabulis_voice.web.memory import set_aside

MAX_OFFERED = 3
"""Older unfinished games stay on disk, and are offered once newer ones are finished or discarded."""


@dataclass(frozen=True)
class SavedGame:
    file: Path
    game: Game
    saved_at: float


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.offers: dict[str, SavedGame] = {}
        self.banners: dict[Path, Banner] = {}

    def look(self) -> None:
        """Finds the newest games that no running copy is playing."""
        self.offers = {}
        for file in sorted(self._folder.glob("*.sqlite3"), reverse=True):
            if len(self.offers) == MAX_OFFERED:
                break
            log = GameLog(file)
            try:
                log.claim()
                if file.exists():  # Another copy may have just deleted it.
                    self._offer(log)
            except Timeout:
                continue
            except NewerFormat:
                self._warn(
                    file, "was written by a newer Tabulis Voice and is left as it is", "Update the program."
                )
            except OSError as error:
                self._warn(file, f"cannot be read: {error}", "Check the disk and the folder's permissions.")
            finally:
                log.close()

    def begin(self, setup: Setup) -> GameLog:
        for name, saved in list(self.offers.items()):
            if saved.game.phase is Phase.FINISHED:
                with suppress(UserError):
                    self.discard(name)
        log = GameLog(self._folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.sqlite3")
        log.begin(setup)
        return log

    def take(self, name: str) -> tuple[Game, GameLog]:
        """Reads the game afresh, because another copy may have played on since it was offered."""
        if name not in self.offers:
            raise UserError("That saved game is no longer there.")
        log = GameLog(self.offers.pop(name).file)
        try:
            log.claim()
            if log.file.exists():
                return read_game(log.file), log
            problem = "That saved game is no longer there."
        except Timeout:
            problem = "That game is open in another copy of Tabulis Voice."
        except (OSError, DamagedSave, NewerFormat):
            problem = "That saved game can no longer be read."
        log.close()
        self.look()
        raise UserError(problem)

    def discard(self, name: str) -> None:
        self.take(name)[1].delete()

    def _offer(self, log: GameLog) -> None:
        try:
            game = read_game(log.file)
        except DamagedSave as damage:
            cause = f"is damaged, and was kept as {set_aside(log.file).name}"
            if not damage.readable:
                self._warn(log.file, cause, "Start a new game.")
                log.delete()
                return
            self._warn(log.file, cause, "What came before the damage can be resumed.")
            log.write(damage.readable)
            if log.problem:
                raise OSError(log.problem) from damage
            game = read_game(log.file)
        self.offers[log.file.stem] = SavedGame(log.file, game, log.file.stat().st_mtime)

    def _warn(self, file: Path, cause: str, remedy: str) -> None:
        self.banners[file] = Banner(f"save_unread_{file.stem}", f"The saved game {file} {cause}.", remedy)
