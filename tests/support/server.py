"""The real server on loopback, in a thread or in a process of its own, and a page without a browser."""

import json
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tabulis_voice.cards.library import DeckLibrary
from tabulis_voice.web.app import game_app
from tabulis_voice.web.game_night import GameNight
from tabulis_voice.web.memory import Memory
from tabulis_voice.web.server import listen, make_server
from tests.support.scripted_ears import ScriptedEars

PATIENCE_S = 30


def eventually(condition):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


@dataclass
class Server:
    url: str
    """Without a final slash."""
    data_dir: Path | None = None
    ears: ScriptedEars | None = None
    process: subprocess.Popen | None = None


@contextmanager
def serving(app_for_port):
    """Yields the address."""
    with listen(0) as listener:
        port = listener.getsockname()[1]
        uvicorn = make_server(app_for_port(port))
        thread = threading.Thread(target=uvicorn.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: uvicorn.started)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            uvicorn.should_exit = True
            thread.join()


def game_night(data_dir, ears):
    return GameNight(ears, data_dir, Memory(data_dir / "settings.json"), DeckLibrary(data_dir))


@contextmanager
def running_server(data_dir):
    """With scripted ears. Phones may join, but from loopback alone."""
    ears = ScriptedEars()
    with serving(lambda port: game_app(game_night(data_dir, ears), port, ["127.0.0.1"])) as url:
        assert ears.started.wait(PATIENCE_S)
        yield Server(url, data_dir, ears)


@pytest.fixture
def server(tmp_path):
    with running_server(tmp_path / "data") as running:
        yield running


@contextmanager
def running_command(*arguments, module="tabulis_voice", **popen_options):
    """Runs `tabulis ARGUMENTS --no-browser` until it prints its address, and ends it afterwards."""
    command = [sys.executable, "-m", module, *map(str, arguments), "--no-browser"]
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
