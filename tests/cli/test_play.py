"""`tabulis` itself. It waits for the browser's microphone, so no sound device is opened."""

import signal
import socket
import subprocess
import sys

import httpx
import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed

from tabulis_voice.storage.settings import SettingsFile
from tabulis_voice.storage.voices import VoicePrints
from tests.support.server import PATIENCE_S, running_command, wire_to


@pytest.fixture
def flags(tmp_path, monkeypatch):
    """With no model and no way to download one, as on a first start without a network."""
    monkeypatch.setenv("TABULIS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return ("--data-dir", tmp_path / "data", "--mic", "browser")


def test_a_busy_port_is_not_a_crash(flags):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        busy = squatter.getsockname()[1]
        with running_command("--port", busy, *flags, stderr=subprocess.PIPE) as server:
            assert "Tabulis Voice" in httpx.get(server.url, trust_env=False, timeout=PATIENCE_S).text
            server.process.terminate()
            # A model's download may have its say first.
            assert f"Port {busy} is busy" in server.process.communicate(timeout=PATIENCE_S)[1]


def test_without_the_phones_flag_nobody_can_join(flags):
    with running_command("--port", 0, *flags) as server:
        answer = httpx.get(f"{server.url}/api/phones", trust_env=False, timeout=PATIENCE_S)
        assert answer.json() == {"addresses": None, "codes": {}}
        with pytest.raises(ConnectionClosed), wire_to(server, "token=any"):
            pass


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_stops_quietly_and_the_next_start_offers_the_game(flags):
    with running_command("--port", 0, *flags, stderr=subprocess.PIPE) as server, wire_to(server) as wire:
        wire.start_game()
        wire.start_turn()
        wire.end_card("correct")
        server.process.send_signal(signal.SIGINT)
        assert "Traceback" not in server.process.communicate(timeout=PATIENCE_S)[1]
        assert server.process.returncode == 0
    with running_command("--port", 0, *flags) as server, wire_to(server) as wire:
        assert [team["score"] for team in wire.view["saves"][0]["teams"]] == [1, 0]


def test_voices_that_the_host_keeps_are_there_on_a_later_evening(flags, tmp_path):
    settings, prints = SettingsFile(tmp_path / "data"), VoicePrints(tmp_path / "data", clock=lambda: 0)
    settings.kept.keep_voices = True
    settings.save()
    prints.expect("Ada")
    prints.update({"Ada": np.ones(3)}, renewed={"Ada"})
    with running_command("--port", 0, *flags) as server, wire_to(server) as wire:
        wire.until(lambda: wire.view["hearing"]["voices"])
        assert wire.view["hearing"]["voices"] == ["Ada"]


def test_drafts_that_a_kill_left_behind_are_removed(flags, tmp_path):
    drafts = [
        ".settings-draft-x1",
        ".settings.json.x1",
        "games/.a-draft-x1",
        "decks/.b-draft-x1",
        "decks/b.draft",
    ]
    others = ["notes.draft", "settings.json.damaged-1"]
    for file in (tmp_path / "data" / name for name in drafts + others):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    with running_command("--port", 0, *flags):
        assert [name for name in drafts + others if (tmp_path / "data" / name).exists()] == others


def test_an_unknown_engine_is_named_in_one_line():
    command = [sys.executable, "-m", "tabulis_voice", "--engine", "parrot", "--no-browser"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE_S)
    assert result.returncode == 1
    assert "parrot" in result.stderr
    assert result.stderr.count("\n") == 1
