"""Times Whisper's tokens by where in the audio it looked for each."""

from collections.abc import Sequence

import numpy as np

_SMOOTHED_FRAMES = 5


def start_frames(gazes: Sequence[np.ndarray]) -> list[int]:
    """Shares the frames out among the tokens, in order. A gaze is heads by frames; older ones are shorter."""
    heads, frames = gazes[-1].shape
    looks = np.zeros((len(gazes), heads, frames), np.float32)
    for look, gaze in zip(looks, gazes, strict=True):
        look[:, : gaze.shape[1]] = gaze / (gaze.sum(axis=1, keepdims=True) + 1e-9)
    standing = ((looks - looks.mean(axis=0)) / (looks.std(axis=0) + 1e-9)).mean(axis=1)
    kernel = np.ones(min(_SMOOTHED_FRAMES, frames))
    totals = np.pad([np.convolve(row, kernel, "same").cumsum() for row in standing], ((0, 0), (1, 0)))
    # For each token and frame: the best score of the tokens before it, if it starts there.
    best, entries = totals[0], []
    for total in totals[1:]:
        entries.append(best - total)
        best = total + np.maximum.accumulate(entries[-1])
    starts = [frames]
    for entry in reversed(entries):
        starts.append(int(entry[: starts[-1] + 1].argmax()))
    return [0, *starts[:0:-1]]
