"""The language, Off, a card from a box and a press on a line, with the real worker and a fake engine."""

import numpy as np
import psutil
import pytest

from tabulis_voice.game.state import Flag
from tabulis_voice.hearing.audio.samples import RATE_HZ, silence, to_pcm16
from tabulis_voice.hearing.speech.registry import ENGINES
from tabulis_voice.language import Language
from tabulis_voice.live import protocol
from tabulis_voice.live.protocol import BROWSER_MICROPHONE, MICROPHONE_OFF, HearingStatus
from tabulis_voice.live.service import HearingService
from tabulis_voice.modes import Mode
from tabulis_voice.referee.events import CardInPlay, LineHeard, WordsCounted
from tabulis_voice.storage.turns import read_turn
from tests.live.test_worker import PLAY, Table
from tests.support.fake_engine import introducer
from tests.support.processes import has_ended, recogniser_of
from tests.support.speech import JOHN, LINDA, ROLL_CALL, say
from tests.support.waiting import wait_until

SPANISH = Language("es")


@pytest.fixture
def table(tmp_path, monkeypatch):
    """With the microphone off from the start."""
    monkeypatch.setitem(ENGINES, "fake", introducer())
    monkeypatch.setattr("tabulis_voice.live.sources.Sources._list_devices", lambda _: None)
    (model := tmp_path / "model").mkdir()
    with HearingService("fake", str(model), MICROPHONE_OFF, None) as hearing:
        table = Table(hearing)
        hearing.subscribe(table.events.append)
        yield table


def switch_on(table):
    table.hearing.send(protocol.UseMicrophone(BROWSER_MICROPHONE))
    table.wait_for_status(lambda status: status.listening)


def speak(table, voice=LINDA):
    clue = np.concatenate([silence(0.5), say("You use it every single morning.", voice), silence(1)])
    table.hearing.send(protocol.BrowserAudio(to_pcm16(clue), RATE_HZ))


def test_off_runs_nothing_and_another_language_keeps_the_voices(table, tmp_path):
    others = set(psutil.Process().children())
    table.hearing.send(protocol.Show(PLAY))
    table.catch_up()
    table.wait_for_status(lambda status: status == HearingStatus(microphone=MICROPHONE_OFF))
    assert set(psutil.Process().children()) <= others

    switch_on(table)
    table.hearing.send(protocol.Enrol("Linda", say(ROLL_CALL)))
    table.wait_for_status(lambda status: status.voices)
    worker = recogniser_of(psutil.Process().pid)
    table.hearing.send(protocol.UseLanguage(Language("xx")))
    table.wait_for_status(lambda status: not status.listening and status.microphone == MICROPHONE_OFF)
    [banner] = table.all(HearingStatus)[-1].banners
    assert "does not know this game" in banner.message
    wait_until(lambda: has_ended(worker))

    table.hearing.send(protocol.BeginTurn())
    table.hearing.send(protocol.Show(CardInPlay(1, None, Mode.CLASSIC, "Linda", language=SPANISH)))
    table.wait_for_status(lambda status: status.listening and not status.banners)
    speak(table)
    table.catch_up()
    assert (table.all(LineHeard)[-1].speaker, table.all(LineHeard)[-1].text) == ("Linda", "model es water")
    assert table.all(WordsCounted)[-1].words == 3
    saved = read_turn(table.hearing.save_turn(tmp_path / "turn", []))
    play = saved.in_play(saved.cards[0])
    assert (play.card, play.language) == (None, SPANISH)

    worker = recogniser_of(psutil.Process().pid)
    table.hearing.send(protocol.UseMicrophone(MICROPHONE_OFF))
    table.wait_for_status(lambda status: not status.listening and not status.banners)
    wait_until(lambda: has_ended(worker))
    assert not any(
        banner.code == "recogniser" for each in table.all(HearingStatus) for banner in each.banners
    )


def test_a_line_that_is_given_to_the_clue_giver_is_flagged_and_counted(table):
    switch_on(table)
    table.hearing.send(protocol.Enrol("Linda", say(ROLL_CALL)))
    table.hearing.send(protocol.Enrol("John", say(ROLL_CALL, JOHN)))
    table.hearing.send(protocol.Show(PLAY))
    speak(table, JOHN)
    table.catch_up()
    line = table.all(LineHeard)[-1]
    assert (line.speaker, table.all(Flag)) == ("John", [])

    table.hearing.send(protocol.Attribute(line.line, by_giver=True))
    wait_until(lambda: table.all(WordsCounted))
    assert [flag.card_word for flag in table.all(Flag)] == ["water"]
    assert (table.all(LineHeard)[-1].speaker, table.all(WordsCounted)[-1].words) == ("Linda", 3)
    table.hearing.send(protocol.Attribute(line.line, by_giver=False))
    wait_until(lambda: table.all(WordsCounted)[-1].words == 0)
