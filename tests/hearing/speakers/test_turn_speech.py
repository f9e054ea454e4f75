"""Finding the lead among voices that fit no print."""

import numpy as np
import pytest

from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tabulis_voice.hearing.models.store import ensure_model
from tabulis_voice.hearing.speakers.blocks import BLOCK, BLOCK_S, BlockMeter
from tabulis_voice.hearing.speakers.encoder import VoiceEncoder
from tabulis_voice.hearing.speakers.tracker import SpeakerTracker
from tabulis_voice.hearing.speakers.turn_speech import CERTAIN
from tabulis_voice.hearing.speakers.voices import VoiceBook
from tests.support import room
from tests.support.speech import JOHN, ROLL_CALL, say
from tests.support.table import speak

FIRST_CARD = [
    ("p1", "It is something that you would find in a kitchen."),
    ("p2", "Could it be a saucepan?"),
    ("p1", "No, it hums all night and has a light inside."),
    ("p3", "That has to be the fridge!"),
]
SECOND_CARD = [FIRST_CARD[2], FIRST_CARD[3], FIRST_CARD[0], FIRST_CARD[1]]


@pytest.fixture(scope="module")
def encoder():
    return VoiceEncoder(ensure_model("voice-encoder"))


def in_room(samples):
    samples = np.r_[samples, np.zeros(-len(samples) % BLOCK, np.float32)]
    return samples + room.at_level(room.hum(len(samples) / RATE_HZ), room.SPEECH_DB - 22)


class Turn:
    def __init__(self, encoder, samples=(), **expectations):
        """`samples` maps each name to the player whose voice is recorded under it."""
        self.book = VoiceBook(encoder)
        for name, player in dict(samples).items():
            self.book.enrol(name, in_room(np.r_[silence(0.4), speak(player, ROLL_CALL)[0]]))
        self.meter, self.tracker = BlockMeter(encoder), SpeakerTracker(self.book)
        self.tracker.expect("p1", **expectations)
        self.now_s, self.middles_s, self.stretches = 0.0, [], {}

    def play_card(self, lines, excited=False, spoilt=lambda samples: samples):
        self.tracker.turn.cue(self.now_s)
        for player, text in lines:
            sound = in_room(np.r_[silence(0.5), speak(player, text, excited=excited)[0]])
            blocks = self.meter.measure(spoilt(sound))
            self.middles_s.append(self.now_s + 0.25 + len(blocks) * BLOCK_S / 2)
            self.now_s += len(blocks) * BLOCK_S
            for start in range(0, len(blocks), 4):
                self.note([each for each in self.tracker.extend(blocks[start : start + 4]) if each.closed])
        self.note(self.tracker.close())

    def note(self, closed=()):
        self.stretches |= {stretch.start_s: stretch for stretch in [*closed, *self.tracker.revisions()]}

    def taken_for_lead(self):
        leads = [each for each in self.stretches.values() if each.voice == "p1"]
        return [
            any(each.start_s - 0.2 <= at_s <= each.end_s + 0.2 for each in leads) for at_s in self.middles_s
        ]


def test_a_lead_with_no_sample_is_learnt_from_their_clues_and_remembered(encoder):
    turn = Turn(encoder, learn=True)
    turn.play_card(FIRST_CARD)
    turn.play_card(SECOND_CARD)
    assert turn.taken_for_lead() == [True, False] * 4
    turn.tracker.expect("p2")
    assert turn.book.export().keys() == {"p1"}
    turn.book.keep([])
    assert not turn.book.export()


@pytest.mark.parametrize("known", [["p1"], ["p1", "p2", "p3"]])
def test_a_lead_who_was_calm_in_the_roll_call_is_known_when_everyone_shouts(encoder, known):
    turn = Turn(encoder, {player: player for player in known})
    turn.play_card(FIRST_CARD, excited=True)
    turn.play_card(SECOND_CARD, excited=True)
    assert turn.taken_for_lead() == [True, False] * 4


def clipped(samples):
    loudest = np.percentile(np.abs(samples), 89)
    return np.clip(samples / loudest, -1, 1).astype(np.float32)


