"""Clippings and initials among synonyms, in both directions."""

import re
from collections import defaultdict
from itertools import permutations

from building.affixed.families import Stems
from building.affixed.words import Words
from building.curated import groups
from tabulis_voice.matcher.writing import unaccented

_RAREST = 2.7


def find_short_forms(words: Words, stems: Stems) -> dict[str, set[str]]:
    sources, fold = words.sources, words.sources.fold
    curated = ([each.replace("_", " ") for each in group] for group in groups("short_forms", sources.code))
    pairs = [(short, long) for long, *shorts in curated for short in shorts]
    for group in sources.synonyms:
        for written, long in permutations(group, 2) if min(map(len, group), default=9) <= 6 else ():
            short = fold(written)
            if short.isalpha() and words.use.get(short, 0) >= _RAREST and re.fullmatch(r"[\w -]+", long):
                is_word = not words.kinds.get(short, set()).isdisjoint("avrx") or (
                    short in sources.spelled and short in words.shares and words.kinds.get(short) != {"N"}
                )
                if (
                    _are_initials(short, fold(long), words) and not is_word
                    if written.isupper()
                    else _clips(short, fold(long), words, stems)
                ):
                    pairs.append((short, long))
    table = defaultdict(set)
    for first, second in (pair for each in pairs for pair in permutations(map(fold, each))):
        table[re.sub("[ -]", "", first)].add(second)
    return table


def _are_initials(short: str, long: str, words: Words) -> bool:
    """Its letters come in the long form in that order: TV, LKW."""
    is_known = all(word in words.use for word in re.split("[ -]", long))
    return (
        1 < len(short) <= 5
        and len(long) > len(short) + 3
        and is_known
        and short not in long
        and bool(re.match(".*".join(short), long))
    )


def _clips(short: str, long: str, words: Words, stems: Stems) -> bool:
    """The start of a word, and not one from which the word is derived or compounded."""
    if len(short) < 3 or len(long) - len(short) < 3 or words.use.get(long, 0) < _RAREST - 0.4:
        return False
    if not unaccented(long).startswith(unaccented(short)):
        return False
    is_derived = any(is_bare and stem in stems.of(long) for stem, is_bare in stems.of(short).items())
    splits = words.splits(long)
    is_half = words.use[short] >= 4 and any(parts[0] == short for _, parts in splits)
    return "n" in words.kinds.get(long, ()) and words.use[short] < 4.9 and not (is_derived or is_half)
