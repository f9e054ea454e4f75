"""Whisper's encoder and decoder, built so that each can go on from what it has already worked out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tabulis_voice.hearing.graph import Graph, Network
from tabulis_voice.hearing.speech.whisper_weights import Weights

_HEAD_SIZE = 64
_MULTILINGUAL_VOCABULARY = 51865

Memory = list[np.ndarray]
"""What attention looks at: keys, then values, for each layer in turn. Each is heads by places by 64."""


def part(memory: Memory, places: slice) -> Memory:
    return [each[:, places] for each in memory]


def joined(*memories: Memory) -> Memory:
    return [np.concatenate(each, axis=1) for each in zip(*memories, strict=True)]


@dataclass(frozen=True)
class Encoded:
    """Some frames of audio, as each half of the model looks at them."""

    for_encoder: Memory
    for_decoder: Memory
    log_weights: np.ndarray
    """For each frame, the logarithm of how many it stands for."""

    def __len__(self) -> int:
        return len(self.log_weights)

    def __getitem__(self, frames: slice) -> "Encoded":
        return Encoded(
            part(self.for_encoder, frames), part(self.for_decoder, frames), self.log_weights[frames]
        )

    def __add__(self, other: "Encoded") -> "Encoded":
        return Encoded(
            joined(self.for_encoder, other.for_encoder),
            joined(self.for_decoder, other.for_decoder),
            np.concatenate([self.log_weights, other.log_weights]),
        )


@dataclass(frozen=True)
class Decoded:
    """What the decoder made of some tokens."""

    memory: Memory
    """Of all the tokens so far."""
    states: np.ndarray
    """For each new token, what foretells the next."""
    gaze: np.ndarray
    """Where in the audio each new token looks for the next: heads by tokens by frames."""


class WhisperNetwork:
    def __init__(self, weights: Weights, threads: int) -> None:
        self._audio_positions = weights.floats("encoder/position_encodings/encodings")
        self._text_positions = weights.floats("decoder/position_encodings/encodings")
        self._embeddings, self._steps = weights.quantised("decoder/embeddings/weight")
        self.bands = weights.floats("encoder/conv1/weight").shape[1]
        self.vocabulary_size, width = self._embeddings.shape
        self.is_multilingual = self.vocabulary_size >= _MULTILINGUAL_VOCABULARY
        none = np.zeros((width // _HEAD_SIZE, 0, _HEAD_SIZE), np.float32)
        self._no_text = [none] * 2 * len(weights.layers("decoder"))
        self.nothing = Encoded(
            [none] * 2 * len(weights.layers("encoder")), self._no_text, np.zeros(0, np.float32)
        )
        self._front = _Layers(weights).front(threads)
        self._encoder = _Layers(weights).encoder(threads)
        self._decoder = _Layers(weights).decoder(threads)
        self._projection = _Layers(weights).projection(threads)

    def frames(self, mel: np.ndarray) -> np.ndarray:
        """A frame for every two rows."""
        return self._front(np.ascontiguousarray(mel.T[None], np.float32))[0]

    def encode(
        self, frames: np.ndarray, places: np.ndarray, log_weights: np.ndarray, known: Encoded
    ) -> Encoded:
        """These frames, heard among those that are `known` already."""
        weights = np.concatenate([known.log_weights, log_weights], dtype=np.float32)
        memory = self._encoder(frames + self._audio_positions[places], weights, *known.for_encoder)
        own = len(known.for_encoder)
        return Encoded(memory[:own], memory[own:], weights[len(known) :])

    def decode(self, tokens: Sequence[int], before: Memory | None, audio: Encoded) -> Decoded:
        before = before or self._no_text
        first, ids = before[0].shape[1], list(tokens)
        embedded = (
            self._embeddings[ids] * self._steps[ids, None] + self._text_positions[first : first + len(ids)]
        )
        unseen = np.triu(np.full((len(ids), first + len(ids)), -np.inf, np.float32), first + 1)
        states, gaze, *memory = self._decoder(
            embedded, unseen, audio.log_weights, *before, *audio.for_decoder
        )
        return Decoded(memory, states, gaze)

    def logits(self, states: np.ndarray) -> np.ndarray:
        return self._projection(states)[0]


class _Layers:
    """Builds one graph. Values are places by width."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._graph = Graph()
        self._op = self._graph.op

    def front(self, threads: int) -> Network:
        x = self._graph.input()
        for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
            kernel, bias = self._weights.floats(f"{name}/weight"), self._weights.floats(f"{name}/bias")
            x = self._graph.fused("Gelu", self._op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
        return self._graph.compile(
            [self._op("Transpose", self._op("Squeeze", x, np.array([0], np.int64)))], threads
        )

    def encoder(self, threads: int) -> Network:
        x, log_weights = self._graph.input(), self._graph.input()
        memory = []
        for layer in self._weights.layers("encoder"):
            x, new, _ = self._self_attention(x, f"{layer}/self_attention", log_weights)
            x = self._feed_forward(x, f"{layer}/ffn")
            memory += new
        x = self._norm(x, "encoder")
        for layer in self._weights.layers("decoder"):
            memory += self._heads(self._linear(x, f"{layer}/attention/linear_1"), 2)
        return self._graph.compile(memory, threads)

    def decoder(self, threads: int) -> Network:
        x, unseen, log_weights = (self._graph.input() for _ in range(3))
        layers = self._weights.layers("decoder")
        before = [self._memory() for _ in layers]
        memory, gazes = [], []
        for index, layer in enumerate(layers):
            x, _, whole = self._self_attention(x, f"{layer}/self_attention", unseen, before[index])
            [queries] = self._heads(
                self._linear(self._norm(x, f"{layer}/attention"), f"{layer}/attention/linear_0"), 1
            )
            seen, gaze = self._attend(queries, self._memory(), log_weights)
            x = self._op("Add", x, self._linear(seen, f"{layer}/attention/linear_2"))
            x = self._feed_forward(x, f"{layer}/ffn")
            memory += whole
            if aligning := [head for at, head in self._weights.config["alignment_heads"] if at == index]:
                gazes.append(self._op("Gather", gaze, np.array(aligning, np.int64)))
        return self._graph.compile(
            [self._norm(x, "decoder"), self._op("Concat", *gazes, axis=0), *memory], threads
        )

    def projection(self, threads: int) -> Network:
        return self._graph.compile([self._product(self._graph.input(), "decoder/embeddings/weight")], threads)

    def _memory(self) -> list[str]:
        return [self._graph.input(), self._graph.input()]

    def _self_attention(
        self, x: str, name: str, bias: str, before: list[str] | None = None
    ) -> tuple[str, list[str], list[str]]:
        """The result, the new places' memory, and the whole memory."""
        queries, *new = self._heads(self._linear(self._norm(x, name), f"{name}/linear_0"), 3)
        whole = [
            self._op("Concat", *pair, axis=1) for pair in zip(before or self._memory(), new, strict=True)
        ]
        seen, _ = self._attend(queries, whole, bias)
        return self._op("Add", x, self._linear(seen, f"{name}/linear_1")), new, whole

    def _attend(self, queries: str, memory: list[str], bias: str) -> tuple[str, str]:
        keys, values = memory
        scores = self._graph.fused("FusedMatMul", queries, keys, transB=1, alpha=_HEAD_SIZE**-0.5)
        shares = self._op("Softmax", self._op("Add", scores, bias))
        by_place = self._op("Transpose", self._op("MatMul", shares, values), perm=[1, 0, 2])
        return self._op("Flatten", by_place), shares

    def _heads(self, x: str, count: int) -> list[str]:
        """Splits `count` fused projections, and each into its heads."""
        by_place = self._op("Reshape", x, np.array([0, -1, _HEAD_SIZE], np.int64))
        return self._graph.ops(count, "Split", self._op("Transpose", by_place, perm=[1, 0, 2]))

    def _feed_forward(self, x: str, name: str) -> str:
        wide = self._graph.fused("Gelu", self._linear(self._norm(x, name), f"{name}/linear_0"))
        return self._op("Add", x, self._linear(wide, f"{name}/linear_1"))

    def _norm(self, x: str, name: str) -> str:
        gamma, beta = (self._weights.floats(f"{name}/layer_norm/{each}") for each in ("gamma", "beta"))
        return self._op("LayerNormalization", x, gamma, beta)

    def _linear(self, x: str, name: str) -> str:
        return self._op("Add", self._product(x, f"{name}/weight"), self._weights.floats(f"{name}/bias"))

    def _product(self, x: str, name: str) -> str:
        """In int8, with a scale for each row, because a few rows are far larger than the rest."""
        matrix, steps = self._weights.quantised(name)
        sizes = self._op("ReduceMax", self._op("Abs", x), axes=[1])
        by_column = self._op("Transpose", matrix)  # Once, as it loads, and much sooner than NumPy would.
        product = self._graph.fused("DynamicQuantizeMatMul", self._op("Div", x, sizes), by_column, steps)
        return self._op("Mul", product, sizes)
