"""The laptop's page around the rules: names, keys, voices, banners and coming back to a game."""

import pytest
from playwright.sync_api import expect

from tabulis_voice.banner import Banner
from tabulis_voice.cards.card import Card
from tabulis_voice.hearing.audio.samples import silence, to_wav
from tabulis_voice.live.protocol import Level
from tabulis_voice.referee.recorded_turn import RecordedTurn, Showing
from tabulis_voice.rules import HouseRules
from tabulis_voice.session.demo import Demo
from tabulis_voice.web.app import demo_app
from tests.support.browser import PHONE
from tests.support.scripted_hearing import ScriptedHearing
from tests.support.server import players_of, server_process, serving, wire_to
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=window.hacked=1>"


def test_names_show_as_typed_and_are_remembered(server, laptop):
    for number, name in enumerate([MARKUP, "李", "O'Neil"], 1):
        laptop.page.get_by_label(f"Player {number} name").fill(name)
    laptop.page.get_by_label("Name of team 1").fill("<b>&amp;")
    laptop.start_game(ending="First to the Target", target=1)
    expect(laptop["clue-giver"]).to_have_text(MARKUP)
    expect(laptop["referee"]).to_have_text("O'Neil")
    laptop.page.get_by_label("Clue-giver").select_option(label="李")
    laptop.start_turn()
    server.hearing.say(server.hearing.play.clue_giver, MARKUP)
    server.hearing.say(None, "a guess")
    expect(laptop["transcript"]).to_have_text(f"李: {MARKUP} Someone: a guess")
    laptop.end_card("correct")
    expect(laptop["said"]).to_contain_text(f"李: {MARKUP}")
    laptop.finish_turn()
    expect(laptop["winner"]).to_have_text("<b>&amp;")
    assert laptop.page.evaluate("window.hacked") is None
    laptop["new-game"].click()
    laptop.page.reload()
    expect(laptop.page.get_by_label("Player 1 name")).to_have_value(MARKUP)


def test_setup_takes_a_deck_file_a_category_and_house_rules(server, laptop):
    rows = b"word,taboo,category\nkettle,boil,Kitchen\nspade,dig,Garden\nrake,leaves,Garden\n"
    laptop["deck-file"].set_input_files({"name": "home.csv", "mimeType": "text/csv", "buffer": rows})
    laptop.page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(laptop.page.get_by_role("checkbox", name="home", exact=True)).to_be_checked()
    laptop.page.get_by_text("Categories and difficulty").click()
    laptop.page.get_by_role("checkbox", name="Kitchen").check()
    laptop.page.get_by_text("House rules").click()
    laptop.page.get_by_role("checkbox", name="Translations").uncheck()
    laptop.start_game()
    laptop.start_turn()
    laptop.end_card("correct")
    assert [play.card.target for play in server.hearing.shown] == ["kettle", "kettle"]
    assert server.hearing.play.house_rules.rules_off == {"translation"}


def test_a_turn_can_be_played_by_keyboard_alone(server, laptop):
    press = laptop.page.keyboard.press
    with wire_to(server) as wire:
        server.hearing.change_status(voices=players_of(wire))
    expect(laptop.page.get_by_text("4 of 4 voices known")).to_be_visible()
    for key, phase in [
        ("Enter", "handover"),
        ("Enter", "playing"),
        ("Space", "paused"),
        ("Space", "playing"),
    ]:
        press(key)
        laptop.expect_phase(phase)
    for key, score in [("c", 1), ("t", 0), ("u", 1)]:
        press(key)
        laptop.expect_scores(score, 0)
    press("p")
    expect(laptop["pass"]).to_contain_text("2 left")
    server.hearing.flag(play=server.hearing.shown[0], speaker_known=False)
    expect(laptop["flag"]).to_contain_text("Earlier card")
    expect(laptop["flag"]).to_contain_text("speaker unknown")
    press("r")
    laptop.expect_phase("paused")
    wait_until(lambda: len(server.hearing.own_sounds) >= 2)
    press("m")
    press("y")
    laptop.expect_scores(-1, 0)
    press("Space")
    laptop.expect_phase("playing")
    buzzer, *later = server.hearing.own_sounds
    assert buzzer not in later, "the buzzer is muted"


def test_a_guess_is_suggested_and_a_double_click_scores_once(server, laptop):
    laptop.start_game()
    laptop.start_turn()
    server.hearing.guess()
    expect(laptop["correct"]).to_have_accessible_name("Correct?")
    laptop.expect_scores(0, 0)
    laptop["correct"].dblclick()
    expect(laptop["correct"]).to_have_accessible_name("Correct")
    laptop.button("Rules").click()
    laptop.expect_phase("paused")
    expect(laptop.page.get_by_role("dialog")).to_contain_text("Gestures, mime")
    laptop.expect_scores(1, 0)


def test_cutting_a_replay_short_does_not_leave_the_laptop_deaf(server, laptop):
    server.hearing.clip = lambda at_s: to_wav(silence(20))
    laptop.start_game()
    laptop.start_turn()
    server.hearing.flag()
    laptop["replay"].click()
    wait_until(lambda: sum(server.hearing.own_sounds) > 1)
    laptop["resume"].click()
    laptop.expect_phase("playing")
    laptop.page.wait_for_timeout(300)
    server.hearing.own_sounds, announced = [], server.hearing.own_sounds
    laptop.page.wait_for_timeout(600)
    assert max(announced) <= 0.5
    assert server.hearing.own_sounds == []


