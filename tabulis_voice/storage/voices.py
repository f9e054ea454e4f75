"""Voice prints that outlast a restart, and a day only if the host says so. They are numbers, never audio."""

import json
import time
from collections.abc import Callable, Collection
from io import BytesIO
from pathlib import Path

import numpy as np

from tabulis_voice.banner import Banner
from tabulis_voice.language import Text
from tabulis_voice.storage.files import Saver, remove_drafts, write_atomically

VERSION = 1
LIFETIME_S = 24 * 60 * 60


Prints = dict[str, np.ndarray]


class VoicePrints:
    """The file is a NumPy archive: `about`, which is JSON, and an array for each player in its order."""

    def __init__(self, data_dir: Path | None, clock: Callable[[], float] = time.time) -> None:
        self.saver = Saver()
        self.lasting = False
        """No print expires. Set it before `load`, which deletes those that have."""
        self._path = data_dir / "voices.npz" if data_dir else None
        self._clock = clock
        self._prints: Prints = {}
        self._recorded_at: dict[str, float] = {}
        self._expected: set[str] = set()
        self._refusal = ""
        self._lost = False

    @property
    def problem(self) -> str:
        """Why the file cannot be written, if it cannot."""
        return self._refusal or self.saver.problem

    @property
    def banner(self) -> Banner | None:
        if self.problem:
            return Banner.of("voices", cause=self.problem)
        return Banner.of("voices_lost") if self._lost else None

    @property
    def players(self) -> frozenset[str]:
        return frozenset(self._prints)

    @property
    def welcome(self) -> frozenset[str]:
        """Those who have a print, or are about to."""
        return self.players | self._expected

    def all(self) -> Prints:
        return dict(self._prints)

    def expired(self) -> frozenset[str]:
        if self.lasting:
            return frozenset()
        now = self._clock()
        return frozenset(
            player for player in self._prints if abs(now - self._recorded_at[player]) > LIFETIME_S
        )

    def load(self) -> None:
        if self._path is None:
            return
        remove_drafts(self._path)  # They hold prints too.
        if not self._path.exists():
            return
        try:
            with self._path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
                about = json.loads(str(archive["about"]))
                if about["format"] > VERSION:
                    self._refusal = Text("saving.newer_voices", file=self._path.name)
                    self._path = None
                    return
                self._recorded_at = {player: float(at) for player, at in about["recorded_at"].items()}
                self._prints = {player: archive[f"arr_{n}"] for n, player in enumerate(self._recorded_at)}
        except Exception:  # Damage takes many forms, and a roll call replaces all that was here.
            self._prints, self._lost = {}, True
        self.keep(self.players - self.expired())

    def expect(self, player: str) -> None:
        """The worker is about to learn this player's voice, from a sample or from their clues."""
        self._expected.add(player)

    def update(self, prints: Prints, renewed: Collection[str]) -> None:
        """Takes the worker's latest prints, except any that were deleted while they were on their way."""
        welcome = self.welcome
        self._lost = self._lost and not renewed
        self._prints = {player: voice for player, voice in prints.items() if player in welcome}
        for player in self._prints:
            if player in renewed or player not in self._recorded_at:
                self._recorded_at[player] = self._clock()
        self._save()

    def keep(self, players: Collection[str]) -> None:
        self._expected.intersection_update(players)
        self._prints = {player: voice for player, voice in self._prints.items() if player in players}
        self._save()

    def _save(self) -> None:
        self._recorded_at = {player: self._recorded_at[player] for player in self._prints}
        if path := self._path:
            self.saver.attempt(lambda: self._write(path) if self._prints else path.unlink(missing_ok=True))

    def _write(self, path: Path) -> None:
        about = json.dumps({"format": VERSION, "recorded_at": self._recorded_at})
        archive = BytesIO()
        np.savez(archive, *self._prints.values(), about=np.array(about))
        write_atomically(path, archive.getvalue())
