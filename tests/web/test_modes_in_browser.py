"""Each mode, played to a winner on the real page."""

import re

import pytest
from playwright.sync_api import expect

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.rules import Rule
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

INK_AT_CENTRE = "canvas => [...canvas.getContext('2d').getImageData(600, 450, 1, 1).data]"


def change_result(laptop, card, result):
    row = laptop["reviewed-card"].nth(card)
    row.get_by_role("radio", name=result).check()
    expect(row.locator(".points")).to_have_text({"Correct": "+1", "Taboo": "−1"}.get(result, "0"))


def play_short_turn(laptop, team, solved):
    """The turn lasts a second, so its one card is decided in the review."""
    expect(laptop["team-up"]).to_have_text(team)
    laptop["start-turn"].click()
    laptop.expect_phase("review")
    if solved:
        change_result(laptop, 0, "Correct")
    laptop.finish_turn()


def test_classic_first_to_the_target_with_flags_and_an_overturned_winning_point(server, laptop):
    hearing = server.hearing
    laptop.start_game(ending="First to the Target", target=2, seconds=300)
    expect(laptop["card"]).to_have_count(0)
    laptop.start_turn()
    taboo_word = laptop["taboo-word"].nth(2).inner_text()
    hearing.flag("oopsing", Rule.FORM, card_word=taboo_word)
    expect(laptop["flag"]).to_contain_text(f"a form of {taboo_word.upper()}")
    expect(laptop["card"].locator("mark")).to_have_text(taboo_word)
    laptop.expect_scores(0, 0)
    laptop.end_card("confirm")
    laptop.expect_scores(-1, 0)
    assert wait_until(lambda: hearing.own_sounds)[0] < 1
    laptop["undo"].click()
    laptop.expect_scores(0, 0)
    laptop["dismiss"].click()

    laptop.end_card("correct")
    laptop.end_card("correct")
    laptop.expect_phase("review")
    hearing.flag()
    expect(laptop["finish-turn"]).to_be_disabled()
    laptop["confirm"].click()
    seconds_left = re.search(r"\d+", laptop["play-on"].inner_text())[0]
    laptop["play-on"].click()
    assert 0 <= int(seconds_left) - int(laptop["timer"].inner_text()) < 10
    laptop.expect_scores(0, 0)

    laptop.end_card("correct")
    laptop.end_card("correct")
    laptop.finish_turn()
    expect(laptop["winner"]).to_have_text("Foxes")
    expect(laptop["figures"].get_by_role("cell")).to_have_text(["1", "3", "0", "1", "+2"])
    laptop["rematch"].click()
    laptop.expect_phase("handover")
    laptop.expect_scores(0, 0)


def test_three_teams_in_equal_rounds_go_to_a_tie_break_with_results_changed_in_the_review(laptop):
    laptop.button("Add a team").click()
    laptop.start_game(target=1, seconds=1)
    play_short_turn(laptop, "Foxes", solved=True)
    expect(laptop["round"]).to_contain_text("Last round")
    play_short_turn(laptop, "Owls", solved=False)
    play_short_turn(laptop, "Otters", solved=True)
    expect(laptop["round"]).to_have_text("Tie-break: Foxes against Otters")
    expect(laptop["clue-giver"]).to_have_text("Player 2")
    play_short_turn(laptop, "Foxes", solved=False)
    play_short_turn(laptop, "Otters", solved=True)
    expect(laptop["winner"]).to_have_text("Otters")
    expect(laptop["chart"]).to_have_accessible_name("Score by round. Foxes: 1, 1. Owls: 0. Otters: 1, 2")


