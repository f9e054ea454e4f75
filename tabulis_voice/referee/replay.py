"""Referees a recorded turn as if it came from the microphone."""

import time
from collections import deque
from collections.abc import Iterator

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio.files import read_audio, stream_audio
from tabulis_voice.hearing.audio.samples import RATE_HZ
from tabulis_voice.hearing.speakers.blocks import BLOCK_S
from tabulis_voice.referee.events import RefereeEvent
from tabulis_voice.referee.recorded_turn import RecordedTurn
from tabulis_voice.referee.referee import Referee


def enrol_voices(referee: Referee, turn: RecordedTurn) -> list[str]:
    """Returns a warning for each sample that holds too little speech."""
    warnings = []
    for player, path in turn.voices.items():
        samples = read_audio(path)
        try:
            referee.voices.enrol(player, samples)
        except UserError:
            warnings.append(f"{path}: too little speech to know {player}'s voice by")
    return warnings


def replay(referee: Referee, turn: RecordedTurn, *, realtime: bool = False) -> Iterator[RefereeEvent]:
    """An event's `deal` is the index of its card. In `realtime`, audio does not wait for the referee."""
    coming = deque(turn.cards)
    referee.transcriber.hurries = realtime
    began = time.monotonic()
    for samples in stream_audio(turn.audio, BLOCK_S):
        due = began + referee.now_s + len(samples) / RATE_HZ
        # Audio that is already due has been waiting, and is all taken in before the next step.
        if not realtime or time.monotonic() < due:
            yield from referee.step()
        if realtime:
            time.sleep(max(0.0, due - time.monotonic()))
        while coming and (before := round((coming[0].at_s - referee.now_s) * RATE_HZ)) < len(samples):
            before = max(0, before)
            referee.hear(samples[:before])
            samples = samples[before:]
            referee.show(turn.in_play(coming.popleft()))
        referee.hear(samples)
    yield from referee.finish()
