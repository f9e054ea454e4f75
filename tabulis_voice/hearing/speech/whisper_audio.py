"""Encodes a passage for Whisper at the cost of its own length, and a growing one at the cost of its end.

Whisper was trained on 30 s, and with less silence after the speech it hears worse and repeats itself. So the
silence is encoded once, as a few frames that each weigh as much as all those that they stand for.
"""

import numpy as np

from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples, loudness_db
from tabulis_voice.hearing.audio.spectrum import HOP, mel_power
from tabulis_voice.hearing.speech.whisper_network import Encoded, WhisperNetwork

FRAME = 2 * HOP
FRAME_S = FRAME / RATE_HZ
_WINDOW = 1500
_LOUDNESS_DB = -24
_SILENT_POWER = 1e-7
# In frames.
_NEAR_SILENCE = 8
_FAR_SILENCE_ENGLISH = 40
_FAR_SILENCE_MULTILINGUAL = 140
"""With fewer, the multilingual models sometimes stop after a word."""
_FAR_FROM = 100
_REHEARD = 35
"""A frame is encoded again until it has been heard with this many after it."""
_CONVOLVED = 2


def frames_in(samples: Samples) -> int:
    return min(len(samples) // FRAME, _WINDOW - _NEAR_SILENCE)


class AudioEncoder:
    def __init__(self, network: WhisperNetwork) -> None:
        self._network = network
        self._far = _FAR_SILENCE_MULTILINGUAL if network.is_multilingual else _FAR_SILENCE_ENGLISH
        silent = network.frames(self._features(np.zeros((8, network.bands))))[2]
        far = np.linspace(_FAR_FROM, _WINDOW - 1, self._far + 1)[1:].astype(int)
        places = np.r_[np.arange(_FAR_FROM), far]
        log_weights = np.log(np.diff(places, prepend=-1))
        self._silence = network.encode(
            np.tile(silent, (len(places), 1)), places, log_weights, network.nothing
        )[_FAR_FROM:]

    def encode(self, samples: Samples, before: Encoded | None = None) -> Encoded:
        """`before` is the result for the beginning of these samples."""
        known = before[: max(self._far, len(before) - _NEAR_SILENCE - _REHEARD)] if before else self._silence
        first, end = len(known) - self._far, frames_in(samples)
        margin = min(first, _CONVOLVED)
        gain = 10 ** ((_LOUDNESS_DB - loudness_db(samples)) / 20)
        power = mel_power(samples[(first - margin) * FRAME : end * FRAME] * gain, self._network.bands)
        frames = self._network.frames(self._features(np.pad(power, ((0, 2 * _NEAR_SILENCE), (0, 0)))))[
            margin:
        ]
        return known + self._network.encode(
            frames, first + np.arange(len(frames)), np.zeros(len(frames)), known
        )

    def spoken(self, gaze: np.ndarray) -> np.ndarray:
        """The decoder's attention to the passage's own frames."""
        return gaze[..., self._far : -_NEAR_SILENCE]

    @staticmethod
    def _features(power: np.ndarray) -> np.ndarray:
        return np.asarray((np.log10(np.maximum(power, _SILENT_POWER)) + 4) / 4)
