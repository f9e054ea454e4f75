"""The recogniser's own process: it loads the models, then referees whatever it is sent."""

import bisect
import contextlib
import dataclasses
import multiprocessing
import os
import signal
import threading
import time
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from tabulis_voice.banner import Banner
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models.store import ModelUnavailable, ensure_model, models_dir
from tabulis_voice.hearing.speech.registry import EngineEntry
from tabulis_voice.language import Language, Text
from tabulis_voice.live import banners
from tabulis_voice.live.protocol import (
    Attribute,
    BeginTurn,
    CaughtUp,
    Confirmed,
    Downloading,
    Enrol,
    Failed,
    Hear,
    Hide,
    Ignore,
    KeepVoices,
    ListenOn,
    Loaded,
    Outcome,
    Restore,
    Show,
    Solved,
    WorkerCommand,
)
from tabulis_voice.referee.events import RefereeEvent, WordsCounted
from tabulis_voice.referee.setup import load_referee

if TYPE_CHECKING:
    from tabulis_voice.referee.referee import Referee

_PROGRESS_EVERY_S = 0.2


@dataclasses.dataclass(frozen=True)
class Job:
    engine: EngineEntry
    models: list[str]
    language: Language


def run(pipe: Connection, job: Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the game's to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        if referee := _load(pipe, job):
            driver = Driver(referee)
            pipe.send(Loaded())
            while True:
                pipe.send(driver.carry_out(pipe.recv()))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _load(pipe: Connection, job: Job) -> "Referee | None":
    try:
        folders = [ensure_model(name, _ProgressSender(pipe, name)) for name in job.models]
        return load_referee(job.engine, folders, job.language)
    except ModelUnavailable as error:
        pipe.send(Failed(Banner.of("model", problem=error.problem, remedy=error.remedy), error.offline))
    except Exception as error:  # An engine can fail in any way on a folder that the user named.
        pipe.send(Failed(banners.cannot_start(error)))
    return None


class _ProgressSender:
    def __init__(self, pipe: Connection, name: str) -> None:
        self._pipe = pipe
        self._name = name
        self._damaged = (models_dir() / name).exists()
        self._first_share: float | None = None
        self._next_at = 0.0

    def __call__(self, share: float) -> None:
        if self._first_share is None:
            self._first_share = share
        if share == 1 or time.monotonic() >= self._next_at:
            self._next_at = time.monotonic() + _PROGRESS_EVERY_S
            self._pipe.send(Downloading(self._name, share, self._damaged, share > self._first_share))


class Driver:
    """Gives commands to a referee, and moves its events to the game's clock.

    The referee's clock starts at zero and does not count audio that was dropped on the way.
    """

    def __init__(self, referee: "Referee") -> None:
        self._referee = referee
        self._jumps: list[tuple[float, float]] = [(0.0, 0.0)]
        """From each time on the referee's clock, how far ahead the game's is."""

    def carry_out(self, commands: list[WorkerCommand]) -> Outcome:
        outcome = Outcome()
        for command in commands:
            self._apply(command, outcome)
        outcome.events += self._referee.step()
        outcome.events = [self._on_game_clock(event) for event in outcome.events]
        outcome.notice = self._referee.notice
        if any(isinstance(command, Hide | Enrol | KeepVoices | Restore) for command in commands):
            outcome.prints = self._referee.voices.export()
            outcome.alike = self._referee.voices.alike()
        return outcome

    def _apply(self, command: WorkerCommand, outcome: Outcome) -> None:
        referee = self._referee
        match command:
            case Hear(start_s, samples):
                if abs(start_s - referee.now_s - self._jumps[-1][1]) > 0.001:
                    self._jumps.append((referee.now_s, start_s - referee.now_s))
                referee.hear(samples)
            case BeginTurn():
                referee.begin_turn()
            case Show(play):
                referee.show(play)
            case Hide():
                referee.show(None)
                outcome.events += [*referee.finish(), CaughtUp()]
            case Ignore(seconds):
                referee.ignore(seconds)
            case Attribute(line, by_giver):
                referee.attribute(line, by_giver=by_giver)
            case Confirmed(at_s):
                jumps = (ahead_s for since_s, ahead_s in reversed(self._jumps) if since_s + ahead_s <= at_s)
                referee.note_confirmed(at_s - next(jumps, 0.0))
            case Solved(deal):
                referee.note_solved(deal)
            case ListenOn(deal):
                outcome.events += referee.listen_on(deal)
            case Enrol(player, samples):
                try:
                    referee.voices.enrol(player, samples)
                except UserError:
                    outcome.enrolled.append((player, Text("hearing.too_little_speech")))
                else:
                    outcome.enrolled.append((player, ""))
            case KeepVoices(players):
                referee.voices.keep(players)
            case Restore(prints, next_line):
                referee.voices.restore(prints)
                referee.transcriber.phrase_number = next_line

    def _on_game_clock(self, event: RefereeEvent | CaughtUp) -> RefereeEvent | CaughtUp:
        if isinstance(event, WordsCounted | CaughtUp):
            return event
        after = bisect.bisect_right(self._jumps, event.at_s, key=lambda jump: jump[0])
        return dataclasses.replace(event, at_s=event.at_s + self._jumps[max(0, after - 1)][1])
