"""What other browsers and poor networks do, with stand-ins in Chromium."""

import pytest
from playwright.sync_api import expect

from tabulis_voice.banner import Banner
from tests.support.browser import LAPTOP, PHONE
from tests.support.server import join_link
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

SAFARI_WITHOUT_A_GESTURE = """
    const get = () => (window.allowed ? "running" : "suspended");
    Object.defineProperty(AudioContext.prototype, "state", { get });
    AudioContext.prototype.resume = () => new Promise((resolve) => window.allowed && resolve());
    AudioBufferSourceNode.prototype.start = AudioBufferSourceNode.prototype.stop = () => {};
"""
OPEN_QUESTION = """
    navigator.mediaDevices.getUserMedia = () => new Promise((_, reject) => (window.answer = reject));
"""
WAKE_LOCK = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


def opened_with(script, new_page, url, device=LAPTOP):
    screen = new_page(None, device)
    screen.page.add_init_script(script)
    screen.page.goto(url)
    return screen


def test_a_browser_that_will_not_play_says_so_and_never_deafens_the_referee(server, wire, new_page):
    wire.start_game(seconds=600)
    wire.start_turn()
    server.hearing.flag()
    laptop = new_page(None)
    laptop.page.clock.install()
    laptop.page.add_init_script(SAFARI_WITHOUT_A_GESTURE)
    laptop.page.goto(server.url)
    laptop["replay"].click()
    expect(laptop["banner"]).to_contain_text("not playing the game’s sounds")
    assert server.hearing.own_sounds == []

    # The clip now starts, but is interrupted and never ends.
    laptop.page.evaluate("window.allowed = true")
    laptop["replay"].click()
    expect(laptop["banner"]).to_have_count(0)
    wait_until(lambda: server.hearing.own_sounds)
    laptop.page.clock.run_for(10_000)
    laptop["resume"].click()
    laptop.expect_phase("playing")
    assert len(server.hearing.own_sounds) <= 4


def test_the_browsers_microphone_has_one_banner_for_an_open_question_or_no_device(server, new_page):
    missing = Banner("no-microphone", "No microphone was found.", "Use the browser's.")
    server.hearing.change_status(microphone="browser", banners=(missing,))
    laptop = opened_with(OPEN_QUESTION, new_page, server.url)
    expect(laptop["banner"]).to_contain_text(["waiting for permission"])
    expect(laptop["banner"]).to_have_count(1)
    expect(laptop["microphone"]).to_have_attribute("data-listening", "false")
    laptop.page.evaluate("answer(new DOMException('', 'NotFoundError'))")
    expect(laptop["banner"]).to_contain_text("finds no working microphone")


def test_a_stalled_link_is_said_at_once_and_no_socket_is_tried_until_the_server_answers(
    server, wire, new_page
):
    wire.start_game(seconds=600)
    wire.start_turn()
    phone, sockets, probes = new_page(None, PHONE), [], []
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(3600)
    phone.page.route_web_socket("**/ws?*", lambda route: sockets.append((route, route.connect_to_server())))
    phone.page.goto(join_link(server, wire.game["referee"]))
    expect(phone["correct"]).to_be_visible()
    phone.page.clock.run_for(200)
    phone.page.route("**/logo.svg", lambda route: (probes.append(route), route.abort()))
    opened = len(sockets)
    sockets[-1][0].on_message(lambda message: None)
    phone["correct"].click()
    phone.page.clock.run_for(1000)
    expect(phone["stalled"]).to_be_visible()
    phone.page.clock.run_for(4000)
    expect(phone["toast"]).to_contain_text("may not have reached")
    while len(probes) < 2:
        phone.page.clock.run_for(700)
    assert len(sockets) == opened, "Firefox would now wait for up to a minute"
    phone.page.unroute("**/logo.svg")
    phone.page.clock.resume()
    expect(phone["banner"]).to_have_count(0)


def test_a_screen_stays_awake_or_says_how_and_its_rules_close_with_the_game(server, wire, new_page):
    wire.start_game()
    television = opened_with(WAKE_LOCK, new_page, f"{server.url}/table")
    plain_http = "delete Navigator.prototype.wakeLock"
    phone = opened_with(plain_http, new_page, join_link(server, wire.game["referee"]), PHONE)
    expect(phone["banner"]).to_contain_text("Auto-Lock")
    wait_until(lambda: television.page.evaluate("locks") == 1)
    expect(television["banner"]).to_have_count(0)
    phone.button("Rules").click()
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    wire.send("leave_game")
    expect(phone.page.get_by_role("heading", name="You’re in")).to_be_visible()
    wire.send("start_game")
    phone.expect_phase("handover")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    server.hearing.change_status(listening=False, microphone="off")
    wire.start_turn()
    expect(phone["no-flags"].get_by_text("Not listening")).to_be_in_viewport()


def test_an_old_browser_is_told_which_ones_work(server, new_page):
    television = new_page(None)
    television.page.add_init_script("CSS.supports = () => false")
    television.page.route("**/main.js", lambda route: route.abort())
    television.page.goto(f"{server.url}/table")
    expect(television.page.locator("body")).to_contain_text("Safari 16")
