"""Runs the groups of phrase patterns in a rule's file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from tabulis_voice.matcher.card_checks import CHECKS, CONDITIONS
from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.lexicon import Lexicon
from tabulis_voice.matcher.marks import MarkedSpeech
from tabulis_voice.matcher.notation import Pattern
from tabulis_voice.matcher.text import Span, Speech

_SUBJECT_REACH = 8
_BLOCK, _MARGIN = 80, 20


@lru_cache(1)
def _blocks(speech: Speech) -> list[tuple[MarkedSpeech, range]]:
    """Long speech goes in blocks, so that a pattern runs only near the words that it needs."""
    tokens, blocks = speech.tokens, []
    for start in range(0, len(tokens), _BLOCK):
        low, high = max(0, start - _MARGIN), start + _BLOCK + _MARGIN
        marked = MarkedSpeech(speech.lexicon, tokens[low:high], speech.finished and high >= len(tokens))
        blocks.append((marked, range(start - low, start - low + _BLOCK)))
    return blocks


class PhraseGroup:
    """One way of breaking a rule, in all its wordings."""

    def __init__(self, lexicon: Lexicon, data: dict[str, Any]) -> None:
        self.reason: str = data["reason"]
        self.patterns = [Pattern(lexicon, source) for source in data["match"]]
        self.exceptions = [Pattern(lexicon, source, hopeful=True) for source in data.get("unless", ())]
        self.not_with = frozenset(lexicon.fold(data.get("not_with", "")).split())
        self._check = CHECKS[data["check"]] if "check" in data else None
        self._conditions = [CONDITIONS[name] for name in data.get("when", ())]

    def find(
        self, pattern: Pattern, marked: MarkedSpeech, clue: Clue, entries: Sequence[Entry]
    ) -> Iterator[range]:
        for match in marked.search(pattern):
            checked = [marked.tokens[at] for at in marked.places(match, match.re.groups)]
            if self._check and not self._check(checked, entries):
                continue
            if self._conditions and not any(holds(clue, checked, entries) for holds in self._conditions):
                continue
            if _excused(self, marked).isdisjoint(places := marked.places(match)):
                yield places


@lru_cache(8)
def _excused(group: PhraseGroup, marked: MarkedSpeech) -> set[int]:
    """The places that an exception covers, or that lie near a word that changes the subject."""
    matches = (match for pattern in group.exceptions for match in pattern.regex.finditer(marked.text))
    spans: list[Iterable[int]] = [marked.places(match) for match in matches]
    subjects = (at for at, token in enumerate(marked.tokens) if token.word.bare in group.not_with)
    return set().union(*spans, *(range(at - _SUBJECT_REACH, at + _SUBJECT_REACH + 1) for at in subjects))


@cache
def _patterns_by_word(lexicon: Lexicon, rule: str) -> dict[str, list[tuple[int, PhraseGroup, Pattern]]]:
    """Each pattern, with its place in the file, under the rarest words that it needs. "" holds the rest."""
    index = defaultdict(list)
    groups = (PhraseGroup(lexicon, data) for data in lexicon.toml(f"rules/{rule}")["groups"].values())
    for place, (group, pattern) in enumerate((one, each) for one in groups for each in one.patterns):
        for word in pattern.needs[0] if pattern.needs else ("",):
            index[word].append((place, group, pattern))
    return dict(index)


def find_phrases(rule: str, speech: Clue, entries: Sequence[Entry]) -> Iterator[tuple[Span, str]]:
    """The words of each match, and the key of its reason. `entries` starts with the target."""
    index = _patterns_by_word(speech.lexicon, rule)
    for marked, own in _blocks(speech):
        for _, group, pattern in sorted(
            {each for word in ("", *marked.words) for each in index.get(word, ())}
        ):
            for places in group.find(pattern, marked, speech, entries):
                if places.start in own:
                    yield marked.tokens[places.start : places.stop], group.reason
