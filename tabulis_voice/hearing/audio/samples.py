"""The one place that converts audio. Everywhere else it is mono float32 at RATE_HZ."""

import io
import math

import numpy as np
import numpy.typing as npt
import soundfile
import soxr

RATE_HZ = 16000
Samples = npt.NDArray[np.float32]

_PCM16_SCALE = 32768
_SILENCE_DB = -120.0
_OFFSET_WINDOW_S = 0.25
_PHASE_MEMORY_S = 2.0
_OPPOSITE = -0.5
_DEAD_SHARE = 0.001


class Resampler:
    """Brings a stream to RATE_HZ block by block, with no clicks at the joins."""

    def __init__(self, rate_hz: float) -> None:
        self.rate_hz = rate_hz
        self._stream = None if rate_hz == RATE_HZ else soxr.ResampleStream(rate_hz, RATE_HZ, 1)

    def convert(self, samples: Samples, *, last: bool = False) -> Samples:
        """May hold a few milliseconds back until the next block, or until `last`."""
        if self._stream is None:
            return samples
        converted: Samples = self._stream.resample_chunk(np.ascontiguousarray(samples, np.float32), last=last)
        return converted


def resample(samples: Samples, rate_hz: float) -> Samples:
    """A whole recording, brought to RATE_HZ."""
    return Resampler(rate_hz).convert(samples, last=True)


class Intake:
    """Makes a microphone's or a file's sound ready to be heard: at RATE_HZ, and centred on zero.

    Cheap hardware adds a constant offset, which would pass for a room so loud that no speech rises above it.
    """

    def __init__(self, rate_hz: float) -> None:
        self.rate_hz = rate_hz
        self._resampler = Resampler(rate_hz)
        self._window = round(rate_hz * _OFFSET_WINDOW_S)
        self._recent = np.zeros(0, np.float32)

    def convert(self, samples: Samples, *, last: bool = False) -> Samples:
        """Each sample loses the mean of those before it, so the size of the blocks makes no difference."""
        joined = np.concatenate([self._recent, samples])
        sums = np.concatenate([[0.0], np.cumsum(joined, dtype=np.float64)])
        ends = np.arange(len(self._recent), len(joined)) + 1
        starts = np.maximum(0, ends - self._window)
        self._recent = joined[-self._window :]
        centred = samples - (sums[ends] - sums[starts]) / (ends - starts)
        return self._resampler.convert(centred.astype(np.float32), last=last)


class Downmix:
    """Mixes a stream's channels. One in opposite phase is turned over, and a dead one left out."""

    def __init__(self, rate_hz: float, channels: int) -> None:
        self._memory = rate_hz * _PHASE_MEMORY_S
        self._covariance = np.zeros((channels, channels))
        self._signs = np.ones(channels)

    def mix(self, frames: Samples) -> Samples:
        """`frames` has a column for each channel."""
        if frames.shape[1] == 1:
            return frames[:, 0]
        channels = np.array(frames.T, np.float64, order="C")  # NumPy is many times quicker along rows.
        offsets = channels.mean(axis=1)
        centred = channels - offsets[:, None]
        self._covariance *= math.exp(-len(frames) / self._memory)
        self._covariance += np.einsum("ji,ki->jk", centred, centred)
        powers = self._covariance.diagonal()
        loudest = powers.argmax()
        agreement = self._covariance[loudest] / np.maximum(np.sqrt(powers * powers[loudest]), 1e-20)
        # Between the two limits a channel keeps its sign, so that it does not flutter.
        self._signs[agreement > 0] = self._signs[loudest]
        self._signs[agreement < _OPPOSITE] = -self._signs[loudest]
        live = powers >= powers[loudest] * _DEAD_SHARE
        mono = np.einsum("j,ji->i", self._signs * live, centred) + offsets[live].sum()
        return np.asarray(mono / live.sum(), np.float32)


def to_mono(frames: Samples) -> Samples:
    """A whole recording, with a column for each channel."""
    return Downmix(RATE_HZ, frames.shape[1]).mix(frames) if len(frames) else silence(0)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE_HZ), np.float32)


def loudness_db(samples: Samples) -> float:
    """The root mean square, in decibels relative to full scale."""
    power = float(np.dot(samples, samples)) / len(samples) if len(samples) else 0.0
    return max(10 * math.log10(power), _SILENCE_DB) if power > 0 else _SILENCE_DB


def from_pcm16(pcm16: bytes) -> Samples:
    """Little-endian samples. A stray last byte is ignored."""
    return np.frombuffer(pcm16, "<i2", len(pcm16) // 2).astype(np.float32) / np.float32(_PCM16_SCALE)


def to_pcm16(samples: Samples) -> bytes:
    scaled = np.clip(np.rint(samples * _PCM16_SCALE), -_PCM16_SCALE, _PCM16_SCALE - 1)
    return bytes(scaled.astype("<i2").tobytes())


def to_wav(samples: Samples) -> bytes:
    """A 16-bit WAV file, in memory."""
    return _encoded(samples, "WAV")


def to_flac(samples: Samples) -> bytes:
    return _encoded(samples, "FLAC")


def _encoded(samples: Samples, file_format: str) -> bytes:
    buffer = io.BytesIO()
    soundfile.write(buffer, np.frombuffer(to_pcm16(samples), "<i2"), RATE_HZ, format=file_format)
    return buffer.getvalue()
