"""A fifth mode and a third engine, which this file alone knows, are all that it takes to play with them."""

import functools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tabulis_voice.hearing.audio.samples import RATE_HZ, silence, to_pcm16
from tabulis_voice.hearing.speech.engine import Word
from tabulis_voice.hearing.speech.registry import ENGINES, EngineEntry
from tabulis_voice.live.protocol import BROWSER_MICROPHONE, BrowserAudio
from tabulis_voice.live.service import HearingService
from tabulis_voice.modes import MODES, Ruleset
from tabulis_voice.storage.settings import SettingsFile
from tabulis_voice.web.app import game_app
from tests.support.browser import LAPTOP, GamePage, chromium
from tests.support.server import host_for, serving
from tests.support.speech import say
from tests.support.waiting import wait_until

RELEASED_SETTINGS = Path(__file__).parent / "storage/fixtures/settings/1/settings.json"
SPRINT = Ruleset(
    "sprint",
    rules=("word", "limit"),
    deck="junior",
    solved_points=2,
    violation_points=-3,
    counts_words=True,
    free_passes=True,
)


class Parrot:
    """Takes any speech for the card's first taboo word."""

    def __init__(self, folder, threads, language):
        pass

    def transcribe(self, passage):
        return [Word(passage.hints.entries[0], passage.start_s + 0.3, passage.start_s + 0.6)]


@pytest.fixture(autouse=True)
def _extended(monkeypatch):
    monkeypatch.setitem(MODES, SPRINT.mode, SPRINT)
    monkeypatch.setitem(ENGINES, "parrot", EngineEntry(f"{__name__}:Parrot", ()))


@pytest.mark.browser
def test_a_turn_is_played_in_the_new_mode_with_the_new_engine(tmp_path):
    host_of = functools.cache(lambda hearing: host_for(tmp_path, hearing))
    with (
        HearingService("parrot", str(tmp_path), BROWSER_MICROPHONE, None) as hearing,
        serving(lambda port: game_app(host_of(hearing), port)) as url,
        chromium("--deny-permission-prompts") as browser,
    ):
        laptop = GamePage(browser.new_page(**LAPTOP, reduced_motion="reduce"))
        laptop.page.goto(url)
        wait_until(lambda: host_of(hearing).sync.status.listening)
        laptop.start_game(mode="sprint")
        laptop.start_turn()
        taboo_word = laptop["taboo-word"].first.text_content()
        hearing.send(
            BrowserAudio(to_pcm16(np.r_[silence(1), say("Well, let me think."), silence(1)]), RATE_HZ)
        )
        expect(laptop["flag"]).to_contain_text(taboo_word)
        expect(laptop["word-count"]).not_to_have_text("0")
        laptop.end_card("confirm")
        laptop.expect_scores(-3, 0)
        for button in ("pass",) * 4 + ("correct",):
            laptop.page.wait_for_timeout(350)  # Any sooner would be a double click.
            laptop.end_card(button)
        laptop.expect_scores(-1, 0)


def without_additions(saved, released):
    if isinstance(released, dict):
        return {key: without_additions(saved[key], value) for key, value in released.items()}
    if isinstance(released, list):
        return [without_additions(*pair) for pair in zip(saved, released, strict=True)]
    return saved


def test_the_released_settings_keep_their_values_beside_the_new_mode(tmp_path):
    shutil.copy(RELEASED_SETTINGS, tmp_path)
    SettingsFile(tmp_path).save()
    released, saved = (
        json.loads(file.read_bytes()) for file in (RELEASED_SETTINGS, tmp_path / "settings.json")
    )
    assert saved["preferences"]["by_mode"].pop("sprint")["decks"] == ["junior"]
    assert without_additions(saved, released) == released
