"""Chromium, and the game's page as a player uses it.

Import the fixtures `browser`, `new_page`, `server` and `laptop` into a test module or its conftest.
TABULIS_CHROMIUM names the browser if it is neither on PATH nor Playwright's own.
"""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need
from tests.support.server import PATIENCE_S, server

__all__ = ["GamePage", "browser", "chromium", "laptop", "new_page", "server"]

LAPTOP = {"viewport": {"width": 1366, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

# Pages ignore a press that comes sooner than a person could aim it. This dates each one as if its player
# took their time, so that tests need not wait. A double click stays one, and an event marked `hurried`
# keeps its time.
UNHURRIED = """{
    let skipped = 0, at = 0;
    addEventListener("click", (event) => {
        if (event.hurried) return;
        if (event.detail < 2 || event.pointerType !== "mouse") at = event.timeStamp + (skipped += 2000);
        Object.defineProperty(event, "timeStamp", { value: at, configurable: true });
    }, true);
    addEventListener("pointerdown", (event) => {
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 2000, configurable: true });
    }, true);
}"""

expect.set_options(timeout=PATIENCE_S * 1000)


@contextmanager
def chromium(*arguments):
    """Only one can be open at a time: a module that needs its own arguments does not use `browser`."""
    with sync_playwright() as playwright:
        on_path = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
        places = (os.environ.get("TABULIS_CHROMIUM"), *on_path, playwright.chromium.executable_path)
        path = next((place for place in places if place and Path(place).exists()), None)
        need(path, "Chromium: install it, or set TABULIS_CHROMIUM")
        with playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *arguments]) as launched:
            yield launched


@pytest.fixture(scope="module")
def browser():
    """A browser whose microphone, if a page asks for it, beeps."""
    with chromium("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream") as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """Opens an address on a device of its own. A script error on any page fails the test."""
    contexts, errors = [], []

    def open_page(url, device=LAPTOP, hurried=False, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | device | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        game_page = GamePage(page, hurried)
        if url:
            page.goto(url)
        return game_page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def laptop(server, new_page):
    return new_page(server.url)


class GamePage:
    """`game_page["flag"]` is the element with that data-testid."""

    def __init__(self, page, hurried=False):
        """A `hurried` page takes presses at their real times."""
        self.page = page
        if not hurried:
            page.add_init_script(UNHURRIED)
            page.evaluate(UNHURRIED)

    def __getitem__(self, test_id):
        return self.page.get_by_test_id(test_id)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()

    def set_up(self, mode=None, ending=None, seconds=None, target=None, passes=None, words=None, spaces=None):
        for choice in filter(None, (mode, ending)):
            self.choose(choice)
        numbers = {
            "Seconds a turn": seconds,
            "Points to win": target,
            "Passes a turn": passes,
            "Words a card": words,
            "Spaces to the star": spaces,
        }
        for label, number in numbers.items():
            if number is not None:
                self.page.get_by_role("spinbutton", name=label).fill(str(number))

    def start_game(self, **settings):
        self.set_up(**settings)
        self["start-game"].click()
        self.expect_phase("handover")

    def start_turn(self):
        self["start-turn"].click()
        expect(self["timer"]).to_be_visible()

    def wait_until_listening(self, timeout_s=PATIENCE_S):
        expect(self["microphone"]).to_have_attribute("data-listening", "true", timeout=timeout_s * 1000)

    def end_card(self, button):
        """Presses `correct`, `pass`, `taboo`, `give-up` or `confirm`, and waits for the card to go."""
        deal = self["card"].get_attribute("data-deal")
        self[button].click()
        expect(self.page.locator(f'[data-deal="{deal}"]')).to_have_count(0)

    def finish_turn(self):
        """Waits for the review, and lets the score stand."""
        self["finish-turn"].click()
        expect(self["finish-turn"]).to_have_count(0)

    def expect_phase(self, phase):
        expect(self.page.locator(".frame")).to_have_attribute("data-phase", phase)

    def expect_scores(self, *scores):
        expect(self["score"]).to_have_text([str(score).replace("-", "−") for score in scores])
