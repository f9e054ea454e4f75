"""Which language a browser is answered in."""

import shutil

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.testclient import TestClient

from tabulis_voice import language
from tabulis_voice.language import Language, Text
from tabulis_voice.web.texts import page_texts, screen_language


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Knows two more languages, which are only folders, and far from complete."""
    for code, texts in (("fi", 'common.close = "Sulje"\nreview.words.other = "{count} sanaa"'), ("sv", "")):
        (tmp_path / code / "texts").mkdir(parents=True)
        (tmp_path / code / "texts/pages.toml").write_text(texts, encoding="utf-8")
    shutil.copytree(language.ENGLISH.folder / "texts", tmp_path / "en/texts")
    monkeypatch.setattr(language, "bundled", lambda name: tmp_path)
    monkeypatch.setattr(language, "_templates", language._templates.__wrapped__)

    async def close(request):
        return PlainTextResponse(screen_language(request).say(Text("pages.common.close")))

    return TestClient(Starlette(routes=[Route("/texts.js", page_texts), Route("/close", close)]))


def language_of_page(client, accepted):
    module = client.get("/texts.js", headers={"accept-language": accepted}).text
    return module.split('"')[1]


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("fi-FI,fi;q=0.9,en;q=0.8", "fi"),
        ("ja, SV-se ; q=0.7, en;q=0.3", "sv"),
        ("en;q=0.5,fi", "fi"),
        ("en-GB,fi", "en"),
        ("fil,ja", "en"),
        ("fi;q=0,*", "en"),
        (";q=,,q=x", "en"),
        ("", "en"),
    ],
)
def test_a_page_follows_its_browser(client, accepted, code):
    assert language_of_page(client, accepted) == code


@pytest.mark.parametrize(("chosen", "code"), [("sv", "sv"), ("en", "en"), ("", "fi"), ("gone", "fi")])
def test_a_choice_on_the_device_comes_first(client, chosen, code):
    client.cookies.set("tabulis_chosen_language", chosen)
    assert language_of_page(client, "fi") == code


def test_only_what_has_loaded_the_texts_is_answered_in_their_language(client):
    assert client.get("/close", headers={"accept-language": "fi"}).text == "Close"
    language_of_page(client, "fi")
    assert client.get("/close").text == "Sulje"


def test_english_stands_in_for_a_missing_text_but_not_for_a_plural_form(client):
    finnish = Language("fi")
    assert finnish.say(Text("session.unnamed_team", number=3)) == "Team 3"
    texts = finnish.texts_or_english("pages")
    assert (texts["pages.common.close"], texts["pages.common.cancel"]) == ("Sulje", "Cancel")
    assert "pages.review.words.one" not in texts
