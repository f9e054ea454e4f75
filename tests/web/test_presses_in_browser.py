"""Late and doubled presses, by real mouse, keys and touch, on a page whose clock only the test moves."""

import random

import pytest
from playwright.sync_api import expect

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.modes import MODES
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.browser import LAPTOP, PHONE
from tests.support.server import players_of, ring_the_bell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

STOPPED_CLOCK = """
    window.now = 0;
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
    window.sent = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (frame) {
        const { kind } = JSON.parse(frame);
        if (!["ping", "own_sound"].includes(kind)) sent.push(kind);
        send.call(this, frame);
    };
"""
PLACE = """(element) => {
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2, element.getAttribute("aria-keyshortcuts")];
}"""
RESULTS = {"correct": "correct", "pass": "passed", "taboo": "violation"}


class Hand:
    def __init__(self, new_page, url, device=LAPTOP):
        self.screen = new_page(None, device, hurried=True)
        self.page = self.screen.page
        self.page.add_init_script(STOPPED_CLOCK)
        self.page.goto(url)
        self._hit = self.page.touchscreen.tap if device is PHONE else self.page.mouse.click

    @property
    def sent(self):
        return self.page.evaluate("sent")

    def aim(self, control, by_key=False):
        self._x, self._y, key = control.evaluate(PLACE)
        self._key = key if by_key else None

    def strike(self, after_ms, off=0):
        self.page.evaluate("(ms) => (now += ms)", after_ms)
        if self._key:
            self.page.keyboard.press(self._key)
        else:
            self._hit(self._x + off, self._y)

    def press(self, control, by_key=False):
        """As a quick player does who means it."""
        self.aim(control, by_key)
        self.strike(after_ms=1000)


@pytest.mark.parametrize(
    ("mode", "device"), [("classic", LAPTOP), ("limited", PHONE), ("drawing", LAPTOP), ("junior", PHONE)]
)
def test_the_score_is_that_of_the_presses_that_were_meant(server, wire, new_page, mode, device):
    chance, ruleset = random.Random(mode), MODES[mode]
    server.hearing.change_status(voices=players_of(wire))
    wire.start_game(mode=mode, ending="first_to_target", target=2, path_length=2, seconds=600, passes=99)
    hand = Hand(new_page, server.url, device)
    screen, scores, meant = hand.screen, [0, 0], 0
    worth = {"correct": 1, "pass": 0, "taboo": ruleset.violation_points}
    first_turn = iter(chance.sample(list(RESULTS), 3))

    def follow():
        """Returns once the game has moved on, and the page shows it."""
        before = [wire.game.get(key) for key in ("phase", "deal")]
        wire.until(lambda: [wire.game.get(key) for key in ("phase", "deal")] != before)
        screen.expect_phase(wire.game["phase"])
        if wire.game["phase"] == "playing":
            expect(screen["correct"]).to_have_attribute("data-about", str(wire.game["deal"]))

    while (phase := wire.game["phase"]) != "finished":
        team, by_key = wire.game["team"], device is LAPTOP and chance.random() < 0.5
        if phase == "playing":
            button = next(first_turn, None) if wire.game["turn"] == 0 else "correct"
            if button is None or scores[team] >= 2:
                hand.aim(screen[chance.choice(list(RESULTS))])
                ring_the_bell(server)
                follow()
                hand.strike(after_ms=chance.randrange(100, 900))
                continue
            scores[team] += worth[button]
        else:
            steps = {"handover": "start-turn", "look_away": "show-card", "peek": "start-drawing"}
            button = steps.get(phase, "finish-turn")
            expect(screen[button]).to_be_enabled()
        hand.press(screen[button], by_key)
        meant += 1
        wait_until(lambda meant=meant: len(hand.sent) == meant)
        follow()
        if chance.random() < 0.8:
            hand.strike(after_ms=chance.randrange(30, 450), off=chance.randint(-25, 25))
        assert len(hand.sent) == meant, (phase, button, hand.sent)
    screen.expect_scores(*scores)
    assert len(hand.sent) == meant


def test_a_press_just_after_another_screen_changed_the_card_or_paused_does_nothing(server, wire, new_page):
    wire.start_game(mode="limited", seconds=600)
    wire.start_turn()
    hand = Hand(new_page, server.url)
    hand.aim(hand.screen["correct"], by_key=True)
    hand.page.evaluate("now += 5000")
    wire.end_card("passed")
    expect(hand.screen["card"]).to_have_attribute("data-deal", "2")
    hand.strike(after_ms=300)

    hand.press(hand.screen["word-plus"])
    for _ in range(2):
        hand.strike(after_ms=150)
    expect(hand.screen["word-count"]).to_have_text("3")

    hand.aim(hand.screen["pause"])
    hand.page.evaluate("now += 5000")
    wire.send("pause")
    hand.screen.expect_phase("paused")
    hand.strike(after_ms=200)
    assert hand.sent == ["count_word"] * 3


def test_a_double_click_removes_one_card_from_a_deck(server, new_page):
    library = DeckLibrary(server.data_dir)
    library.save(Deck("mine", tuple(map(Card, ("ant", "bee", "cat")))))
    hand = Hand(new_page, f"{server.url}/static/decks.html#deck=mine")
    hand.press(hand.screen.button("Remove ant"))
    expect(hand.screen.button("Remove ant")).to_have_count(0)
    hand.strike(after_ms=200)
    hand.press(hand.screen.button("Undo"))
    expect(hand.screen.button("Remove ant")).to_be_visible()
    assert len(library.load("mine").cards) == 3
