"""Which headwords are of one family: they share a stem, and a meaning too."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from building.affixed.meanings import Meanings
from building.affixed.sources import Sources
from building.affixed.words import Words
from building.curated import groups, unrelated_pairs
from tabulis_voice.matcher.affixes import expanded
from tabulis_voice.matcher.lexicon import RARE
from tabulis_voice.matcher.writing import unaccented

_RAREST = 1.8


class Stems:
    """Cuts words by the `families` table of affixes.toml, whose affixes are written without accents."""

    def __init__(self, sources: Sources) -> None:
        self._rules = rules = sources.toml("affixes")["families"]
        particles = unaccented(sources.toml("classes").get("verb_particles", "")).split()
        self._prefix = re.compile(expanded("|".join((rules["prefix"], *particles)), {}))
        self._rest = re.compile(
            expanded(f"({rules['suffix']}){{0,{rules['most_suffixes']}}}({rules['ending']})", {})
        )
        self._ending = re.compile(expanded(rules["ending"], {}))
        self._changes = [change.split(">") for change in rules["changes"].split()]
        self._shortest = rules.get("shortest", 3)
        self.is_sure = re.compile(expanded(rules["sure"], {})).fullmatch
        self.sure_length = rules.get("sure_length", math.inf)
        self.of = cache(self._of)

    def _of(self, word: str) -> dict[str, bool]:
        """Each stem, with whether it is all of the word but its ending."""
        plain, found = unaccented(word), {}
        starts = [0, *(at for at in range(1, len(word) - 3) if self._prefix.fullmatch(plain, 0, at))]
        for start in starts if len(plain) == len(word) else ():
            for end in range(start + self._shortest, len(word) + 1):
                if self._rest.fullmatch(plain, end):
                    stem = (word if self._rules.get("accents_stay") else plain)[start:end]
                    for old, new in self._changes:
                        stem = re.sub(old, new, stem)
                    is_bare = not start and bool(self._ending.fullmatch(plain, end))
                    found[stem] = found.get(stem, False) or is_bare
        return found

    def start(self, word: str) -> str:
        """Two letters past any prefix."""
        plain = unaccented(word)
        for old, new in self._changes:
            plain = re.sub(old, new, plain)
        return plain[
            : 2 + max((at for at in range(len(plain) - 3) if self._prefix.fullmatch(plain, 0, at)), default=0)
        ]

    def without_vowels(self, word: str) -> set[str]:
        """What is left of a short word: its consonants, and a mark for the vowel."""
        vowels, stems = self._rules.get("vowels"), self.of(word)
        return (
            {re.sub(vowels, "*", stem) for stem in stems if len(word) - len(stem) <= 2} if vowels else set()
        )


def find_families(words: Words, meanings: Meanings, stems: Stems) -> dict[str, set[str]]:
    code, fold = words.sources.code, words.sources.fold
    unrelated = {frozenset(map(fold, pair)) for pair in unrelated_pairs(code)}
    near: dict[str, set[str]] = defaultdict(set)

    def join(first: str, second: str) -> None:
        if unaccented(first) != unaccented(second) and frozenset((first, second)) not in unrelated:
            near[first].add(second)
            near[second].add(first)

    headwords = [
        word for word, kinds in words.kinds.items() if "x" not in kinds and words.use.get(word, 0) >= _RAREST
    ]
    headwords = [word for word in headwords if words.kinds[word] != {"N"} or meanings.is_known(word)]
    for find in (_by_stem, _by_forms, _by_english):
        for pair in find(headwords, words, meanings, stems):
            join(*pair)
    for root in sorted(near):
        for stem in (stem for stem, is_bare in stems.of(root).items() if is_bare):
            children = sorted(each for each in near[root] if stem in stems.of(each) and each[:2] == root[:2])
            # Two words that come from one may be kin: panadero, pan, panecillo.
            for first, second in combinations(children, 2):
                if meanings.carries(first, second) or meanings.carries(second, first):
                    join(first, second)
            # What shares a longer stem with a child is one too: zapato, zapatero, zapatería.
            grandchildren = [(each, kin) for each in children for kin in sorted(near[each])]
            for child, other in grandchildren:
                shared = stems.of(child).keys() & stems.of(other).keys()
                if stem in shared and other[:2] == root[:2] and max(map(len, shared)) > len(stem) + 1:
                    join(root, other)
    # A sure suffix changes no kinship: Sängerin is to singen as Sänger is.
    sure = sorted((base, word) for base in near for word in near[base] if stems.is_sure(f"{base} {word}"))
    for base, word in sure:
        for kin in [kin for kin in near[base] if len(kin) <= len(base) and word.startswith(base[:3])]:
            join(word, kin)
    for group in groups("families", code):
        for pair in combinations(map(fold, group), 2):
            join(*pair)
    return near


def _by_english(
    headwords: list[str], words: Words, meanings: Meanings, stems: Stems
) -> Iterator[tuple[str, str]]:
    """Words that only start alike, and whose translations are of one family: leer, lector; read, reader."""
    by_gloss = defaultdict(list)
    for word in headwords:
        for gloss in meanings.in_english(word)[0]:
            by_gloss[stems.start(word), gloss].append(word)
    for word in headwords:
        own, kin = meanings.in_english(word)
        for gloss in own | kin:
            for other in by_gloss.get((stems.start(word), gloss), ()):
                # With one translation and one part of speech, they are only synonyms.
                if gloss in kin or ("v" in words.kinds[word]) != ("v" in words.kinds[other]):
                    yield word, other


def _by_stem(
    headwords: list[str], words: Words, meanings: Meanings, stems: Stems
) -> Iterator[tuple[str, str]]:
    by_stem = defaultdict(list)
    for word in sorted(headwords, key=lambda word: (len(word), word)):
        for stem in stems.of(word):
            by_stem[stem].append(word)
    for stem, bucket in by_stem.items():
        for pair in combinations(bucket, 2):
            # A short stem says little unless it is a word.
            is_root = [stems.of(word)[stem] for word in pair]
            if not any(is_root):
                if len(stem) > 3 and pair[0][0] == pair[1][0] == stem[0] and meanings.translate_alike(*pair):
                    yield pair
                continue
            base, word = pair if is_root[0] else pair[::-1]
            is_sure = stems.is_sure(f"{base} {word}") or (
                len(stem) >= stems.sure_length and base[:4] == word[:4]
            )
            # A verb is often the root, though it is the longer: ein Kuss, küssen.
            if (
                is_sure
                or meanings.carries(word, base)
                or meanings.translate_alike(*pair)
                or (len(stem) > 3 and meanings.defines(base, word))
            ):
                yield pair


def _by_forms(
    headwords: list[str], words: Words, meanings: Meanings, stems: Stems
) -> Iterator[tuple[str, str]]:
    """A headword that is a form of another (cuento, contar), or has the consonants of one (Flug, flog)."""
    by_consonants = defaultdict(list)
    for noun in (word for word in headwords if "n" in words.kinds[word]):
        for stem in stems.without_vowels(noun):
            by_consonants[stem].append(noun)
    listed = set(headwords)
    for form, lemma in (
        (form, lemma) for form, shares in words.shares.items() for lemma in listed.intersection(shares)
    ):
        is_verb = "v" in words.kinds[lemma]
        if form in listed:
            is_plain = not (
                is_verb or words.by_rule or form in words.sources.definitions
            ) and lemma in words.lemmas(form)
            if is_plain or meanings.carries(form, lemma) or meanings.translate_alike(form, lemma):
                yield form, lemma
        if is_verb and words.use[form] >= 3 and form[0] == lemma[0]:
            for noun in {noun for stem in stems.without_vowels(form) for noun in by_consonants.get(stem, ())}:
                if meanings.in_english(lemma)[0] & set().union(*meanings.in_english(noun)):
                    yield noun, lemma


def part_from_their_halves(
    families: dict[str, set[str]], compounds: dict[str, list[str]], words: Words
) -> None:
    """A half is a part of a compound and no form of it, so it is legal where the compound is a taboo word."""
    for word, parts in compounds.items():
        halves = {part.lstrip(RARE) for part in parts}
        if halves.isdisjoint(words.classes.get("verb_particles", ())):
            for kin in halves.union(*(families.get(half, ()) for half in halves)) & families.get(word, set()):
                if kin in halves or len(kin) < len(word) - 3:
                    families[word].discard(kin)
                    families[kin].discard(word)
