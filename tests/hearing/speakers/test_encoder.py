import numpy as np

from tabulis_voice.hearing.audio.samples import RATE_HZ
from tabulis_voice.hearing.models.store import ensure_model
from tabulis_voice.hearing.speakers.encoder import EMBEDDING_SIZE, VoiceEncoder, _spectra
from tests.support.speech import ROLL_CALL, say


def sigmoid(x):
    return (1 + np.tanh(x / 2)) / 2


def in_full_precision(weights, clip):
    steps = _spectra(clip)
    for layer in range(3):
        from_input, from_hidden, *biases = (
            weights[f"lstm.{name}_l{layer}"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        cell, hidden = np.zeros(EMBEDDING_SIZE), [np.zeros(EMBEDDING_SIZE)]
        for step in steps:
            enter, keep, new, leave = np.split(from_input @ step + from_hidden @ hidden[-1] + sum(biases), 4)
            cell = sigmoid(keep) * cell + sigmoid(enter) * np.tanh(new)
            hidden.append(sigmoid(leave) * np.tanh(cell))
        steps = hidden[1:]
    embedding = np.maximum(weights["linear.weight"] @ steps[-1] + weights["linear.bias"], 0)
    return embedding / np.linalg.norm(embedding)


def test_eight_bits_give_the_full_networks_embeddings_on_any_processor():
    folder, speech = ensure_model("voice-encoder"), say(ROLL_CALL)
    clips = [speech[start : start + RATE_HZ] for start in range(0, len(speech) - RATE_HZ, RATE_HZ // 2)]
    with np.load(folder / "weights.npz") as stored:
        wanted = [in_full_precision(dict(stored), clip) for clip in clips]
    likeness = np.sum(VoiceEncoder(folder).embed(clips) * wanted, axis=1)
    assert likeness.min() > 0.999
