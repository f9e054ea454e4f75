"""Hosting in the browser: a whole evening, and what setup must not get wrong."""

import csv
from collections import Counter
from itertools import chain

import pytest
from playwright.sync_api import expect

from tabulis_voice.session.names import roll_call_lines, team_names
from tests.support.browser import PHONE
from tests.support.server import join_link, players_of, server_process, wire_to

pytestmark = pytest.mark.browser


def names_in_setup(laptop):
    return [
        [box.input_value() for box in team.locator(".player input").all()]
        for team in laptop.page.locator(".teams .team").all()
    ]


def paste_names(laptop, text, button="Shuffle into teams"):
    laptop["paste-names"].click()
    laptop.page.get_by_role("dialog").get_by_role("textbox").fill(text)
    submit(laptop, button)


def submit(laptop, button="Save"):
    dialog = laptop.page.get_by_role("dialog")
    dialog.get_by_role("button", name=button, exact=True).click()
    expect(dialog).to_have_count(0)


def play_turn(laptop, result):
    """A turn of a second, whose one card gets its result in the review, so nothing races the clock."""
    laptop["start-turn"].click()
    laptop["reviewed-card"].get_by_role("radio", name=result).click()
    expect(laptop["reviewed-card"]).not_to_have_attribute("data-result", "unsolved")
    laptop.finish_turn()


def test_an_evening_with_a_latecomer_a_new_mode_a_correction_a_crash_and_an_early_end(tmp_path, new_page):
    with server_process(tmp_path) as server:
        laptop = new_page(server.url)
        paste_names(laptop, "1. Ada\n2. Bo\n\n3. Cem, Dee\n")
        assert sorted(map(len, names_in_setup(laptop))) == [2, 2]
        assert sorted(chain(*names_in_setup(laptop))) == ["Ada", "Bo", "Cem", "Dee"]
        laptop.start_game(ending="Everyone Has a Go", seconds=1)
        play_turn(laptop, "Taboo")

        laptop["change-players"].click()
        laptop.page.get_by_role("region", name="Team 2").get_by_role("button", name="Add a player").click()
        laptop.page.keyboard.type("Lee")
        submit(laptop)
        expect(laptop["round"]).to_contain_text("4 players have yet to give clues")
        laptop.page.get_by_label("Clue-giver").select_option(label="Lee")
        expect(laptop["clue-giver"]).to_have_text("Lee")
        with wire_to(server) as wire:
            phone = new_page(join_link(server, wire.game["clue_giver"]), PHONE)
        expect(phone["me"]).to_have_text("Lee, clue-giver")
        play_turn(laptop, "Correct")

        laptop["change-terms"].click()
        laptop.choose("Limited Words")
        submit(laptop)
        expect(phone["terms"]).to_have_text("Limited Words · 1 s")
        play_turn(laptop, "Taboo")
        phone.expect_scores(-1, 1)

        laptop["change-scores"].click()
        laptop.page.get_by_role("spinbutton", name="Foxes").fill("4")
        submit(laptop)
        expect(phone["corrected"]).to_have_text("Corrected by hand: Foxes +5")

    with server_process(tmp_path) as server:
        laptop = new_page(server.url)
        laptop["resume-game"].click()
        laptop.expect_scores(4, 1)
        laptop.button("Undo: score").click()
        laptop.expect_scores(-1, 1)
        laptop["redo"].click()
        laptop.expect_scores(4, 1)
        laptop["finish-now"].click()
        submit(laptop, "Finish now")
        expect(laptop["winner"]).to_have_text("Foxes")
        expect(laptop["verdict"]).to_contain_text("finished early")
        laptop["leave"].click()
        expect(laptop["saved-game"]).to_contain_text("Your last game")
        assert names_in_setup(laptop)[1][2] == "Lee"

        laptop["resume-game"].click()
        laptop["report"].click()
        with laptop.page.expect_download() as download:
            laptop["export-game"].click()
        rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    totals = Counter()
    for row in rows:
        totals[row["team"]] += int(row["points"])
    assert totals == {"Foxes": 4, "Owls": 1}
    assert [(row["mode"], row["points"]) for row in rows if row["result"] == "violation"] == [
        ("classic", "-1"),
        ("limited", "0"),
    ]
    assert [row["clue_giver"] for row in rows if row["result"] == "correct"] == ["Lee"]


