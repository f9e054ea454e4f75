"""Keeps a microphone open, at its own rate, and opens it again whenever it stops."""

import json
import subprocess
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from tabulis_voice.hearing.audio.capture import BLOCK_HEADER, Greeting
from tabulis_voice.hearing.audio.samples import Downmix, Samples, from_pcm16
from tabulis_voice.hearing.processes import module_command
from tabulis_voice.language import Text

_RETRY_S = 2.0
_RETRY_WITHOUT_PORTAUDIO_S = 15.0


@dataclass(frozen=True)
class Captured:
    samples: Samples
    """Mono, but still at the device's rate, so that clipping can be seen."""
    rate_hz: int
    overflowed: bool = False


@dataclass(frozen=True)
class Lost:
    """The device was open and has stopped."""


MicrophoneEvent = Greeting | Captured | Lost


def list_microphones() -> Greeting:
    """The devices that are plugged in now. It takes a moment."""
    try:
        with _start_capture("list") as process:
            assert process.stdout
            return _read_greeting(process.stdout)
    except OSError as error:
        return _cannot_open(str(error))


class Microphone:
    """`choice` is a number, part of a name, or None for the default. Another thread calls `report`."""

    def __init__(self, choice: str | None, report: Callable[[MicrophoneEvent], None]) -> None:
        self._choice = choice or ""
        self._report = report
        self._closed = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        threading.Thread(target=self._keep_open, name="microphone", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._process:
            self._process.kill()

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            try:
                greeting = self._listen_until_it_stops()
            except (OSError, ValueError) as error:  # No memory for a process, or a null in the name.
                self._tell(greeting := _cannot_open(str(error)))
            self._closed.wait(_RETRY_WITHOUT_PORTAUDIO_S if greeting.problem == "no-portaudio" else _RETRY_S)

    def _listen_until_it_stops(self) -> Greeting:
        with _start_capture("open", self._choice) as self._process:
            assert self._process.stdout
            greeting = _read_greeting(self._process.stdout)
            self._tell(greeting)
            if not greeting.problem:
                # Numbers shift when devices come and go, so from now on it is sought by name.
                self._choice = self._choice and greeting.name
                self._relay(self._process.stdout, greeting)
                self._tell(Lost())
            self._process.kill()
        return greeting

    def _relay(self, pipe: IO[bytes], greeting: Greeting) -> None:
        downmix = Downmix(greeting.rate_hz, greeting.channels)
        while not self._closed.is_set() and len(header := pipe.read(BLOCK_HEADER.size)) == BLOCK_HEADER.size:
            overflowed, size = BLOCK_HEADER.unpack(header)
            if len(pcm16 := pipe.read(size)) < size:
                return
            samples = downmix.mix(from_pcm16(pcm16).reshape(-1, greeting.channels))
            self._tell(Captured(samples, greeting.rate_hz, overflowed))

    def _tell(self, event: MicrophoneEvent) -> None:
        if not self._closed.is_set():
            self._report(event)


def _start_capture(*arguments: str) -> subprocess.Popen[bytes]:
    command = module_command("tabulis_voice.hearing.audio.capture", arguments)
    # ALSA fills standard error with complaints about devices that nobody asked for.
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )


def _read_greeting(pipe: IO[bytes]) -> Greeting:
    try:
        return Greeting(**json.loads(pipe.readline()))
    except ValueError:
        return _cannot_open(Text("hearing.no_answer"))


def _cannot_open(cause: str) -> Greeting:
    return Greeting(problem="cannot-open", detail=cause)
