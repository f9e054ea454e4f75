"""Reads WAV, FLAC, OGG and MP3 files as mono audio at RATE_HZ."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio.samples import RATE_HZ, Downmix, Intake, Samples

MIN_RATE_HZ = 4_000
MAX_RATE_HZ = 384_000


class _ForwardOnlyFile(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """soundfile would otherwise seek after every read, which makes the MP3 decoder glitch."""
        return False


def stream_audio(path: Path, block_s: float = 0.1) -> Iterator[Samples]:
    """Blocks of `block_s` seconds, the last one shorter. Damage may only show when it is reached."""
    size = max(1, round(block_s * RATE_HZ))
    waiting = np.zeros(0, np.float32)
    for samples in _decode(path):
        waiting = np.concatenate([waiting, samples])
        while len(waiting) >= size:
            yield waiting[:size]
            waiting = waiting[size:]
    if len(waiting):
        yield waiting


def read_audio(path: Path) -> Samples:
    return np.concatenate(list(_decode(path)))


def check_audio(path: Path) -> float:
    """Reads the file to its end without keeping it, and returns its length in seconds."""
    return sum(len(samples) for samples in _decode(path)) / RATE_HZ


def _decode(path: Path) -> Iterator[Samples]:
    try:
        # Opened here, because libsndfile does not say why a file cannot be opened.
        with path.open("rb") as raw, _ForwardOnlyFile(raw) as file:
            yield from _converted(file, path)
    except (OSError, ValueError) as error:  # ValueError: the name holds a null character.
        raise UserError(f"{path}: cannot be read ({getattr(error, 'strerror', error)})") from None
    except (soundfile.SoundFileError, TypeError):  # TypeError: a .raw file, whose format nothing states.
        raise UserError(f"{path}: not a WAV, FLAC, OGG or MP3 file, or one that is cut off") from None


def _converted(file: _ForwardOnlyFile, path: Path) -> Iterator[Samples]:
    if not MIN_RATE_HZ <= file.samplerate <= MAX_RATE_HZ:
        raise UserError(f"{path}: its rate, {file.samplerate} Hz, is outside {MIN_RATE_HZ} to {MAX_RATE_HZ}")
    intake, downmix, is_empty = Intake(file.samplerate), Downmix(file.samplerate, file.channels), True
    while len(frames := file.read(file.samplerate // 2, dtype="float32", always_2d=True)):
        is_empty = False
        yield intake.convert(downmix.mix(np.clip(np.nan_to_num(frames), -1, 1)))
    if is_empty:
        raise UserError(f"{path}: the file holds no audio")
    yield intake.convert(np.zeros(0, np.float32), last=True)
