"""Which words are listed, and the lemmas of each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from wordfreq import get_frequency_dict

from building.affixed.shares import share_out, zipf
from building.affixed.sources import Sources
from building.curated import unrelated_pairs
from tabulis_voice.language import ENGLISH
from tabulis_voice.matcher.affixes import Affixes, Analysis, Facts
from tabulis_voice.matcher.lexicon import RARE, lexicon_of
from tabulis_voice.matcher.writing import unaccented

_RAREST, _COMMON, _WITHOUT_A_DICTIONARY = 1.6, 2.4, 3.0
_LEAST_SHARE, _AGAINST_A_HEADWORD = 0.15, 0.25
"""How much of a word's use must belong to a lemma: "casa" is seldom a form of casar."""
_FOREIGN = 2.5
_MOST_INFLECTIONS = 50
_UNLISTED = Facts()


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
        doubtful = re.compile(sources.settings.get("headwords_if_spelled", "")).fullmatch
        for word in [word for word in self.kinds if doubtful(word) and word not in sources.spelled]:
            del self.kinds[word]
        for word in self.classes["function"]:
            self.kinds.setdefault(word, set()).add("x")
        self.shares: dict[str, dict[str, float]] = {}
        """For each form, how much of its use each lemma has."""
        self.use = {word: zipf(frequency) for word, frequency in self.frequency.items()}
        self._obscure: set[str] = set()
        self.by_rule = sources.settings.get("forms_by_rule", False)
        candidates, alike = self._candidates(), sources.settings.get("alike_in_endings", {})
        verbs = {word for word, kinds in self.kinds.items() if "v" in kinds}
        self.shares, totals = share_out(candidates, self.frequency, verbs, alike)
        self.use |= {lemma: max(self.use.get(lemma, 0), zipf(total)) for lemma, total in totals.items()}
        wanted = {lemma for shares in self.shares.values() for lemma in shares}
        wanted |= {word for word in self.kinds if word in sources.spelled and "N" not in self.kinds[word]}
        self.kinds = {word: kinds for word, kinds in self.kinds.items() if word in wanted}
        self._twins = self._by_plain_letters()
        self.listed = {word: self.in_dictionary(word) for word in (*self.kinds, *self.shares)}

    def _drop_english(self) -> None:
        """Frequency lists and big dictionaries hold "dog" and "love", which players mean as English."""
        sources, english = self.sources, get_frequency_dict("en")
        for word in [word for word in self.frequency if word in english]:
            use, is_defined = zipf(self.frequency[word]), word in sources.definitions
            # Turkish has a rare word "car", but what was counted is the English one.
            if _FOREIGN < use < 4 and zipf(english[word]) > use + 1.5:
                self.frequency[word] = 10 ** (_FOREIGN - 9)
            if word in sources.spelled and sources.kinds.get(word) != {"N"}:
                continue
            is_form = any(
                lemma != word and lemma in sources.definitions for lemma in sources.lemmas.get(word, ())
            )
            is_name = sources.kinds.get(word) == {"N"} and not lexicon_of(ENGLISH).look_up(word).ordinary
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
        # Big dictionaries hold many short oddities, which would turn up in every long word.
        is_defined = (
            each in self.sources.definitions or each in self.sources.in_wordnets
            for each in (word, *self.shares.get(word, ()))
            if not self.kinds.get(each, set()).isdisjoint("nav")
        )
        stands = "s" if ordinary and "x" not in kinds and (len(word) > 5 or any(is_defined)) else ""
        return Facts(ordinary + "".join(sorted(kinds)) + verb_form + stands, self.use.get(word, 0))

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
        by_rule = self.by_rule
        for word in sorted(self.frequency, key=lambda word: (len(word), word)):
            if word in found and not by_rule:
                continue
            readings = self.affixes.readings(word, self.in_dictionary)
            # A clue says "yaz" for summer, and hardly ever to order somebody to write.
            readings = [each for each in readings if each.ending] or ([] if word in self.kinds else readings)
            lemmas = {
                lemma for each in (readings if by_rule else readings[:1]) for lemma in self._behind(each)
            }
            if not lemmas and word not in found and self.use[word] >= _COMMON:
                lemmas = {lemma for lemma in sources.lemmas.get(word, ()) if lemma in self.frequency}
                self.kinds |= {lemma: {sources.unsure[lemma]} for lemma in lemmas if lemma not in self.kinds}
            if lemmas and "x" not in self.kinds.get(word, ()):
                found[word] = found.get(word, set()) | lemmas
                # An obscure headword should not hide a form of a common one.
                is_obscure = word not in sources.in_wordnets and word not in sources.compounds
                if is_obscure and any(self.use.get(lemma, 0) > self.use[word] + 0.3 for lemma in lemmas):
                    self._obscure.add(word)
        unrelated = unrelated_pairs(sources.code)
        return {
            word: {each for each in lemmas if frozenset((word, each)) not in unrelated} or lemmas
            for word, lemmas in found.items()
        }

    def _behind(self, reading: Analysis) -> list[str]:
        """The base, or its lemmas where it is a form itself: bébe-te-lo."""
        lemmas = [
            lemma for lemma in (reading.base, *self.shares.get(reading.base, ())) if lemma in self.kinds
        ]
        fitting = [lemma for lemma in lemmas if "v" in self.kinds[lemma] or not reading.of_a_verb]
        return [reading.base] if reading.base in fitting else fitting

    def lemmas(self, word: str) -> set[str]:
        """Those that it has often enough to count, itself among them if it is a headword."""
        shares, kinds = self.shares.get(word, {}), self.kinds.get(word, set())
        # A town called Füssen takes nothing from the feet.
        is_namesake = (kinds == {"N"} and not self.by_rule) or word in self._obscure
        rest = sum(share for lemma, share in shares.items() if lemma != word) if is_namesake else 1
        least = _AGAINST_A_HEADWORD if kinds else _LEAST_SHARE
        return {lemma for lemma, share in shares.items() if share >= least * rest} | (
            {word} if kinds else set()
        )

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
        use, is_headword = self.use.get(word, 0), self.kinds.get(word, {"N"}) != {"N"}
        is_slip = twin in self.kinds and self.use.get(twin, 0) > use + (1.7 if is_headword else 0.7)
        return twin if is_slip and not (is_headword and use >= 3.2) else word

    def rows(self) -> Iterator[tuple[str, ...]]:
        for word in {*self.frequency, *self.kinds}:
            meant, (kinds, use) = self._meant(word), self.in_dictionary(word)
            if not kinds:
                if self.use[word] >= _WITHOUT_A_DICTIONARY and unaccented(word) not in self._twins:
                    yield word, str(round(self.use[word] * 10)), "", "", "", ""
            elif word in self.kinds or use >= _COMMON or meant != word or not self._follows_the_rules(word):
                cell = sorted(self.lemmas(meant) - {meant}) + sorted(
                    RARE + each for each in self._rare_lemmas(meant)
                )
                kinds = self.in_dictionary(meant).kinds
                yield word, str(round(use * 10)), kinds, "" if meant == word else meant, " ".join(cell), ""

    def _rare_lemmas(self, word: str) -> list[str]:
        """The verbs behind a noun, and the nouns behind a verb, for a sentence to choose from."""
        kind = "n" if "v" in self.kinds.get(word, ()) else "v"
        others = () if self.by_rule else self.shares.get(word, {}).keys() - self.lemmas(word)
        return [lemma for lemma in others if kind in self.kinds[lemma] and self.use[lemma] >= 3.3]

    def _follows_the_rules(self, word: str) -> bool:
        return {each.base for each in self.affixes.readings(word, self.in_dictionary)[:1]} == self.lemmas(
            word
        )

    def inflections(self) -> Iterator[tuple[str, str]]:
        """A verb has all its forms, for the phrase patterns, and other words those that are surely theirs."""
        forms = defaultdict(list)
        for word in self.by_use(self.shares):
            for lemma in self.shares[word] if self.use[word] >= _COMMON else ():
                is_plain_verb = "v" in self.kinds[lemma] and not self.by_rule
                if lemma != word and self.use[lemma] >= 3 and (is_plain_verb or lemma in self.lemmas(word)):
                    forms[lemma].append(word)
        return ((lemma, " ".join(words[:_MOST_INFLECTIONS])) for lemma, words in forms.items())