def narrowed(samples):
    spectrum = np.fft.rfft(samples)
    spectrum[len(spectrum) // 2 :] = 0
    return np.fft.irfft(spectrum).astype(np.float32)


@pytest.mark.parametrize("spoilt", [clipped, narrowed])
def test_a_lead_with_a_clean_sample_is_known_through_a_bad_microphone(encoder, spoilt):
    turn = Turn(encoder, {player: player for player in ("p1", "p2", "p3")})
    turn.play_card(FIRST_CARD, spoilt=spoilt)
    assert turn.taken_for_lead() == [True, False] * 2


def test_a_lead_who_is_already_talking_as_the_first_card_appears_is_sure_enough_to_flag(encoder):
    tracker = Turn(encoder, learn=True).tracker
    tracker.turn.cue(0.6)
    tracker.extend(BlockMeter(encoder).measure(in_room(np.r_[silence(0.5), speak(*FIRST_CARD[0])[0]])))
    (stretch,) = tracker.close()
    assert stretch.voice == "p1"
    assert stretch.lead_odds_between(stretch.start_s, stretch.end_s) > 2


def test_a_lead_with_no_sample_who_goes_on_alone_stays_sure_enough_to_flag(encoder):
    turn = Turn(encoder, learn=True)
    turn.play_card([("p1", text) for _, text in FIRST_CARD] * 2)
    assert turn.taken_for_lead() == [True] * 8
    assert min(stretch.usual_lead_odds for stretch in turn.stretches.values()) > 1.5


def test_a_clue_that_starts_with_a_shout_is_one_stretch_of_the_leads(encoder):
    turn = Turn(encoder, {player: player for player in ("p1", "p2", "p3")})
    turn.play_card(FIRST_CARD[:2])
    shout, rest = speak("p1", "No, no, not that", excited=True)[0], speak(*FIRST_CARD[2])[0]
    blocks = turn.meter.measure(in_room(np.r_[silence(0.8), np.trim_zeros(shout)[:-2500], rest]))
    closed = [each for each in turn.tracker.extend(blocks) if each.closed] + turn.tracker.close()
    assert [each.voice for each in closed] == ["p1"]


def test_a_strangers_whole_sentence_stays_theirs_though_the_lead_goes_straight_on(encoder):
    turn = Turn(encoder, {"p1": "p1"})
    turn.book.enrol("p1", in_room(np.r_[silence(0.4), say(ROLL_CALL)]))
    turn.tracker.turn.cue(0.0)
    guess = say("Is it something that you keep in the kitchen?", JOHN)[:-3000]
    clue = say("You fill it with cold water every morning.")
    blocks = turn.meter.measure(in_room(np.r_[silence(0.5), guess, clue, silence(0.5)]))
    for start in range(0, len(blocks), 4):
        turn.note([each for each in turn.tracker.extend(blocks[start : start + 4]) if each.closed])
    assert [each.voice == "p1" for each in turn.stretches.values()] == [False, True]


def test_a_murmur_as_the_card_appears_is_not_learnt_as_the_lead(encoder):
    turn = Turn(encoder, learn=True)
    murmur = room.at_level(
        speak("p3", "I might have another biscuit, if there is one.")[0], room.SPEECH_DB - 17
    )
    turn.tracker.turn.cue(0.0)
    turn.tracker.extend(turn.meter.measure(in_room(np.r_[silence(1), murmur, silence(1)])))
    assert [run.embedding for run in turn.tracker.turn.runs] == [None]


def test_the_first_to_speak_is_not_taken_for_a_lead_who_draws(encoder):
    turn = Turn(encoder, talks=False, learn=True)
    turn.play_card(FIRST_CARD[1:])
    assert (turn.taken_for_lead(), turn.book.export()) == ([False] * 3, {})


def test_one_press_mends_a_whole_card_and_what_follows_though_the_samples_were_mixed_up(encoder):
    turn = Turn(encoder, {"p1": "p2", "p2": "p1"})
    turn.play_card(FIRST_CARD)
    assert turn.taken_for_lead() == [False, True, False, False]
    turn.tracker.turn.tell(turn.middles_s[2] - 0.5, CERTAIN)
    turn.note()
    assert turn.taken_for_lead()[::2] == [True, True]
    turn.tracker.turn.tell(turn.middles_s[1], -CERTAIN)
    turn.play_card(SECOND_CARD)
    assert turn.taken_for_lead() == [True, False] * 4
