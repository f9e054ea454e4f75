"""A language's letters: which accents tell words apart, and what its capitals are."""

import re
import unicodedata
from typing import Any


class Writing:
    def __init__(self, grammar: dict[str, Any]) -> None:
        capitals = grammar.get("capitals", {})
        self._own = frozenset(grammar.get("own_letters", ""))
        self._to_upper = str.maketrans(capitals)
        self._to_lower = str.maketrans({capital: small for small, capital in capitals.items()})
        self._plain = str.maketrans(grammar["plain_letters"])
        self._in_patterns = str.maketrans(grammar.get("pattern_letters", {}))
        self._kept = grammar.get("patterns_tell_apart", ())

    def lower(self, text: str) -> str:
        return unicodedata.normalize("NFC", text).translate(self._to_lower).casefold()

    def upper(self, text: str) -> str:
        return text.translate(self._to_upper).upper()

    def title(self, text: str) -> str:
        return re.sub(r"(?<!\w)\w", lambda first: self.upper(first[0]), text)

    def fold(self, text: str) -> str:
        """Lower case, and with no accents but the language's own."""
        plain = self.lower(text).translate(self._plain)
        if plain.isascii():
            return plain
        return "".join(char if char in self._own else unaccented(char) for char in plain)

    def for_patterns(self, text: str) -> str:
        words = self.fold(text).split()
        return " ".join(word if word in self._kept else word.translate(self._in_patterns) for word in words)


def unaccented(text: str) -> str:
    """As typed on an English keyboard."""
    decomposed = unicodedata.normalize("NFKD", text.replace("ı", "i"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))
