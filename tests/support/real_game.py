"""The real `tabulis` command with its real hearing, and its page in Chromium."""

import os
from contextlib import contextmanager

from playwright.sync_api import expect

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.hearing.models.store import ensure_model
from tabulis_voice.paths import data_dir
from tabulis_voice.referee.setup import models_needed
from tabulis_voice.storage.decks import DeckLibrary
from tabulis_voice.storage.settings import SettingsFile
from tests.support.browser import LAPTOP, GamePage, chromium
from tests.support.server import running_command

MODEL = "whisper-base"
LOADING_S = 120
# Whichever card is dealt, the same clue breaks the rules.
DECK = Deck(
    "wet", tuple(Card(target, ("water", "kitchen")) for target in ("kettle", "sink", "sponge", "tap"))
)


class RealGame(GamePage):
    def __init__(self, page, process):
        super().__init__(page)
        self.process = process

    def banner(self, code):
        return self.page.locator(f'[data-testid="banner"][data-code="{code}"]')

    def expect_recovery_from(self, code):
        expect(self.banner(code)).to_have_count(0, timeout=LOADING_S * 1000)
        self.wait_until_listening(LOADING_S)

    def expect_buttons_to_work(self):
        self.end_card("correct")
        self.expect_scores(1, 0)
        self["undo"].click()
        self.expect_scores(0, 0)

    def expect_flag(self, word):
        expect(self["flag"].filter(has_text=word)).to_have_count(1)


def install_models(model=MODEL):
    return [ensure_model(name) for name in models_needed("whisper", model)]


@contextmanager
def real_game(model=MODEL, environment=None, browser_arguments=("--deny-permission-prompts",)):
    """At the setup screen, with DECK chosen and a turn that no test can use up."""
    if "TABULIS_CACHE_DIR" not in (environment or {}):
        install_models(model)
    settings = SettingsFile(data_dir())
    settings.kept.preferences.seconds = 600
    deck = DeckLibrary(data_dir()).save(DECK, replace=True)
    for choice in settings.kept.preferences.by_mode.values():
        choice.decks = [deck]
    settings.save()
    options = ("--model", model) if model else ()
    with (
        running_command("--port", 0, *options, env=os.environ | (environment or {})) as server,
        chromium(*browser_arguments) as browser,
    ):
        page = browser.new_page(**LAPTOP, reduced_motion="reduce")
        page.goto(server.url)
        yield RealGame(page, server.process)
