import time

import pytest

from tests.support.other_browsers import firefox, webkit
from tests.support.server import ring_the_bell
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

AIMING_S = 1.1
"""Any sooner, these browsers count a double click, and the button may still be sliding into place."""


def named(test_id):
    return f'[data-testid="{test_id}"]'


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_turn_is_played_from_setup_to_the_games_page(engine, server, tmp_path_factory):
    with engine(tmp_path_factory.mktemp("home")) as page:

        def press(test_id, scores=None):
            page.wait_for(named(test_id))
            time.sleep(AIMING_S)
            page.point(named(test_id))
            wait_until(lambda: scores is None or page.texts(named("score")) == scores)

        page.open(server.url)
        press("start-game")
        press("start-turn")
        press("correct", ["1", "0"])
        press("correct", ["2", "0"])
        assert server.hearing.play.card.target in page.texts(named("card"))[0]
        server.hearing.flag()
        press("confirm", ["1", "0"])
        press("undo", ["2", "0"])
        press("dismiss")
        wait_until(lambda: not page.texts(named("flag")))
        ring_the_bell(server)
        press("finish-turn")
        page.wait_for('[data-phase="handover"]')
        assert (page.texts(named("score")), page.run("errors")) == (["2", "0"], [])
        page.open(f"{server.url}/games")
        wait_until(lambda: page.texts(named("score")) == ["2", "0"])
