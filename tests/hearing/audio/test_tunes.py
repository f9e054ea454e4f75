import numpy as np
import pytest

from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tabulis_voice.hearing.audio.tunes import TuneDetector
from tests.support import room, speech
from tests.support.tunes import CLOSED_MOUTH, TUNE, hum, notes, sound, whistle

LEAD_S = 4
KINDS = pytest.mark.parametrize(("kind", "make"), [("hum", hum), ("whistle", whistle)])


def in_room(*sounds, noise=room.hum, below_db=22):
    heard = room.from_seat(np.concatenate(sounds), seat=1)
    stream = np.concatenate([silence(LEAD_S), heard, silence(1)])
    return stream + room.at_level(noise(len(stream) / RATE_HZ), room.SPEECH_DB - below_db)


def hear(stream, piece=1024):
    detector = TuneDetector()
    return [tune for at in range(0, len(stream), piece) for tune in detector.hear(stream[at : at + piece])]


def kinds(stream):
    return [tune.kind for tune in hear(stream)]


@KINDS
@pytest.mark.parametrize("below_db", [22, 12])
def test_a_tune_is_reported_once_and_soon(kind, make, below_db):
    [tune] = hear(in_room(make(), below_db=below_db))
    assert tune.kind == kind
    assert tune.start_s == pytest.approx(LEAD_S, abs=0.2)
    assert LEAD_S < tune.end_s < LEAD_S + 1.5


@KINDS
def test_a_tune_is_heard_at_a_party(kind, make):
    assert kinds(in_room(make(), noise=room.party, below_db=15)) == [kind]


@pytest.mark.parametrize("hz", [107, 180, 340])
def test_low_and_high_voices_hum(hz):
    assert kinds(in_room(hum(hz=hz))) == ["hum"]


def test_a_rough_voice_that_holds_its_notes_hums():
    assert kinds(in_room(sound(notes(TUNE * 2, 0.45), 180, CLOSED_MOUTH, waver=0.4))) == ["hum"]


def test_a_wolf_whistle_needs_no_notes():
    up, up_and_down = np.linspace(0, 12, 4000), 10 * np.sin(np.linspace(0, np.pi, 11000))
    assert kinds(in_room(sound(up, 1100, [1]), silence(0.2), sound(up_and_down, 1100, [1]))) == ["whistle"]


@KINDS
def test_a_tune_may_start_the_stream(kind, make):
    assert kinds(make()) == [kind]


@KINDS
def test_a_long_tune_with_breaths_is_one(kind, make):
    assert kinds(in_room(*[make(), silence(0.7)] * 6)) == [kind]


@KINDS
def test_a_tune_after_a_rest_is_another(kind, make):
    assert kinds(in_room(make(), silence(4), make())) == [kind, kind]


@KINDS
def test_a_tune_is_heard_between_words(kind, make):
    words = room.at_level(speech.say(speech.ROLL_CALL), room.SPEECH_DB)
    assert kinds(in_room(words, make(), words, make())) == [kind, kind]


def test_a_pause_counts_as_time_and_is_not_taken_for_the_room():
    before = in_room(silence(0.1), room.clatter(0.5), below_db=12)
    [tune] = hear(np.concatenate([before, silence(30), in_room(hum(), below_db=12)[LEAD_S * RATE_HZ :]]))
    assert tune.start_s == pytest.approx(len(before) / RATE_HZ + 30, abs=0.2)


@pytest.mark.parametrize("piece", [7, 1000, 50_000, 10**7])
def test_how_the_stream_is_cut_changes_nothing(piece):
    stream = in_room(hum(), silence(4), whistle())
    assert kinds(stream) == ["hum", "whistle"]
    assert hear(stream, piece) == hear(stream)


def test_a_tune_ends_at_the_sample_that_made_it_sure():
    stream = in_room(hum())
    [tune] = hear(stream)
    end = round(tune.end_s * RATE_HZ)
    detector = TuneDetector()
    assert detector.hear(stream[: end - 1]) == []
    assert detector.hear(stream[:0]) == []
    assert detector.hear(stream[end - 1 : end]) == [tune]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", [0, 1e-30, 1])
def test_a_dead_or_stuck_microphone_is_no_tune(level):
    assert hear(np.full(3 * RATE_HZ, level, np.float32)) == []


@pytest.mark.parametrize("seconds", [1, 2, 4])
@pytest.mark.parametrize("contour", [(0, 0), (0, -2), (0, -5), (0, 5), (0, 3, -2), (0, -3, 2), (2, 0, 0, -2)])
def test_a_long_um_is_no_tune(contour, seconds):
    along = np.linspace(0, len(contour) - 1, seconds * RATE_HZ)
    assert hear(in_room(sound(np.interp(along, range(len(contour)), contour), 180, CLOSED_MOUTH))) == []


@pytest.mark.parametrize("tune", [(0, 4), (0, 4, 0)])
def test_mm_hm_is_no_tune(tune):
    assert hear(in_room(hum(tune, note_s=0.45))) == []


@pytest.mark.parametrize("voice", [speech.LINDA, speech.JOHN])
def test_speech_is_no_tune(voice):
    assert hear(in_room(speech.say(speech.ROLL_CALL, voice))) == []


def test_a_laugh_is_no_tune():
    breath = room.at_level(np.random.default_rng(0).standard_normal(1500), room.SPEECH_DB - 6)
    has = [sound(np.linspace(-n, -n - 2, 2400), 320, (1, 1, 1, 0.5)) for n in range(8)]
    assert hear(in_room(*[part for ha in has for part in (breath, ha)])) == []


def test_a_squeal_is_no_whistle():
    assert hear(in_room(sound(notes([0], 1.5), 1200, (1, 0.15, 0.05)))) == []


@pytest.mark.parametrize(("hz", "harmonics"), [(1200, [1]), (180, CLOSED_MOUTH)])
def test_a_ringtone_is_too_steady(hz, harmonics):
    assert hear(in_room(sound(notes(TUNE), hz, harmonics, waver=0))) == []


@pytest.mark.parametrize("hz", [220, 76], ids=["at concert pitch", "on a bass"])
def test_a_solo_is_no_hum(hz):
    assert hear(in_room(hum(hz=hz))) == []


def test_an_accompanied_singer_is_no_hum():
    chord = sum(sound(notes([note] * len(TUNE)), 131, CLOSED_MOUTH, waver=0) for note in (0, 4, 7))
    assert hear(in_room(hum(hz=340) + room.at_level(chord, room.SPEECH_DB - 6))) == []


@pytest.mark.parametrize("noise", [room.music, room.party, room.clatter])
def test_the_noises_of_a_room_are_no_tune(noise):
    assert hear(in_room(noise(20))) == []
