"""Runs the worker in a child process, and starts another whenever it crashes or hangs."""

import contextlib
import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

import psutil

from tabulis_voice.hearing.audio.samples import RATE_HZ
from tabulis_voice.live import banners, worker
from tabulis_voice.live.loading import Job
from tabulis_voice.live.protocol import Dismissed, Downloading, Failed, Hear, Loaded, Outcome, WorkerCommand

MAX_BACKLOG_S = 8.0

_HEARTBEAT_S = 0.5
_WATCH_EVERY_S = 0.5
# A slow worker uses the processor and a frozen one does not, so the second is given up on sooner.
_FROZEN_S = 4.0
_BUSY_S = 30.0
_LOADING_S = 120.0
_LONGEST_WAIT_OFFLINE_S = 8.0
_LONGEST_WAIT_S = 300.0
_ANSWERS_THAT_PROVE_HEALTH = 100


class Outbox:
    """Commands that wait while the worker works. Each run of the worker has its own."""

    def __init__(self) -> None:
        self._commands: deque[WorkerCommand] = deque()
        self._samples_waiting = 0
        self._urgent = False
        self._changed = threading.Condition()

    def put(self, command: WorkerCommand) -> bool:
        """Returns whether the oldest audio had to be dropped to make room."""
        with self._changed:
            self._commands.append(command)
            if not isinstance(command, Hear) or command.urgent:
                self._urgent = True
                self._changed.notify()
            if isinstance(command, Hear):
                self._samples_waiting += len(command.samples)
            overflowing = self._samples_waiting > MAX_BACKLOG_S * RATE_HZ
            while self._samples_waiting > MAX_BACKLOG_S * RATE_HZ:
                place, oldest = next(
                    (at, each) for at, each in enumerate(self._commands) if isinstance(each, Hear)
                )
                del self._commands[place]
                self._samples_waiting -= len(oldest.samples)
            return overflowing

    def take_all(self, timeout_s: float) -> list[WorkerCommand]:
        with self._changed:
            self._changed.wait_for(lambda: self._urgent, timeout_s)
            commands = list(self._commands)
            self._commands.clear()
            self._samples_waiting, self._urgent = 0, False
            return commands


News = Downloading | Outbox | Outcome | Failed | Dismissed
"""An Outbox says that a worker is ready."""


class Supervisor:
    def __init__(self, tell: Callable[[News], None]) -> None:
        self._tell = tell
        self._job: Job | None = None
        self._closed = False
        self._job_changed = threading.Event()
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None
        self._failures_in_a_row = 0

    def start(self) -> None:
        threading.Thread(target=self._keep_running, name="supervisor", daemon=True).start()

    def assign(self, job: Job | None) -> bool:
        """Ends a worker that has another job, and says whether the job is new. With None, no worker runs."""
        with self._lock:
            if is_new := job != self._job:
                self._job = job
                self._interrupt()
            return is_new

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._interrupt()

    def _interrupt(self) -> None:
        self._job_changed.set()
        if self._process:
            self._process.kill()

    def _keep_running(self) -> None:
        while True:
            with self._lock:
                if self._closed:
                    return
                job = self._job
                self._job_changed.clear()
            if job:
                self._keep_at(job)
                self._tell(Dismissed())
            self._job_changed.wait()

    def _keep_at(self, job: Job) -> None:
        self._failures_in_a_row = 0
        while not self._job_changed.is_set():
            try:
                failure = self._run_once(job)
            except OSError as error:  # No memory or no process slot is left.
                failure = Failed(banners.cannot_start(error))
            if self._job_changed.is_set():
                return
            self._tell(failure)
            longest_wait_s = _LONGEST_WAIT_OFFLINE_S if failure.offline else _LONGEST_WAIT_S
            self._job_changed.wait(min(2 ** min(self._failures_in_a_row, 10) - 1, longest_wait_s))
            self._failures_in_a_row += 1

    def _run_once(self, job: Job) -> Failed:
        context = multiprocessing.get_context("spawn")
        pipe: Any  # Its class differs between Windows and the rest.
        pipe, childs_end = context.Pipe()
        process = context.Process(target=worker.run, args=(childs_end, job), daemon=True)
        with pipe:
            with childs_end, self._lock:
                if self._job_changed.is_set():
                    return Failed(banners.RECOGNISER_CRASHED)
                _keep_ctrl_c_from_children()
                process.start()
                self._process = process
            watchdog = _Watchdog(process)
            try:
                return self._converse(pipe, watchdog)
            except (EOFError, OSError):
                return Failed(banners.RECOGNISER_HUNG if watchdog.fired else banners.RECOGNISER_CRASHED)
            finally:
                watchdog.stop()
                process.kill()
                process.join()

    def _converse(self, pipe: Connection, watchdog: "_Watchdog") -> Failed:
        while not isinstance(message := pipe.recv(), Loaded):
            if isinstance(message, Failed):
                return message
            watchdog.feed(loading=True)
            self._tell(message)
        outbox = Outbox()
        self._tell(outbox)
        answers = 0
        while True:
            watchdog.feed(loading=False)
            pipe.send(outbox.take_all(_HEARTBEAT_S))
            self._tell(pipe.recv())
            answers += 1
            if answers == _ANSWERS_THAT_PROVE_HEALTH:
                self._failures_in_a_row = 0


def _keep_ctrl_c_from_children() -> None:
    """A child inherits this thread's blocked signals, which covers the moment before it can ignore them."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # It unblocks them as it starts.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


class _Watchdog:
    """Kills a process that has stopped answering, which frees the thread that waits for it.

    It counts its own ticks, not the clock, so that a closed lid does not look like a hang.
    """

    def __init__(self, process: BaseProcess) -> None:
        self.fired = False
        self._process = process
        self._stopped = threading.Event()
        self.feed(loading=True)
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def feed(self, *, loading: bool) -> None:
        self._loading = loading
        self._unanswered_s = 0.0
        self._idle_s = 0.0

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        with contextlib.suppress(psutil.Error):
            usage = psutil.Process(self._process.pid)
            last_cpu_s = 0.0
            while not self._stopped.wait(_WATCH_EVERY_S):
                cpu_s = sum(usage.cpu_times()[:2])
                self._idle_s = self._idle_s + _WATCH_EVERY_S if cpu_s == last_cpu_s else 0.0
                self._unanswered_s += _WATCH_EVERY_S
                last_cpu_s = cpu_s
                if self._has_hung():
                    self.fired = True
                    self._process.kill()
                    return

    def _has_hung(self) -> bool:
        if self._loading:
            return self._unanswered_s > _LOADING_S
        return self._idle_s > _FROZEN_S or self._unanswered_s > _BUSY_S
