"""A game in one language, on screens in others."""

import pytest
from playwright.sync_api import expect

from tabulis_voice.game.state import Flag
from tabulis_voice.language import Language
from tabulis_voice.matcher import CardMatcher
from tabulis_voice.session.names import roll_call_lines
from tests.support.browser import PHONE
from tests.support.server import join_link, ring_the_bell, wire_to

pytestmark = pytest.mark.browser

ON_THE_CARD = {
    "en": "is on the card.",
    "es": "está en la tarjeta.",
    "de": "steht auf der Karte.",
    "tr": "kartta yazıyor.",
}


def expect_language(screen, code):
    expect(screen.page.locator("html")).to_have_attribute("lang", code)


def say_the_target(hearing):
    play = hearing.shown[-1]
    found = CardMatcher(play.card, "classic", language=play.language).check(play.card.target.split())[0]
    hearing.report(Flag(play.deal, found.rule, found.heard, found.card_word, found.reason, 1.0, True))


@pytest.mark.parametrize(
    ("played", "locale", "phone_locale"),
    [("es", "en-GB", "es-MX"), ("de", "de-AT", "tr"), ("tr", "tr", "de")],
)
def test_a_turn_with_each_screen_in_its_own_language(server, new_page, played, locale, phone_locale):
    laptop = new_page(server.url, locale=locale)
    laptop["game-language"].select_option(played)
    laptop.start_game()
    laptop["record"].click()
    expect(laptop.page.get_by_text(roll_call_lines(played)[0])).to_be_visible()
    server.hearing.finish_voice()

    with wire_to(server, additional_headers={"Accept-Language": played}) as program:
        phone = new_page(join_link(server, program.game["referee"]), PHONE, locale=phone_locale)
        expect(phone["me"]).to_be_visible()
        laptop.start_turn()
        program.until(lambda: server.hearing.play)
        assert server.hearing.play.language == Language(played)
        say_the_target(server.hearing)
        for screen, code in ((laptop, locale[:2]), (phone, phone_locale[:2])):
            expect_language(screen, code)
            expect(screen["target"]).to_have_attribute("lang", played)
            expect(screen["flag"]).to_contain_text(ON_THE_CARD[code])
        program.until(lambda: program.game.get("flags"))
        assert program.game["flags"][0]["reason"].endswith(ON_THE_CARD["en"])

    phone.end_card("confirm")
    ring_the_bell(server)
    laptop.finish_turn()
    phone.expect_scores(-1, 0)


def test_a_choice_holds_for_every_page_of_one_device(server, new_page):
    laptop = new_page(server.url, locale="de")
    expect(laptop.button("Regeln")).to_be_visible()
    laptop["screen-language"].select_option(label="Türkçe")
    expect(laptop.button("Kurallar")).to_be_visible()
    expect(laptop["game-language"]).to_have_value("en")

    laptop.page.goto(f"{server.url}/games#gone")
    expect(laptop.page.get_by_role("alert")).to_have_text("O kayıtlı oyun artık yok.")
    laptop["screen-language"].select_option(label="Español")
    expect(laptop.page.get_by_role("alert")).to_have_text("Esa partida guardada ya no está.")

    laptop.page.goto(f"{server.url}/static/decks.html")
    expect_language(laptop, "es")
    laptop["screen-language"].select_option(label="El del navegador")
    expect_language(laptop, "de")
    laptop["deck-file"].set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b" "})
    expect(laptop.page.get_by_role("dialog")).to_contain_text("die Datei ist leer")
