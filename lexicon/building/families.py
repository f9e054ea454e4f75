"""Which words derive from which. Shared letters are never enough: the meaning has to be shared too."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rapidfuzz.distance import JaroWinkler

from building.curated import groups, unrelated_pairs, words
from building.vocabulary import Vocabulary, zipf
from building.wordnet import WordNet

_SURE_SUFFIXES = ("less", "ful", "ness", "like", "lessly", "fully", "proof")
_PRODUCTIVE_SUFFIXES = ("er", "y", "ly", "ish", "able", "ist", "ism", "ize", "ment", "ship", "hood", "ie")
_OTHER_SUFFIXES = words("""
    ade age al an ance ant ar ary ate ation cy dom ed ee eer en ence ent eous ern ery ese ess et ette ial
    ian ible ic ical ice ier ify ile ine ing ion ior ious ite ition itive ity ive let ling n or ory ous ress
    ry s some ster t th tion ty ual ure ward wards wise
""")
_PREFIXES = words("""
    un in im il ir dis non re mis pre anti de en em a be co sub super semi mini micro mega multi inter bi
    tri
""")

LEAST_SHARE = 0.17
"""How much of a derived word's use must carry the root's meaning: a drawer is seldom one who draws."""
_CLEAR_SHARE = 0.5

Links = dict[tuple[str, str], dict[str, float]]
"""For (root, derived word): the derived word's senses that carry the root's meaning, with their shares."""


def find_families(wordnet: WordNet, vocabulary: Vocabulary) -> dict[str, set[str]]:
    links: Links = defaultdict(dict)
    _add_pointers(links, wordnet, vocabulary)
    _add_affixes(links, wordnet, vocabulary)
    unrelated = unrelated_pairs()
    near: dict[str, set[str]] = defaultdict(set)
    clear: dict[str, set[str]] = defaultdict(set)
    for (root, derived), senses in links.items():
        share = sum(senses.values())
        if share >= LEAST_SHARE and frozenset((root, derived)) not in unrelated:
            _join(near, root, derived)
            if share >= _CLEAR_SHARE:
                _join(clear, root, derived)
    for group in groups("families"):
        for first, second in combinations(map(vocabulary.us, group), 2):
            _join(near, first, second)
            _join(clear, first, second)
    # Two clear steps make cousins (baker, bake, bakery). A third would wander from the meaning.
    for middle, kin in clear.items():
        for first, second in combinations(kin, 2):
            if len(middle) <= max(len(first), len(second)) and frozenset((first, second)) not in unrelated:
                _join(near, first, second)
    return near


def _join(families: dict[str, set[str]], first: str, second: str) -> None:
    if first != second:
        families[first].add(second)
        families[second].add(first)


def _add_pointers(links: Links, wordnet: WordNet, vocabulary: Vocabulary) -> None:
    """WordNet's derivations, pertainyms, participles and attributes, where the two words look related."""
    for synset_id, synset in wordnet.synsets.items():
        for pointer in synset.pointers:
            if pointer.symbol not in ("+", "\\", "<", "="):
                continue
            others = wordnet.synsets[pointer.synset].lemmas
            sources = [synset.lemmas[pointer.source - 1]] if pointer.source else synset.lemmas
            targets = [others[pointer.target - 1]] if pointer.target else others
            for source, target in ((source, target) for source in sources for target in targets):
                if source == target or not vocabulary.known.issuperset((source, target)):
                    continue
                if source[:3] != target[:3] and not (
                    source[0] == target[0] and JaroWinkler.similarity(source, target) >= 0.75
                ):
                    continue
                ends = sorted(
                    [(source, synset_id), (target, pointer.synset)], key=lambda end: (len(end[0]), end)
                )
                (root, _), (derived, sense) = ends
                links[vocabulary.us(root), vocabulary.us(derived)][sense] = wordnet.senses[derived][sense]


def _add_affixes(links: Links, wordnet: WordNet, vocabulary: Vocabulary) -> None:
    """A root and an affix, where the definition names the root or the affix leaves no doubt."""
    candidates: dict[tuple[str, str], str] = dict.fromkeys(links, "")
    for word in sorted(vocabulary.ordinary | vocabulary.names):
        for root, affix in _strip_affix(word):
            if (
                root in vocabulary.known
                and zipf(root) >= 2.5
                and (word in vocabulary.ordinary or root in vocabulary.names)
            ):
                candidates[vocabulary.us(root), vocabulary.us(word)] = affix
    for (root, word), affix in candidates.items():
        # A plumber does plumbing, though neither has much to do with "plumb".
        doing = word[:-2] + "ing"
        if affix == "er" and doing in vocabulary.ordinary and root in vocabulary.lemmas.get(doing, ()):
            people = {
                sense: share
                for sense, share in wordnet.senses.get(word, {}).items()
                if wordnet.synsets[sense].is_person
            }
            links[doing, word].update(people)
        if root in vocabulary.lemmas.get(word, ()):
            continue
        senses = wordnet.senses.get(word, {})
        unlisted = not senses and not vocabulary.lemmas.get(word) and zipf(word) < min(4, zipf(root))
        productive = unlisted and affix in (*_PRODUCTIVE_SUFFIXES, "re-", "non-", "mis-")
        both_ordinary = vocabulary.ordinary.issuperset((root, word))
        if (
            both_ordinary
            and (productive or affix in (*_SURE_SUFFIXES, "un-"))
            and zipf(word) < zipf(root) + 0.5
        ):
            links[root, word]["any"] = 1
        describes = sum(share for sense, share in wordnet.senses.get(root, {}).items() if sense.endswith("a"))
        if both_ordinary and affix == "ly" and describes >= _CLEAR_SHARE:
            links[root, word]["any"] = 1
        for sense, share in senses.items():
            if root in vocabulary.with_lemmas(wordnet.explaining_words(sense) - {word}):
                links[root, word][sense] = share


def _strip_affix(word: str) -> Iterator[tuple[str, str]]:
    for prefix in _PREFIXES:
        if word.startswith(prefix) and len(word) - len(prefix) >= 3:
            yield word.removeprefix(prefix), f"{prefix}-"
    for suffix in (*_OTHER_SUFFIXES, *_PRODUCTIVE_SUFFIXES, *_SURE_SUFFIXES):
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 3:
            continue
        roots = {stem}
        if suffix[0] in "aeiouy":
            roots |= {stem + vowel for vowel in ("eyao" if suffix in _OTHER_SUFFIXES else "e")}
            if stem[-1] == stem[-2]:
                roots.add(stem[:-1])
        if stem.endswith("i"):
            roots.add(stem[:-1] + "y")
        yield from ((root, suffix) for root in sorted(roots - {word}) if len(root) >= 3)
