"""Runs the phrase patterns in lexicon/phrases/."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from tabulis_voice.matcher.card_checks import CHECKS
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.lexicon import look_up, toml, word_class
from tabulis_voice.matcher.notation import AFTER_INTERJECTION, MORE_TO_COME, PAUSE, PLAIN, Pattern
from tabulis_voice.matcher.text import Speech, Token
from tabulis_voice.rules import Rule

PHRASE_RULES = (
    Rule.NUMBER,
    Rule.LENGTH,
    Rule.LETTER,
    Rule.RHYME,
    Rule.REFERENCE,
    Rule.CONFIRM,
    Rule.TRANSLATION,
    Rule.SOUND,
)
_ENDINGS = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am"}
_STRETCH = re.compile(r"(.)\1{2,}")
_SUBJECT_REACH = 8


class PhraseGroup:
    """One way of breaking a rule, in all its wordings."""

    def __init__(self, rule: Rule, data: dict[str, Any]) -> None:
        self.rule = rule
        self.reason: str = data["reason"]
        self.patterns = [Pattern(source) for source in data["match"]]
        self.exceptions = [Pattern(source, hopeful=True) for source in data.get("unless", ())]
        self.not_with = frozenset(data.get("not_with", "").split())
        self.check = CHECKS[data["check"]] if "check" in data else None


@cache
def groups_of(rule: Rule) -> list[PhraseGroup]:
    return [PhraseGroup(rule, data) for data in toml(f"phrases/{rule}").values()]


@lru_cache(20_000)
def _in_full(text: str) -> str:
    """ "You're" becomes "you are", and "sooo" becomes "so"."""
    if full := toml("classes")["contractions"].get(text):
        return str(full)
    base, _, ending = text.rpartition("'")
    if ending == "t" and base.endswith("n"):
        return base[:-1] + " not"
    if base and ending in _ENDINGS and (len(base) > 1 or ending != "s"):
        return f"{base} {_ENDINGS[ending]}"
    if _STRETCH.search(text):
        return max(
            (_STRETCH.sub(keep, text) for keep in (r"\1", r"\1\1")), key=lambda word: look_up(word).use
        )
    return text


class _Text:
    """Speech as the patterns see it."""

    def __init__(self, speech: Speech) -> None:
        self._tokens = speech.tokens
        words = [_in_full(token.text) for token in self._tokens]
        self.words = frozenset(" ".join(words).split())
        marks = [AFTER_INTERJECTION if word in word_class("interjections") else PLAIN for word in words]
        spoken = -1
        for token in speech.all_tokens:
            spoken += not token.hesitation
            if spoken >= 0 and token.pause and not token.hesitation:
                marks[spoken] = PAUSE
            elif spoken >= 0 and token.hesitation and marks[spoken] == PLAIN and token.text[0] in "ah":
                marks[spoken] = AFTER_INTERJECTION
        # A recogniser puts a full stop after whatever it has heard so far.
        marks[-1] = PAUSE if speech.finished else PLAIN
        pieces = [word + mark for word, mark in zip(words, marks, strict=True)]
        self.text = PAUSE + "".join(pieces) + ("" if speech.finished else MORE_TO_COME)
        self._starts = list(accumulate(map(len, pieces[:-1]), initial=len(PAUSE)))

    def places(self, match: re.Match[str], group: int | str = 1) -> range:
        start, end = match.span(group)
        return range(
            bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1) if end > start else 0
        )

    def tokens(self, places: range) -> Sequence[Token]:
        return self._tokens[places.start : places.stop]


def find_phrases(speech: Speech, rules: Collection[Rule], entries: Sequence[Entry]) -> Iterator[Flag]:
    """`entries` starts with the target."""
    if not speech.tokens:
        return
    text = _Text(speech)
    for rule in PHRASE_RULES:
        for group in groups_of(rule) if rule in rules else ():
            for span in _find_group(group, text, entries):
                yield speech.flag(rule, span, group.reason)


def _find_group(group: PhraseGroup, text: _Text, entries: Sequence[Entry]) -> Iterator[Sequence[Token]]:
    excused: set[int] | None = None
    for pattern in group.patterns:
        if any(map(text.words.isdisjoint, pattern.needs)):
            continue
        for match in pattern.regex.finditer(text.text):
            if excused is None:
                excused = _excused(group, text)
            places = text.places(match)
            if not excused.isdisjoint(places):
                continue
            if group.check is None or group.check(text.tokens(text.places(match, match.re.groups)), entries):
                yield text.tokens(places)


def _excused(group: PhraseGroup, text: _Text) -> set[int]:
    """The places that an exception covers, or that lie near a word that changes the subject."""
    matches = (match for pattern in group.exceptions for match in pattern.regex.finditer(text.text))
    places = {place for match in matches for place in text.places(match)}
    if not group.not_with.isdisjoint(text.words):
        for at, token in enumerate(text.tokens(range(len(text.text)))):
            if token.text.removesuffix("'s") in group.not_with:
                places.update(range(at - _SUBJECT_REACH, at + _SUBJECT_REACH + 1))
    return places
