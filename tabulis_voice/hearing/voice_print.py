"""What is remembered of a voice: running sums, from which no word can be recovered."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tabulis_voice.hearing.blocks import BANDS, BLOCK_S, WINDOW_BLOCKS, Block
from tabulis_voice.hearing.voice_encoder import EMBEDDING_SIZE

_MEMORY_S = 25
_USUAL_CONSISTENCY = 0.71
_SIZES = (1, 1, BANDS, BANDS * BANDS, 1, EMBEDDING_SIZE)


@dataclass(frozen=True)
class VoicePrint:
    """Every field is a sum over the speech heard, so two prints add up to the print of both."""

    sums: np.ndarray

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> "VoicePrint":
        spectra = np.concatenate([block.spectra for block in blocks]).astype(np.float64)
        weights = np.concatenate([block.weights for block in blocks])
        windows = [
            (block.window_blocks / WINDOW_BLOCKS, block.embedding)
            for index, block in enumerate(blocks)
            if block.embedding is not None and block.window_blocks <= index + 2
        ]
        fields = (
            [sum(block.speech for block in blocks) * BLOCK_S],
            [weights.sum()],
            weights @ spectra,
            ((spectra.T * weights) @ spectra).ravel(),
            [sum(share**2 for share, _ in windows)],
            sum((share**2 * embedding for share, embedding in windows), np.zeros(EMBEDDING_SIZE)),
        )
        return cls(np.concatenate([np.asarray(field, np.float64) for field in fields]))

    def _field(self, index: int) -> np.ndarray:
        start = sum(_SIZES[:index])
        return self.sums[start : start + _SIZES[index]]

    @property
    def is_usable(self) -> bool:
        return self.sums.shape == (sum(_SIZES),) and bool(np.isfinite(self.sums).all() and self._field(4) > 0)

    @property
    def seconds(self) -> float:
        return float(self._field(0)[0])

    @property
    def frames(self) -> float:
        return float(self._field(1)[0])

    @property
    def spectrum(self) -> np.ndarray:
        return self._field(2) / self.frames

    @property
    def scatter(self) -> np.ndarray:
        """How the voice's frames spread about its mean spectrum, summed over them."""
        return self._field(3).reshape(BANDS, BANDS) - self.frames * np.outer(self.spectrum, self.spectrum)

    @property
    def embedding(self) -> np.ndarray:
        """The mean, left unscaled: its product with a new embedding is their average similarity."""
        return np.asarray(self._field(5) / self._field(4))

    @property
    def consistency(self) -> float:
        """How alike two separate windows of this voice are."""
        windows = max(self.seconds / (WINDOW_BLOCKS * BLOCK_S), 1)
        measured_sum = float(self.embedding @ self.embedding) * windows - 1
        return (measured_sum + _USUAL_CONSISTENCY) / windows

    def joined(self, newer: "VoicePrint") -> "VoicePrint":
        """Old speech fades, so that the print follows a player who moves or gets excited."""
        kept = np.clip((_MEMORY_S - newer.seconds) / self.seconds, 0.5, 1)
        return VoicePrint(self.sums * kept + newer.sums)
