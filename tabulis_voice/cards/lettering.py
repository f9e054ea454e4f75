"""Upper and lower case on a card, by its language. The pages do the same with `lang` and lettering.js."""

from itertools import pairwise

_DOTTED_I = ("tr", "az")
"""Unicode's languages in which i pairs with İ, and ı with I."""


def keeps_its_case(text: str) -> bool:
    """True of "pH" and "iPhone", which capitals would spoil."""
    return any(one.islower() and two.isupper() for one, two in pairwise(text))


def in_capitals(text: str, language: str) -> str:
    """A target as its card shows it."""
    if keeps_its_case(text):
        return text
    return (text.replace("i", "İ") if language in _DOTTED_I else text).upper()


def caseless(text: str, language: str = "") -> str:
    """The same for two entries that differ only in case."""
    return (text.replace("I", "ı") if language in _DOTTED_I else text).replace("İ", "i").casefold()
