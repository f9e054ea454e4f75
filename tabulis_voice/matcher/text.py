"""The one normaliser: what was written or heard becomes plain tokens."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from tabulis_voice.matcher.homographs import in_its_place
from tabulis_voice.matcher.lexicon import CACHED_WORDS, Lexeme, Lexicon
from tabulis_voice.matcher.numbers import read_out

_LETTERS = r"[^\W0-9_]+(?:'[^\W0-9_]+)*"
_SURROUNDINGS = 4
_PAUSE = re.compile(r"[,.;:!?…—–]|--")
_PUNCTUATION = " .,;:!?…—–-\"“”'‘’()[]*¿¡„«»"
_ORDINAL = re.compile(r"(?<![0-9.])([0-9]{1,2})\.$")


class Token(NamedTuple):
    at: int
    """The index of the written word that holds it. "T-shirt" and "21" each hold two tokens."""
    text: str
    word: Lexeme
    pause: bool
    """Punctuation follows. A hint only: some recognisers write none."""
    hesitation: bool


Span = Sequence[Token]


_Reading = list[tuple[str, Lexeme, bool, bool]]
"""The tokens of one written word, without their `at`."""


@lru_cache(CACHED_WORDS)
def _readings(lexicon: Lexicon, written: str, follows: str, precedes: str) -> list[_Reading]:
    """The ways to say a written word, the plainest first. Its neighbours are given by `_shape`."""
    grammar, plain = lexicon.grammar, lexicon.fold(written)
    for old, new in grammar["symbols"].items() if not plain.isalpha() else ():
        plain = re.sub(old, new, plain)
    number = rf"(?P<digits>{grammar['digits']})(?P<ending>(?:{'|'.join(grammar['number_endings'])})\b)?"
    matches = re.finditer(rf"{number}|{_LETTERS}|(?P<sign>\S)", plain)
    found = [piece for piece in matches if not piece["sign"] or piece[0] in lexicon.spoken_forms]
    may_hesitate = written.strip(_PUNCTUATION) not in lexicon.classes["never_hesitations"]
    pieces: list[list[_Reading]] = []
    for piece, following in zip_longest(found, found[1:]):
        gap = plain[piece.end() : following.start() if following else None]
        initial = len(piece[0]) == 1 and gap == "." and (following is not None or len(found) > 1)
        pause = bool(_PAUSE.search(gap)) and not initial
        ways = _ways_to_say(lexicon, piece, gap, follows, precedes)
        follows = _shape(piece[0])
        pieces.append([_reading(lexicon, way, pause, may_hesitate) for way in ways])
    most = max(map(len, pieces), default=1)
    return [[token for ways in pieces for token in ways[min(way, len(ways) - 1)]] for way in range(most)]


def _ways_to_say(lexicon: Lexicon, piece: re.Match[str], gap: str, follows: str, precedes: str) -> list[str]:
    text = piece[0]
    if piece["digits"]:
        return read_out(lexicon, re.sub(r"\D", "", piece["digits"]), piece["ending"] or "")
    may_be_clipped = gap.startswith("'") or lexicon.look_up(text).is_unlisted(4)
    if may_be_clipped and lexicon.look_up(whole := lexicon.rewrite("clipped", text)).ordinary:
        text = whole
    keys = (f"{text} {precedes}", f"{follows} {text}", text)
    spoken = next(filter(None, map(lexicon.spoken_forms.get, keys)), [])
    return spoken if piece["sign"] else [text, *spoken]


def _reading(lexicon: Lexicon, said: str, pause: bool, may_hesitate: bool) -> _Reading:
    texts, hesitation = said.split(), lexicon.grammar["hesitation"]
    return [
        (
            text,
            lexicon.look_up(text),
            pause and count == len(texts),
            may_hesitate and bool(re.fullmatch(hesitation, text)),
        )
        for count, text in enumerate(texts, 1)
    ]


def _shape(written: str) -> str:
    """0 for a number, and A for what may be a name. Punctuation after either cuts it off."""
    return "0" if written[-1:].isdigit() else "A" if written[:1].isupper() and written[-1:].isalpha() else ""


def readings_of(lexicon: Lexicon, words: Sequence[str]) -> list[list[_Reading]]:
    if lexicon.grammar.get("ordinals_have_a_dot"):
        words = [*(_ORDINAL.sub(r"\1º", word) for word in words[:-1]), *words[-1:]]
    follows = ["", *map(_shape, words)]
    precedes = [*(_shape(word[:1]) for word in words[1:]), ""]
    return [_readings(lexicon, *each) for each in zip(words, follows, precedes, strict=False)]


def tokens_in(readings: list[list[_Reading]], way: int = 0, start: int = 0) -> list[Token]:
    """Each word is read in that way, or in its last one if it has fewer."""
    return [
        Token(at, *each) for at, ways in enumerate(readings, start) for each in ways[min(way, len(ways) - 1)]
    ]


def tokenize(lexicon: Lexicon, words: Sequence[str]) -> list[Token]:
    return tokens_in(readings_of(lexicon, words))


def texts_of(tokens: Span) -> list[str]:
    return [token.text for token in tokens]


def all_function_words(tokens: Span) -> bool:
    return all(token.word.is_a("function") for token in tokens)


class Speech:
    """One stretch of speech."""

    def __init__(self, lexicon: Lexicon, words: Sequence[str], finished: bool = True) -> None:
        self.lexicon, self.words, self.finished = lexicon, words, finished
        self._readings = readings_of(lexicon, words)
        self.all_tokens = tokens_in(self._readings)
        if lexicon.affixes:
            self.all_tokens = [
                each._replace(word=in_its_place(each.word, words, each.at)) for each in self.all_tokens
            ]
        self.tokens = [token for token in self.all_tokens if not token.hesitation]

    @cached_property
    def other_readings(self) -> list[tuple[int, list[Token]]]:
        """Where a word may have been said in another way, its index, and its surroundings read that way."""
        found = []
        for at in sorted({token.at for token in self.all_tokens}):
            start = max(0, at - _SURROUNDINGS)
            for way in range(1, len(self._readings[at])):
                tokens = tokens_in(self._readings[start : at + _SURROUNDINGS + 1], way, start)
                found.append((at, [token for token in tokens if not token.hesitation]))
        return found

    def heard(self, tokens: Span) -> str:
        """As the recogniser wrote it."""
        return " ".join(self.words[tokens[0].at : tokens[-1].at + 1]).strip(_PUNCTUATION)

    def heard_at(self, at: int) -> str:
        return self.words[at].strip(_PUNCTUATION)

    def is_capitals(self, token: Token) -> bool:
        """Written like TV, among words that are not."""
        written = self.heard_at(token.at).removesuffix(self.lexicon.grammar["plural"])
        neighbours = self.words[max(0, token.at - 2) : token.at + 3]
        shouted = len(neighbours) > 1 and all(word == word.upper() for word in neighbours)
        return written.isupper() and not shouted
