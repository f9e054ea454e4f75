"""A first start, with real downloads of two toy models."""

import gc
import hashlib
import shutil
import threading
import weakref

import numpy as np
import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tabulis_voice.hearing.models import store
from tabulis_voice.hearing.models.catalogue import Model, ModelFile, catalogue
from tabulis_voice.hearing.models.store import ensure_model, is_downloaded, models_dir
from tabulis_voice.hearing.speech.registry import ENGINES
from tabulis_voice.language import ENGLISH
from tabulis_voice.live.loading import Job, load
from tabulis_voice.live.protocol import BeginTurn, Enrol, Hear, Hide, Show
from tabulis_voice.live.worker import Driver
from tabulis_voice.modes import Mode
from tabulis_voice.referee.events import CardInPlay, LineHeard
from tabulis_voice.referee.setup import VOICE_ENCODER
from tests.support.fake_engine import introducer
from tests.support.file_server import FileServer
from tests.support.speech import ROLL_CALL, say
from tests.support.waiting import wait_until

WEIGHTS = bytes(1_000_000)
PLAY = CardInPlay(1, Card("kettle"), Mode.CLASSIC, "Linda")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    encoder = ensure_model(VOICE_ENCODER)
    monkeypatch.setenv("TABULIS_CACHE_DIR", str(tmp_path / "cache"))
    shutil.copytree(encoder, models_dir() / VOICE_ENCODER)
    (tmp_path / "weights").write_bytes(WEIGHTS)
    monkeypatch.setitem(ENGINES, "toy", introducer("large", "little"))
    with FileServer({"little": tmp_path / "weights"}) as hub:
        for name in ("large", "little"):
            file = ModelFile(name, len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest(), f"{hub.url}/{name}")
            monkeypatch.setitem(catalogue(), name, Model(name, "toy", "A toy", "Nobody", "CC0", (file,)))
        yield hub


def test_the_little_model_listens_at_once_and_the_large_one_from_the_turn_after_it_arrives(hub, monkeypatch):
    clue = np.concatenate([silence(0.5), say("You use it every single morning."), silence(1)])
    clue_s = len(clue) / RATE_HZ

    def line_for(number):
        events = driver.carry_out([Show(PLAY), Hear(number * clue_s, clue), Hide()]).events
        return [event for event in events if isinstance(event, LineHeard) and event.text][-1]

    job, waited_for = Job.of("toy", None, ENGLISH), []
    referee, upgrade = load(job, waited_for.append)
    driver, referee = Driver(referee, upgrade), weakref.ref(referee)
    assert {news.name for news in waited_for} == {"little"}
    wait_until(lambda: ("large", 0) in hub.requests)
    assert driver.carry_out([Enrol("Linda", say(ROLL_CALL)), BeginTurn()]).upgrade_share is None
    first = line_for(0)

    build, may_build = store._build_into_place, threading.Event()
    monkeypatch.setattr(store, "_build_into_place", lambda *what: may_build.wait() and build(*what))
    monkeypatch.setattr("tabulis_voice.live.loading._PROGRESS_EVERY_S", 0)
    hub.files["large"] = hub.files["little"]
    assert 0 < wait_until(lambda: driver.carry_out([]).upgrade_share) < 1
    may_build.set()
    wait_until(lambda: upgrade.referee)
    after_a_pause = line_for(1)
    assert driver.carry_out([BeginTurn()]).upgrade_share is None
    next_turn = line_for(2)

    models = [line.text.split()[0] for line in (first, after_a_pause, next_turn)]
    assert models == ["little", "little", "large"]
    assert (next_turn.speaker, next_turn.at_s) == ("Linda", pytest.approx(first.at_s + 2 * clue_s, abs=0.3))
    assert next_turn.line > after_a_pause.line
    wait_until(lambda: gc.collect() >= 0 and referee() is None)
    assert load(job, pytest.fail)[1] is None


def test_a_large_model_that_arrives_damaged_is_not_fetched_over_and_over(hub, tmp_path, caplog):
    hub.files["large"] = tmp_path / "sign-in page"
    hub.files["large"].write_text("Welcome to the hotel")
    _, upgrade = load(Job.of("toy", None, ENGLISH), lambda news: None)
    wait_until(lambda: "large arrived damaged" in caplog.text)
    assert (upgrade.share, upgrade.referee, is_downloaded("large")) == (None, None, False)