def test_limited_words_with_zero_passes_and_a_used_up_deck(server, new_page):
    DeckLibrary(server.data_dir).save(Deck("tiny", (Card("kettle", ("boil",)), Card("ladder"))))
    laptop = new_page(server.url)
    laptop.choose("Limited Words")
    laptop.page.get_by_role("checkbox", name="tiny").check()
    laptop.page.get_by_role("checkbox", name="classic").uncheck()
    laptop.start_game(ending="First to the Target", target=1, passes=0, words=12, seconds=300)
    laptop.start_turn()
    expect(laptop["pass"]).to_be_disabled()
    expect(laptop["taboo-word"]).to_have_count(0)
    server.hearing.count(9)
    expect(laptop["words"]).to_contain_text("Only 3 words left")
    laptop["word-plus"].click()
    server.hearing.count(11)
    expect(laptop["words"]).to_have_attribute("data-state", "at-limit")
    laptop["word-minus"].click()
    expect(laptop["give-up"]).to_have_count(0)
    server.hearing.count(12)
    laptop.end_card("give-up")
    expect(laptop["word-count"]).to_have_text("0")

    server.hearing.count(12)
    laptop["stay-silent"].click()
    expect(laptop["words"]).to_contain_text("The team guesses on")
    server.hearing.count(13)
    server.hearing.flag("and", Rule.LIMIT, card_word="")
    expect(laptop["word-count"]).to_have_text("13")
    expect(laptop["words"]).to_contain_text("The team guesses on")
    laptop.end_card("confirm")
    laptop.expect_scores(0, 0)
    expect(laptop["reshuffled"]).to_be_visible()
    laptop.end_card("correct")
    laptop.finish_turn()
    expect(laptop["winner"]).to_have_text("Foxes")


def test_drawing_hides_the_card_and_shows_the_drawing_on_the_table_view(server, laptop, new_page):
    table = new_page(f"{server.url}/table")
    laptop.start_game(mode="Drawing", ending="First to the Target", target=1, seconds=300)
    laptop.start_turn()
    expect(table.page.get_by_role("heading", name="Team, look away!")).to_be_visible()
    expect(laptop["card"]).to_have_count(0)
    expect(laptop["correct"]).to_be_disabled()
    laptop["show-card"].click()
    expect(laptop["target"]).to_be_visible()
    laptop.page.wait_for_timeout(1100)
    expect(laptop["timer"]).to_have_text("300")
    laptop["start-drawing"].click()
    expect(laptop["card"]).to_have_count(0)

    def expect_centre(strokes, colour):
        expect(table["canvas"]).to_have_attribute("data-strokes", str(strokes))
        assert table["canvas"].evaluate(INK_AT_CENTRE) == colour

    laptop.button("red").click()
    box, mouse = laptop["canvas"].bounding_box(), laptop.page.mouse
    mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] - 20, box["y"] + box["height"] / 2, steps=4)
    mouse.up()
    red = [224, 33, 63, 255]
    expect_centre(1, red)
    laptop.button("Clear drawing").click()
    expect_centre(2, [0, 0, 0, 0])
    laptop.button("Undo stroke").click()
    expect_centre(1, red)
    laptop.button("Eraser").click()
    laptop["canvas"].press("Shift+ArrowRight")
    expect_centre(2, [255, 255, 255, 255])

    laptop["look-away"].click()
    laptop["show-card"].click()
    laptop["start-drawing"].click()
    expect(laptop["canvas"]).to_have_attribute("data-strokes", "2")

    laptop["taboo"].click()
    laptop.expect_scores(-1, 0)
    expect(table["trail"].get_by_role("listitem")).to_have_accessible_name("Taboo")
    for _ in range(2):
        laptop["show-card"].click()
        laptop["start-drawing"].click()
        expect(laptop["canvas"]).to_have_attribute("data-strokes", "0")
        laptop["correct"].click()
    laptop.finish_turn()
    expect(table["winner"]).to_have_text("Foxes")


def test_junior_moves_a_pawn_to_the_star(server, laptop):
    laptop.start_game(mode="Taboo Junior", spaces=2, seconds=1)
    expect(laptop["colour"]).to_have_text("Green cards: Around the house")
    play_short_turn(laptop, "Foxes", solved=True)
    assert server.hearing.own_sounds, "a squeak starts the turn"
    expect(laptop["pawn-0"]).to_have_attribute("data-space", "1")
    expect(laptop["colour"]).to_contain_text("Green")
    play_short_turn(laptop, "Owls", solved=False)
    expect(laptop["colour"]).to_have_text("Orange cards: Animals")
    expect(laptop["clue-giver"]).to_have_text("Player 2")
    play_short_turn(laptop, "Foxes", solved=True)
    assert [play.card.category for play in server.hearing.shown] == ["green", "green", "orange"]
    expect(laptop["winner"]).to_have_text("Foxes")
