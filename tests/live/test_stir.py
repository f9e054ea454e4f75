import numpy as np

from tabulis_voice.hearing.audio.samples import RATE_HZ
from tabulis_voice.live.meter import Meter
from tabulis_voice.live.stir import Stir
from tests.support.speech import ROLL_CALL, say
from tests.support.virtual_microphone import hiss


def heard_by(listener, samples):
    return [listener.hear(block) for block in np.array_split(samples, len(samples) * 20 // RATE_HZ)]


def test_speech_is_urgent_from_its_first_word_to_well_after_its_last_and_a_still_room_is_not():
    stir, speech = Stir(), 0.2 * np.tile(say(ROLL_CALL), 3)
    assert not any(heard_by(stir, hiss(10, 0.003))[70:])
    first_sound = np.flatnonzero(speech > 0.02)[0] * 20 // RATE_HZ
    assert all(heard_by(stir, speech + hiss(len(speech) / RATE_HZ, 0.003))[first_sound + 1 :])
    afterwards = heard_by(stir, hiss(10, 0.003))
    assert all(afterwards[:30])
    assert not any(afterwards[70:])


def test_the_meter_follows_a_change_at_once_and_rests_while_the_room_is_steady():
    meter = Meter((levels := []).append)
    heard_by(meter, hiss(5))
    assert 4 <= len(levels) <= 6
    heard_by(meter, hiss(0.1, 0.1))
    assert levels[-1].level > levels[-2].level + 0.3
