"""Runs the phrase patterns in lexicon/phrases/."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from tabulis_voice.matcher.card_checks import CHECKS
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.lexicon import look_up, toml, word_class
from tabulis_voice.matcher.notation import (
    CLAUSE_MAY_END,
    CLAUSE_MAY_START,
    EITHER,
    MORE_TO_COME,
    PAUSE,
    PLAIN,
    Pattern,
)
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
_BLOCK, _MARGIN = 80, 20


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


@cache
def _patterns_by_word(rule: Rule) -> dict[str, list[tuple[int, PhraseGroup, Pattern]]]:
    """Each pattern, with its place in the file, under the rarest words that it needs. "" holds the rest."""
    index = defaultdict(list)
    patterns = ((group, pattern) for group in groups_of(rule) for pattern in group.patterns)
    for place, (group, pattern) in enumerate(patterns):
        for word in pattern.needs[0] if pattern.needs else ("",):
            index[word].append((place, group, pattern))
    return dict(index)


@cache
def _clause_starters() -> frozenset[str]:
    return frozenset(" ".join(each.split()) for each in toml("phrases/macros")["new_clause"].split("|"))


def _marks(tokens: Sequence[Token], words: list[str], finished: bool) -> list[str]:
    """What stands after each word: a pause, a likely edge of a clause, or nothing."""
    marks = []
    for at, token in enumerate(tokens[:-1]):
        first, *others = " ".join(words[at + 1 : at + 3]).split()
        ends = not _clause_starters().isdisjoint((first, " ".join([first, *others[:1]])))
        exclaimed = words[at] in word_class("interjections")
        edge = (EITHER if ends else CLAUSE_MAY_START) if exclaimed else (CLAUSE_MAY_END if ends else PLAIN)
        marks.append(PAUSE if token.pause else edge)
    # A recogniser puts a full stop after whatever it has heard so far, so the last one says nothing.
    return [*marks, PAUSE if finished else PLAIN]


class _Text:
    """Speech as the patterns see it."""

    def __init__(self, tokens: Sequence[Token], finished: bool) -> None:
        self._tokens = tokens
        words = [_in_full(token.text) for token in self._tokens]
        self.words = frozenset(" ".join(words).split())
        pieces = [word + mark for word, mark in zip(words, _marks(tokens, words, finished), strict=True)]
        self.text = PAUSE + "".join(pieces) + ("" if finished else MORE_TO_COME)
        self._starts = list(accumulate(map(len, pieces[:-1]), initial=len(PAUSE)))

    def search(self, pattern: Pattern) -> Iterable[re.Match[str]]:
        possible = not any(map(self.words.isdisjoint, pattern.needs))
        return pattern.regex.finditer(self.text) if possible else ()

    def places(self, match: re.Match[str], group: int = 1) -> range:
        start, end = match.span(group)
        return range(
            bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1) if end > start else 0
        )

    def tokens(self, places: range) -> Sequence[Token]:
        return self._tokens[places.start : places.stop]


def find_phrases(speech: Speech, rules: Collection[Rule], entries: Sequence[Entry]) -> Iterator[Flag]:
    """`entries` starts with the target."""
    tokens = speech.tokens
    # Long speech goes in blocks, so that a pattern runs only near the words that it needs.
    for start in range(0, len(tokens), _BLOCK):
        low, high = max(0, start - _MARGIN), start + _BLOCK + _MARGIN
        text = _Text(tokens[low:high], speech.finished and high >= len(tokens))
        for group, places in _find_in_block(text, rules, entries):
            if start <= low + places.start < start + _BLOCK:
                yield speech.flag(group.rule, text.tokens(places), group.reason)


def _find_in_block(
    text: _Text, rules: Collection[Rule], entries: Sequence[Entry]
) -> Iterator[tuple[PhraseGroup, range]]:
    excused: dict[PhraseGroup, set[int]] = {}
    for rule in (rule for rule in PHRASE_RULES if rule in rules):
        index = _patterns_by_word(rule)
        for _, group, pattern in sorted({each for word in ("", *text.words) for each in index.get(word, ())}):
            for match in text.search(pattern):
                checked = text.tokens(text.places(match, match.re.groups))
                if group.check and not group.check(checked, entries):
                    continue
                if group not in excused:
                    excused[group] = _excused(group, text)
                if excused[group].isdisjoint(places := text.places(match)):
                    yield group, places


def _excused(group: PhraseGroup, text: _Text) -> set[int]:
    """The places that an exception covers, or that lie near a word that changes the subject."""
    matches = (match for pattern in group.exceptions for match in pattern.regex.finditer(text.text))
    places = {place for match in matches for place in text.places(match)}
    if not group.not_with.isdisjoint(text.words):
        for at, token in enumerate(text.tokens(range(len(text.text)))):
            if token.text.removesuffix("'s") in group.not_with:
                places.update(range(at - _SUBJECT_REACH, at + _SUBJECT_REACH + 1))
    return places
