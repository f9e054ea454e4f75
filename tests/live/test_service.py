"""The service on its own, with no worker behind it."""

import time

import numpy as np
import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.hearing.audio.samples import RATE_HZ, silence, to_pcm16
from tabulis_voice.live import protocol
from tabulis_voice.live.protocol import BROWSER_MICROPHONE, CaughtUp, HearingStatus, VoiceRecording
from tabulis_voice.live.service import HearingService
from tabulis_voice.live.supervisor import Outbox
from tabulis_voice.modes import Mode
from tabulis_voice.referee.events import CardInPlay
from tabulis_voice.storage.voices import LIFETIME_S, VoicePrints
from tests.support.waiting import wait_until


@pytest.fixture
def events():
    return []


@pytest.fixture
def worker_says(monkeypatch):
    """The function through which a worker's news reaches the service."""
    tellers = []
    monkeypatch.setattr(
        "tabulis_voice.live.supervisor.Supervisor.start", lambda self: tellers.append(self._tell)
    )
    monkeypatch.setattr("tabulis_voice.live.supervisor.Supervisor.assign", lambda *_: False)
    return lambda news: tellers[0](news)


@pytest.fixture
def hearing(events, worker_says, monkeypatch):
    monkeypatch.setattr("tabulis_voice.live.sources.Sources._list_devices", lambda _: None)
    with HearingService("whisper", None, BROWSER_MICROPHONE, None) as service:
        service.subscribe(events.append)
        yield service


def latest_status(events):
    return wait_until(lambda: [event for event in events if isinstance(event, HearingStatus)])[-1]


def test_a_late_subscriber_learns_the_status_that_it_missed(hearing, events):
    status, later = latest_status(events), []
    hearing.subscribe(later.append)
    assert latest_status(later) == status


@pytest.mark.parametrize(("mode", "codes"), [(Mode.CLASSIC, ["faint"]), (Mode.DRAWING, [])])
def test_a_quiet_table_is_a_fault_unless_someone_is_drawing(hearing, events, mode, codes):
    hearing.send(protocol.Show(CardInPlay(1, Card("kite"), mode, "Ada")))
    for block in np.random.default_rng(0).normal(0, 0.001, (100, RATE_HZ // 10)):
        hearing.send(protocol.BrowserAudio(to_pcm16(block), RATE_HZ))
    hearing.send(protocol.Hide())
    wait_until(lambda: CaughtUp() in events)
    hearing.subscribe((later := []).append)
    assert [banner.code for banner in latest_status(later).banners] == codes


def test_a_command_reaches_the_worker_after_all_of_a_still_rooms_sound(hearing, events, worker_says):
    worker_says(outbox := Outbox())
    for block in np.random.default_rng(0).normal(0, 0.003, (82, RATE_HZ // 20)):
        hearing.send(protocol.BrowserAudio(to_pcm16(block), RATE_HZ))
    hearing.send(protocol.Ignore(0.5))
    sent = []
    wait_until(lambda: sent.extend(outbox.take_all(0)) or protocol.Ignore(0.5) in sent)
    assert sum(len(each.samples) for each in sent if isinstance(each, protocol.Hear)) == 82 * RATE_HZ // 20


def test_a_voice_is_known_by_the_time_that_its_recording_is_done(hearing, events, worker_says):
    hearing.send(protocol.Enrol("Ada", silence(1)))
    worker_says(protocol.Outcome(enrolled=[("Ada", "")], prints={"Ada": np.ones(3)}))
    done = wait_until(lambda: [event for event in events if isinstance(event, VoiceRecording)])[0]
    assert latest_status(events[: events.index(done)]).voices == {"Ada"}


def test_a_roll_call_ends_even_if_another_voice_expires_during_it(hearing, events, worker_says, monkeypatch):
    hearing.send(protocol.Enrol("Ada", silence(1)))
    worker_says(protocol.Outcome(enrolled=[("Ada", "")], prints={"Ada": np.ones(3)}))
    hearing.send(protocol.RecordVoice("Bo"))
    wait_until(lambda: latest_status(events).voices)
    monkeypatch.setattr("tabulis_voice.storage.voices.LIFETIME_S", -1)
    wait_until(lambda: not latest_status(events).voices)
    monkeypatch.setattr("tabulis_voice.live.roll_call.VoiceSample.is_over", lambda *_: True)
    wait_until(lambda: any(isinstance(event, VoiceRecording) and event.problem for event in events))
    assert [event.player for event in events if isinstance(event, VoiceRecording)] == ["Ada", "Bo"]


def test_a_voice_learnt_from_the_clues_is_kept_for_the_next_worker(hearing, events, worker_says):
    hearing.send(protocol.Show(CardInPlay(1, Card("kite"), Mode.CLASSIC, "Ada", learn_voice=True)))
    hearing.send(protocol.Hide())
    worker_says(protocol.Outcome(prints={"Ada": np.ones(3), "nobody asked for": np.ones(3)}))
    assert wait_until(lambda: latest_status(events).voices) == {"Ada"}
    worker_says(outbox := Outbox())
    assert wait_until(lambda: outbox.take_all(0))[0].prints.keys() == {"Ada"}


def test_a_voice_that_is_being_learnt_outlives_another_that_expires(tmp_path, worker_says, monkeypatch):
    monkeypatch.setattr("tabulis_voice.live.sources.Sources._list_devices", lambda _: None)
    old = VoicePrints(tmp_path, clock=lambda: time.time() - 2 * LIFETIME_S)
    old.expect("Bo")
    old.update({"Bo": np.ones(3)}, renewed={"Bo"})
    with HearingService("whisper", None, BROWSER_MICROPHONE, tmp_path, keep_voices=True) as hearing:
        hearing.subscribe((events := []).append)
        assert latest_status(events).voices == {"Bo"}
        hearing.send(protocol.Show(CardInPlay(1, Card("kite"), Mode.CLASSIC, "Ada", learn_voice=True)))
        hearing.send(protocol.LetVoicesLast(False))
        wait_until(lambda: not latest_status(events).voices)
        worker_says(protocol.Outcome(prints={"Ada": np.ones(3), "Bo": np.ones(3)}))
        assert wait_until(lambda: latest_status(events).voices) == {"Ada"}


def test_a_constant_offset_never_reaches_the_worker(hearing, monkeypatch):
    sent = []
    monkeypatch.setattr(
        "tabulis_voice.live.client.WorkerClient.send", lambda _, command: sent.append(command)
    )
    hearing.send(protocol.BrowserAudio(to_pcm16(silence(0.5) + 0.02), RATE_HZ))
    (heard,) = wait_until(lambda: [command for command in sent if isinstance(command, protocol.Hear)])
    assert np.abs(heard.samples).max() < 1e-6
