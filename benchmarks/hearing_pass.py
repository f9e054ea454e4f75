"""Prints what each step of hearing costs, on a generated turn.

From the checkout: uv run python -m benchmarks.hearing_pass
"""

import functools
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from threading import current_thread, main_thread
from typing import Any

from benchmarks.hearing_turns import stage
from tabulis_voice.hearing.audio.tunes import TuneDetector
from tabulis_voice.hearing.speakers.blocks import BlockMeter
from tabulis_voice.hearing.speakers.tracker import SpeakerTracker
from tabulis_voice.hearing.speech.whisper import WhisperEngine
from tabulis_voice.hearing.speech.whisper_audio import AudioEncoder
from tabulis_voice.hearing.speech.whisper_writer import Writer
from tabulis_voice.matcher import CardMatcher
from tabulis_voice.referee.replay import enrol_voices, replay
from tabulis_voice.referee.setup import open_referee
from tabulis_voice.storage.turns import read_turn

_STEPS = {
    "voice activity and embeddings": (BlockMeter, "measure"),
    "who is speaking": (SpeakerTracker, "extend"),
    "tunes": (TuneDetector, "hear"),
    "rules": (CardMatcher, "check"),
    "Whisper, a whole pass": (WhisperEngine, "transcribe"),
    "Whisper, encoding": (AudioEncoder, "encode"),
    "Whisper, writing": (Writer, "write"),
}


def _time(name: str, owner: type, method: str, costs_s: dict[str, list[float]]) -> None:
    untimed = getattr(owner, method)

    @functools.wraps(untimed)
    def timed(*arguments: Any, **options: Any) -> Any:
        began = time.perf_counter()
        result = untimed(*arguments, **options)
        where = "" if current_thread() is main_thread() else "check: "
        costs_s[where + name].append(time.perf_counter() - began)
        return result

    setattr(owner, method, timed)


def main() -> None:
    costs_s: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        turn, referee = read_turn(stage(Path(folder), 0)[0]), open_referee("whisper", None)
        enrol_voices(referee, turn)
        for name, (owner, method) in _STEPS.items():
            _time(name, owner, method, costs_s)
        list(replay(referee, turn))
    for name, each_s in sorted(costs_s.items()):
        usual_ms, share = 1000 * statistics.median(each_s), sum(each_s) / referee.now_s
        print(f"{name:32} {usual_ms:6.1f} ms a call, {share:.3f} of a core")


if __name__ == "__main__":
    main()
