"""Resemblyzer's voice encoder, a three-layer LSTM."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from tabulis_voice.hearing.audio.samples import Samples, loudness_db
from tabulis_voice.hearing.audio.spectrum import mel_power
from tabulis_voice.hearing.graph import Graph, quantised

EMBEDDING_SIZE = 256
_BANDS = 40
_LAYERS = 3
_LOUDNESS_DB = -26
_GATE_ORDER = [0, 3, 1, 2]
"""From PyTorch's to ONNX's."""


class VoiceEncoder:
    def __init__(self, folder: Path) -> None:
        graph = Graph()
        steps = graph.input()
        with np.load(folder / "weights.npz") as weights:
            for layer in range(_LAYERS):
                steps = _lstm(graph, steps, weights, layer)
            self._output_weight = weights["linear.weight"].T
            self._output_bias = weights["linear.bias"]
        self._network = graph.compile([steps], exact=True)

    def embed(self, clips: Sequence[Samples]) -> np.ndarray:
        """A unit vector for each clip. Those of one voice point the same way, wherever it sits."""
        last = np.stack([self._network(_spectra(clip)[:, None])[0][-1, 0] for clip in clips])
        embeddings = np.maximum(last @ self._output_weight + self._output_bias, 0)
        return np.asarray(embeddings / (np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-9))


def _spectra(clip: Samples) -> np.ndarray:
    return np.asarray(mel_power(clip, _BANDS) * 10 ** ((_LOUDNESS_DB - loudness_db(clip)) / 10), np.float32)


def _lstm(graph: Graph, steps: str, weights: Mapping[str, np.ndarray], layer: int) -> str:
    def gates(name: str) -> np.ndarray:
        stored = weights[f"lstm.{name}_l{layer}"]
        return np.asarray(stored.reshape(4, EMBEDDING_SIZE, -1)[_GATE_ORDER].reshape(stored.shape))

    from_input, from_hidden = gates("weight_ih"), gates("weight_hh")
    bias = np.r_[gates("bias_ih"), gates("bias_hh")][None]
    if layer == 0:  # Its input is power, whose range is too wide for eight bits.
        hidden = graph.op(
            "LSTM", steps, from_input[None], from_hidden[None], bias, hidden_size=EMBEDDING_SIZE
        )
    else:
        (first, first_steps), (second, second_steps) = quantised(from_input), quantised(from_hidden)
        zero = np.zeros((1, len(first)), np.int8)
        matrices = (first.T[None], second.T[None], bias, "", "", "", "")
        scales = (first_steps[None], zero, second_steps[None], zero)
        hidden = graph.fused("DynamicQuantizeLSTM", steps, *matrices, *scales, hidden_size=EMBEDDING_SIZE)
    return graph.op("Squeeze", hidden, np.array([1], np.int64))
