"""axe-core, from `npm install`, over every screen and dialog."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tabulis_voice.banner import Banner
from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.browser import PHONE
from tests.support.evenings import mixed_evening, save
from tests.support.needs import need
from tests.support.server import join_link, ring_the_bell

pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS_FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""


@pytest.fixture
def audit():
    """Checks a screen once `showing` is on it. All faults are reported together, at the end of the test."""
    need(AXE.exists(), "axe-core: run npm install")
    faults = []

    def check(screen, showing):
        expect(showing.first).to_be_visible()
        if not screen.page.evaluate("'axe' in window"):
            screen.page.evaluate(AXE.read_text(encoding="utf-8"))
        faults.extend(screen.page.evaluate(SERIOUS_FAULTS))

    yield check
    assert not faults, "\n".join(dict.fromkeys(faults))


def audit_dialogs(audit, screen, *openers):
    for opener in openers:
        opener.click()
        audit(screen, screen.page.get_by_role("dialog"))
        screen.page.keyboard.press("Escape")
        expect(screen.page.get_by_role("dialog")).to_have_count(0)


def test_the_laptop_from_setup_to_the_winner(server, wire, laptop, audit):
    server.hearing.change_status(banners=(Banner("faint", "It is faint.", "Speak up."),))
    audit(laptop, laptop["banner"])
    buttons = [laptop.button(name) for name in ("Rules", "Screens", "Clear players")]
    audit_dialogs(
        audit, laptop, *buttons, *(laptop[each] for each in ("microphone", "roll-call", "paste-names"))
    )
    wire.start_game(mode="limited", seconds=600, word_limit=5, auto_score=True)
    audit(laptop, laptop["start-turn"])
    audit_dialogs(audit, laptop, *(laptop[f"change-{what}"] for what in ("players", "scores", "terms")))
    wire.start_turn()
    wire.end_card("passed")
    server.hearing.guess(sure=True)
    expect(laptop["scored-by-ear"]).to_be_visible()
    server.hearing.say(None, "a guess")
    server.hearing.count(5)
    server.hearing.flag()
    audit(laptop, laptop["flag"])
    ring_the_bell(server)
    audit(laptop, laptop["finish-turn"])
    laptop.finish_turn()
    wire.sync()
    wire.send("finish_now", revision=wire.game["revision"])
    audit(laptop, laptop["winner"])


def test_a_drawers_phone_in_the_dark(server, wire, new_page, audit):
    wire.start_game(mode="drawing", seconds=600)
    phone = new_page(join_link(server, wire.game["clue_giver"]), PHONE, color_scheme="dark")
    audit(phone, phone["start-turn"])
    wire.start_turn()
    audit(phone, phone["show-card"])
    for kind, showing in [("peek", "start-drawing"), ("resume", "canvas"), ("pause", "resume")]:
        wire.send(kind)
        audit(phone, phone[showing])


def test_the_table_view(server, wire, new_page, audit):
    television = new_page(f"{server.url}/table")
    audit(television, television.page.get_by_role("heading"))
    wire.start_game(mode="junior", seconds=600, captions=True)
    server.host.count_step_s = 600
    wire.send("count_down", turn=0)
    audit(television, television["countdown"])
    wire.start_turn()
    wire.end_card("correct")
    server.hearing.say(wire.game["clue_giver"], "a clue")
    audit(television, television["caption"])


def test_the_deck_page(server, new_page, audit):
    DeckLibrary(server.data_dir).save(Deck("mine", (Card("kettle", ("boil",)),)))
    decks = new_page(f"{server.url}/static/decks.html")
    mine = decks.page.get_by_role("link", name="mine")
    audit(decks, mine)
    decks["deck-file"].set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": b"word,taboo\nrake,leaves\n"}
    )
    audit(decks, decks.page.get_by_role("dialog").locator(".decks-card"))
    decks.page.keyboard.press("Escape")
    mine.click()
    audit(decks, decks.button("Remove kettle"))
    audit_dialogs(audit, decks, decks.button("Change kettle"))


def test_the_past_games(server, new_page, audit):
    save(mixed_evening(keep_transcripts=True), server.data_dir)
    games = new_page(f"{server.url}/games")
    audit(games, games["game"])
    games["game"].get_by_role("link").click()
    audit(games, games["outcome"])
