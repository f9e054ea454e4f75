"""The real server on loopback, in a thread or in a process of its own, and a page without a browser."""

import json
import multiprocessing
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tabulis_voice.session.host import Host
from tabulis_voice.storage.settings import SettingsFile
from tabulis_voice.web.app import game_app
from tabulis_voice.web.server import listen, make_server
from tests.support.scripted_hearing import ScriptedHearing
from tests.support.waiting import wait_until

PATIENCE_S = 30


@dataclass
class Server:
    url: str
    """Without a final slash."""
    data_dir: Path | None = None
    hearing: ScriptedHearing | None = None
    process: subprocess.Popen | multiprocessing.Process | None = None
    host: Host | None = None


@contextmanager
def serving(app_for_port):
    """Yields the address."""
    with listen(0) as listener:
        port = listener.getsockname()[1]
        uvicorn = make_server(app_for_port(port))
        thread = threading.Thread(target=uvicorn.run, args=([listener],), daemon=True)
        thread.start()
        wait_until(lambda: uvicorn.started)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            uvicorn.should_exit = True
            thread.join()


def host_for(data_dir, hearing):
    """Without the 3-2-1, so that no test waits for it."""
    host = Host(hearing, data_dir, SettingsFile(data_dir))
    host.count_step_s = 0
    return host


@contextmanager
def running_server(data_dir):
    """With scripted hearing. Phones may join, but from loopback alone."""
    hearing = ScriptedHearing()
    host = host_for(data_dir, hearing)
    with serving(lambda port: game_app(host, port, ["127.0.0.1"])) as url:
        assert hearing.started.wait(PATIENCE_S)
        yield Server(url, data_dir, hearing, host=host)


@pytest.fixture
def server(tmp_path):
    with running_server(tmp_path / "data") as running:
        yield running


def _serve_until_killed(data_dir, pipe):
    with running_server(data_dir) as running:
        pipe.send(running.url)
        threading.Event().wait()


@contextmanager
def server_process(data_dir):
    """As `running_server`, in a process that is killed afterwards."""
    if "forkserver" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__])  # Each start then skips the imports.
    else:
        context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve_until_killed, args=(data_dir, theirs))
    process.start()
    try:
        assert ours.poll(PATIENCE_S)
        yield Server(ours.recv(), data_dir, process=process)
    finally:
        process.kill()
        process.join()


@contextmanager
def running_command(*arguments, **popen_options):
    """Runs `tabulis ARGUMENTS --no-browser` until it prints its address, and ends it afterwards."""
    command = [sys.executable, "-m", "tabulis_voice", *map(str, arguments), "--no-browser"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", cwd=root, **popen_options
    ) as process:
        try:
            address = re.search(r"http://[\d.]+:\d+", process.stdout.readline())
            assert address, "the command printed no address"
            yield Server(address[0], process=process)
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE_S)
            finally:
                process.kill()


class Wire:
    """A page's WebSocket. `latest` has the newest content of each channel."""

    def __init__(self, socket):
        self.socket = socket
        self.latest = {}
        self.received = []

    @property
    def view(self):
        return self.latest["view"]

    @property
    def game(self):
        return self.view["game"]

    def receive(self):
        self.received.append(self.socket.recv(PATIENCE_S))
        self.latest |= json.loads(self.received[-1])

    def until(self, condition):
        while not condition():
            self.receive()

    def tell(self, kind, **fields):
        self.socket.send(json.dumps({"kind": kind, **fields}))

    def sync(self):
        """Waits until all that was sent has been answered."""
        self.latest.pop("pong", None)
        self.tell("ping")
        self.until(lambda: "pong" in self.latest)

    def send(self, kind, **fields):
        """Returns the refusal, if there was one."""
        self.latest.pop("refused", None)
        self.tell(kind, **fields)
        self.sync()
        return self.latest.get("refused")

    def start_game(self, passes=3, decks=None, **settings):
        preferences = self.view["preferences"] | settings
        choice = preferences["by_mode"][preferences["mode"]]
        choice.update(passes=passes, decks=decks or choice["decks"])
        assert self.send("set_preferences", preferences=preferences) is None
        assert self.send("start_game") is None

    def start_turn(self):
        return self.send("start_turn", turn=self.game["turn"])

    def end_card(self, result):
        return self.send("end_card", deal=self.game["deal"], result=result)


@contextmanager
def wire_to(server, query="screen=laptop", **options):
    with connect(
        f"ws{server.url.removeprefix('http')}/ws?{query}", proxy=None, max_queue=None, **options
    ) as socket:
        wire = Wire(socket)
        wire.sync()
        yield wire


def ring_the_bell(server):
    """The running turn's time is up."""
    server.host.clock._deadline = 0.0


def players_of(wire):
    """The ids of those in the setup."""
    return frozenset(player["id"] for team in wire.view["preferences"]["teams"] for player in team["players"])


def join_link(server, player):
    """What the player's QR code holds."""
    return httpx.get(f"{server.url}/api/phones", trust_env=False).json()["codes"][player]["link"]


def phone_of(server, player):
    return wire_to(server, f"token={join_link(server, player).partition('#')[2]}")


@pytest.fixture
def wire(server):
    """The laptop's page, without a browser."""
    with wire_to(server) as connected:
        yield connected
