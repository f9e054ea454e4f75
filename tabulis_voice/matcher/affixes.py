"""Takes words apart by a language's affixes.toml, where no table could list them all."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

_LONGEST_WORD = 45
_SHORTEST_STEM = 2
_VERB = frozenset("fv")
_A_LETTER = 0.5
"""How much a letter more of a stem weighs against its frequency."""


class Facts(NamedTuple):
    """What a dictionary says of a word. One that it lacks has no kinds."""

    kinds: str = ""
    use: float = 0


Dictionary = Callable[[str], Facts]


class Analysis(NamedTuple):
    base: str
    ending: str
    score: float
    of_a_verb: bool


class Affix:
    """One way to build on a word: a start, a change to the stem, and an ending."""

    def __init__(self, data: dict[str, str], macros: dict[str, str]) -> None:
        self._data, self._macros = data, macros
        self._kinds = frozenset(data["base"])
        self._changes = [change.split(">") for change in data.get("changes", "").split()]
        self._restored = [each.strip("-") for each in data.get("restores", "-").split()]

    def _regex(self, key: str, default: str) -> re.Pattern[str]:
        return re.compile(expanded(self._data.get(key, default), self._macros))

    @cached_property
    def _regexes(self) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
        return self._regex("start", ""), self._regex("ending", ""), self._regex("unless", "(?!)")

    def readings(self, text: str, dictionary: Dictionary) -> Iterator[Analysis]:
        starts, endings, unless = self._regexes
        if len(text) > _LONGEST_WORD or not (start := starts.match(text)):
            return
        for cut in range(start.end() + _SHORTEST_STEM, len(text) + 1):
            if not endings.fullmatch(text, cut):
                continue
            stem, ending = text[start.end() : cut], text[cut:]
            stems = dict.fromkeys((stem, *(re.sub(old, new, stem) for old, new in self._changes)))
            for base in (each + restored for each in stems for restored in self._restored):
                kinds, use = dictionary(base)
                if not (self._kinds.isdisjoint(kinds) or unless.search(f"{kinds}:{stem}+{ending}")):
                    yield Analysis(base, ending, use + _A_LETTER * len(stem), self._kinds <= _VERB)


class Affixes:
    def __init__(self, data: dict[str, Any]) -> None:
        macros, self._compounds = data.get("macros", {}), data["compounds"]
        self._affixes = [Affix(each, macros) for each in data["affixes"]]
        self._first_halves = [Affix(each, macros) for each in self._compounds["first"]]
        self.never_first, self._never_last = (
            set(self._compounds[key].split()) for key in ("never_first", "never_last")
        )
        self._short = self._compounds.get("short_halves", ())
        self.coins_compounds: bool = self._compounds["are_coined"]

    def readings(self, text: str, dictionary: Dictionary) -> list[Analysis]:
        """Each listed word that the text could be a form of, likeliest first."""
        found = {each for affix in self._affixes for each in affix.readings(text, dictionary)}
        return sorted((each for each in found if each.base != text), key=lambda each: (-each.score, each))

    def splits(self, text: str, dictionary: Dictionary, depth: int = 2) -> list[tuple[float, list[str]]]:
        """Each way to read it as a compound, likeliest first, with its score."""
        found = []
        for cut in range(_SHORTEST_STEM, len(text) - 1) if len(text) <= _LONGEST_WORD else ():
            first, last = text[:cut], text[cut:]
            if last in self._never_last or not self._can_be_half(last, dictionary):
                continue
            weight = dictionary(last).use + _A_LETTER * len(last)
            readings = [each for affix in self._first_halves for each in affix.readings(first, dictionary)]
            if first not in self.never_first:
                found += [
                    (weight + each.score, [each.base, last])
                    for each in readings
                    if self._can_be_half(each.base, dictionary)
                ]
            if depth and not readings and self.coins_compounds and len(last) > 3:
                for start in (first, first.removesuffix(self._compounds["link"])):
                    inner = self.splits(start, dictionary, depth - 1)[:1]
                    found += [(min(score, weight), [*parts, last]) for score, parts in inner]
        return sorted(found, reverse=True)

    def _can_be_half(self, text: str, dictionary: Dictionary) -> bool:
        """Short words turn up in long ones by chance, so they have to be common."""
        kinds, use = dictionary(text)
        least = self._compounds["least_use"]
        return text in self._short or ("s" in kinds and use >= least[min(len(text), len(least)) - 1])


def expanded(regex: str, macros: dict[str, str]) -> str:
    """With each <name> replaced, and without the spaces that make it readable."""
    return re.sub(r"<(\w+)>", lambda name: f"(?:{expanded(macros[name[1]], macros)})", "".join(regex.split()))
