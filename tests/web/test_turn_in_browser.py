"""A turn and its review: what is shown, said and sounded, and that it fits the screen."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.hearing.audio.activity import CHUNK, open_detector
from tabulis_voice.hearing.audio.samples import RATE_HZ
from tabulis_voice.hearing.audio.tunes import TuneDetector
from tabulis_voice.rules import Rule
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.browser import PHONE
from tests.support.server import join_link, players_of, ring_the_bell

pytestmark = pytest.mark.browser

PHONES = [(360, 640), (375, 553), (390, 664), (667, 331), (844, 390)]

# Each part must be on the screen, and be what a finger finds near each of its corners.
OUT_OF_REACH = """() => [...document.querySelectorAll(
    "main :is(button, [data-testid=canvas], [data-testid=target], [data-testid=taboo-word], .timer, .board)"
)].filter((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    const hit = ([a, b]) => part.contains(document.elementFromPoint(x + width * a, y + height * b));
    return part.checkVisibility({ visibilityProperty: true })
        && ![[0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]].every(hit);
}).map((part) => part.outerHTML.slice(0, 120)).concat(
    document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth
        ? ["the page scrolls"] : []
)"""

RENDER_PURE_TONES = """async (rate) => {
    const { SOUNDS, schedule } = await import("/static/lib/sounds.js");
    const rendered = {};
    for (const name of Object.keys(SOUNDS).filter((each) => SOUNDS[each].wave === "sine")) {
        const context = new OfflineAudioContext(1, rate / 4, rate);
        schedule(context, name);
        rendered[name] = (await context.startRendering()).getChannelData(0).join();
    }
    return rendered;
}"""


def assert_fits(screen, sizes):
    for width, height in sizes:
        screen.page.set_viewport_size({"width": width, "height": height})
        assert screen.page.evaluate(OUT_OF_REACH) == [], (width, height)


@pytest.mark.parametrize("mode", ["classic", "limited", "drawing"])
def test_nothing_in_a_turn_is_covered_or_scrolled_to_on_a_phone(server, wire, new_page, mode):
    card = Card("Around the Wide World", ("travel", "balloon", "eighty days", "journey", "book"))
    DeckLibrary(server.data_dir).save(Deck("long", (card,)))
    wire.start_game(mode=mode, decks=["long"], seconds=600, word_limit=5)
    phones = [new_page(join_link(server, wire.game[seat]), PHONE) for seat in ("referee", "clue_giver")]
    for phone in phones:
        phone.expect_phase("handover")
    wire.start_turn()
    server.hearing.say(wire.game["clue_giver"], "a few words of a clue")
    server.hearing.count(6)
    server.hearing.flag("worlds", Rule.SPEECH if mode == "drawing" else Rule.WORD, speaker_known=False)
    expect(phones[0]["flag"]).to_be_visible()
    for phone in phones:
        expect(phone["target"]).to_be_visible()
        assert_fits(phone, PHONES)


def test_the_tv_holds_long_names_and_a_caption_and_tells_the_pawns_apart(server, wire, new_page):
    for team, name in zip(wire.view["preferences"]["teams"], ("The " + "W" * 36, "The Owls"), strict=True):
        team["name"] = team["players"][0]["name"] = name
    wire.start_game(mode="junior", seconds=600, captions=True)
    wire.start_turn()
    television = new_page(f"{server.url}/table")
    server.hearing.say(wire.game["clue_giver"], f"hmm {wire.game['card']['target']} hmm")
    expect(television["caption"]).to_contain_text("hmm •••")
    expect(television.page.locator(".pawn")).to_have_text(["W", "O"])
    assert_fits(television, [(1280, 720), (960, 540), (1920, 1080)])


def test_a_turn_from_the_count_to_the_review_by_ear_and_keyboard(server, wire, laptop):
    hearing, told = server.hearing, laptop["announced-polite"]
    hearing.change_status(voices=players_of(wire))
    wire.start_game(mode="limited", seconds=600, word_limit=12, auto_score=True)
    server.host.count_step_s = 600
    laptop["start-turn"].click()
    expect(laptop["countdown"]).to_have_text("3")
    laptop["not-yet"].click()
    server.host.count_step_s = 0.01
    laptop.start_turn()

    passed = laptop["target"].text_content()
    hearing.say(wire.game["clue_giver"], "my secret clue")
    hearing.flag()
    expect(laptop["announced-assertive"]).to_contain_text(f"Flag: “{passed}”")
    laptop.end_card("pass")
    expect(told).to_contain_text("Passed. The turn stands at 0.")
    hearing.count(9)
    expect(told).to_contain_text("Words used: 9 of 12.")
    hearing.guess(wire.game["teams"][0]["players"][1]["id"], sure=True)
    laptop["undo-scored"].click()
    laptop["redo"].click()
    laptop.expect_scores(1, 0)
    server.host.clock._deadline -= server.host.clock.left_ms / 1000 - 30
    expect(told).to_contain_text("seconds to go")

    ring_the_bell(server)
    first = laptop["reviewed-card"].first
    expect(first.get_by_role("heading")).to_have_text("Card 1")
    assert passed.lower() not in [text.lower() for text in first.locator("h2, .heard").all_inner_texts()]
    expect(first).not_to_contain_text("my secret clue")
    expect(first).not_to_contain_text("a form of")
    laptop["show-passed"].click()
    expect(first.get_by_role("heading")).to_have_text(passed)
    laptop["reviewed-card"].last.get_by_role("radio", name="Correct").click()
    laptop.expect_scores(2, 0)
    laptop.page.keyboard.press("Enter")
    laptop.expect_phase("handover")


def test_a_pause_in_mid_stroke_keeps_line_and_ink_and_taking_back_asks_first(server, wire, laptop):
    wire.start_game(mode="drawing", seconds=600)
    wire.start_turn()
    for kind in ("peek", "resume"):
        wire.send(kind)
    wire.end_card("correct")
    for kind in ("peek", "resume"):
        wire.send(kind)
    expect(laptop["correct"]).to_have_attribute("data-about", "2")
    laptop.button("blue").click()
    laptop["canvas"].hover()
    laptop.page.mouse.down()
    laptop["canvas"].hover(position={"x": 40, "y": 40})
    wire.until(lambda: "pen" in wire.latest)
    wire.send("pause")
    laptop.expect_phase("paused")
    laptop.page.mouse.up()
    wire.send("resume")
    expect(laptop["canvas"]).to_have_attribute("data-strokes", "1")
    expect(laptop.button("blue")).to_have_attribute("aria-pressed", "true")
    laptop.button("Take back").click()
    laptop.button("Cancel").click()
    laptop.expect_scores(1, 0)
    laptop.button("Take back").click()
    laptop.button("Take it back").click()
    laptop.expect_scores(0, 0)


def test_the_sounds_that_hearing_does_not_skip_are_distinct_and_neither_speech_nor_a_tune(laptop):
    rendered = laptop.page.evaluate(RENDER_PURE_TONES, RATE_HZ)
    assert {"correct", "scored", "count", "go", "tick", "last_words"} <= rendered.keys()
    assert len(set(rendered.values())) == len(rendered)
    sounds = {name: np.array(text.split(","), np.float32) for name, text in rendered.items()}
    # Each as often as it can come, and then a busy end of a turn.
    runs = [np.concatenate([np.pad(sound, (RATE_HZ * 3 // 4, 0))] * 3) for sound in sounds.values()]
    runs.append(np.concatenate([sounds[name] for name in ("tick", "chime", "last_words", "correct", "tick")]))
    for name, run in zip([*sounds, "all"], runs, strict=True):
        heard = np.pad(run, RATE_HZ)
        heard += np.random.default_rng(0).normal(0, 0.001, len(heard)).astype(np.float32)
        speech = open_detector()
        assert max(map(speech, heard[: len(heard) // CHUNK * CHUNK].reshape(-1, CHUNK))) < 0.5, name
        assert TuneDetector().hear(heard) == [], name
