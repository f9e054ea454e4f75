"""Cuts audio into short blocks and measures each: is it speech, and what does the voice sound like?"""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tabulis_voice.hearing.audio.activity import CHUNK, open_detector
from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples, loudness_db
from tabulis_voice.hearing.audio.spectrum import mel_power
from tabulis_voice.hearing.speakers.encoder import VoiceEncoder

BLOCK = 1024
BLOCK_S = BLOCK / RATE_HZ
LEAST_CLARITY = 0.35
"""Fainter speech is the murmur of the room: it fits any voice, and an engine hears what it expects in it."""
BANDS = 80
WINDOW_BLOCKS = 13
_WINDOW_EVERY = 3
_SHORTEST_WINDOW = 4
_GAP_BLOCKS = 2

_SPEECH_STARTS = 0.4
_SPEECH_GOES_ON = 0.25
_FLOOR_BLOCKS = round(8 / BLOCK_S)
_SILENT_DB = -80
_SILENT_BLOCKS_COUNTED = 4
_STIRS_DB = 3
_AWAKE_BLOCKS = 8
_CLEAR_DB = 12


@dataclass
class Block:
    speech: bool
    spectra: np.ndarray
    """Log mel frames; none unless this is speech."""
    weights: np.ndarray
    """For each frame, from 0 where it is only noise to 1 where the voice stands clear."""
    embedding: np.ndarray | None = None
    """Of the window of speech that ends with this block."""
    window_blocks: int = 0

    @cached_property
    def clarity(self) -> float:
        return float(self.weights.mean()) if self.speech else 0.0

    @cached_property
    def spectrum(self) -> np.ndarray:
        return np.asarray(self.weights @ self.spectra / (self.weights.sum() + 1e-9))


_QUIET = Block(False, np.zeros((0, BANDS), np.float32), np.zeros(0, np.float32))


class BlockMeter:
    def __init__(self, encoder: VoiceEncoder) -> None:
        self._encoder = encoder
        self._speech_chance = open_detector()
        self._levels_db: deque[float] = deque(maxlen=_FLOOR_BLOCKS)
        self._burst: deque[Samples] = deque(maxlen=WINDOW_BLOCKS)
        self._quiet_blocks = _GAP_BLOCKS
        self._silent_blocks = 0
        self._unembedded_blocks = 0
        self._awake_blocks = _AWAKE_BLOCKS

    def measure(self, samples: Samples) -> list[Block]:
        """`samples` is the next whole number of blocks of the stream."""
        blocks: list[Block] = []
        windows: list[tuple[Block, Samples]] = []
        for piece in samples.reshape(-1, BLOCK):
            block = self._measure_one(piece)
            if self._window_ends(block, piece):
                block = replace(block, window_blocks=len(self._burst))
                windows.append((block, np.concatenate(self._burst)))
            blocks.append(block)
        if windows:
            embeddings = self._encoder.embed([clip for _, clip in windows])
            for (block, _), embedding in zip(windows, embeddings, strict=True):
                block.embedding = embedding
        return blocks

    def _measure_one(self, piece: Samples) -> Block:
        level_db = loudness_db(piece)
        self._silent_blocks = self._silent_blocks + 1 if level_db < _SILENT_DB else 0
        # Dead silence is a gated microphone's true floor, but it also stands in for the laptop's own sounds.
        # A little of each run is enough to set the first floor, and too little to move a noisy room's.
        if self._silent_blocks <= _SILENT_BLOCKS_COUNTED:
            self._levels_db.append(level_db)
        if self._silent_blocks:
            return _QUIET
        floor_db = sorted(self._levels_db)[len(self._levels_db) // 12]
        # The detector sleeps while the room is steady, so that silence costs next to nothing.
        stirring = level_db > floor_db + _STIRS_DB or self._quiet_blocks == 0
        self._awake_blocks = _AWAKE_BLOCKS if stirring else self._awake_blocks - 1
        if self._awake_blocks <= 0:
            return _QUIET
        chance = max(map(self._speech_chance, piece.reshape(-1, CHUNK)))
        if chance < (_SPEECH_STARTS if self._quiet_blocks else _SPEECH_GOES_ON):
            return _QUIET
        power = mel_power(piece, BANDS)
        loudness = 10 * np.log10(power.sum(axis=1) / power.sum(axis=1).mean() + 1e-9) + level_db
        weights = np.clip((loudness - floor_db - _STIRS_DB) / _CLEAR_DB, 0.02, 1)
        return Block(True, np.log(power + 1e-9), weights)

    def _window_ends(self, block: Block, piece: Samples) -> bool:
        """Windows never reach back over a gap, where the speaker may have changed."""
        if block.speech and self._quiet_blocks >= _GAP_BLOCKS:
            self._burst.clear()
            self._unembedded_blocks = 0
        self._quiet_blocks = 0 if block.speech else self._quiet_blocks + 1
        self._burst.append(piece)
        self._unembedded_blocks += block.speech
        due = self._unembedded_blocks >= (_WINDOW_EVERY if block.speech else 1) and self._quiet_blocks <= 1
        if due and len(self._burst) >= _SHORTEST_WINDOW:
            self._unembedded_blocks = 0
            return True
        return False
