import pytest
from playwright.sync_api import expect

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.browser import PHONE
from tests.support.server import join_link

pytestmark = pytest.mark.browser

SECRET = "zyx"
"""In every word of every card, and in nothing else that is ever sent."""


def recorded(new_page, link):
    """A phone, and all that it is ever sent."""
    phone, received = new_page(None, PHONE), []
    phone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame))
    )
    phone.page.on("request", lambda request: received.append(request.url))
    phone.page.goto(link)
    return phone, received


def test_a_guesser_is_sent_no_word_of_any_card_even_if_they_refereed_the_turn_before(server, wire, new_page):
    cards = tuple(Card(f"{SECRET}target{n}", (f"{SECRET}taboo{n}",)) for n in range(9))
    DeckLibrary(server.data_dir).save(Deck("secret", cards))
    wire.start_game(decks=["secret"], seconds=3)
    (_, fox), (owl, other_owl) = ([p["id"] for p in team["players"]] for team in wire.game["teams"])
    wire.send("choose_roles", turn=0, clue_giver=wire.game["clue_giver"], referee=other_owl)
    guesser, to_guesser = recorded(new_page, join_link(server, fox))
    referee, to_referee = recorded(new_page, join_link(server, other_owl))
    television, to_television = recorded(new_page, join_link(server, "table"))
    _, to_next_giver = recorded(new_page, join_link(server, owl))

    def play_turn():
        wire.sync()
        wire.start_turn()
        play = server.hearing.shown[-1]
        server.hearing.say(play.clue_giver, f"it is like a {play.card.taboo[0]}")
        server.hearing.flag(card_word=play.card.taboo[0])
        server.hearing.guess()
        wire.send("pause")
        assert SECRET in wire.game["flags"][0]["heard"]
        wire.send("resume")

    play_turn()
    expect(referee["flag"]).to_contain_text(SECRET)
    referee["confirm"].click()
    referee.finish_turn()
    guesser.expect_scores(-1, 0)
    expect(referee["me"]).to_have_text("Player 4")
    assert SECRET in "".join(to_referee)
    to_referee.clear()

    play_turn()
    for phone in (referee, guesser, television):
        expect(phone.page.get_by_role("heading", name="Time’s up!")).to_be_visible()
    assert SECRET in "".join(to_next_giver)
    for received in (to_referee, to_guesser, to_television):
        assert '"phase":"playing"' in "".join(received)
        assert SECRET not in "".join(received).lower()
        assert "/api/" not in "".join(received)


def test_a_phone_joins_by_its_code_draws_by_touch_and_catches_up_after_sleeping(server, laptop, new_page):
    laptop.start_game(mode="Drawing", seconds=300)
    laptop.button("Screens").click()
    expect(laptop.page.get_by_alt_text("QR code for Player 1")).to_be_visible()
    phone, sockets = new_page(None, PHONE), []
    phone.page.route_web_socket("**/ws?*", lambda route: sockets.append((route, route.connect_to_server())))
    phone.page.goto(laptop["join-link"].inner_text())
    expect(phone["me"]).to_have_text("Player 1, clue-giver")
    laptop.button("Close").click()

    new_page(join_link(server, server.host.game.turn.referee), PHONE).expect_phase("handover")
    phone.start_turn()
    first_target = phone["target"].text_content()
    phone["canvas"].tap()
    expect(laptop["canvas"]).to_have_attribute("data-strokes", "1")
    expect(laptop["card"]).to_have_count(0)

    # Asleep: the socket stays open, and nothing more arrives on it.
    sockets[-1][1].on_message(lambda message: None)
    laptop["correct"].click()
    laptop.expect_scores(1, 0)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.expect_scores(1, 0)
    phone["show-card"].click()  # The clock stopped when the phone went.
    expect(phone["target"]).not_to_have_text(first_target)

    laptop.button("Screens").click()
    laptop.button("New code").click()
    expect(phone.page.get_by_role("heading", name="This screen is not in the game")).to_be_visible()
