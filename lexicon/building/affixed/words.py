"""Which words are listed, and the lemmas of each."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Prefix
from wordfreq import get_frequency_dict

from building.affixed.sources import Sources
from building.curated import groups
from tabulis_voice.matcher.affixes import Affixes, Analysis, Facts
from tabulis_voice.matcher.lexicon import RARE
from tabulis_voice.matcher.writing import unaccented

_RAREST, _COMMON, _WITHOUT_A_DICTIONARY = 1.5, 2.4, 3.0
_LEAST_SHARE, _AGAINST_A_HEADWORD = 0.15, 0.25
"""How much of a word's use must belong to a lemma: "casa" is seldom a form of casar."""
_MOST_INFLECTIONS = 50
_ROUNDS = 8
_UNLISTED = Facts()


def zipf(frequency: float) -> float:
    return math.log10(frequency) + 9 if frequency > 1e-9 else 0


class Words:
    def __init__(self, sources: Sources) -> None:
        self.sources, self.affixes = sources, Affixes(sources.toml("affixes"))
        self.frequency: dict[str, float] = defaultdict(float)
        for word, frequency in get_frequency_dict(sources.code).items():
            if word.isalpha() and zipf(frequency) >= _RAREST:
                self.frequency[sources.fold(word)] += frequency
        self.classes = {
            name: set(sources.fold(words).split()) for name, words in sources.toml("classes").items()
        }
        self._drop_english()
        never = re.compile(sources.settings.get("never_headwords", "")).fullmatch
        self.kinds = {word: set(kinds) for word, kinds in sources.kinds.items() if kinds and not never(word)}
        for word in self.classes["function"]:
            self.kinds.setdefault(word, set()).add("x")
        self.shares: dict[str, dict[str, float]] = {}
        """For each form, how much of its use each lemma has."""
        self.use = {word: zipf(frequency) for word, frequency in self.frequency.items()}
        self._weigh(self._candidates())
        wanted = {lemma for shares in self.shares.values() for lemma in shares}
        wanted |= {word for word in self.kinds if word in sources.spelled and "N" not in self.kinds[word]}
        self.kinds = {word: kinds for word, kinds in self.kinds.items() if word in wanted}
        self._twins = self._by_plain_letters()
        self.listed = {word: self.in_dictionary(word) for word in (*self.kinds, *self.shares)}

    def _drop_english(self) -> None:
        """Frequency lists and big dictionaries hold "dog" and "love", which players mean as English."""
        sources, english = self.sources, get_frequency_dict("en")
        for word in [word for word in self.frequency if word in english and word not in sources.spelled]:
            use, is_defined = zipf(self.frequency[word]), word in sources.definitions
            is_form = any(
                lemma != word and lemma in sources.definitions for lemma in sources.lemmas.get(word, ())
            )
            is_name = sources.kinds.get(word) == {"N"} and zipf(english[word]) < 4.3
            if zipf(english[word]) > use + 0.6 and use < 4.7 and not (is_defined or is_form or is_name):
                del self.frequency[word]
                sources.kinds.pop(word, None)

    def in_dictionary(self, word: str) -> Facts:
        kinds = self.kinds.get(word, set())
        lemmas = [self.kinds[lemma] for lemma in self.shares.get(word, ()) if lemma != word]
        if not (kinds or lemmas):
            return Facts()
        ordinary = "w" if any(each - {"N"} for each in (kinds, *lemmas)) else ""
        verb_form = "f" if any("v" in each for each in lemmas) else ""
        return Facts(ordinary + "".join(sorted(kinds)) + verb_form, self.use.get(word, 0))

    def splits(self, word: str) -> list[tuple[float, list[str]]]:
        return self.affixes.splits(word, lambda each: self.listed.get(each, _UNLISTED))

    def _candidates(self) -> dict[str, set[str]]:
        """What the sources say first; then what the affixes make of the rest."""
        sources, found = self.sources, {}
        for word in self.frequency:
            lemmas = {lemma for lemma in (word, *sources.lemmas.get(word, ())) if lemma in self.kinds}
            if lemmas:
                found[word] = lemmas
        self.shares = {word: dict.fromkeys(lemmas, 1.0) for word, lemmas in found.items()}
        by_rule = sources.settings.get("forms_by_rule")
        for word in sorted(self.frequency, key=lambda word: (len(word), word)):
            if word in found and not by_rule:
                continue
            readings = self.affixes.readings(word, self.in_dictionary)
            # A clue says "yaz" for summer, and hardly ever to order somebody to write.
            readings = [each for each in readings if each.ending or word not in self.kinds]
            lemmas = {
                lemma for each in (readings if by_rule else readings[:1]) for lemma in self._behind(each)
            }
            if not lemmas and word not in found and self.use[word] >= _COMMON:
                lemmas = {lemma for lemma in sources.lemmas.get(word, ()) if lemma in self.frequency}
                self.kinds |= {lemma: {sources.unsure[lemma]} for lemma in lemmas if lemma not in self.kinds}
            if lemmas and "x" not in self.kinds.get(word, ()):
                found[word] = found.get(word, set()) | lemmas
        for word, *others in groups("not_forms", sources.code):
            for other in filter(found.__contains__, others):
                found[other] = found[other] - {word} or found[other]
        return found

    def _behind(self, reading: Analysis) -> list[str]:
        """The base, or its lemmas where it is a form itself: bébe-te-lo."""
        lemmas = [
            lemma for lemma in (reading.base, *self.shares.get(reading.base, ())) if lemma in self.kinds
        ]
        fitting = [lemma for lemma in lemmas if "v" in self.kinds[lemma] or not reading.of_a_verb]
        return [reading.base] if reading.base in fitting else fitting

    def _weigh(self, candidates: dict[str, set[str]]) -> None:
        """Shares out each form by expectation-maximisation, from how common each lemma and each ending is."""
        slots = {
            word: {lemma: self._slot(word, lemma) for lemma in sorted(lemmas)}
            for word, lemmas in candidates.items()
        }
        self.shares = {word: dict.fromkeys(lemmas, 1 / len(lemmas)) for word, lemmas in slots.items()}
        ambiguous = [word for word, lemmas in slots.items() if len(lemmas) > 1]
        for _ in range(_ROUNDS):
            total: dict[str, float] = defaultdict(lambda: 1e-15)
            for word, shares in self.shares.items():
                for lemma, share in shares.items():
                    total[lemma] += share * self.frequency[word]
            common = {lemma for lemma in total if zipf(total[lemma]) >= 3.3}
            could: dict[tuple, int] = defaultdict(int)
            for lemma in common:
                for at in range(len(lemma) + 1):
                    could["v" in self.kinds[lemma], lemma[at:]] += 1
            do: dict[tuple, float] = defaultdict(lambda: 1e-4)
            for word, shares in self.shares.items():
                for lemma in common.intersection(shares):
                    do[slots[word][lemma]] += shares[lemma] * self.frequency[word] / total[lemma]
            for word in ambiguous:
                odds = {
                    lemma: total[lemma] * do[slot] / (could[slot[:2]] + 1)
                    for lemma, slot in slots[word].items()
                }
                self.shares[word] = {lemma: each / sum(odds.values()) for lemma, each in odds.items()}
        for lemma, frequency in total.items():
            self.use[lemma] = max(self.use.get(lemma, 0), zipf(frequency))

    def _slot(self, word: str, lemma: str) -> tuple[bool, str, str]:
        shared = Prefix.similarity(word, lemma)
        ending = unaccented(word[shared:])
        for old, new in self.sources.settings.get("alike_in_endings", {}).items():
            ending = ending.replace(old, new)
        return "v" in self.kinds[lemma], lemma[shared:], ending

    def lemmas(self, word: str) -> set[str]:
        """Those that it has often enough to count, itself among them if it is a headword."""
        shares = self.shares.get(word, {})
        least = _AGAINST_A_HEADWORD if word in self.kinds else _LEAST_SHARE
        return {
            lemma
            for lemma in (word, *shares)
            if shares.get(lemma, 0) >= least or (lemma == word and word in self.kinds)
        }

    def by_use(self, words: Iterable[str]) -> list[str]:
        return sorted(words, key=lambda word: (-self.use.get(word, 0), word))

    def _by_plain_letters(self) -> dict[str, str]:
        twins: dict[str, str] = {}
        typed = str.maketrans(self.sources.settings.get("typed_as", {}))
        for word in self.by_use(
            word for word in {*self.shares, *self.kinds} if self.use.get(word, 0) >= _COMMON
        ):
            twins.setdefault(unaccented(word), word)
            twins.setdefault(unaccented(word.translate(typed)), word)
        return twins

    def accented(self) -> dict[str, str]:
        """Where capitals lose a dot, as in KEDI, a word without accents needs its row too."""
        fold = self.sources.fold
        return {
            plain: word for plain, word in self._twins.items() if word != fold(plain.upper()) or word != plain
        }

    def _meant(self, word: str) -> str:
        """The word with accents that a far rarer one without them nearly always stands for: medico."""
        twin = self._twins.get(word, word)
        is_slip = word not in self.kinds and twin in self.kinds and self.use[twin] > self.use[word] + 0.7
        return twin if is_slip else word

    def rows(self) -> Iterator[tuple[str, ...]]:
        for word in {*self.frequency, *self.kinds}:
            meant, (kinds, use) = self._meant(word), self.in_dictionary(word)
            if not kinds:
                if self.use[word] >= _WITHOUT_A_DICTIONARY and unaccented(word) not in self._twins:
                    yield word, str(round(self.use[word] * 10)), "", "", "", ""
            elif word in self.kinds or use >= _COMMON or meant != word or not self._follows_the_rules(word):
                lemmas = self.lemmas(meant)
                rare = (
                    lemma
                    for lemma in self.shares.get(meant, ())
                    if lemma not in lemmas and "v" in self.kinds[lemma]
                )
                cell = sorted(lemmas - {meant}) + sorted(
                    RARE + lemma
                    for lemma in rare
                    if self.use[lemma] >= 3.3 and not self.sources.settings.get("forms_by_rule")
                )
                kinds = self.in_dictionary(meant).kinds
                yield word, str(round(use * 10)), kinds, "" if meant == word else meant, " ".join(cell), ""

    def _follows_the_rules(self, word: str) -> bool:
        return {each.base for each in self.affixes.readings(word, self.in_dictionary)[:1]} == self.lemmas(
            word
        )

    def inflections(self) -> Iterator[tuple[str, str]]:
        """A verb has all its forms, for the phrase patterns, and other words those that are surely theirs."""
        forms = defaultdict(list)
        for word in self.by_use(self.shares):
            for lemma in self.shares[word] if self.use[word] >= _COMMON else ():
                is_plain_verb = "v" in self.kinds[lemma] and not self.sources.settings.get("forms_by_rule")
                if lemma != word and self.use[lemma] >= 3 and (is_plain_verb or lemma in self.lemmas(word)):
                    forms[lemma].append(word)
        return ((lemma, " ".join(words[:_MOST_INFLECTIONS])) for lemma, words in forms.items())

    def in_text(self, text: str) -> set[str]:
        """The words of a definition, and their lemmas."""
        words = set(re.findall(r"\w+", self.sources.fold(text)))
        return words.union(*map(self.lemmas, words))
