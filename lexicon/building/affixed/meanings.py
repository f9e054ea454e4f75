"""What words mean, by their definitions and their English translations."""

import re
from collections.abc import Iterator
from functools import cache

from building.affixed.sources import Sources
from building.affixed.words import Words
from building.vocabulary import zipf
from tabulis_voice.language import ENGLISH
from tabulis_voice.matcher.lexicon import lexicon_of
from tabulis_voice.matcher.writing import unaccented

_LEAST_VOTE = 0.35
"""Of a word's best translation's."""
_MOST_IN_ENGLISH, _MOST_ELSEWHERE = 5, 2
_TRANSLATED, _WIDELY_TRANSLATED = 2.5, 3.2
_IN_EVERY_DEFINITION = 6.0
_MAIN_GLOSSES = 4


class Meanings:
    def __init__(self, sources: Sources, words: Words) -> None:
        self._sources, self._words, self._english = sources, words, lexicon_of(ENGLISH)
        self._ideas, self._kin = cache(self._ideas_of), cache(self._kin_of)
        self._explained, self._defining = cache(self._explained_by), cache(self._defining_words)
        self._inside, self.glosses = cache(self._words_inside), cache(self._glosses)

    def _glosses(self, word: str) -> list[str]:
        """Its English translations, likeliest first. A player knows the everyday one."""
        votes = self._sources.english.get(word, {})
        least = _LEAST_VOTE * max(votes.values(), default=0)
        use = {each: min(zipf(each), 5) - (not each.isalpha()) for each in votes if votes[each] >= least}
        return sorted(use, key=lambda each: (-votes[each] * (1 + use[each]) ** 2, each))

    def is_known(self, word: str) -> bool:
        return bool(self._sources.english.get(word) or self.is_defined(word))

    def is_defined(self, word: str) -> bool:
        return bool(self._sources.definitions.get(word) or word in self._sources.in_wordnets)

    def _lemmas(self, english: set[str]) -> set[str]:
        return set().union(*(self._english.look_up(each).lemmas for each in english))

    def _ideas_of(self, word: str) -> set[str]:
        """The lemmas of its one-word translations."""
        glosses = self.glosses(word)[:_MAIN_GLOSSES]
        return self._lemmas({each for each in glosses if each.isalpha()}) - self._english.classes["function"]

    def _kin_of(self, word: str) -> set[str]:
        """Those, the words of its longer translations, and all that English relates to them."""
        english = self._english
        longer = {each for gloss in self.glosses(word)[:_MAIN_GLOSSES] for each in re.split("[ -]", gloss)}
        own = self._ideas(word) | (
            self._lemmas(longer) - english.classes["function"] - english.classes["particles"]
        )
        halves = {half for each in own for half, meant in english.look_up(each).halves if meant}
        return own.union(halves, *(english.listed("families", each) for each in own))

    def _explained_by(self, word: str) -> set[str]:
        wordnet, found = self._sources.wordnet, set()
        for gloss in self.glosses(word)[:2]:
            senses = wordnet.senses.get(gloss.replace(" ", "_"), {})
            found.update(*(wordnet.explaining_words(sense) for sense in senses if senses[sense] >= 0.25))
        return self._lemmas(found) - self._english.small_talk

    def _defining_words(self, word: str) -> set[str]:
        words, text = self._words, self._sources.fold(" ".join(self._sources.definitions.get(word, ())))
        said = {each for each in re.findall(r"\w+", text) if word not in words.lemmas(each)}
        said = {each for each in said if not each.startswith(word)}
        found = said.union(*map(self._inside, said))
        return {each for each in found if words.use.get(each, 0) < _IN_EVERY_DEFINITION}

    def _words_inside(self, text: str) -> set[str]:
        """Its lemmas and, where compounds are coined freely, those of its parts."""
        words = self._words
        splits = words.splits(text)[:1] if words.affixes.coins_compounds and len(text) > 7 else []
        return set().union(*map(words.lemmas, (text, *(part for _, parts in splits for part in parts))))

    def in_english(self, word: str) -> tuple[set[str], set[str]]:
        """Its likeliest translations, and their English families."""
        own = {each for each in self.glosses(word)[:2] if each.isalpha()} - self._english.small_talk
        kin = {kin for each in own for kin in self._english.listed("families", each)}
        return own, kin | (self._lemmas(own) - own - self._english.small_talk)

    def translate_alike(self, first: str, second: str) -> bool:
        return bool(self._kin(first) & self._ideas(second) or self._kin(second) & self._ideas(first))

    def carries(self, word: str, base: str) -> bool:
        """Whether the word's translations or definitions name the base."""
        return (
            bool(self._kin(word) & self._ideas(base))
            or self.defines(word, base)
            or self._alike_abroad(word, base)
        )

    def defines(self, word: str, other: str) -> bool:
        """Whether the word is defined by the other, in its own language or in English."""
        in_english = self._lemmas(set(self.glosses(other)[:2]))
        return other in self._defining(word) or not self._explained(word).isdisjoint(in_english)

    def _alike_abroad(self, word: str, base: str) -> bool:
        abroad = self._sources.abroad
        stems = {unaccented(each).removesuffix("n").removesuffix("e") for each in abroad.get(base, ())}
        # Loanwords look alike in both languages, and prove nothing: carta and cartón, Karte and Karton.
        telling = [stem for stem in stems if len(stem) > 3 and stem[1:4] not in unaccented(base)]
        return any(unaccented(each).startswith(stem) for each in abroad.get(word, ()) for stem in telling)

    def translations(self) -> Iterator[tuple[str, ...]]:
        """Into English, and through English into the other languages that the rule's file lists."""
        languages, rows = self._sources.toml("rules/translation")["languages"], {}
        for phrase in sorted(self._sources.english, key=lambda phrase: (-phrase.count(" "), phrase)):
            words = phrase.split()
            use = min((self._words.use.get(word, 0) for word in words), default=0)
            glosses = [each for each in self.glosses(phrase) if zipf(each) >= _TRANSLATED]
            # "Domestic dog" is caught as "dog".
            glosses = [each for each in glosses if " " not in each or set(glosses).isdisjoint(each.split())][
                :_MOST_IN_ENGLISH
            ]
            is_wanted = (
                phrase in self._words.kinds
                or (self.is_defined(phrase) and len(words) == 1)
                or (len(words) > 1 and use >= _WIDELY_TRANSLATED and self.is_defined(phrase))
            )
            if use < _TRANSLATED or not (glosses and is_wanted):
                continue
            found = {"en": glosses}
            for gloss in glosses[:2] if use >= _WIDELY_TRANSLATED and len(words) == 1 else ():
                for cell in self._english.row(
                    "translations", self._english.look_up(gloss.replace(" ", "")).us
                ):
                    language, _, texts = cell.partition(":")
                    most = _MOST_ELSEWHERE if gloss == glosses[0] else 1
                    found[language] = list(dict.fromkeys(found.get(language, []) + texts.split(",")[:most]))
            rows["".join(words)] = [f"{code}:{','.join(found[code])}" for code in languages if code in found]
        return ((key, *cells) for key, cells in rows.items())
