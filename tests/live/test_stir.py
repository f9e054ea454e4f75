import numpy as np
import pytest

from tabulis_voice.hearing.audio.microphone import Captured
from tabulis_voice.hearing.audio.samples import RATE_HZ
from tabulis_voice.live.meter import Meter
from tabulis_voice.live.stir import Stir
from tests.support.speech import ROLL_CALL, say
from tests.support.virtual_microphone import hiss


def blocks_of(samples):
    return np.array_split(samples, len(samples) * 20 // RATE_HZ)


def heard_by(listener, samples):
    return [listener.hear(block) for block in blocks_of(samples)]


def sifted(stir, samples):
    """What comes out as each block goes in."""
    return [stir.sift(Captured(block, RATE_HZ)) for block in blocks_of(samples)]


@pytest.fixture
def stilled():
    sifted(stir := Stir(), hiss(10, 0.003))
    stir.release()
    return stir


@pytest.mark.parametrize("offset", [0.0, 0.3])
def test_speech_passes_at_once_from_its_first_word_to_well_after_its_last(offset):
    stir, speech = Stir(), 0.2 * np.tile(say(ROLL_CALL), 3)
    sifted(stir, hiss(10, 0.003) + offset)
    assert stir.is_still
    first_sound = np.flatnonzero(speech > 0.02)[0] * 20 // RATE_HZ
    assert all(sifted(stir, speech + hiss(len(speech) / RATE_HZ, 0.003) + offset)[first_sound + 1 :])
    assert all(sifted(stir, hiss(10, 0.003) + offset)[:30])
    assert stir.is_still


def test_a_still_room_comes_in_a_few_long_blocks_and_none_of_it_is_lost(stilled):
    sound = np.concatenate([hiss(2.1, 0.003), hiss(0.05, 0.1)])
    passed = [block.samples for blocks in sifted(stilled, sound) for block in blocks]
    assert len(passed) <= 10
    assert np.array_equal(np.concatenate(passed), sound)


def test_held_sound_keeps_its_rate_and_its_overflow(stilled):
    assert not stilled.sift(Captured(hiss(0.05, 0.003), RATE_HZ, overflowed=True))
    passed = stilled.sift(Captured(hiss(0.05, 0.003), 2 * RATE_HZ))
    assert [(each.rate_hz, each.overflowed) for each in passed] == [(RATE_HZ, True), (2 * RATE_HZ, False)]


def test_the_meter_follows_a_change_at_once_and_rests_while_the_room_is_steady():
    meter = Meter((levels := []).append)
    heard_by(meter, hiss(5))
    assert 4 <= len(levels) <= 6
    heard_by(meter, hiss(0.1, 0.1))
    assert levels[-1].level > levels[-2].level + 0.3
