import pytest

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models.catalogue import catalogue
from tabulis_voice.hearing.models.store import models_dir
from tabulis_voice.hearing.speech.registry import ENGINES
from tabulis_voice.language import Language, languages
from tabulis_voice.referee.setup import models_at_once, models_needed, models_wanted, soonest_model

ENGLISH_ONLY = ["whisper-small-en", "whisper-base-en"]
MULTILINGUAL = ["whisper-small", "whisper-base"]


@pytest.mark.parametrize(
    ("here", "needed", "at_once", "for_the_demo"),
    [
        ([], ENGLISH_ONLY, ENGLISH_ONLY[1:], "whisper-base-en"),
        (MULTILINGUAL[1:], ENGLISH_ONLY, MULTILINGUAL[1:], "whisper-base"),
        (MULTILINGUAL + ENGLISH_ONLY[1:], MULTILINGUAL, MULTILINGUAL, None),
        (MULTILINGUAL + ENGLISH_ONLY, ENGLISH_ONLY, ENGLISH_ONLY, None),
    ],
)
def test_models_that_are_here_spare_a_wait(tmp_path, monkeypatch, here, needed, at_once, for_the_demo):
    monkeypatch.setenv("TABULIS_CACHE_DIR", str(tmp_path))
    for name in here:
        (models_dir() / name).mkdir(parents=True)
    assert models_wanted("whisper", None) == [*ENGLISH_ONLY, "voice-encoder"]
    assert models_needed("whisper", None) == [*needed, "voice-encoder"]
    assert models_at_once("whisper", None) == [*at_once, "voice-encoder"]
    assert soonest_model("whisper") == for_the_demo


def test_an_unknown_engine_has_no_soonest_model():
    assert soonest_model("parrot") is None


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("code", languages())
def test_each_language_has_models_of_each_engine_that_hear_it(engine, code):
    *speech, _ = (catalogue()[name] for name in models_wanted(engine, None, Language(code)))
    assert speech
    assert all(model.kind == engine and model.language in (None, code) for model in speech)


def test_a_language_that_names_no_models_gets_the_engines_own_if_it_has_any():
    assert models_wanted("whisper", None, Language("xx"))[0] == "whisper-small"
    with pytest.raises(UserError, match="vosk has no model for the language “xx”"):
        models_wanted("vosk", None, Language("xx"))


def test_a_chosen_model_must_hear_the_language():
    with pytest.raises(UserError, match="whisper-base-en cannot hear the language “es”"):
        models_wanted("whisper", "base-en", Language("es"))
