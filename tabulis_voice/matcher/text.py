"""The one normaliser: what was written or heard becomes plain tokens."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.lexicon import Word, look_up
from tabulis_voice.matcher.numbers import read_out
from tabulis_voice.rules import Rule

_HESITATION = re.compile(r"u+h+m*|u+m+|e+r+m+|err?|e+h+m*|ahh?|h+m+|mm+|m+h+m+")
_PLAIN_LETTERS = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "ı": "i", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "&": " and "}
)
_PIECE = re.compile(
    r"(?P<digits>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?P<ending>(?:st|nd|rd|th|'?s)\b)?"
    r"|[^\W0-9_]+(?:'[^\W0-9_]+)*"
)
_PAUSE = re.compile(r"[,.;:!?…—–]|--")
_PUNCTUATION = " .,;:!?…—–-\"“”'‘’()[]*¿¡"


def fold(text: str) -> str:
    """Lower case, without accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def squash(text: str) -> str:
    """Folded, and with nothing but letters and digits."""
    return "".join(filter(str.isalnum, fold(text)))


def is_word(written: str) -> bool:
    pieces = [piece[0] for piece in _PIECE.finditer(fold(written))]
    return not all(_is_hesitation(piece, written) for piece in pieces)


def count_words(words: Sequence[str]) -> int:
    """Hesitations and bare punctuation are not words."""
    return sum(map(is_word, words))


def _is_hesitation(piece: str, written: str) -> bool:
    return bool(_HESITATION.fullmatch(piece)) and written.strip(_PUNCTUATION) != "ER"


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    word: Word
    at: int
    """The index of the written word that holds it. "T-shirt" and "21" each hold two tokens."""
    pause: bool
    """Punctuation follows. A hint only: some recognisers write none."""
    hesitation: bool


@lru_cache(20_000)
def _pieces(written: str) -> tuple[tuple[str, bool], ...]:
    """Each piece of a written word, and whether a pause follows it."""
    plain, pieces = fold(written), []
    found = list(_PIECE.finditer(plain))
    for piece, following in zip_longest(found, found[1:]):
        gap = plain[piece.end() : following.start() if following else None]
        initial = len(piece[0]) == 1 and gap == "." and (following is not None or len(found) > 1)
        texts = [piece[0]]
        if piece["digits"]:
            texts = read_out(piece["digits"].replace(",", ""), piece["ending"] or "")
        elif piece[0].endswith("in") and gap.startswith("'") and look_up(piece[0] + "g").ordinary:
            texts = [piece[0] + "g"]
        pieces += [(text, False) for text in texts[:-1]]
        pieces.append((texts[-1], bool(_PAUSE.search(gap)) and not initial))
    return tuple(pieces)


def tokenize(words: Sequence[str]) -> list[Token]:
    return [
        Token(text, look_up(text), at, pause, _is_hesitation(text, written))
        for at, written in enumerate(words)
        for text, pause in _pieces(written)
    ]


class Speech:
    """One stretch of speech."""

    def __init__(self, words: Sequence[str], *, finished: bool = True) -> None:
        self.words = words
        self.finished = finished
        self.all_tokens = tokenize(words)
        self.tokens = [token for token in self.all_tokens if not token.hesitation]

    def heard(self, tokens: Sequence[Token]) -> str:
        """As the recogniser wrote it."""
        return " ".join(self.words[tokens[0].at : tokens[-1].at + 1]).strip(_PUNCTUATION)

    def flag(self, rule: Rule, tokens: Sequence[Token], reason: str, card_word: str = "") -> Flag:
        return Flag(rule, self.heard(tokens), card_word, reason, tokens[0].at, tokens[-1].at)

    def is_capitals(self, token: Token) -> bool:
        """Written like TV, among words that are not."""
        written = self.words[token.at].strip(_PUNCTUATION).removesuffix("s")
        neighbours = self.words[max(0, token.at - 2) : token.at + 3]
        shouted = len(neighbours) > 1 and all(word == word.upper() for word in neighbours)
        return written.isupper() and not shouted
