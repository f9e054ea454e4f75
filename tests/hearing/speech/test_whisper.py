"""The parts that make Whisper stream, on the real model."""

import ctranslate2
import numpy as np
import pytest

from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tabulis_voice.hearing.models.store import ensure_model
from tabulis_voice.hearing.speech.engine import Hints, Passage
from tabulis_voice.hearing.speech.whisper import WhisperEngine
from tabulis_voice.hearing.speech.whisper_hints import CardWords
from tabulis_voice.hearing.speech.whisper_network import WhisperNetwork
from tabulis_voice.hearing.speech.whisper_timing import start_frames
from tabulis_voice.hearing.speech.whisper_vocabulary import Vocabulary
from tabulis_voice.hearing.speech.whisper_weights import Weights
from tabulis_voice.hearing.speech.whisper_writer import Transcript, Writer
from tests.support.speech import JOHN, say

SENTENCE = "You keep it in the kitchen and it makes the water hot."


@pytest.fixture(scope="module")
def folder():
    return ensure_model("whisper-base-en")


@pytest.fixture(scope="module")
def network(folder):
    return WhisperNetwork(Weights(folder), 1)


@pytest.fixture(scope="module")
def engine(folder):
    return WhisperEngine(folder, 1)


def text(words):
    return " ".join(word.text.strip(".,?!").lower() for word in words)


def noise_heard(network):
    mel = np.random.default_rng(0).normal(0, 0.3, (200, network.bands)).astype(np.float32)
    return mel, network.encode(network.frames(mel), np.arange(100), np.zeros(100), network.nothing)


def test_the_network_agrees_with_ctranslate2(folder, network):
    mel, audio = noise_heard(network)
    prompt = Vocabulary(folder).special("<|startoftranscript|>", "<|notimestamps|>")
    features = ctranslate2.StorageView.from_array(np.ascontiguousarray(mel.T[None]))
    [theirs] = ctranslate2.models.Whisper(str(folder), compute_type="float32").generate(
        features, [prompt], beam_size=1, max_length=4, return_logits_vocab=True, suppress_tokens=[]
    )
    expected = np.asarray(theirs.logits[0][0]).ravel()[1000:50000]
    ours = network.logits(network.decode(prompt, None, audio).states[-1:])[0, 1000:50000]
    assert np.corrcoef(ours, expected)[0, 1] > 0.98


def test_a_text_may_end_on_a_given_word(folder, network):
    vocabulary = Vocabulary(folder)
    start, untimed, end = vocabulary.special("<|startoftranscript|>", "<|notimestamps|>", "<|endoftext|>")
    writer = Writer(network, vocabulary, [])
    given = vocabulary.encode("Thank you.")
    steps = writer.write(noise_heard(network)[1], Transcript([start, untimed]), 8, given=given).steps
    assert steps[0].log_chances[end] == -np.inf
    assert np.isfinite(steps[len(given)].log_chances[end])


@pytest.mark.parametrize(
    "draft", [SENTENCE, "You keep a tin the chicken, and makes a water hat", "Nothing like it"]
)
def test_a_draft_does_not_change_the_result(engine, draft):
    words = engine.transcribe(Passage(0.0, say(SENTENCE, JOHN), draft=draft))
    assert text(words) == SENTENCE.strip(".").lower()


def test_a_growing_passage_is_encoded_only_at_its_end_and_still_understood(engine, monkeypatch):
    samples, encoded, encode = np.r_[say(SENTENCE, JOHN), silence(0.3)], [], WhisperNetwork.encode

    def counted(network, frames, *others):
        encoded.append(len(frames))
        return encode(network, frames, *others)

    monkeypatch.setattr(WhisperNetwork, "encode", counted)
    for end in range(RATE_HZ // 2, len(samples), RATE_HZ // 4):
        words = engine.transcribe(Passage(7.0, samples[:end], last_chance=False))
    assert text(words) == SENTENCE.strip(".").lower()
    assert max(encoded) < 70 < len(samples) / RATE_HZ * 50


@pytest.mark.parametrize("samples", [silence(0), silence(0.01), silence(0.03), silence(31)], ids=len)
def test_a_passage_of_any_length_is_borne(engine, samples):
    assert engine.transcribe(Passage(0.0, samples)) == []


def test_frames_go_to_the_tokens_that_look_at_them():
    gazes = [np.full((2, frames), 0.01) for frames in (30, 60, 60)]
    gazes[0][:, :15] = gazes[1][:, 15:40] = gazes[2][:, 40:] = 1
    assert start_frames(gazes) == pytest.approx([0, 15, 40], abs=2)


def test_the_prompt_spells_card_words_as_a_sentence_would(folder):
    vocabulary = Vocabulary(folder)
    card = CardWords(vocabulary, Hints(("Noise", "ICE CREAM", "paris")))
    assert vocabulary.text(card.listed) == "noise, ice cream, Paris."


def test_a_card_word_that_came_a_close_second_is_offered_and_a_distant_one_is_not(folder):
    vocabulary = Vocabulary(folder)
    the, hat, cat, dog = vocabulary.encode("the hat cat dog")
    chances = np.full((2, 60000), -20.0)
    chances[1, [hat, cat, dog]] = np.log([0.6, 0.3, 1e-7])
    card = CardWords(vocabulary, Hints((), ("cat", "dog", "hat")))
    assert card.near_misses([the, hat], chances, [1]) == [(pytest.approx(np.log(0.3)), 1, (cat,))]
