"""When the listener calls its engine, and on how much. The audio is real; the engine only takes notes."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from tabulis_voice.hearing.audio.ring_buffer import RingBuffer
from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tabulis_voice.hearing.models.store import ensure_model
from tabulis_voice.hearing.speakers.blocks import BLOCK
from tabulis_voice.hearing.speakers.encoder import VoiceEncoder
from tabulis_voice.hearing.speech.engine import Hints, Word
from tabulis_voice.hearing.speech.pace import Effort, Pace
from tabulis_voice.hearing.speech.transcriber import Transcriber
from tests.support import room
from tests.support.speech import JOHN, say

NO_HINTS = Hints()
RAMBLE = (
    "It is the kind of thing that you would take with you on a long walk through the hills in the autumn "
    "when the weather might turn at any moment and you have no idea how far it is to the next village "
    "or the next inn"
)


class Metronome:
    """Hears a word every quarter of a second, named for its place in the stream."""

    def __init__(self, confidence=0.5):
        self.confidence = confidence
        self.passages = []

    def transcribe(self, passage):
        self.passages.append(passage)
        beats = range(int(np.ceil(passage.start_s * 4)), int(passage.end_s * 4))
        return [Word(str(beat), beat / 4, (beat + 1) / 4, self.confidence) for beat in beats]


@pytest.fixture(scope="module")
def encoder():
    return VoiceEncoder(ensure_model("voice-encoder"))


def listen(listener, samples, step=BLOCK, hints=NO_HINTS):
    phrases = []
    for start in range(0, len(samples), step):
        listener.hear(samples[start : start + step])
        phrases += [(listener.now_s, phrase) for phrase in listener.step(lambda stretch: hints)]
    return phrases


def test_a_long_ramble_is_heard_as_it_goes_in_short_passages_and_no_word_twice(encoder):
    engine = Metronome()
    speech = say(RAMBLE)
    phrases = listen(Transcriber(engine, encoder), np.r_[silence(0.5), speech, silence(1.5)])
    assert phrases[0][0] < 1.5
    assert max(passage.duration_s for passage in engine.passages) < 7 < len(speech) / RATE_HZ
    beats = [int(word.text) for _, phrase in phrases if phrase.stretch.closed for word in phrase.words]
    assert beats == list(range(beats[0], beats[-1] + 1))
    assert len(beats) / 4 == pytest.approx(len(speech) / RATE_HZ, abs=0.8)


def test_words_are_not_lost_when_the_engine_gives_up_on_audio_it_understood_before(encoder):
    class GivesUp(Metronome):
        def transcribe(self, passage):
            return [Word("Sorry.", 0.5, 0.9)] if passage.last_chance else super().transcribe(passage)

    speech = say("It sits by the fire all night and purrs.")
    _, last = listen(Transcriber(GivesUp(), encoder), np.r_[silence(0.5), speech, silence(1.5)])[-1]
    assert last.stretch.closed
    assert len(last.words) >= 6


@pytest.mark.parametrize("noise", [silence, room.hum, room.music, room.clatter])
def test_the_engine_is_not_woken_without_speech(encoder, noise):
    engine = Metronome()
    assert listen(Transcriber(engine, encoder), noise(20)) == []
    assert engine.passages == []


@pytest.mark.parametrize("notes", [[(1047, 0.06), (1568, 0.09)], [(1760, 0.13)], [(1320, 0.035)]])
def test_the_pages_pure_tones_do_not_wake_the_engine(encoder, notes):
    tones = [np.sin(2 * np.pi * hz * np.arange(round(seconds * RATE_HZ)) / RATE_HZ) for hz, seconds in notes]
    sound = room.from_seat(np.tile(np.concatenate([silence(0.9), *tones]), 8), seat=0)
    engine = Metronome()
    listen(Transcriber(engine, encoder), 4 * sound + 0.1 * room.hum(len(sound) / RATE_HZ))
    assert engine.passages == []


def test_talk_that_barely_rises_above_the_noise_is_left_alone(encoder):
    def words_heard(level_db):
        talk = np.r_[silence(2), room.at_level(say(RAMBLE), room.SPEECH_DB + level_db), silence(1)]
        phrases = listen(Transcriber(Metronome(), encoder), talk + room.hum(len(talk) / RATE_HZ))
        return sum(len(phrase.words) for _, phrase in phrases if phrase.stretch.closed)

    assert words_heard(-2) == 0
    assert words_heard(10) > 30


def test_speech_is_clear_on_a_microphone_that_is_dead_silent_until_someone_speaks(encoder):
    speech = say("Is it something that you keep in the kitchen?", JOHN)
    for offset in range(0, BLOCK, BLOCK // 16):
        sound = np.r_[silence(1), np.zeros(offset, np.float32), speech, silence(1)]
        _, last = listen(Transcriber(Metronome(), encoder), sound)[-1]
        assert last.words
        assert last.stretch.clarity > 0.8


def test_the_silence_that_stands_for_a_buzzer_does_not_make_a_murmur_clear(encoder):
    talk = np.r_[silence(8), room.at_level(say(RAMBLE), room.SPEECH_DB - 2), silence(1)]
    sound = talk + room.hum(len(talk) / RATE_HZ)
    sound[6 * RATE_HZ : 8 * RATE_HZ] = 0
    engine = Metronome()
    listen(Transcriber(engine, encoder), sound)
    assert engine.passages == []


def test_the_lighter_model_drafts_and_on_a_slow_computer_has_the_last_word_too(encoder):
    full, lighter = Metronome(), Metronome()
    listener = Transcriber(full, encoder, lambda: lighter)
    speech, slow_step = say(RAMBLE), round(1.6 * RATE_HZ)
    listen(listener, np.r_[speech, silence(1)])
    assert {passage.last_chance for passage in full.passages} == {True}
    assert {passage.last_chance for passage in lighter.passages} == {False}
    assert listener.notice is None

    listen(listener, speech[: 4 * slow_step], slow_step)
    assert "lighter speech model" in listener.notice
    full.passages.clear()
    listen(listener, np.r_[speech[4 * slow_step :], silence(1)])
    assert full.passages == []
    assert lighter.passages[-1].last_chance


def test_in_a_hurry_drafts_go_on_while_a_check_takes_its_time(encoder):
    released = threading.Event()

    class Slow(Metronome):
        def transcribe(self, passage):
            released.wait(60)
            return [replace(word, text="checked") for word in super().transcribe(passage)]

    listener = Transcriber(Slow(), encoder, Metronome)
    listener.hurries = True
    sentence = np.r_[silence(0.8), say("It sits by the fire.")]
    drafts = [phrase for _, phrase in listen(listener, np.tile(sentence, 2))]
    assert drafts[-1].number == 1
    assert drafts[-1].words
    assert not any(phrase.is_final for phrase in drafts)
    released.set()
    checked = listener.step(lambda stretch: Hints(), finish=True)
    assert [(phrase.number, phrase.is_final) for phrase in checked] == [(0, True), (1, True)]
    assert {word.text for phrase in checked for word in phrase.words} == {"checked"}


def test_a_sure_draft_needs_no_check(encoder):
    full = Metronome()
    listener = Transcriber(full, encoder, lambda: Metronome(0.95))
    _, last = listen(listener, np.r_[silence(0.5), say("It sits by the fire."), silence(1)])[-1]
    assert last.is_final
    assert last.words
    assert full.passages == []


def test_a_card_word_that_the_draft_doubts_is_checked_without_waiting_for_a_pause(encoder):
    full = Metronome()
    listener = Transcriber(full, encoder, lambda: Metronome(0.05))
    listen(listener, np.r_[silence(0.5), say(RAMBLE)][: 3 * RATE_HZ], hints=Hints(("4",), ("4",)))
    assert 1.25 < full.passages[0].end_s < 2
    assert not full.passages[0].last_chance


def test_drafts_stay_frequent_until_a_card_word_has_been_heard_out(encoder):
    lighter = Metronome()
    listener = Transcriber(Metronome(), encoder, lambda: lighter)
    lighter.transcribe = lambda passage, hear=lighter.transcribe: [
        replace(word, text="kettle") if word.text == "6" else word for word in hear(passage)
    ]
    listen(listener, np.r_[silence(0.5), say(RAMBLE)][: 3 * RATE_HZ], hints=Hints(("kettle",), ("kettle",)))
    ends_s = np.array([passage.end_s for passage in lighter.passages])
    steps_s, after_word_s = np.diff(ends_s), ends_s[:-1] - 1.75
    assert steps_s[(after_word_s > 0) & (after_word_s < 0.3)].max() < 0.15
    assert steps_s[after_word_s > 0.3].min() > 0.2


def test_a_great_backlog_is_skipped_and_the_clock_stays_true(encoder):
    engine = Metronome()
    listener = Transcriber(engine, encoder)
    listen(listener, np.r_[silence(50), say(RAMBLE)], step=100 * RATE_HZ)
    assert "skipped" in listener.notice
    assert sum(passage.duration_s for passage in engine.passages) < 5
    assert engine.passages[-1].end_s == pytest.approx(listener.now_s, abs=0.5)


def test_pace_bears_a_hiccup_steps_down_and_recovers():
    pace = Pace()
    for step_s, steps, effort in [
        (3.0, 2, Effort.FULL),
        (0.4, 10, Effort.FULL),
        (2.0, 3, Effort.LIGHTER_MODEL),
        (2.0, 9, Effort.PAUSES_ONLY),
        (0.2, 60, Effort.LIGHTER_MODEL),
        (0.2, 60, Effort.LIGHTER_MODEL),
        (1.0, 300, Effort.LIGHTER_MODEL),
        (0.2, 120, Effort.FULL),
    ]:
        for _ in range(steps):
            pace.note(step_s)
        assert pace.effort is effort


def test_the_tape_forgets_what_it_records_over():
    tape = RingBuffer(4 / RATE_HZ)
    tape.append(np.arange(1, 4, dtype=np.float32))
    tape.append(np.arange(4, 7, dtype=np.float32))
    assert tape.read(-1, 7).tolist() == [0, 0, 0, 3, 4, 5, 6, 0]
