"""Turns a phrase pattern into a regular expression. lexicon/README.md describes the notation."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from tabulis_voice.matcher.lexicon import Lexicon

# Patterns run on text in which one of these marks follows every word.
PLAIN, PAUSE = " ", ","
EDGES = {(False, False): PLAIN, (True, False): ";", (False, True): ":", (True, True): "!"}
"""By whether a clause may start after the word, and whether one may end with it."""
MORE_TO_COME = "…"
"""Ends the text while the speaker may go on. It matches no word and no end of a clause."""

_MARK = "[ ,;:!]"
_ANY_WORD = r"[\w']+[ ,;:!]"
_SYMBOL = re.compile(r"<\w+>|(?:\.\.|~)\d|[@*]?[\w']+[?*]?|\S")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class _Fragment(NamedTuple):
    regex: str
    hopeful: str
    """The same, but also content when the text runs out halfway and more may come."""
    needs: tuple[frozenset[str], ...] = ()
    """It cannot match unless the text holds a word of each set. `harf*` stands for any that starts so."""
    word: str = ""


class Pattern:
    def __init__(self, lexicon: Lexicon, source: str, *, hopeful: bool = False) -> None:
        self._piece = _parse(lexicon, source)
        self._hopeful = hopeful
        self.needs = sorted(self._piece.needs, key=_commonness)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Group 1 is the match and group 2 its braces. Compiled on first use, to keep loading quick."""
        return re.compile(f"(?<={_MARK})(?=({self._piece.hopeful if self._hopeful else self._piece.regex}))")


@cache
def _parse(lexicon: Lexicon, source: str) -> _Fragment:
    return _choice(lexicon, iter(_SYMBOL.findall(source)), "")


def _choice(lexicon: Lexicon, symbols: Iterator[str], closer: str) -> _Fragment:
    options: list[list[_Fragment]] = [[]]
    while (symbol := next(symbols, "")) != closer:
        if symbol == "|":
            options.append([])
        else:
            options[-1].append(_element(lexicon, symbol, symbols))
    needs = [[words for piece in option for words in piece.needs] for option in options]
    if len(needs) > 1:
        needs = [[frozenset().union(*(min(each, key=_commonness) for each in needs))] if all(needs) else []]
    # Single words share one mark, which makes the expression several times quicker to compile.
    words = [option[0].word for option in options if len(option) == 1 and option[0].word]
    options = [option for option in options if len(option) != 1 or not option[0].word]
    if words:
        options.append([_word(f"(?:{'|'.join(words)})")])
    regex = "|".join("".join(piece.regex for piece in option) for option in options)
    hopeful = "|".join("".join(piece.hopeful for piece in option) for option in options)
    return _Fragment(f"(?:{regex})", f"(?:{hopeful})", tuple(needs[0]))


def _word(regex: str, *needs: frozenset[str]) -> _Fragment:
    return _Fragment(regex + _MARK, f"(?:{regex}{_MARK}|(?=…))", needs, regex)


@cache
def _commonness(words: frozenset[str]) -> float:
    """Short words are the common ones."""
    return sum(len(word) ** -3.0 for word in words)


@cache
def _single_word(lexicon: Lexicon, symbol: str) -> _Fragment:
    in_patterns = lexicon.writing.for_patterns
    if symbol.startswith("@"):
        lemma = lexicon.fold(symbol[1:])
        forms = frozenset(map(in_patterns, (lemma, *lexicon.listed("inflections", lemma))))
        return _word(f"(?:{'|'.join(sorted(forms))})", forms)
    symbol = in_patterns(symbol)
    if symbol.startswith("*"):
        return _word(symbol.replace("*", r"\w*"))
    spellings = {symbol[:-1], symbol[:-2]} if symbol.endswith("?") else {symbol}
    return _word(symbol.replace("*", r"\w*"), frozenset(spellings))


def _element(lexicon: Lexicon, symbol: str, symbols: Iterator[str]) -> _Fragment:
    if symbol.lstrip("@*")[:1].isalpha():
        return _single_word(lexicon, symbol)
    if symbol in _CLOSERS:
        inner = _choice(lexicon, symbols, _CLOSERS[symbol])
        if symbol == "[":
            return _Fragment(inner.regex + "?", inner.hopeful + "?")
        return _Fragment(f"({inner.regex})", inner.hopeful, inner.needs) if symbol == "{" else inner
    if symbol.startswith("<"):
        return _parse(lexicon, lexicon.toml("macros")[symbol[1:-1]])
    if symbol == "!":
        not_next = f"(?:(?<=,)|(?!{_element(lexicon, next(symbols), symbols).hopeful}))"
        return _Fragment(not_next, f"(?:{not_next}|(?=…))")
    if symbol[-1:].isdigit() and len(symbol) > 1:
        no_pause = "(?<!,)" if symbol.startswith("..") else ""
        gap = f"(?:{no_pause}{_ANY_WORD}){{0,{symbol[-1]}}}"
        return _Fragment(gap + "?", gap)
    if symbol == "^":
        return _Fragment("(?<=[,;!])", "(?:(?<=[,;!])|(?=…))")
    if symbol == "$":
        return _Fragment("(?<=[,:!])", "(?:(?<=[,:!])|(?=…))")
    if symbol == "*":
        return _Fragment(_ANY_WORD, f"(?:{_ANY_WORD}|(?=…))")
    raise ValueError(f"unbalanced brackets or a stray {symbol!r} in a phrase pattern")
