"""Speech written out for the patterns to search."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate

from tabulis_voice.matcher import notation
from tabulis_voice.matcher.lexicon import CACHED_WORDS, Lexeme, Lexicon
from tabulis_voice.matcher.notation import PAUSE, PLAIN, Pattern
from tabulis_voice.matcher.text import Span

_LONGEST_START = 24


@lru_cache(CACHED_WORDS)
def _in_full(word: Lexeme) -> str:
    """ "You're" becomes "you are", and "sooo" becomes "so"."""
    full: str = word.lexicon.grammar["contractions"].get(word.text, "")
    full = full or (word.lexicon.rewrite("contractions", word.text) if "'" in word.text else word.text)
    if full == word.text:
        usual = max(word.unstretched(), key=lambda each: each.use)
        # With the accents that a typed clue may lack.
        full = usual.us if word.lexicon.affixes else usual.text
    return word.lexicon.writing.for_patterns(full)


@lru_cache(CACHED_WORDS)
def _with_its_starts(text: str) -> tuple[str, ...]:
    return text, *(text[:length] + "*" for length in range(1, min(len(text), _LONGEST_START) + 1))


@cache
def _clause_starters(lexicon: Lexicon) -> frozenset[str]:
    starters = lexicon.writing.for_patterns(lexicon.toml("macros")["new_clause"])
    return frozenset(" ".join(each.split()) for each in starters.split("|"))


class MarkedSpeech:
    """Speech as the patterns see it: after each word a pause, a likely edge of a clause, or nothing."""

    def __init__(self, lexicon: Lexicon, tokens: Span, finished: bool) -> None:
        words, marks = [_in_full(token.word) for token in tokens], []
        for at, token in enumerate(tokens[:-1]):
            first, *others = " ".join(words[at + 1 : at + 3]).split()
            ends = not _clause_starters(lexicon).isdisjoint((first, " ".join([first, *others[:1]])))
            starts = not lexicon.classes["interjections"].isdisjoint((words[at], token.text))
            marks.append(PAUSE if token.pause else notation.EDGES[starts, ends])
        # A recogniser puts a full stop after whatever it has heard so far, so the last one says nothing.
        pieces = list(map(str.__add__, words, [*marks, PAUSE if finished else PLAIN]))
        self.tokens = tokens
        self.words = frozenset().union(*map(_with_its_starts, " ".join(words).split()))
        self.text = PAUSE + "".join(pieces) + ("" if finished else notation.MORE_TO_COME)
        self._starts = list(accumulate(map(len, pieces[:-1]), initial=len(PAUSE)))

    def places(self, match: re.Match[str], group: int = 1) -> range:
        start, end = match.span(group)
        stop = bisect_right(self._starts, end - 1) if end > start else 0
        return range(bisect_right(self._starts, start) - 1, stop)

    def search(self, pattern: Pattern) -> Iterable[re.Match[str]]:
        possible = not any(map(self.words.isdisjoint, pattern.needs))
        return pattern.regex.finditer(self.text) if possible else ()