def test_the_roll_call_can_be_redone_or_skipped_and_a_missing_voice_is_asked_for(server, laptop):
    hearing = server.hearing
    laptop["roll-call"].click()
    for button, problem in [("Record", "Too quiet."), ("Record", ""), ("Redo", "")]:
        laptop.button(f"{button}: Player 2").click()
        expect(laptop.page.get_by_role("progressbar")).to_be_visible()
        second = hearing.recording_voice
        hearing.finish_voice(problem)
        expect(laptop["voice"].nth(1)).to_contain_text(problem or "Voice known")
    laptop.button("Skip the rest").click()
    laptop.start_game()
    laptop["record"].click()
    first = wait_until(lambda: hearing.recording_voice)
    hearing.finish_voice()
    expect(laptop["voice-request"]).to_have_count(0)
    hearing.change_status(alike_voices=((first, second),))
    expect(laptop["alike"]).to_contain_text("Player 1 and Player 2 sound alike")


def test_a_fault_shows_a_banner_and_another_microphone_can_be_chosen(server, laptop):
    hearing = server.hearing
    laptop.start_game()
    laptop.start_turn()
    hearing.change_status(
        listening=False, microphone=None, banners=(Banner("gone", "No microphone.", "Plug it in."),)
    )
    expect(laptop["banner"]).to_contain_text("No microphone. Plug it in.")
    laptop.end_card("correct")
    laptop["use-browser-microphone"].click()
    wait_until(lambda: any(any(samples) for samples, _ in hearing.browser_audio))
    samples, rate_hz = hearing.browser_audio[-1]
    assert len(samples) / 2 / rate_hz == pytest.approx(0.08, abs=0.001)
    hearing.change_status(listening=True, banners=())
    hearing.report(Level(0.5))
    expect(laptop["banner"]).to_have_count(0)
    expect(laptop["level"]).to_have_attribute("data-level", "0.5")
    laptop["microphone"].click()
    laptop.page.get_by_role("radio", name="USB").click()
    wait_until(lambda: hearing.status.microphone == "USB")


def test_a_reload_pauses_and_after_a_kill_the_next_start_offers_to_resume(tmp_path, new_page):
    with server_process(tmp_path) as server:
        laptop = new_page(server.url)
        laptop.start_game()
        laptop.start_turn()
        laptop.end_card("correct")
        target = laptop["target"].text_content()
        laptop.page.goto("about:blank")
        laptop.page.goto(server.url)
        laptop["resume"].click()
        expect(laptop["target"]).to_have_text(target)
    expect(laptop["banner"]).to_contain_text("the game is saved")
    seconds_left = int(laptop["timer"].inner_text())
    with server_process(tmp_path) as server:
        laptop.page.goto(server.url)
        laptop["resume-game"].click()
        laptop.expect_phase("paused")
        laptop.expect_scores(1, 0)
        assert seconds_left - int(laptop["timer"].inner_text()) in (0, 1)
        laptop["resume"].click()
        expect(laptop["target"]).to_have_text(target)


def test_older_saved_games_are_folded_away_and_can_still_be_resumed(laptop):
    for button in ("correct", "taboo"):
        laptop.start_game()
        laptop.start_turn()
        laptop.end_card(button)
        laptop["leave"].click()
    older = laptop["resume-game"].nth(1)
    expect(older).to_be_attached()
    expect(older).to_be_hidden()
    laptop.page.get_by_text("1 older game").click()
    older.click()
    laptop.expect_phase("paused")
    laptop.expect_scores(1, 0)
    laptop["resume"].click()
    laptop["leave"].click()
    expect(laptop["saved-game"].first.get_by_test_id("score")).to_have_text(["1", "0"])


def test_the_review_says_that_a_flag_is_still_open(server, laptop):
    laptop.start_game(seconds=1)
    laptop["start-turn"].click()
    laptop.expect_phase("review")
    server.hearing.flag()
    expect(laptop["review-status"]).to_have_text("1 flag still open")
    laptop["dismiss"].click()
    expect(laptop["review-status"]).to_be_empty()


def test_no_screen_is_wider_than_a_small_phone_and_nothing_is_loaded_from_elsewhere(server, new_page):
    phone, addresses = new_page(None, PHONE), []
    phone.page.on("request", lambda request: addresses.append(request.url))
    phone.page.goto(server.url)
    for label in ("Player 1 name", "Player 3 name", "Name of team 1"):
        phone.page.get_by_label(label).fill("W" * 40)
    phone.set_up(ending="First to the Target", target=1)
    for button in ("start-game", "start-turn", "correct", "finish-turn", "rematch"):
        expect(phone[button]).to_be_visible()
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360, button
        phone[button].click()
    assert all(address.startswith(server.url) for address in addresses)


def test_the_demo_waits_for_hearing_and_changes_cards_at_their_times(tmp_path, new_page):
    audio = tmp_path / "table.wav"
    audio.write_bytes(to_wav(silence(3)))
    cards = [(0.0, Card("kettle", ("boil",))), (1.5, Card("ladder", ("climb",)))]
    hearing = ScriptedHearing()
    shown = tuple(Showing(at_s, card, index) for index, (at_s, card) in enumerate(cards))
    demo = Demo(hearing, RecordedTurn("classic", audio, "p1", {"p1": audio}, shown, None, HouseRules()))
    with serving(lambda port: demo_app(demo, port)) as url:
        assert hearing.started.wait()
        hearing.change_status(listening=False)
        laptop = new_page(url)
        expect(laptop["start-demo"]).to_be_disabled()
        hearing.change_status(listening=True)
        laptop["start-demo"].click()
        hearing.flag(play=wait_until(lambda: hearing.shown)[0])
        laptop["confirm"].click()
        laptop.expect_phase("review")
        expect(laptop["reviewed-card"].get_by_role("heading")).to_have_text(["kettle", "ladder"])
        laptop.expect_scores(-1, 0)
        assert hearing.recordings == [(audio, {"p1": audio})]
        laptop["demo-again"].click()
        expect(laptop["start-demo"]).to_be_enabled()
