"""Checks that the referee stays quiet when nobody speaks, and does not grow or slow over a long evening.

From the checkout: uv run python -m benchmarks.hearing_endurance noise | evening
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil

from benchmarks.hearing_turns import stage
from tabulis_voice.cards.card import Card
from tabulis_voice.game.state import Flag
from tabulis_voice.hearing.audio.files import read_audio
from tabulis_voice.hearing.audio.samples import Samples
from tabulis_voice.hearing.speakers.blocks import BLOCK
from tabulis_voice.modes import Mode
from tabulis_voice.referee.events import CardInPlay, RefereeEvent, WordsCounted
from tabulis_voice.referee.referee import Referee
from tabulis_voice.referee.replay import enrol_voices
from tabulis_voice.referee.setup import open_referee
from tabulis_voice.storage.turns import read_turn
from tests.support import room

_CARD = Card("guitar", ("music", "string", "play", "song", "band"))


def _steps(referee: Referee, samples: Samples) -> Iterator[tuple[float, list[RefereeEvent]]]:
    """How long each step took, and what it reported."""
    for start in range(0, len(samples), BLOCK):
        referee.hear(samples[start : start + BLOCK])
        began = time.perf_counter()
        events = referee.step()
        yield time.perf_counter() - began, events


def noise(referee: Referee, minutes: int) -> None:
    """The hardest case: no voice is known, and in Drawing any word at all is a flag."""
    kinds = (room.hum, room.music, room.clatter, room.party)
    for minute in range(minutes):
        kind = kinds[minute % len(kinds)]
        samples = kind(60, minute)
        referee.show(CardInPlay(minute, _CARD, Mode.DRAWING, "p1"))
        began = time.process_time()
        events = [event for _, events in _steps(referee, samples) for event in events] + referee.finish()
        flags = sum(isinstance(event, Flag) for event in events)
        counts = [event.words for event in events if isinstance(event, WordsCounted)] or [0]
        cpu = (time.process_time() - began) / 60
        print(
            f"minute {minute + 1:2}, {kind.__name__:8} {flags} flags, {counts[-1]} words, {cpu:.1%} of a core"
        )


def evening(referee: Referee, minutes: int) -> None:
    """One noisy turn over and over, with no break, as the game would begin each."""
    # Staged in another process, or the synthesiser's memory would count as the referee's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as stager:
        turn = read_turn(stager.submit(stage, Path(folder), 1).result()[0])
        enrol_voices(referee, turn)
        audio = read_audio(turn.audio)
    for until_minute in np.linspace(0, minutes, 7)[1:]:
        waits_s = []
        while referee.now_s < 60 * until_minute or not waits_s:
            referee.begin_turn()
            referee.show(CardInPlay(1, _CARD, Mode.CLASSIC, turn.clue_giver))
            waits_s += [wait_s for wait_s, events in _steps(referee, audio) if events]
        megabytes = psutil.Process().memory_info().rss / 2**20
        median_s, p90_s = np.percentile(waits_s, [50, 90])
        print(
            f"minute {referee.now_s / 60:2.0f}: {megabytes:.0f} MB, a pass takes {median_s:.2f} s "
            f"at the median and {p90_s:.2f} s at the 90th percentile",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["noise", "evening"])
    parser.add_argument("--minutes", type=int, help="of audio: 10 for noise, 60 for an evening")
    parser.add_argument("--engine", default="whisper")
    parser.add_argument("--model")
    options = parser.parse_args()
    run, minutes = {"noise": (noise, 10), "evening": (evening, 60)}[options.what]
    run(open_referee(options.engine, options.model), options.minutes or minutes)


if __name__ == "__main__":
    main()
