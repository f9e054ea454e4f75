"""Runs the sentences in each rule's file, and adds a rule with nothing but such a file."""

import shutil
from dataclasses import replace
from functools import cache

import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.language import ENGLISH, Language
from tabulis_voice.matcher import CardMatcher, Utterance
from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.entries import entries_of
from tabulis_voice.matcher.lexicon import lexicon_of
from tabulis_voice.matcher.marks import MarkedSpeech
from tabulis_voice.matcher.notation import Pattern
from tabulis_voice.matcher.phrases import PhraseGroup
from tabulis_voice.modes import DEFAULT_MODE, MODES, known_rules
from tabulis_voice.rules import DEFAULT_WORD_LIMIT

DEFAULT_TARGETS = {"en": "pillow", "es": "almohada", "de": "Kissen", "tr": "yastık"}
LEXICONS = {code: lexicon_of(Language(code)) for code in DEFAULT_TARGETS}
FILES = {(code, rule): LEXICONS[code].toml(f"rules/{rule}") for code in LEXICONS for rule in known_rules()}
GROUPS = [
    pytest.param(code, rule, group, id=f"{code}-{rule}.{name}")
    for (code, rule), file in FILES.items()
    for name, group in file.get("groups", {}).items()
]


def said_before(table):
    return [Utterance(*line.split(": ")) for line in table.get("before", ())]


def target_of(code, table):
    return table.get("target", DEFAULT_TARGETS[code])


def sentences(kind):
    return [
        pytest.param(
            code, rule, target_of(code, table), said_before(table), sentence, id=f"{code}-{rule}: {sentence}"
        )
        for (code, rule), file in FILES.items()
        for table in (file, *file.get("groups", {}).values())
        for sentence in table.get(kind, ())
    ]


@cache
def matcher_for(code, rule, target):
    mode = next(ruleset for ruleset in MODES.values() if rule in ruleset.rules)
    return CardMatcher(Card(target), mode, word_limit=DEFAULT_WORD_LIMIT, language=Language(code))


@pytest.mark.parametrize(("code", "rule", "target", "before", "sentence"), sentences("must_match"))
def test_must_match(code, rule, target, before, sentence):
    flags = matcher_for(code, rule, target).check(sentence.split(), before=before)
    assert rule in [flag.rule for flag in flags]


@pytest.mark.parametrize(("code", "rule", "target", "before", "sentence"), sentences("must_not_match"))
def test_must_not_match_at_any_moment(code, rule, target, before, sentence):
    matcher, words = matcher_for(code, rule, target), sentence.split()
    assert matcher.check(words, before=before) == []
    for heard in range(1, len(words) + 1):
        assert matcher.check(words[:heard], finished=False, before=before) == []


@pytest.mark.parametrize(("code", "rule", "data"), GROUPS)
def test_each_pattern_has_a_sentence_that_proves_it(code, rule, data):
    lexicon = LEXICONS[code]
    group, entries = PhraseGroup(lexicon, data), entries_of(lexicon, target_of(code, data))
    clues = [Clue(lexicon, each.split(), before=said_before(data)) for each in data["must_match"]]
    said = [(MarkedSpeech(lexicon, clue.tokens, True), clue) for clue in clues]
    patterns = zip(data["match"], group.patterns, strict=True)
    assert [
        source
        for source, pattern in patterns
        if not any(any(group.find(pattern, *each, entries)) for each in said)
    ] == []


@pytest.mark.parametrize(("code", "rule", "data"), GROUPS)
def test_a_group_is_complete_and_does_not_match_silence(code, rule, data):
    fields = {
        "reason",
        "match",
        "unless",
        "not_with",
        "check",
        "when",
        "before",
        "target",
        "must_match",
        "must_not_match",
    }
    assert data["must_not_match"]
    assert set(data) <= fields
    assert data["reason"] in FILES[code, rule]["texts"]
    group = PhraseGroup(LEXICONS[code], data)
    assert not any(pattern.regex.search(",") for pattern in group.patterns + group.exceptions)


@pytest.mark.parametrize("source", ["(one | two", "one ]", "one + two"])
def test_a_malformed_pattern_is_refused(source):
    with pytest.raises(ValueError, match="phrase pattern"):
        Pattern(LEXICONS["en"], source)


BRAND_RULE = """
rank = 115

[texts]
name = "Brands"
example = "made by Acme"
maker = "That names a maker."

[groups.maker]
reason = "maker"
match = ["(made | sold) by *"]
"""


def test_a_new_pattern_rule_is_one_file_and_its_id_in_a_mode(tmp_path):
    class Copy(Language):
        folder = shutil.copytree(ENGLISH.folder, tmp_path / "en")

    language = Copy("en")
    (language.folder / "rules" / "brand.toml").write_text(BRAND_RULE)
    mode = replace(MODES[DEFAULT_MODE], rules=("word", "brand"))
    word, brand = CardMatcher(Card("anvil"), mode, language=language).check(["sold", "by", "Acme:", "anvil"])
    assert (word.rule, brand.rule, brand.heard) == ("word", "brand", "sold by Acme")
    assert language.say(brand.reason) == "That names a maker."
