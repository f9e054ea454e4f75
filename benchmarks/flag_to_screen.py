"""Plays a turn through a virtual microphone into Chromium, and again through `tabulis replay --realtime`.

Prints how much later the flag is painted than replay prints it, and what the game's processes cost together.
From the checkout, on Linux: uv run python -m benchmarks.flag_to_screen
"""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples, silence, to_wav
from tests.support.real_game import DECK, LOADING_S, RealGame, real_game
from tests.support.speech import say
from tests.support.virtual_microphone import VirtualMicrophone, hiss

_CLUES = (
    "You fill it with cold water every morning.",
    "Most people keep one in the kitchen.",
    "It would be no use without water.",
    "Look for it in a kitchen or a bathroom.",
)
# Not a whole number of audio blocks, so that the clues meet the blocks at every point.
_CLUE_EVERY_S = 5.013
_ROOM_NOISE = 0.003
# The dead silence between two recordings is not the room, and takes a while to be forgotten.
_SETTLING_S = 9

# A task that is posted from an animation frame runs once that frame has been painted.
_WATCH_FLAGS = """() => {
  const seen = new WeakSet();
  window.flagsPaintedAt = [];
  new MutationObserver(() => {
    for (const flag of document.querySelectorAll('[data-testid="flag"][data-state="open"]')) {
      if (seen.has(flag)) continue;
      seen.add(flag);
      requestAnimationFrame(() => setTimeout(() => flagsPaintedAt.push(Date.now() / 1000)));
      setTimeout(() => flag.querySelector('[data-testid="dismiss"]')?.click(), 1000);
    }
  }).observe(document.body, { childList: true, subtree: true });
}"""


def _turn_audio(clues: int) -> Samples:
    audio = hiss(1 + clues * _CLUE_EVERY_S, _ROOM_NOISE)
    for number, clue in zip(range(clues), itertools.cycle(_CLUES)):
        spoken = np.concatenate([silence(1 + number * _CLUE_EVERY_S), say(clue)])
        audio[: len(spoken)] += spoken
    return audio


def _first_for_each_clue(times_s: list[float]) -> dict[int, float]:
    return {int((at_s - 1) // _CLUE_EVERY_S): at_s for at_s in sorted(times_s, reverse=True)}


def _play(microphone: VirtualMicrophone, audio: Samples) -> float:
    """Returns the time at which its first sample reached the microphone, by listening beside the game."""
    command = ["parec", "--latency-msec=5", "--format=s16le", "--channels=1", f"--rate={RATE_HZ}"]
    heard, zero_times = bytearray(), []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as recorder:
        assert recorder.stdout
        heard += recorder.stdout.read(RATE_HZ)
        with microphone.playing(audio) as player:
            while player.poll() is None:
                heard += os.read(recorder.stdout.fileno(), RATE_HZ)
                zero_times.append(time.time() - len(heard) / 2 / RATE_HZ)
        recorder.kill()
    first_sound = np.flatnonzero(np.frombuffer(heard, "<i2", len(heard) // 2))[0]
    return float(np.percentile(zero_times, 5) + first_sound / RATE_HZ)


def _replayed(audio: Samples, target: str, model: str | None) -> Iterator[float]:
    """When each flag was printed."""
    card = {"at": 0, "target": target, "taboo": DECK.cards[0].taboo}
    turn = {"mode": "classic", "audio": "turn.wav", "clue_giver": "p1", "learn_voice": True, "cards": [card]}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "turn.wav").write_bytes(to_wav(audio))
        (file := Path(folder, "turn.json")).write_text(json.dumps(turn), encoding="utf-8")
        command = [sys.executable, "-m", "tabulis_voice", "replay", str(file), "--json", "--realtime"]
        with subprocess.Popen(command + (["--model", model] if model else []), stdout=subprocess.PIPE) as run:
            assert run.stdout
            run.stdout.readline()
            began = time.monotonic()
            yield from (
                time.monotonic() - began for line in run.stdout if json.loads(line)["event"] == "flag"
            )


def _usage(game: RealGame) -> tuple[float, float]:
    """The CPU seconds so far and the megabytes now of the game's processes, which leaves out the browser."""
    server, cpu_s, memory = psutil.Process(game.process.pid), 0.0, 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            cpu_s += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    return cpu_s, memory / 1e6


def _quiet_cores(game: RealGame, microphone: VirtualMicrophone, seconds: float) -> float:
    with microphone.playing(hiss(_SETTLING_S + seconds + 1, _ROOM_NOISE)):
        time.sleep(_SETTLING_S)
        before_s, _ = _usage(game)
        time.sleep(seconds)
        return (_usage(game)[0] - before_s) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clues", type=int, default=20, help="each takes 5 s, twice")
    parser.add_argument("--quiet", type=float, default=30, help="seconds of a quiet room, twice")
    parser.add_argument("--model")
    options = parser.parse_args()
    audio = _turn_audio(options.clues)
    with tempfile.TemporaryDirectory() as folder, VirtualMicrophone() as microphone:
        os.environ.update(microphone.environment, TABULIS_DATA_DIR=folder)
        with real_game(options.model) as game:
            game.wait_until_listening(LOADING_S)
            game.start_game()
            between_turns = _quiet_cores(game, microphone, options.quiet)
            game.start_turn()
            target = game["target"].text_content()
            game.page.evaluate(_WATCH_FLAGS)
            began = _play(microphone, audio)
            _, megabytes = _usage(game)
            in_a_turn = _quiet_cores(game, microphone, options.quiet)
            painted = _first_for_each_clue([at - began for at in game.page.evaluate("flagsPaintedAt")])
    printed = _first_for_each_clue(list(_replayed(audio, target, options.model)))
    later_s = sorted(painted[clue] - printed[clue] for clue in painted.keys() & printed.keys())
    print(f"Of {options.clues} fouls, {len(painted)} were painted and {len(printed)} printed by replay")
    if later_s:
        spread = f"from {later_s[0]:.2f} to {later_s[-1]:.2f} s"
        print(f"Painted later than printed: {statistics.median(later_s):.2f} s at the median, {spread}")
    print(f"Memory after the clues, all processes: {megabytes:.0f} MB")
    print(f"A quiet room: {between_turns:.3f} of a core between turns, {in_a_turn:.3f} with a card up")


if __name__ == "__main__":
    main()
