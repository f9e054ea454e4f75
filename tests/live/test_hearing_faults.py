"""Each fault is caused for real. The page must name it, keep working, and recover."""

import os
import shutil

import numpy as np
import psutil
import pytest
from huggingface_hub import hf_hub_download
from playwright.sync_api import expect

from tabulis_voice.hearing.models.catalogue import find_model
from tests.support.file_server import FileServer
from tests.support.processes import has_ended, recogniser_of
from tests.support.real_game import LOADING_S, install_models, real_game
from tests.support.speech import say
from tests.support.virtual_microphone import hiss
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

WATER = "You fill it with cold water every morning."
KITCHEN = "It lives in the kitchen all day."


@pytest.fixture
def game(microphone):
    with real_game() as game:
        game.wait_until_listening(LOADING_S)
        game.start_game()
        game.start_turn()
        yield game


def test_the_recogniser_is_killed_then_frozen_and_finally_dies_with_the_game(game, microphone):
    for harm, says, clue, word in [
        (psutil.Process.kill, "stopped", WATER, "water"),
        (psutil.Process.suspend, "froze", KITCHEN, "kitchen"),
    ]:
        harm(recogniser_of(game.process.pid))
        expect(game.banner("recogniser")).to_contain_text(says)
        game.expect_buttons_to_work()
        game.expect_recovery_from("recogniser")
        microphone.play(say(clue))
        game.expect_flag(word)

    children = psutil.Process(game.process.pid).children(recursive=True)
    assert len(children) >= 2
    game.process.kill()
    wait_until(lambda: all(map(has_ended, children)))


def test_the_microphone_is_unplugged_mid_turn_and_plugged_in_again(game, microphone):
    microphone.unplug()
    expect(game.banner("microphone-lost")).to_contain_text("Plug it in again")
    expect(game["use-browser-microphone"]).to_be_visible()
    game.expect_buttons_to_work()
    microphone.plug_in()
    game.expect_recovery_from("microphone-lost")
    microphone.play(say(WATER))
    game.expect_flag("water")


def test_an_input_that_is_muted_faint_or_clipping(game, microphone):
    microphone.mute()
    with microphone.playing(hiss(60)):
        expect(game.banner("silent")).to_contain_text("muted")
        game.expect_buttons_to_work()
        microphone.mute(False)
        game.expect_recovery_from("silent")
    with microphone.playing(hiss(60, 0.0005)):
        expect(game.banner("faint")).to_contain_text("Turn the input volume up")
    with microphone.playing(np.clip(hiss(60, 2), -1, 1)):
        expect(game.banner("clipping")).to_contain_text("Turn the input volume down")
        game.expect_recovery_from("faint")
    with microphone.playing(hiss(60)):
        game.expect_recovery_from("clipping")


def test_a_first_start_with_no_microphone_and_no_network_then_a_truncated_model(microphone, tmp_path):
    model = find_model("whisper-tiny")
    *_, voice_encoder = install_models(model.name)
    shutil.copytree(voice_encoder, tmp_path / "cache/models" / voice_encoder.name)
    sources = {
        file.name: hf_hub_download(file.hub, file.name, revision=file.revision) for file in model.files
    }
    microphone.unplug()
    with FileServer(sources) as hub:
        hub.online = False
        environment = {
            "TABULIS_CACHE_DIR": str(tmp_path / "cache"),
            "HF_ENDPOINT": hub.url,
            "HF_HUB_OFFLINE": "0",
        }
        with real_game(model.name, environment) as game:
            expect(game.banner("model")).to_contain_text("Connect to the internet")
            # With no device of its own the game asks the browser, which finds none either.
            expect(game.banner("browser_microphone")).to_contain_text("finds no working microphone")
            game.start_game()
            game.start_turn()
            game.expect_buttons_to_work()

            microphone.plug_in()
            hub.offline_after_bytes, hub.online = 50_000_000, True
            wait_until(lambda: not hub.online)
            hub.online = True
            game.expect_recovery_from("model")
            expect(game.banner("browser_microphone")).to_have_count(0)
            assert hub.requests[-1][1] > 40_000_000

            os.truncate(tmp_path / "cache/models" / model.name / "model.bin", 1000)
            recogniser_of(game.process.pid).kill()
            expect(game.banner("downloading")).to_contain_text("damaged")
            game.expect_recovery_from("downloading")
            microphone.play(say(WATER))
            game.expect_flag("water")
