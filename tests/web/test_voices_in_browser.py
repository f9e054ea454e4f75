"""Teaching the laptop who is speaking: before a turn, and by correcting it during one."""

import pytest
from playwright.sync_api import expect

from tabulis_voice.live.protocol import Attribute, ListenOn
from tests.support.browser import PHONE
from tests.support.server import join_link, players_of
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

CLUE = "it lives on the ice and it cannot fly at all"

# In one go, so the press comes just after the line however slow the computer is.
PRESS_AS_SOON_AS_IT_SHOWS = """(words) => {
    new MutationObserver((_, observer) => {
        const lines = [...document.querySelectorAll("[data-testid=line]")];
        const line = lines.find((each) => each.innerText.includes(words));
        if (!line) return;
        observer.disconnect();
        line.dispatchEvent(Object.assign(new MouseEvent("click", { bubbles: true }), { hurried: true }));
    }).observe(document.body, { subtree: true, characterData: true, childList: true });
}"""


@pytest.fixture
def playing(server, wire):
    server.hearing.change_status(voices=players_of(wire))
    wire.start_game(seconds=300)
    wire.start_turn()
    return wire.game


def test_no_clears_a_guess_until_the_next(server, playing, laptop):
    server.hearing.guess()
    laptop.button("No, keep listening").click()
    expect(laptop["guessed"]).to_have_count(0)
    assert server.hearing.corrections == [ListenOn(1)]
    server.hearing.guess()
    expect(laptop["guessed"]).to_be_visible()


@pytest.mark.parametrize("on_phone", [False, True])
def test_the_referee_is_warned_and_one_press_names_the_clue_giver(server, playing, new_page, on_phone):
    screen = new_page(join_link(server, playing["referee"]), PHONE) if on_phone else new_page(server.url)
    line = server.hearing.say(None, CLUE)
    expect(screen["giver-unheard"]).to_contain_text("Player 1 is not being heard")
    expect(screen["giver-unheard"]).to_be_in_viewport(ratio=1)
    expect(screen.page.get_by_text("No flags")).to_have_count(0)
    place = screen["transcript"].bounding_box()
    screen.button(f"This is the clue-giver. Someone: {CLUE}").click()
    expect(screen["giver-unheard"]).to_have_count(0)
    assert screen["transcript"].bounding_box() == place
    screen.button(f"This is not the clue-giver. Player 1: {CLUE}").click()
    expect(screen["giver-unheard"]).to_be_visible()
    assert server.hearing.corrections == [Attribute(line, True), Attribute(line, False)]


def test_a_line_stays_under_the_hand_and_a_new_one_is_not_hit_by_mistake(server, playing, laptop):
    def say(*texts, shown):
        for text in texts:
            server.hearing.say(None, text)
        expect(laptop["line"]).to_have_text([f"Someone: {text}" for text in shown])

    say("a", "b", "c", shown="abc")
    laptop.page.evaluate(PRESS_AS_SOON_AS_IT_SHOWS, "d")
    say("d", shown="dbc")
    laptop["line"].nth(1).hover()
    say("e", shown="dbe")
    say("f", shown="fbe")
    laptop["line"].nth(1).dblclick()
    expect(laptop["line"].nth(1)).to_have_text("Player 1: b")
    assert set(server.hearing.corrections) == {Attribute(2, True)}


def test_enter_records_the_voice_and_starts_the_turn_only_afterwards(server, laptop):
    press = laptop.page.keyboard.press
    laptop.start_game()
    expect(laptop["start-turn"]).to_have_text("Start without recording")
    expect(laptop.page.get_by_text("learn the voice from the clues")).to_be_visible()
    for problem in ("Too quiet.", ""):
        press("Enter")
        expect(laptop.page.get_by_role("progressbar")).to_be_visible()
        press("Enter")
        server.hearing.finish_voice(problem)
        expect(laptop.page.get_by_text(problem or "Start the turn")).to_be_visible()
    assert server.hearing.turns_begun == 0
    press("Enter")
    laptop.expect_phase("playing")


def test_voices_can_be_kept_and_are_deleted_only_after_asking(server, wire, laptop):
    server.hearing.change_status(voices=players_of(wire))
    laptop["roll-call"].click()
    expect(laptop["voices-kept"]).to_contain_text("after a day")
    laptop.page.get_by_role("checkbox", name="Keep voices between evenings").click()
    expect(laptop["voices-kept"]).to_contain_text("until you delete them")
    assert server.hearing.voices_last
    laptop["delete-voices"].click()
    laptop.button("Cancel").click()
    expect(laptop.page.get_by_text("Voice known", exact=True)).to_have_count(4)
    laptop["delete-voices"].click()
    laptop.button("Delete").click()
    wait_until(lambda: not server.hearing.status.voices)
    expect(laptop["delete-voices"]).to_be_disabled()
