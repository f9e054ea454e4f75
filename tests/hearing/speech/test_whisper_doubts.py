"""Two real models settling whether a card word was said."""

import pytest

from tabulis_voice.hearing.models.store import ensure_model
from tabulis_voice.hearing.speech.engine import Hints, Passage, bare
from tabulis_voice.hearing.speech.whisper import WhisperEngine
from tabulis_voice.language import language_named
from tests.support.speech import JOHN, say


@pytest.fixture(scope="module")
def engine():
    larger = WhisperEngine(ensure_model("whisper-small-en"), 1)
    larger.consult(WhisperEngine(ensure_model("whisper-base-en"), 1))
    return larger


def heard(engine, sentence, entry, **hints):
    words = engine.transcribe(Passage(0.0, say(sentence, JOHN), Hints((entry,), (entry,), **hints)))
    return [word.text.strip(".,?!").lower() for word in words]


def test_a_guess_is_spelt_as_the_card_has_it(engine):
    assert heard(engine, "Is it a night?", "knight", is_guessing=True)[-1] == "knight"


@pytest.mark.parametrize("is_guessing", [False, True])
@pytest.mark.parametrize(
    ("sentence", "entry"),
    [("He wears it on his head.", "bread"), ("They play in a team.", "tea"), ("Is it a horse?", "house")],
)
def test_a_word_that_was_clearly_another_is_not_made_the_cards(engine, sentence, entry, is_guessing):
    assert heard(engine, sentence, entry, is_guessing=is_guessing) == sentence.strip(".?").lower().split()


def test_a_model_with_other_tokens_is_not_consulted():
    engine = WhisperEngine(ensure_model("whisper-base-en"), 1)
    engine.consult(WhisperEngine(ensure_model("whisper-base"), 1))
    assert heard(engine, "Is it a night?", "knight", is_guessing=True) == ["is", "it", "a", "knight"]


def drafted(sentence, entry, language):
    lighter = WhisperEngine(ensure_model("whisper-base"), 1, language_named(language))
    passage = Passage(0.0, say(sentence, JOHN), Hints((entry,), (entry,)), last_chance=False)
    return {bare(word.text): word.confidence for word in lighter.transcribe(passage)}


def test_outside_english_a_drafted_card_word_is_believed_sooner_but_not_invented():
    # An English voice reads "Mi gato es negro" as it sounds.
    sentence = "Mee gah toe ess neh grow."
    assert drafted(sentence, "gato", "es")["gato"] > 0.2
    assert drafted(sentence, "limón", "es").get("limón", 0) < 0.2
