import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tabulis_voice import paths
from tabulis_voice.live.banners import cannot_start


@pytest.fixture
def not_on_the_path(monkeypatch):
    """As after `python3 start.py`."""
    monkeypatch.setenv("PATH", os.defpath)
    paths._program.cache_clear()
    yield
    paths._program.cache_clear()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_command_works_when_pasted_into_a_shell_in_another_folder(not_on_the_path, tmp_path):
    (folder := tmp_path / "Ada's $HOME & games").mkdir()
    pasted = paths.command("games", "list", "--data-dir", folder)
    assert subprocess.check_output(pasted, shell=True, cwd=tmp_path).startswith(b"No game")
    assert cannot_start(OSError()).remedy.endswith(paths.command("doctor"))


def test_a_command_is_short_where_tabulis_is_on_every_terminals_path(not_on_the_path, monkeypatch):
    script = paths._program()
    paths._program.cache_clear()
    monkeypatch.setattr(shutil, "which", lambda name: script)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    assert paths.command("doctor") == "tabulis doctor"


def test_a_command_for_windows(monkeypatch):
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(paths, "_program", lambda: r"C:\My games\tabulis.exe")
    assert (
        paths.command("replay", r"C:\A&B\turn.json")
        == r'& "C:\My games\tabulis.exe" replay "C:\A&B\turn.json"'
    )
