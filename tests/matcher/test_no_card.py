"""Play with the cards from a box."""

import pytest

from tabulis_voice.matcher import CardMatcher, Utterance
from tabulis_voice.modes import MODES
from tabulis_voice.rules import rules_without_card


def test_each_mode_keeps_the_rules_that_need_no_card():
    assert {mode: set(rules_without_card(ruleset.rules)) for mode, ruleset in MODES.items()} == {
        "classic": {"letter", "length", "number", "confirm", "reference", "sound"},
        "limited": {"confirm", "sound", "limit"},
        "drawing": {"speech"},
        "junior": {"rhyme"},
    }


@pytest.mark.parametrize(
    ("mode", "clue", "rules"),
    [
        ("classic", "it starts with a P", ["letter"]),
        ("classic", "there is a W at the end", ["letter"]),
        ("classic", "it has six letters", ["length"]),
        ("classic", "like the last card", ["reference"]),
        ("classic", "woof woof", ["sound"]),
        ("classic", "it starts with a yawn, on the B B C", []),
        ("classic", "in Japanese it's makura", []),
        ("junior", "it rhymes with willow", ["rhyme"]),
        ("limited", "soft and white and on a bed", ["limit"]),
        ("drawing", "look", ["speech"]),
    ],
)
def test_a_clue_is_judged_without_a_card(mode, clue, rules):
    assert [flag.rule for flag in CardMatcher(None, mode, word_limit=5).check(clue.split())] == rules


def test_no_guess_is_right_and_no_word_is_listened_for():
    matcher = CardMatcher(None, "classic")
    assert matcher.find_target(["pillow"]) is None
    assert not matcher.is_solved([Utterance("team", "pillow")])
    assert matcher.spellings() == matcher.forbidden() == []
