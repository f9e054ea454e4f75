"""The checks behind `tabulis doctor`."""

import queue
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tabulis_voice import paths
from tabulis_voice.banner import Banner
from tabulis_voice.game.state import Flag
from tabulis_voice.hearing.audio.capture import Greeting
from tabulis_voice.hearing.audio.input_health import FAINT_DB, InputFault, InputHealth
from tabulis_voice.hearing.audio.microphone import Captured, Microphone, MicrophoneEvent
from tabulis_voice.hearing.audio.samples import loudness_db
from tabulis_voice.hearing.models.store import is_installed, models_dir
from tabulis_voice.live import banners
from tabulis_voice.referee.replay import enrol_voices, replay
from tabulis_voice.referee.setup import open_referee
from tabulis_voice.storage.turns import read_turn

LISTEN_S = 5
LONGEST_USEFUL_DELAY_S = 2.5


@dataclass(frozen=True)
class Finding:
    message: str
    remedy: str = ""
    """Empty if all is well."""

    @classmethod
    def of(cls, banner: Banner) -> "Finding":
        return cls(banner.message, banner.remedy)


def check_microphone(choice: str | None, say: Callable[[str], None]) -> Iterator[Finding]:
    events: queue.SimpleQueue[MicrophoneEvent] = queue.SimpleQueue()
    with closing(Microphone(choice, events.put)) as microphone:
        microphone.start()
        greeting = events.get()
        assert isinstance(greeting, Greeting)
        for name, number in greeting.devices.items():
            say(f"Microphone {number}: {name}")
        if greeting.problem:
            yield Finding.of(banners.microphone_problem(greeting, choice))
            return
        yield Finding(f"“{greeting.name}” opens at {greeting.rate_hz} Hz.")
        say(f"Speak for {LISTEN_S} seconds, from where the clue-giver will sit…")
        yield _judge_level(events)


def _judge_level(events: queue.SimpleQueue[MicrophoneEvent]) -> Finding:
    health, heard_s, levels_db = InputHealth(), 0.0, []
    while heard_s < LISTEN_S:
        block = events.get()
        if not isinstance(block, Captured):
            return Finding.of(banners.MICROPHONE_LOST)
        health.hear(block.samples, block.rate_hz, expecting_speech=True, overflowed=block.overflowed)
        heard_s += len(block.samples) / block.rate_hz
        levels_db.append(loudness_db(block.samples - block.samples.mean()))
    if health.faults:
        return Finding.of(banners.INPUT_FAULTS[health.faults[0]])
    if max(levels_db) < FAINT_DB:  # The game waits longer than this check lasts before it says so.
        return Finding.of(banners.INPUT_FAULTS[InputFault.FAINT])
    return Finding(f"The level is good: it reached {max(levels_db):.0f} dBFS without clipping.")


def check_model(name: str) -> Finding:
    if is_installed(name):
        return Finding(f"The model {name} is installed.")
    state = "is damaged or out of date" if (models_dir() / name).exists() else "has not been downloaded"
    return Finding(
        f"The model {name} {state}.", f"While online, run: {paths.command('models', 'download', name)}"
    )


def check_speed(engine: str, model: str | None, turn_file: Path) -> Finding:
    """Referees a recording at the speed of speech, and times each flag from the end of its word."""
    turn = read_turn(turn_file)
    try:
        referee = open_referee(engine, model)
    except Exception as error:  # An engine can fail in any way on a folder that the user named.
        return Finding(
            f"Speech recognition could not start: {error}",
            f"Check that the model is one for {engine}, or leave --model out.",
        )
    enrol_voices(referee, turn)
    began = time.monotonic()
    delays_s = [
        time.monotonic() - began - event.at_s
        for event in replay(referee, turn, realtime=True)
        if isinstance(event, Flag)
    ]
    return judge_speed(delays_s, stepped_down=referee.notice is not None)


def judge_speed(delays_s: list[float], *, stepped_down: bool) -> Finding:
    lighten = "Close other programs, plug the laptop in, or choose a lighter model: --model whisper-tiny"
    if not delays_s:
        return Finding("No violation was caught in the recording.", f"Use an English model. {lighten}")
    delay_s = statistics.median(delays_s)
    measured = f"flags came {delay_s:.1f} s after the word."
    if delay_s > LONGEST_USEFUL_DELAY_S:
        return Finding(f"This computer is too slow: {measured}", lighten)
    return Finding(f"This computer keeps up{' on a lighter setting' if stepped_down else ''}: {measured}")
