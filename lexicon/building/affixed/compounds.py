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

    # Verbrauchen is ver-brauchen, and holds no Verb.
    if any(
        word.startswith(start) and "s" in words.in_dictionary(word[len(start) :]).kinds
        for start in words.affixes.never_first
    ):
        return []
    options = []
    for score, written in words.splits(word)[:_MOST_SPLITS]:
        parts = [_headword(part, words) for part in written]
        meant = [is_meant(part) for part in parts]
        # What follows a word of its own family is a suffix.
        if not meant[-1] and len(written[-1]) < 5 and parts[0] in families.get(word, ()):
            continue
        judge = _where_coined if words.affixes.coins_compounds else _where_rare
        if kept := judge(word, written[-1], parts, meant, words):
            marked = [RARE * (not each) + part for part, each in zip(parts, kept, strict=True)]
            options.append((sum(meant), score, marked))
    return max(options)[2] if options else []


def _where_coined(word: str, end: str, parts: list[str], meant: list[bool], words: Words) -> list[bool]:
    """Which parts keep their meaning, or nothing if it is no compound. Most that look like one are."""
    if end == parts[-1] and words.kinds[end].isdisjoint(words.kinds[word]):
        return []
    weighty = [len(part) > 3 or words.use[part] >= 4 for part in parts]
    if any(meant):
        return (
            list(map(max, meant, weighty))
            if meant[-1] or len(end) > 3 or (len(end) == 3 and "n" in words.kinds.get(end, ()))
            else []
        )
    is_idiom = word in words.sources.definitions and words.use[word] >= 3
    is_likely = (
        all(weighty) and len(end) > 3 and words.use[word] < min(words.use[part] for part in parts) + 0.5
    )
    return [not is_idiom] * len(parts) if is_likely else []


def _where_rare(word: str, end: str, parts: list[str], meant: list[bool], words: Words) -> list[bool]:
    shape, first, last = (
        words.sources.settings.get("sure_compound"),
        words.kinds[parts[0]],
        words.kinds[parts[-1]],
    )
    is_sure = shape and "v" in first and "n" in last and re.fullmatch(shape, end)
    weighty = all(len(part) > 3 or words.use[part] >= 4.4 for part in parts)
    return meant if all(meant) or is_sure or (any(meant) and weighty and len(end) > 2) else []


def _headword(part: str, words: Words) -> str:
    """A noun, if it can be one."""
    shares = {
        lemma: share for lemma, share in words.shares.get(part, {}).items() if words.kinds[lemma] != {"N"}
    }
    lemmas = [lemma for lemma in shares if "n" in words.kinds[lemma]] or list(shares) or [part]
    return part if part in lemmas else max(lemmas, key=shares.__getitem__)
