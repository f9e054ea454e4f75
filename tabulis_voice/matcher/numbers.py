"""Numbers in digits, read out as words."""

import re
from functools import cache, lru_cache
from typing import Any

from tabulis_voice.matcher.lexicon import CACHED_WORDS, Lexicon


def read_out(lexicon: Lexicon, digits: str, ending: str = "") -> list[str]:
    """The ways to say a number, the usual first. `ending` follows the digits: `th` in 20th, `s` in 80s."""
    one_by_one, style = " ".join(digits), lexicon.grammar["number_endings"].get(ending)
    is_code = len(digits) > 15 or digits.startswith("0")
    usual = _say(lexicon, one_by_one if is_code else lexicon.rewrite("digit_groups", digits), style)
    matches = ((re.fullmatch(old, digits), new) for old, new in lexicon.grammar["number_readings"])
    others = [match.expand(new) for match, new in matches if match] + [one_by_one]
    ways = [lexicon.rewrite("numbers", usual), *(_say(lexicon, groups, style) for groups in others)]
    return list(dict.fromkeys(ways))


def _say(lexicon: Lexicon, groups: str, style: str | None) -> str:
    """`groups` holds numbers and words, with spaces between."""
    words, last = [], len(groups.split()) - 1
    for at, group in enumerate(groups.split()):
        words += (
            _spell(lexicon, int(group), style == "ordinal" and at == last) if group.isdigit() else [group]
        )
    return lexicon.rewrite("plural", " ".join(words)) if style == "plural" else " ".join(words)


def value_of(lexicon: Lexicon, words: list[str]) -> int | None:
    """The last number below a hundred among the words."""
    values = _values(lexicon)
    said = tuple(word for word in words if (word,) in values)
    return values.get(said[-2:], values.get(said[-1:]))


@cache
def _values(lexicon: Lexicon) -> dict[tuple[str, ...], int]:
    others = {(word,): number for word, number in lexicon.grammar.get("number_words", {}).items()}
    return {tuple(_spell(lexicon, number)): number for number in range(100)} | others


@cache
def _engine(code: str) -> Any:
    from unicode_rbnf import RbnfEngine  # Slow to import, and most clues hold no number.

    return RbnfEngine.for_language(code)


@lru_cache(CACHED_WORDS)
def _spell(lexicon: Lexicon, number: int, ordinal: bool = False) -> list[str]:
    rules = lexicon.grammar["ordinals" if ordinal else "cardinals"]
    said = _engine(lexicon.code).format_number(number, ruleset_names=[rules]).text
    return re.findall(r"\w+", lexicon.fold(said))
