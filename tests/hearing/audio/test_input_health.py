import numpy as np
import pytest
import soxr

from tabulis_voice.hearing.audio.input_health import InputHealth, meter_level
from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tests.support.speech import say
from tests.support.virtual_microphone import hiss

SPEECH = "You find one of these in nearly every kitchen, next to the sink."


def faults_after(*sounds, expecting_speech=True):
    health, samples = InputHealth(), np.concatenate(sounds)
    for block in np.array_split(samples, len(samples) // 800):
        health.hear(block, RATE_HZ, expecting_speech=expecting_speech)
    return health.faults


@pytest.mark.parametrize(("gain", "faults"), [(1, []), (0.1, []), (0.005, ["faint"]), (12, ["clipping"])])
def test_speech_at_each_level(gain, faults):
    speech = np.clip(np.tile(say(SPEECH), 4) * gain, -1, 1)
    assert faults_after(speech) == faults
    assert faults_after(speech, say(SPEECH), hiss(4)) == []


def test_flat_silence_is_named_soon_after_opening_even_with_an_offset():
    assert faults_after(silence(2), expecting_speech=False) == []
    assert faults_after(silence(4) + 0.1, expecting_speech=False) == ["silent"]
    assert faults_after(silence(4), hiss(0.1)) == []


def test_a_quiet_room_between_turns_is_no_fault():
    assert faults_after(hiss(1), silence(20), expecting_speech=False) == []
    assert faults_after(hiss(60, 0.0005), expecting_speech=False) == []
    assert faults_after(hiss(1), silence(6)) == ["silent"]


def test_one_bang_on_the_table_is_not_clipping():
    assert faults_after(hiss(1), np.clip(hiss(0.1, 3), -1, 1), hiss(1)) == []


def test_an_overflow_is_shown_for_a_while():
    health = InputHealth()
    health.hear(hiss(0.1), RATE_HZ, expecting_speech=True, overflowed=True)
    assert health.faults == ["overflow"]
    health.hear(hiss(7), RATE_HZ, expecting_speech=True)
    assert health.faults == []


def test_the_meter_spans_silence_to_shouting():
    assert [meter_level(silence(1)), meter_level(hiss(1, 0.5))] == [0, 1]
    assert 0.3 < meter_level(hiss(1, 0.02)) < 0.7


@pytest.mark.parametrize("rate_hz", [8000, 48000])
@pytest.mark.parametrize(("gain", "fault"), [(1, "narrow"), (12, "clipping")])
def test_telephone_quality_has_one_banner_even_if_the_system_raises_its_rate(rate_hz, gain, fault):
    narrow = soxr.resample(soxr.resample(np.tile(say(SPEECH), 2), RATE_HZ, 8000), 8000, rate_hz)
    health, samples = InputHealth(), np.clip(narrow * gain, -1, 1)
    for block in np.array_split(samples, 20 * len(samples) // rate_hz):
        health.hear(block, rate_hz, expecting_speech=True)
    assert health.faults == [fault]
