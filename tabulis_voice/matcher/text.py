"""The one normaliser: what was written or heard becomes plain tokens."""

import re
from collections.abc import Sequence

_HESITATION = re.compile(r"u+[hm]+|e+r+m*|e+h+|a+h+|h+m+|m+h*m+")


def fold(word: str) -> str:
    return re.sub(r"[\W_]", "", word.casefold())


def is_word(word: str) -> bool:
    plain = fold(word)
    return bool(plain) and not _HESITATION.fullmatch(plain)


def count_words(words: Sequence[str]) -> int:
    """Hesitations and bare punctuation are not words."""
    return sum(map(is_word, words))
