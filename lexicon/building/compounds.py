"""Which words are made of two words, and which of the two still mean what they say."""

from building.curated import groups, words
from building.families import LEAST_SHARE
from building.vocabulary import Vocabulary, zipf
from building.wordnet import WordNet

OPAQUE = "~"
"""Marks a part whose meaning the compound has lost: butterfly is `~butter fly`."""

_PARTICLES = {"up", "down", "out", "off", "over", "under", "with", "fore", "back", "after", "through"}
_PREFIXES = words("""
    anti arch auto bio com con counter dis extra for inter intra macro mal micro mis mono non para per pre
    pro psycho retro sec semi sub the trans ultra chemo hyper mega multi uni
""")
_SUFFIXES = words("""
    ability able age ages ally ance and ant ants are ate ates dom ers ess ful fully her hers hood hoods ies
    ing ion ions ism ist ive led less let lets like ling lings mental mentally ness ore ores per red res
    ship ships some ted ten the tic tics ties ups ward wards wise
""")


def find_compounds(
    wordnet: WordNet, vocabulary: Vocabulary, families: dict[str, set[str]]
) -> dict[str, list[str]]:
    finder = _Finder(wordnet, vocabulary, families)
    lemmas = (word for word in vocabulary.known if word in wordnet.senses or not vocabulary.lemmas.get(word))
    compounds = {
        word: parts for word in lemmas if vocabulary.us(word) == word and (parts := finder.split(word))
    }
    for group in groups("compounds"):
        word = vocabulary.us("".join(group).replace(OPAQUE, ""))
        if len(group) == 1:
            compounds.pop(word, None)
        else:
            compounds[word] = group
    return compounds


class _Finder:
    def __init__(self, wordnet: WordNet, vocabulary: Vocabulary, families: dict[str, set[str]]) -> None:
        self._wordnet = wordnet
        self._vocabulary = vocabulary
        self._families = families

    def split(self, word: str) -> list[str]:
        options = []
        for at in range(2, len(word) - 1):
            parts = (word[:at], word[at:])
            if parts[0] in _PREFIXES or parts[1] in _SUFFIXES or not self._can_be_part(parts[1]):
                continue
            named = [self._definition_names(word, part) for part in parts]
            if not self._can_be_part(parts[0]):
                # A cobweb is a web, whatever a cob may be.
                if (
                    named[1]
                    and at > 2
                    and parts[0] in self._vocabulary.ordinary
                    and self._spoken_as_two(word, *parts)
                ):
                    options.append((1, 0, [OPAQUE + parts[0], parts[1]]))
                continue
            spoken = self._spoken_as_two(word, *parts)
            derived = not self._families.get(word, set()).isdisjoint(self._vocabulary.with_lemmas(parts[:1]))
            inflected = parts[0] in self._vocabulary.lemmas.get(word, ())
            if spoken is None:
                weighty = all(len(part) >= 4 or zipf(part) >= 4.3 for part in parts)
                spoken = any(named) or (weighty and word in self._vocabulary.ordinary)
            person = parts[1] == "man" and word in self._vocabulary.ordinary
            if not inflected and (
                all(named)
                or named[1]
                or (named[0] and person)
                or (spoken and not (derived and len(parts[1]) < 4))
            ):
                # A name or a particle (Armstrong, understand) seldom keeps the meaning of its parts.
                plain = word in self._vocabulary.ordinary and _PARTICLES.isdisjoint(parts)
                marked = [
                    part if sure or plain else OPAQUE + part for part, sure in zip(parts, named, strict=True)
                ]
                options.append((sum(named), min(map(zipf, parts)), marked))
        return max(options)[2] if options else []

    def _can_be_part(self, part: str) -> bool:
        if len(part) < 3:
            return part in _PARTICLES
        has_meaning = any(lemma in self._wordnet.senses for lemma in self._vocabulary.with_lemmas([part]))
        return (
            part in self._vocabulary.ordinary
            and has_meaning
            and zipf(part) >= (3.3 if len(part) == 3 else 2.3)
        )

    def _definition_names(self, word: str, part: str) -> bool:
        kin = self._vocabulary.with_lemmas([part])
        kin |= {each for lemma in kin for each in self._families.get(lemma, ())} - {word}
        share = sum(
            share
            for sense, share in self._wordnet.senses.get(word, {}).items()
            if kin & self._vocabulary.with_lemmas(self._wordnet.explaining_words(sense, wide=True) - {word})
        )
        return share >= LEAST_SHARE

    def _spoken_as_two(self, word: str, head: str, tail: str) -> bool | None:
        """Teapot keeps the sounds and stresses of tea and pot; carpet does not. None where unknown."""
        whole, heads, tails = (self._vocabulary.phonemes.get(each) for each in (word, head, tail))
        if not (whole and heads and tails):
            return None
        joined = {_stress_pattern(first + second) for first in heads for second in tails}
        return any(_stress_pattern(sounds) in joined for sounds in whole)


def _stress_pattern(phonemes: list[str]) -> tuple[str, ...]:
    """Primary and secondary stress count alike, as do weak vowels, and a doubled sound is said once."""
    alike = {"AO1": "AA1", "IH0": "AH0", "IY0": "AH0"}
    plain = [alike.get(each, each) for each in (phoneme.replace("2", "1") for phoneme in phonemes)]
    return tuple(each for at, each in enumerate(plain) if at == 0 or each != plain[at - 1])
