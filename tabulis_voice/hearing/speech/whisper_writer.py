"""Writes Whisper's tokens. Several cost little more than one, so a likely text is tried, then mended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tabulis_voice.hearing.speech.whisper_network import Encoded, Memory, WhisperNetwork, part
from tabulis_voice.hearing.speech.whisper_vocabulary import Vocabulary

_MOST_TRIED = 8
_LOOKED_AHEAD = 6


@dataclass(frozen=True)
class Step:
    token: int
    log_chances: np.ndarray
    """Of every token in this place."""
    gaze: np.ndarray
    """Where in the audio the decoder looked for it: heads by frames."""

    @property
    def log_chance(self) -> float:
        return float(self.log_chances[self.token])


@dataclass(frozen=True)
class Transcript:
    prompt: list[int]
    steps: tuple[Step, ...] = ()
    """Once it is written, the last step is its end and no part of the text."""
    memory: Memory | None = None
    silence_chance: float = 0.0

    @property
    def tokens(self) -> list[int]:
        return [step.token for step in self.steps[:-1]]

    @property
    def chances(self) -> np.ndarray:
        return np.exp([step.log_chance for step in self.steps[:-1]])

    @property
    def log_chance(self) -> float:
        return sum(step.log_chance for step in self.steps)

    def beginning(self, length: int) -> "Transcript":
        """To be written on from there."""
        return replace(self, steps=self.steps[:length])


class Writer:
    def __init__(self, network: WhisperNetwork, vocabulary: Vocabulary, banned: Sequence[int]) -> None:
        self._network = network
        self._end, self._start, untimed = vocabulary.special(
            "<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>"
        )
        self._silence = untimed - 1  # It has two names, and one place.
        self._full_stop = vocabulary.special(".")
        self._banned = np.r_[banned, self._end + 1 : network.vocabulary_size].astype(int)

    def write(
        self,
        audio: Encoded,
        begun: Transcript,
        most: int,
        likely: Sequence[int] = (),
        given: Sequence[int] = (),
    ) -> Transcript:
        """Goes on with `given`, then with Whisper's own choices, which will probably be near `likely`."""
        steps, memory, silence_chance = list(begun.steps), begun.memory, begun.silence_chance
        known = begun.prompt + [step.token for step in steps]
        while True:
            held = len(known) - 1 if memory else 0
            tried = [*given, *(likely[:_MOST_TRIED] or self._full_stop)][: most - len(steps)]
            decoded = self._network.decode(known[held:] + tried, memory and part(memory, slice(held)), audio)
            rows = list(range(len(known) - held - 1, len(decoded.states)))
            logits = self._network.logits(
                decoded.states[rows if memory else [*rows, known.index(self._start)]]
            )
            if not memory:
                silence_chance = float(np.exp(_log_chances(logits[-1])[self._silence]))
            memory = decoded.memory
            for at, row in enumerate(rows):
                logits[at, self._banned] = -np.inf
                if not steps:
                    logits[at, self._end] = -np.inf
                token = given[at] if at < len(given) else int(logits[at].argmax())
                steps.append(Step(token, _log_chances(logits[at]), decoded.gaze[:, row]))
                if token == self._end or len(steps) > most:
                    return Transcript(begun.prompt, tuple(steps), memory, silence_chance)
                known.append(token)
                if tried[at : at + 1] != [token]:
                    break
            likely, given = _rejoined(likely[max(0, at - len(given)) :], token), ()

    def chances(self, audio: Encoded, prompt: list[int], tokens: list[int], places: list[int]) -> np.ndarray:
        """Of the tokens at `places`, had the prompt been this one."""
        states = self._network.decode(prompt + tokens[: max(places)], None, audio).states[len(prompt) - 1 :]
        logits = self._network.logits(states[places])
        logits[:, self._banned] = -np.inf
        return np.exp([_log_chances(row)[tokens[at]] for row, at in zip(logits, places, strict=True)])


def _rejoined(likely: Sequence[int], token: int) -> Sequence[int]:
    """What will probably follow `token`, which came where `likely` begins."""
    ahead = list(likely[:_LOOKED_AHEAD])
    return likely[ahead.index(token) + 1 :] if token in ahead else likely[1:]


def _log_chances(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max()
    return np.asarray(shifted - np.log(np.exp(shifted).sum()))
