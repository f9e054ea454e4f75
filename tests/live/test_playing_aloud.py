"""Speech in, flags out: through a microphone, the real model and the real page."""

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tabulis_voice.hearing.audio.samples import RATE_HZ
from tests.support.file_server import FileServer
from tests.support.real_game import LOADING_S, real_game
from tests.support.speech import JOHN, ROLL_CALL, say
from tests.support.virtual_microphone import hiss

pytestmark = pytest.mark.browser


def test_with_the_network_cut_the_clue_giver_is_flagged_and_the_team_is_not(microphone):
    with FileServer({}) as network:
        network.online = False
        cut_off = dict.fromkeys(("HF_ENDPOINT", "PIP_INDEX_URL", "http_proxy", "https_proxy"), network.url)
        with real_game(environment=cut_off | {"no_proxy": ""}) as game:
            game.wait_until_listening(LOADING_S)
            game.start_game()
            game["record"].click()
            expect(game.page.get_by_role("progressbar", name="Voice sample")).to_be_visible()
            microphone.play(say(ROLL_CALL))
            expect(game["voice-request"]).to_have_count(0)
            game.start_turn()

            microphone.play(say("Is it something that you keep in the kitchen?", JOHN))
            expect(game["transcript"]).to_contain_text("kitchen", ignore_case=True)
            microphone.play(say("You fill it with cold water every morning."))
            game.expect_flag("water")
            expect(game["flag"]).to_have_count(1)
            game.expect_scores(0, 0)
            game.end_card("confirm")
            game.expect_scores(-1, 0)
            game["undo"].click()
            game.expect_scores(0, 0)
    assert network.connections == 0


def test_words_are_counted_up_to_the_limit_and_past_it(microphone):
    with real_game() as game:
        game.wait_until_listening(LOADING_S)
        game.start_game(mode="Limited Words", words=10)
        game.start_turn()
        for clue, count, state in [
            ("People use this every single morning.", 6, "near"),
            ("Most families own one.", 10, "at-limit"),
        ]:
            microphone.play(np.concatenate([say(clue), hiss(1, 0.001)]))
            expect(game["word-count"]).to_have_text(str(count))
            expect(game["words"]).to_have_attribute("data-state", state)
        expect(game["flag"]).to_have_count(0)
        microphone.play(say("Please hurry up."))
        expect(game["word-count"]).to_have_text("13")
        expect(game["words"]).to_have_attribute("data-state", "over")
        expect(game["flag"]).to_have_attribute("data-rule", "limit")


def test_without_an_input_device_the_browsers_microphone_is_used(microphone, tmp_path):
    microphone.unplug()
    on_a_loop = tmp_path / "clue.wav"
    clue = np.concatenate([say("You fill it with cold water."), hiss(3, 0.001)])
    # Badly wired: in opposite phase, and with an offset.
    soundfile.write(on_a_loop, np.c_[clue + 0.02, -clue - 0.02], RATE_HZ, "PCM_16")
    arguments = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={on_a_loop}",
    ]
    with real_game(browser_arguments=arguments) as game:
        game.wait_until_listening(LOADING_S)
        expect(game["banner"]).to_have_count(0)
        game.start_game()
        game.start_turn()
        expect(game["flag"].first).to_contain_text("water", ignore_case=True)
