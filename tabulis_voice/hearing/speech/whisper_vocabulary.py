"""Whisper's tokens, and the words that they spell."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer


class Vocabulary:
    def __init__(self, folder: Path, *, is_english: bool = True) -> None:
        self._is_english = is_english
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def special(self, *names: str) -> list[int]:
        return [self._tokenizer.token_to_id(name) or 0 for name in names]

    def encode(self, text: str) -> list[int]:
        # A card may hold anything, even the spelling of a control token.
        spaced = " " + text.replace("<|", "<")
        return list(self._tokenizer.encode(spaced, add_special_tokens=False).ids) if text else []

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def spans(self, tokens: Sequence[int]) -> list[slice]:
        """The tokens of each word, with its punctuation."""
        starts = [
            at for at, token in enumerate(tokens) if not at or self._tokenizer.decode([token])[:1] == " "
        ]
        return [slice(start, stop) for start, stop in zip(starts, [*starts[1:], len(tokens)], strict=False)]

    def usual_case(self, word: str) -> str:
        """As Whisper would write it in mid-sentence. Common spellings have few tokens, and early ones."""
        if not self._is_english:  # The tokens are shared among languages, and tell little of any one.
            return word.capitalize() if word.isupper() else word
        cases = (word, word.lower(), word.capitalize())
        return min(cases, key=lambda cased: (len(tokens := self.encode(cased)), sum(tokens)))