def test_setup_steps_in_round_seconds_and_asks_before_it_destroys(server, laptop):
    seconds = laptop.page.get_by_role("spinbutton", name="Seconds a turn")
    laptop.set_up(seconds=31)
    for button, values in [("Less", (30, 15, 10, 5, 1)), ("More", (5, 10, 15, 30))]:
        for value in values:
            laptop.button(f"{button}: Seconds a turn").click()
            expect(seconds).to_have_value(str(value))

    paste_names(laptop, "Ada, Bo, Cem, Dee")
    with wire_to(server) as wire:
        wire.until(lambda: wire.view["preferences"]["teams"][0]["players"][0]["name"])
        four = players_of(wire)
        server.hearing.change_status(voices=four)
        paste_names(laptop, "dee\tEli\tAda\tCem\tBo")
        wire.until(lambda: len(players_of(wire)) == 5)
        assert server.hearing.status.voices == four
        wire.send("start_game")
        wire.start_turn()
        wire.send("leave_game")

        for button in ("Clear players", "Discard"):
            laptop.button(button).dblclick()
            submit(laptop, "Cancel")
        wire.sync()
        assert (len(players_of(wire)), len(wire.view["saves"])) == (5, 1)
        for button in ("Clear players", "Discard"):
            laptop.button(button).click()
            submit(laptop, button)
        wire.until(lambda: not wire.view["saves"])
    assert (names_in_setup(laptop), server.hearing.status.voices) == ([["", ""], ["", ""]], set())


def test_a_class_can_scan_its_codes_and_fits_on_the_tv(server, laptop, new_page):
    paste_names(laptop, "\n".join(f"Pupil, {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    last = names_in_setup(laptop)[-1][-1]
    laptop.button("Screens").click()
    laptop.choose(last)
    expect(laptop.page.get_by_role("img", name=f"QR code for {last}")).to_be_in_viewport(ratio=1)
    expect(new_page(laptop["join-link"].inner_text(), PHONE)["me"]).to_have_text(last)
    laptop.page.keyboard.press("Escape")
    laptop.page.get_by_label("Name of team 1").fill("The Wonderfully Magnificent Flying Foxes")
    laptop.start_game()
    laptop.page.goto(f"{server.url}/table")
    expect(laptop["team-up"]).to_contain_text("Magnificent")
    assert laptop.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_tie_break_s_winner_with_fewer_points_than_a_loser_is_explained(server, laptop):
    with wire_to(server) as wire:
        wire.start_game(teams=[{"name": name} for name in ("Ants", "Bats", "Cats")], target=2, seconds=1)
        for scores in ([1, 0, 0], [2, 2, 0], [2, 2, 1], [0, -1, 1], None):
            wire.start_turn()
            wire.until(lambda: "review" in wire.game and not wire.game["review"]["blocked"])
            wire.send("finish_turn", turn=wire.game["turn"])
            if scores:
                wire.send("correct_scores", revision=wire.game["revision"], scores=scores)
    expect(laptop["winner"]).to_have_text("Ants")
    expect(laptop["verdict"]).to_contain_text("tie-break, which only the tied leaders played: Ants, Bats")


def test_a_game_started_before_the_decks_are_listed_has_the_cards_of_its_language(server, new_page):
    laptop = new_page(server.url)
    laptop.page.route("**/choices*", lambda _: None)
    laptop.page.reload()
    laptop["game-language"].select_option("tr")
    laptop.start_game()
    laptop.start_turn()
    expect(laptop["target"]).to_have_attribute("lang", "tr")


def test_the_game_s_language_brings_its_team_names_cards_and_roll_call(server, laptop):
    laptop.page.get_by_label("Name of team 2").fill("Ours")
    laptop["game-language"].select_option("de")
    assert team_names("de")[0] != team_names("en")[0]
    expect(laptop.page.get_by_label("Name of team 1")).to_have_value(team_names("de")[0])
    expect(laptop.page.get_by_label("Name of team 2")).to_have_value("Ours")
    expect(laptop.page.get_by_role("checkbox", name="classic-de")).to_be_checked()
    laptop.start_game()
    laptop["record"].click()
    expect(laptop["voice"]).to_contain_text(roll_call_lines("de")[0])
