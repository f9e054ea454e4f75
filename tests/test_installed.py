"""The game works when installed outside the checkout, with only the libraries that it declares."""

import json
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

import start
from tests.support.needs import need
from tests.support.real_game import install_models
from tests.support.server import Server, wire_to

ROOT = Path(__file__).parents[1]
# A target, a clue with a form of it, and a word of the screens.
IN_EACH_LANGUAGE = {
    "en": ("mouse", "three blind mice", "Rules"),
    "es": ("luz", "enciende las luces", "Reglas"),
    "de": ("Haus", "viele alte Häuser", "Regeln"),
    "tr": ("kitap", "kitabı okursun", "Kurallar"),
}


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def built_wheel(folder):
    run("uv", "build", "--wheel", "--out-dir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    need(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_it_plays_and_replays(tmp_path, source):
    need(shutil.which("uv"), "uv")
    install_models("whisper-tiny")
    python = start.python_in(tmp_path / "home")
    run("uv", "venv", "--python", sys.executable, "home", cwd=tmp_path)
    run("uv", "pip", "install", "--quiet", "--python", python, source(tmp_path), cwd=tmp_path)
    tabulis = shutil.which("tabulis", path=Path(python).parent)

    command = [tabulis, "--port=0", "--no-browser", "--mic=browser", "--model=whisper-tiny"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8") as game:
        try:
            url = re.search(r"http://[\d.]+:\d+", game.stdout.readline())[0]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert b"Tabulis Voice" in fetch(url).read()
            assert b"import " in fetch(f"{url}/static/main.js").read()
            for code, (_, _, word) in IN_EACH_LANGUAGE.items():
                texts = urllib.request.Request(f"{url}/texts.js", headers={"Accept-Language": code})
                assert f'"{word}"'.encode() in fetch(texts).read()
            decks = json.load(fetch(f"{url}/api/decks"))["decks"]
            assert {deck["language"] for deck in decks if deck["cards"] >= 400} >= IN_EACH_LANGUAGE.keys()
            with wire_to(Server(url)) as wire:
                wire.until(lambda: wire.view["hearing"]["listening"])
                wire.start_game()
                assert wire.start_turn() is None
                assert wire.game["card"]["taboo"]
        finally:
            game.terminate()

    clues = (
        {"language": code, "target": target, "clue": clue}
        for code, (target, clue, _) in IN_EACH_LANGUAGE.items()
    )
    (tmp_path / "clues.jsonl").write_text("\n".join(map(json.dumps, clues)), encoding="utf-8")
    answers = run(tabulis, "check", "--batch", "clues.jsonl", cwd=tmp_path).splitlines()
    assert ['"form"' in answer for answer in answers] == [True] * len(IN_EACH_LANGUAGE)

    demo = next((tmp_path / "home").rglob("tabulis_voice/demo/turn.json"))
    events = run(tabulis, "replay", demo, "--json", "--model=whisper-tiny", cwd=tmp_path).splitlines()
    assert "flag" in {json.loads(line)["event"] for line in events}
