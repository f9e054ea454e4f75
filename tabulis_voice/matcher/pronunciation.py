"""Rough pronunciations, for words that a recogniser spells by ear."""

import re
from functools import cache, lru_cache

from rapidfuzz.distance import Levenshtein

from tabulis_voice.matcher.lexicon import look_up, toml

# The dictionary's phonemes, reduced to those that an English speaker keeps apart in a foreign word.
_ROUGH = str.maketrans(
    {"@": "a", "^": "a", "W": "au", "Y": "ai", "D": "d", "R": "er", "E": "e", "I": "i", "N": "n", "O": "o"}
    | {"Q": "oi", "T": "t", "U": "u", "Z": "S", "z": "s", "y": "i", "w": "u"}
)
_ALIKE = str.maketrans("eioubdgvCjm", "aaaaptkfSSn")
_DOUBLED = re.compile(r"(.)\1+")


@cache
def _rules(language: str) -> tuple[re.Pattern[str], list[str]]:
    table = toml("spelling_sounds")
    rules = [rule.split(">") for rule in (table.get(language, "") + " " + table["any"]).split()]
    return re.compile("|".join(f"({spelling})" for spelling, _ in rules)), [sound for _, sound in rules]


@lru_cache(20_000)
def sounds_by_rule(text: str, language: str) -> str:
    """`text` is in lower case and keeps its accents."""
    pattern, sounds = _rules(language)
    return _DOUBLED.sub(r"\1", pattern.sub(lambda match: sounds[(match.lastindex or 1) - 1], text))


def english_sounds(text: str, *, by_rule: bool = False) -> str:
    listed = () if by_rule else look_up(text).sounds
    return _DOUBLED.sub(r"\1", listed[0].translate(_ROUGH)) if listed else sounds_by_rule(text, "en")


def likeness(first: str, second: str) -> float:
    """From 0 to 1. Swapping a vowel, or a sound for its near twin, costs half."""
    return sum(map(Levenshtein.normalized_similarity, _exact_and_loose(first), _exact_and_loose(second))) / 2


@lru_cache(20_000)
def _exact_and_loose(sounds: str) -> tuple[str, str]:
    return _DOUBLED.sub(r"\1", sounds), _DOUBLED.sub(r"\1", sounds.translate(_ALIKE))
