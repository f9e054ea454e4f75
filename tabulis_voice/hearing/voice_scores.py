"""Scores each block of speech against each voice.

Two kinds of evidence add up. The neural embedding knows a voice from any seat but needs most of a second.
The mean spectrum, weighed against how speech varies, is sharp in time but is coloured by the room.
"""

from collections.abc import Sequence

import numpy as np

from tabulis_voice.hearing.blocks import BANDS, WINDOW_BLOCKS, Block
from tabulis_voice.hearing.voice_print import VoicePrint

# A logistic model of "this window is that voice", in log odds.
_PER_SIMILARITY = 32.0
_PER_CONSISTENCY = -20.0
_PER_LOG_DISTANCE = -2.6
_INTERCEPT = 1.0

_SHRINKAGE = 0.15
_SPECTRUM_WEIGHT = 0.04
_SPECTRUM_LIMIT = 0.8
_SOUNDS_PER_S = 8


class VoiceScorer:
    def __init__(self, prints: Sequence[VoicePrint]) -> None:
        spread = sum((each.scatter for each in prints), np.eye(BANDS)) / sum(each.frames for each in prints)
        spread = (1 - _SHRINKAGE) * spread + _SHRINKAGE * np.diag(np.diag(spread))
        self._whiten = np.linalg.inv(np.linalg.cholesky(spread)).T
        self._spectra = np.stack([each.spectrum for each in prints]) @ self._whiten
        # A mean of few sounds is off by chance, which makes it look far from everything.
        self._chance_distance = np.array([_CHANCE / max(each.seconds, 0.5) for each in prints])
        self._embeddings = np.stack([each.embedding for each in prints])
        self._offsets = _INTERCEPT + _PER_CONSISTENCY * np.array([each.consistency for each in prints])

    def score(self, blocks: Sequence[Block]) -> np.ndarray:
        """Log odds against a voice that has no print: a row for each block, a column for each voice."""
        weights = np.array([block.weights.sum() for block in blocks])
        sums = np.stack([block.weights @ block.spectra for block in blocks]) @ self._whiten
        clarity = np.array([block.weight for block in blocks])[:, None]
        distances = self._distances(sums / (weights[:, None] + 1e-9))
        sharp = np.maximum(
            _SPECTRUM_WEIGHT * (distances.min(axis=1, keepdims=True) - distances), -_SPECTRUM_LIMIT
        )
        broad = np.zeros_like(sharp)
        cover = np.zeros((len(blocks), 1))
        for end, block in enumerate(blocks, 1):
            if block.embedding is None:
                continue
            inside = slice(max(0, end - block.window_blocks), end)
            share = block.window_blocks / WINDOW_BLOCKS
            distance = self._distances(
                sums[inside].sum(axis=0, keepdims=True) / (weights[inside].sum() + 1e-9)
            )
            odds = (
                _PER_SIMILARITY * (self._embeddings @ block.embedding + _SHORT_WINDOW_LOSS * (1 - share))
                + _PER_LOG_DISTANCE * np.log(np.maximum(distance[0] * share**0.5, 3))
                + self._offsets
            )
            broad[inside] += share * odds
            cover[inside] += share
        return np.asarray(clarity * (sharp + _BROAD_WEIGHT * broad / (cover + 0.3)))

    def _distances(self, spectra: np.ndarray) -> np.ndarray:
        squared = ((spectra[:, None] - self._spectra) ** 2).sum(axis=2)
        return np.asarray(squared - self._chance_distance + _CHANCE / 6)


_CHANCE = 8.0
_SHORT_WINDOW_LOSS = 0.1
_BROAD_WEIGHT = 0.15
