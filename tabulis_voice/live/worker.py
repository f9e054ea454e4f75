"""The recogniser's own process: it loads the models, then referees whatever it is sent."""

import bisect
import contextlib
import dataclasses
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from tabulis_voice.banner import Banner
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models.store import ModelUnavailable
from tabulis_voice.language import Text
from tabulis_voice.live import banners
from tabulis_voice.live.loading import Job, Upgrade, load
from tabulis_voice.live.protocol import (
    Attribute,
    BeginTurn,
    CaughtUp,
    Confirmed,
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

if TYPE_CHECKING:
    from tabulis_voice.referee.referee import Referee


def run(pipe: Connection, job: Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the game's to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        if driver := _load(pipe, job):
            pipe.send(Loaded())
            while True:
                pipe.send(driver.carry_out(pipe.recv()))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _load(pipe: Connection, job: Job) -> "Driver | None":
    try:
        return Driver(*load(job, pipe.send))
    except ModelUnavailable as error:
        pipe.send(Failed(Banner.of("model", problem=error.problem, remedy=error.remedy), error.offline))
    except Exception as error:  # An engine can fail in any way on a folder that the user named.
        pipe.send(Failed(banners.cannot_start(error)))
    return None


class Driver:
    """Gives commands to a referee, and moves its events to the game's clock.

    The referee's clock starts at zero and does not count audio that was dropped on the way.
    """

    def __init__(self, referee: "Referee", upgrade: Upgrade | None = None) -> None:
        self._referee = referee
        self._upgrade = upgrade
        self._ignored_until_s = 0.0
        self._jumps: list[tuple[float, float]] = [(0.0, 0.0)]
        """From each time on the referee's clock, how far ahead the game's is."""

    def carry_out(self, commands: list[WorkerCommand]) -> Outcome:
        outcome = Outcome()
        for command in commands:
            if self._upgrade:
                self._attend_to(self._upgrade, command)
            self._apply(command, outcome)
        self._referee.transcriber.hurries = True
        outcome.events += self._on_game_clock(self._referee.step())
        outcome.notice = self._referee.notice
        outcome.upgrade_share = self._upgrade.share if self._upgrade else None
        if any(isinstance(command, Hide | Enrol | KeepVoices | Restore) for command in commands):
            outcome.prints = self._referee.voices.export()
            outcome.alike = self._referee.voices.alike()
        return outcome

    def _attend_to(self, upgrade: Upgrade, command: WorkerCommand) -> None:
        """Only a new turn can have a new referee: until then a pause may end, or a line be corrected."""
        match command:
            case Show():
                upgrade.no_card_is_up.clear()
            case Hide():
                upgrade.no_card_is_up.set()
            case BeginTurn() if upgrade.referee:
                self._hand_over(upgrade.referee)
                self._upgrade = None

    def _hand_over(self, successor: "Referee") -> None:
        referee = self._referee
        successor.voices.restore(referee.voices.export())
        successor.transcriber.phrase_number = referee.transcriber.phrase_number
        self._ignored_until_s = max(0.0, self._ignored_until_s - referee.now_s)
        successor.ignore(self._ignored_until_s)
        self._jumps = [(0.0, referee.now_s + self._jumps[-1][1])]
        self._referee = successor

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
                outcome.events += [*self._on_game_clock(referee.finish()), CaughtUp()]
            case Ignore(seconds):
                referee.ignore(seconds)
                self._ignored_until_s = max(self._ignored_until_s, referee.now_s + seconds)
            case Attribute(line, by_giver):
                referee.attribute(line, by_giver=by_giver)
            case Confirmed(at_s):
                jumps = (ahead_s for since_s, ahead_s in reversed(self._jumps) if since_s + ahead_s <= at_s)
                referee.note_confirmed(at_s - next(jumps, 0.0))
            case Solved(deal):
                referee.note_solved(deal)
            case ListenOn(deal):
                outcome.events += self._on_game_clock(referee.listen_on(deal))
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

    def _on_game_clock(self, events: Iterable[RefereeEvent]) -> Iterator[RefereeEvent]:
        for event in events:
            if isinstance(event, WordsCounted):
                yield event
            else:
                after = bisect.bisect_right(self._jumps, event.at_s, key=lambda jump: jump[0])
                yield dataclasses.replace(event, at_s=event.at_s + self._jumps[max(0, after - 1)][1])
