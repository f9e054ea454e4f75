"""Which headwords are made of other words, and whether they keep their meaning there."""

import re

from building.affixed.meanings import Meanings
from building.affixed.words import Words
from building.curated import groups
from tabulis_voice.matcher.lexicon import RARE

_MOST_SPLITS = 4


def find_compounds(words: Words, meanings: Meanings, families: dict[str, set[str]]) -> dict[str, list[str]]:
    found, fold = {}, words.sources.fold
    curated = {fold(word): list(map(fold, parts)) for word, *parts in groups("compounds", words.sources.code)}
    for word in sorted(words.kinds, key=len):
        if word in curated:
            parts = curated[word]
        elif "x" in words.kinds[word] or words.kinds[word] == {"N"}:
            parts = []
        else:
            parts = (
                words.sources.compounds.get(word)
                or _split_verb(word, words)
                or _split(word, words, meanings, families)
            )
        # Fußballplatz holds Ball too.
        inner = [each for part in parts for each in found.get(part, ()) if not each.startswith(RARE)]
        if len(parts) > 1:
            found[word] = list(dict.fromkeys(parts + inner))
    return found | {word: parts for word, parts in curated.items() if parts and word not in words.kinds}


def _split_verb(word: str, words: Words) -> list[str]:
    """Whether the verb keeps its meaning after the particle is for the families to say."""
    particles = words.classes.get("verb_particles", ()) if "v" in words.kinds[word] else ()
    for particle in sorted(filter(word.startswith, particles), key=len, reverse=True):
        if "v" in words.kinds.get(verb := word.removeprefix(particle), ()):
            return [RARE + particle, RARE + verb]
    return []


def _split(word: str, words: Words, meanings: Meanings, families: dict[str, set[str]]) -> list[str]:
    def is_meant(part: str) -> bool:
        kin = words.by_use(families.get(part, set()) - {word})[:3]
        return any(meanings.carries(word, each) for each in (part, *kin))

    options, is_free = [], words.affixes.coins_compounds
    for score, written in words.splits(word)[:_MOST_SPLITS]:
        parts = [_headword(part, words) for part in written]
        kinds = [words.kinds[part] for part in parts]
        if is_free and (kinds[-1].isdisjoint(words.kinds[word]) and parts[-1] == written[-1]):
            continue
        if parts[0] in families.get(word, ()) or word in words.lemmas(word[: -len(written[-1])]):
            continue
        meant = [is_meant(part) for part in parts]
        weighty = all(len(part) > 3 or words.use[part] >= 4.4 for part in parts)
        shape = words.sources.settings.get("sure_compound")
        is_sure = shape and "v" in kinds[0] and re.fullmatch(shape, written[-1]) and "n" in kinds[-1]
        if is_free and any(meant):
            # A compound is a kind of its last part, and seldom by chance has a long first one.
            options.append(
                (
                    sum(meant),
                    score,
                    [
                        part if each or len(part) > 3 or weighty else RARE + part
                        for part, each in zip(parts, meant, strict=True)
                    ],
                )
            )
        elif is_free and weighty:
            options.append((0, score, [RARE * meanings.is_defined(word) + part for part in parts]))
        elif all(meant) or is_sure or (any(meant) and weighty and len(written[-1]) > 2):
            options.append(
                (
                    sum(meant),
                    score,
                    [part if each else RARE + part for part, each in zip(parts, meant, strict=True)],
                )
            )
    return max(options)[2] if options else []


def _headword(part: str, words: Words) -> str:
    shares = words.shares.get(part, {})
    nouns = [lemma for lemma in shares if "n" in words.kinds[lemma]]
    return (
        part
        if part in words.kinds and part in (nouns or [part])
        else max(nouns or shares or [part], key=lambda lemma: shares.get(lemma, 0))
    )
