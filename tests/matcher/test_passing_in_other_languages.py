"""Runs the sentences in passing.toml of each language but English, which test_conversation.py covers."""

import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.language import Language
from tabulis_voice.matcher import CardMatcher, count_words
from tabulis_voice.matcher.lexicon import lexicon_of


def sentences(kind):
    return [
        pytest.param(language, sentence.split(), id=f"{language.code}: {sentence}")
        for language in map(Language, ("es", "de", "tr"))
        for sentence in lexicon_of(language).toml("passing")[kind]
    ]


def rules_in_drawing(language, words, finished=True):
    matcher = CardMatcher(Card("taxi"), "drawing", language=language)
    return [flag.rule for flag in matcher.check(words, finished=finished)]


@pytest.mark.parametrize(("language", "words"), sentences("must_match"))
def test_asking_to_pass_is_no_word_and_no_foul_at_any_moment(language, words):
    assert count_words(words, language) == 0
    assert rules_in_drawing(language, words) == []
    for heard in range(1, len(words) + 1):
        assert rules_in_drawing(language, words[:heard], finished=False) == []


@pytest.mark.parametrize(("language", "words"), sentences("must_not_match"))
def test_other_uses_of_its_words_count(language, words):
    assert count_words(words, language) == len(words)
    assert rules_in_drawing(language, words) == ["speech"]
