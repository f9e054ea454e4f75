"""Numbers in digits, read out as words."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, 2)
}


def read_out(digits: str, ending: str = "") -> list[str]:
    """`ending` is what follows the digits: `th` in 20th, `s` in 80s."""
    if len(digits) > 15 or (len(digits) > 1 and digits.startswith("0")):
        words = [_SMALL[int(digit)] for digit in digits]
    elif re.fullmatch("(1[1-9]|20)[1-9][0-9]", digits):  # A year.
        words = _spell(int(digits[:2])) + _spell(int(digits[2:]))
    else:
        words = _spell(int(digits))
    if len(words) == 2 and words[0] == "one":  # 100 is as often "a hundred".
        del words[0]
    if ending:
        stem = re.sub("y$", "ie", words[-1])
        words[-1] = stem + "s" if ending.endswith("s") else _ORDINALS.get(words[-1], stem + "th")
    return words


def value_of(words: list[str]) -> int | None:
    """The last number below a hundred among the words."""
    values = [_VALUES[word] for word in words if word in _VALUES]
    if len(values) > 1 and values[-2] >= 20 and values[-1] < 10:
        return values[-2] + values[-1]
    return values[-1] if values else None


def _spell(number: int) -> list[str]:
    if number < 20:
        return [_SMALL[number]]
    for size, name in _SCALES:
        if number >= size:
            return [*_spell(number // size), name, *(_spell(number % size) if number % size else ())]
    return [_TENS[number // 10 - 2], *(_spell(number % 10) if number % 10 else ())]
