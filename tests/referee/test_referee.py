"""The referee's decisions, on phrases that the test dictates."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.game.state import Flag
from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tabulis_voice.hearing.speakers.tracker import Stretch
from tabulis_voice.hearing.speech.engine import Word
from tabulis_voice.hearing.speech.transcriber import Phrase
from tabulis_voice.modes import Mode
from tabulis_voice.referee.events import CardInPlay, LineHeard, TargetGuessed, WordsCounted
from tabulis_voice.referee.referee import Referee
from tabulis_voice.rules import HouseRules
from tests.support import room
from tests.support.tunes import whistle

CAT = CardInPlay(1, Card("cat", ("run", "mouse")), Mode.CLASSIC, "giver")
SUN = CardInPlay(2, Card("sun", ("hot", "sky")), Mode.CLASSIC, "giver")
WORD_S = 0.4


class DictatedTranscriber:
    def __init__(self, players):
        self.voices = SimpleNamespace(players=frozenset(players))
        self.now_s = 0.0
        self.phrases = []
        self.heard = []
        self.cues = []
        self.told = []

    def expect(self, lead, talks=True, learn=False):
        self.knows_lead = lead in self.voices.players or learn

    def cue(self):
        self.cues.append(self.now_s)

    def tell(self, at_s, lead_odds):
        self.told.append((at_s, lead_odds))

    def hear(self, samples):
        self.heard += samples.tolist()

    def step(self, hints, finish=False):
        phrases, self.phrases = self.phrases, []
        return phrases


class Table:
    def __init__(self, play=CAT, players=("giver", "friend")):
        self.listener = DictatedTranscriber(players)
        self.referee = Referee(self.listener)
        self.events = []
        self.show(play, 0)

    def show(self, play, at_s):
        self.listener.now_s = at_s
        self.referee.show(play)

    def say(
        self,
        text,
        voice="giver",
        *,
        at_s=1.0,
        number=0,
        closed=True,
        odds=8.0,
        mumbled=(),
        mumble=0.0,
        after_s=0,
    ):
        words = tuple(
            Word(word, at_s + index * WORD_S, at_s + (index + 1) * WORD_S, mumble if word in mumbled else 1.0)
            for index, word in enumerate(text.split())
        )
        end_s = words[-1].end_s
        stretch = Stretch(at_s, end_s, voice, closed, np.full(200, odds))
        self.listener.phrases.append(Phrase(number, stretch, words, end_s + after_s, paused=closed))
        self.events += self.referee.step()

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def flags(self):
        return [(flag.deal, flag.rule, flag.heard) for flag in self.seen(Flag)]

    @property
    def counts(self):
        return {count.deal: count.words for count in self.seen(WordsCounted)}


def test_a_word_that_is_revised_and_heard_again_is_flagged_and_counted_once():
    table = Table()
    table.say("it ran up", closed=False)
    assert table.flags == [(1, "form", "ran")]
    table.say("it runs up up a", closed=False, at_s=1.1)
    table.say("it ran up trees")
    assert table.flags == [(1, "form", "ran")]
    assert table.counts == {1: 4}


def test_a_word_at_the_edge_of_the_audio_waits_for_its_ending():
    table = Table()
    table.say("in the cat", closed=False, after_s=0.2)
    table.say("in the category of pets")
    assert table.flags == []


def test_a_word_that_begins_no_other_is_flagged_as_it_ends():
    table = Table(replace(CAT, card=Card("kettle", ("kitchen",))))
    table.say("in the kitchen", closed=False, after_s=0.1)
    assert table.flags == [(1, "word", "kitchen")]


@pytest.mark.parametrize(
    ("confidence", "after_s", "is_flagged"), [(0.15, 0.15, False), (0.15, 0.35, True), (0.05, 0.9, False)]
)
def test_a_drafted_card_word_that_is_not_clear_must_stand_for_a_moment(confidence, after_s, is_flagged):
    table = Table(replace(CAT, card=Card("kettle", ("kitchen",))))
    table.say("in the kitchen", closed=False, after_s=after_s, mumbled=["kitchen"], mumble=confidence)
    assert bool(table.flags) == is_flagged


def test_a_fairly_sure_speaker_is_waited_on_for_a_second_and_no_longer():
    table = Table()
    table.say("a mouse is", closed=False, odds=2.5)
    assert table.flags == []
    table.say("a mouse is what it likes", closed=False, odds=2.5)
    assert table.flags == [(1, "word", "mouse")]


@pytest.mark.parametrize(("odds", "flags", "guesses"), [(2.5, 0, 1), (8.0, 1, 0)])
def test_the_target_said_alone_is_a_guess_unless_the_voice_is_surely_the_givers(odds, flags, guesses):
    table = Table()
    table.say("cat", odds=odds)
    assert (len(table.flags), len(table.seen(TargetGuessed))) == (flags, guesses)


@pytest.mark.parametrize(("said", "is_flagged"), [("ran", True), ("bike", False)])
def test_a_faintly_heard_word_is_flagged_only_as_a_form_of_the_cards_own(said, is_flagged):
    table = Table(replace(CAT, card=Card("race", ("run", "bicycle"))))
    table.say(f"we {said} fast", mumbled=[said], mumble=0.05)
    assert bool(table.flags) == is_flagged


def test_a_solved_card_is_guessed_once():
    table = Table()
    table.say("cat", "friend")
    table.say("I said cat", "friend", at_s=4, number=1)
    assert [guess.sure for guess in table.seen(TargetGuessed)] == [True]


def test_a_flag_waits_while_the_speaker_is_in_doubt():
    table = Table()
    table.say("a mouse is it", closed=False, odds=0.5)
    table.say("a mouse is it", "friend")
    assert table.flags == []
    assert table.counts == {1: 0}


@pytest.mark.parametrize("voice", ["friend", 0, None])
def test_the_team_may_shout_anything_and_the_target_is_a_guess(voice):
    table = Table()
    table.say("run mouse cat", voice)
    assert table.flags == []
    assert table.counts == {}
    assert [guess.at_s for guess in table.seen(TargetGuessed)] == [pytest.approx(2.2)]
    assert table.seen(LineHeard)[0].speaker == ("friend" if voice == "friend" else None)


def test_the_givers_own_target_is_a_flag_and_no_guess():
    table = Table()
    table.say("the cat sleeps")
    assert table.flags == [(1, "word", "cat")]
    assert table.seen(TargetGuessed) == []


def test_without_the_givers_sample_flags_are_marked_and_known_players_are_spared():
    table = Table(players=["friend"])
    table.say("a mouse", None)
    table.say("they run", "friend", at_s=5, number=1)
    assert [(flag.heard, flag.speaker_known) for flag in table.seen(Flag)] == [("mouse", False)]


def test_late_words_belong_to_the_card_that_was_up_when_they_were_spoken():
    table = Table()
    table.show(SUN, 1.8)
    table.show(None, 3.0)
    table.say("hot mouse mouse sky now hot", at_s=1.0)
    assert table.flags == [(1, "word", "mouse"), (2, "word", "sky")]
    assert table.counts == {1: 2, 2: 3}


def test_a_pause_keeps_the_count_and_a_restart_takes_it_up():
    table = Table(replace(CAT, words_before=10))
    table.say("um it purrs")
    table.show(None, 3)
    table.show(replace(CAT, words_before=10), 4)
    table.say("and sleeps", at_s=5, number=1)
    assert table.counts == {1: 14}


def test_the_limit_is_flagged_once_and_follows_the_referees_corrections():
    play = replace(CAT, mode=Mode.LIMITED, word_limit=3)
    table = Table(play)
    table.say("small furry pet")
    table.show(replace(play, word_limit=4), 3)
    table.say("that purrs loudly", at_s=4, number=1, closed=False)
    table.say("that purrs loudly always", at_s=4, number=1)
    assert table.flags == [(1, "limit", "purrs")]


def test_a_word_allowed_in_mid_card_stops_being_flagged():
    table = Table()
    table.show(replace(CAT, house_rules=HouseRules(allowed_words=frozenset({"mouse"}))), 0.5)
    table.say("a mouse would run")
    assert table.flags == [(1, "word", "run")]


def test_in_drawing_each_outburst_of_the_drawer_is_one_flag():
    table = Table(replace(CAT, mode=Mode.DRAWING))
    table.say("no not that", closed=False)
    table.say("no not that one")
    table.say("a dog", "friend", at_s=4, number=1)
    table.say("oh dear", at_s=6, number=2)
    assert table.flags == [(1, "speech", "no"), (1, "speech", "oh")]


def test_a_mumbled_word_is_no_card_word_but_does_not_excuse_the_words_after_it():
    classic, drawing = Table(), Table(replace(CAT, mode=Mode.DRAWING))
    limited = Table(replace(CAT, mode=Mode.LIMITED, word_limit=1))
    classic.say("a mouse would know", mumbled=["mouse"])
    drawing.say("oh not that", mumbled=["oh"])
    limited.say("small furry pet", mumbled=["furry"])
    assert classic.flags == []
    assert drawing.flags == [(1, "speech", "oh")]
    assert limited.flags == [(1, "limit", "furry")]


def test_the_laptops_own_sound_and_talk_between_cards_never_reach_the_listener():
    table = Table()
    table.referee.ignore(3 / RATE_HZ)
    for _ in range(2):
        table.referee.hear(np.ones(2, np.float32))
    table.show(None, 1)
    table.referee.hear(np.ones(2, np.float32))
    assert table.listener.heard == [0, 0, 0, 1, 0, 0]


def test_once_a_teammate_has_said_the_target_nothing_is_flagged_or_counted():
    table = Table()
    table.say("it purrs")
    table.say("a cat", "friend", at_s=2, number=1)
    table.say("yes cat like the mouse chaser", at_s=3, number=2)
    assert (table.flags, table.counts) == ([], {1: 2})


def test_a_mumbled_guess_excuses_the_echo_but_does_not_end_the_card():
    table = Table()
    table.say("cat", "friend", mumbled=["cat"])
    table.say("yes cat", at_s=1.6, number=1)
    table.say("it eats a mouse", at_s=5, number=2)
    assert table.flags == [(1, "word", "mouse")]


def test_a_mumbled_guess_does_not_excuse_a_taboo_word_that_follows_it_at_once():
    table = Table()
    table.say("cat", "friend", mumbled=["cat"])
    table.say("it eats a mouse", at_s=1.6, number=1)
    assert table.flags == [(1, "word", "mouse")]


def test_a_whole_clue_after_a_mumbled_guess_is_no_echo():
    table = Table(replace(CAT, card=Card("snowman", ("carrot",))))
    table.say("snowman", "friend", mumbled=["snowman"])
    table.say("no you build it out of snow", at_s=1.6, number=1)
    assert (table.flags, table.counts) == ([(1, "part", "snow")], {1: 7})


def test_a_blurred_target_at_the_end_of_a_clue_is_a_guess_that_cut_in():
    table = Table()
    table.say("it purrs and it cat", mumbled=["cat"])
    assert (table.flags, table.counts) == ([], {1: 4})
    assert [(guess.speaker, guess.sure) for guess in table.seen(TargetGuessed)] == [(None, False)]


def test_a_rejected_guess_lets_all_that_followed_it_count():
    table = Table()
    table.say("not a cat", "friend")
    table.say("it eats a mouse", at_s=3, number=1)
    table.listener.now_s = 5
    table.events += table.referee.listen_on(1)
    assert (table.flags, table.counts) == ([(1, "word", "mouse")], {1: 4})
    table.say("cat", "friend", at_s=6, number=2)
    table.say("yes cat", at_s=7, number=3)
    assert (len(table.flags), len(table.seen(TargetGuessed))) == (1, 2)


def test_a_clue_is_judged_in_the_light_of_the_guess_before_it():
    alone, answering = Table(), Table()
    for table, voice in ((alone, "giver"), (answering, "friend")):
        table.say("a tiger", voice)
        table.say("another word for that", at_s=3, number=1)
    assert (alone.flags, [rule for _, rule, _ in answering.flags]) == ([], ["confirm"])


def test_a_line_that_changes_hands_is_judged_and_counted_again():
    table = Table()
    table.say("a mouse fears it", None)
    table.say("it purrs", at_s=4, number=1)
    table.say("a mouse fears it", "giver")
    assert (table.flags, table.counts) == ([(1, "word", "mouse")], {1: 6})
    table.say("it purrs", None, at_s=4, number=1)
    assert table.counts == {1: 4}


def test_while_the_giver_is_being_learnt_a_stranger_is_not_taken_for_them():
    table = Table(replace(CAT, learn_voice=True), players=[])
    table.say("a mouse", "giver")
    table.say("they run", 1, at_s=5, number=1)
    assert [(flag.heard, flag.speaker_known) for flag in table.seen(Flag)] == [("mouse", False)]


def test_each_new_card_and_each_press_is_evidence_of_who_speaks():
    table = Table()
    table.show(None, 0.2)
    table.show(CAT, 0.4)
    table.say("a mouse")
    table.referee.note_confirmed(1.8)
    table.referee.attribute(0, by_giver=False)
    table.referee.note_solved(1)
    table.show(SUN, 4)
    table.say("cat", None, at_s=3, number=1)
    assert table.listener.cues == [0, 4]
    assert [(int(at_s), odds > 0) for at_s, odds in table.listener.told] == [
        (1, True),
        (1, False),
        (3, False),
    ]


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({}, ["sound"]),
        ({"mode": Mode.DRAWING}, ["speech"]),
        ({"mode": Mode.JUNIOR}, []),
        ({"house_rules": HouseRules(frozenset({"sound"}))}, []),
    ],
)
def test_a_whistled_tune_is_one_flag_where_a_rule_forbids_it(changes, rules):
    table = Table(replace(CAT, **changes))
    sound = np.r_[silence(1), whistle(), silence(0.5)]
    table.referee.hear(sound + room.at_level(room.hum(len(sound) / RATE_HZ), room.SPEECH_DB - 22))
    flags = table.referee.step()
    assert [flag.rule for flag in flags] == rules
    assert all("whistling" in flag.reason and not flag.speaker_known for flag in flags)
