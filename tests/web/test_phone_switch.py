"""The switch for phones. A second loopback address stands in for the home network."""

import socket
import sys
from urllib.parse import urlsplit

import httpx
import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed

from tabulis_voice.storage.settings import SettingsFile
from tabulis_voice.web import phones
from tabulis_voice.web.app import game_app
from tabulis_voice.web.server import listen
from tests.support.scripted_hearing import ScriptedHearing
from tests.support.server import PATIENCE_S, Server, host_for, serving, wire_to
from tests.support.waiting import wait_until

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")

HOME, ELSEWHERE = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def network(monkeypatch):
    addresses = [HOME]
    monkeypatch.setattr(phones, "local_addresses", lambda: list(addresses))
    monkeypatch.setattr(phones, "FOLLOW_NETWORK_EVERY_S", 0.05)
    return addresses


@pytest.fixture
def game(tmp_path, network, request):
    host, on = host_for(tmp_path, ScriptedHearing()), getattr(request, "param", False)
    with (
        serving(lambda port: game_app(host, port, phones_on=on)) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_S) as client,
    ):
        yield client


def switch(game, on):
    return game.post("/api/phones", json={"on": on}).json()


def is_open(game, address):
    with socket.socket() as probe:
        return probe.connect_ex((address, game.base_url.port)) == 0


def joined_by(link):
    parts = urlsplit(link)
    return wire_to(Server(f"http://{parts.netloc}"), f"token={parts.fragment}")


def test_phones_come_and_go_with_the_switch(game, tmp_path):
    assert (game.get("/api/phones").json(), is_open(game, HOME)) == ({"addresses": None, "codes": {}}, False)
    link = switch(game, True)["codes"]["table"]["link"]
    assert SettingsFile(tmp_path).kept.phones
    with joined_by(link) as tv:
        assert tv.view["role"] == "table"
        assert switch(game, False)["addresses"] is None
        with pytest.raises(ConnectionClosed):
            tv.until(lambda: False)
    assert not is_open(game, HOME)
    assert not SettingsFile(tmp_path).kept.phones
    switch(game, True)
    with joined_by(link) as tv:
        assert tv.view["role"] == "table"


@pytest.mark.parametrize("game", [True], indirect=True)
def test_the_codes_follow_the_laptop_to_another_network(game, network):
    assert game.get("/api/phones").json()["addresses"] == [HOME]
    network[:] = [ELSEWHERE]
    wait_until(lambda: game.get("/api/phones").json()["addresses"] == [ELSEWHERE])
    assert not is_open(game, HOME)
    with joined_by(game.get("/api/phones").json()["codes"]["table"]["link"]) as tv:
        assert tv.view["role"] == "table"


def test_a_port_that_is_taken_on_the_network_is_named(game):
    with socket.create_server((HOME, game.base_url.port)):
        answer = switch(game, True)
    assert (answer["addresses"], answer["codes"]) == ([], {})
    assert f"{HOME}:{game.base_url.port}: Address already in use" in answer["problem"]


@pytest.mark.parametrize("body", [b"", b"{}", b'{"on": "yes"}'])
def test_a_request_that_makes_no_sense_switches_nothing(game, body):
    assert game.post("/api/phones", content=body).status_code == 400
    assert not is_open(game, HOME)


def test_phones_never_need_the_wildcard_under_which_a_second_copy_could_bind(game):
    switch(game, True)
    assert not is_open(game, ELSEWHERE)
    with listen(game.base_url.port) as second:
        assert second.getsockname()[1] != game.base_url.port


def test_the_server_does_not_take_the_platforms_own_event_loop(tmp_path, monkeypatch):
    """On Windows that is the Proactor loop, which one reset connection can stop for good."""
    asked = []
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", lambda _: asked.append(True), raising=False)
    with serving(lambda port: game_app(host_for(tmp_path, ScriptedHearing()), port)) as url:
        assert httpx.get(url, trust_env=False, timeout=PATIENCE_S).is_success
    assert not asked
