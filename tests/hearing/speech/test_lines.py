"""Which of the words in a passage's margins belong to its speaker."""

import numpy as np
import pytest

from tabulis_voice.hearing.speakers.tracker import Stretch
from tabulis_voice.hearing.speech.engine import Word, texts
from tabulis_voice.hearing.speech.lines import Piece, Transcription

GUESS = [Word("Maybe", 1.0, 1.3), Word("toaster?", 1.3, 1.8)]


def clue_after(guess, first, guess_end_s=2.0):
    """The lead's stretch starts at 2 s, and `first` was heard in the margin before it."""
    stretch = Stretch(2.0, 3.0, "Ada", True, np.full(16, 6.0))
    clue = Piece(1.7, drafted=[first, Word("quite.", 2.1, 2.6)])
    return Transcription(1, stretch, guess_end_s, [guess], [clue])


def test_a_clue_that_runs_straight_on_from_a_guess_keeps_its_first_word_once_the_guess_is_written():
    line = clue_after(guess := Piece(0.7), Word("Not", 1.82, 1.98))
    assert texts(line.phrase().words) == ["quite."]
    guess.check(GUESS, 2.2)
    assert texts(line.phrase().words) == ["Not", "quite."]


@pytest.mark.parametrize(
    ("first", "guess_end_s"),
    [(Word("toaster", 1.82, 1.98), 2.0), (Word("oven", 1.7, 1.9), 2.0), (Word("Not", 1.82, 1.98), 1.8)],
    ids=["the guess again", "during the guess", "in a pause"],
)
def test_no_other_word_from_before_the_clue_is_put_in_the_leads_mouth(first, guess_end_s):
    line = clue_after(Piece(0.7, drafted=GUESS), first, guess_end_s)
    assert texts(line.phrase().words) == ["quite."]
