"""Letters as recognisers write them, and spelling aloud."""

from collections.abc import Iterator, Sequence
from functools import cache

from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.lexicon import toml, word_class
from tabulis_voice.matcher.text import Speech, Token
from tabulis_voice.rules import Rule

_LONGEST_SPELLING = 30


@cache
def _letter_names() -> dict[str, str]:
    names = toml("classes")["letter_names"]
    return {name: letter for letter, written in names.items() for name in (letter, *written.split())}


def letter_of(text: str) -> str:
    """The letter that "c", "see" or "c's" names; empty for any other word."""
    return _letter_names().get(text.removesuffix("'s"), "")


def find_spelling(speech: Speech, entries: Sequence[Entry]) -> Iterator[Flag]:
    """Letters in a row that spell a card word or a piece of the target. B B C on its own is legal."""
    tokens, start = speech.tokens, 0
    while start < len(tokens):
        letters, best = "", None
        for end in range(start, min(len(tokens), start + _LONGEST_SPELLING)):
            text = tokens[end].text
            if text in ("double", "then", "and") and (letters or text == "double"):
                continue
            if not (letter := letter_of(text)):
                break
            letters += letter * (2 if end and tokens[end - 1].text == "double" else 1)
            span = tokens[start : end + 1]
            if entry := next(
                (each for each in entries if _spells(letters, span, each, each is entries[0])), None
            ):
                best = entry, span
        if best and (speech.finished or best[1][-1] is not tokens[-1] or len(best[1]) > 2):
            entry, span = best
            yield speech.flag(Rule.LETTER, span, f"That spells out letters of {entry.shown}.", entry.written)
            start += len(span) - 1
        start += 1


def _spells(letters: str, span: Sequence[Token], entry: Entry, is_target: bool) -> bool:
    spelled = [token for token in span if letter_of(token.text)]
    if len(spelled) < 2 or letters not in entry.letters:
        return False
    sure = sum(token.text not in word_class("letters_or_words") for token in spelled)
    at_start = any(word.text.startswith(letters) for word in entry.tokens) or entry.letters.startswith(
        letters
    )
    if len(spelled) == 2:
        set_apart = span[0].at == span[-1].at or all(token.pause for token in span)
        everyday = letters in word_class("everyday_initials")
        return (
            is_target
            and not everyday
            and sure + set_apart >= 2
            and (at_start or entry.letters.endswith(letters))
        )
    return at_start or (is_target and (sure > 0 or len(spelled) > 3))
