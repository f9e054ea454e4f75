"""Clippings and initials, in both directions."""

import re
from collections import defaultdict
from itertools import permutations

from building.compounds import OPAQUE
from building.curated import groups
from building.vocabulary import Vocabulary, zipf
from building.wordnet import WordNet

_SKIPPED_IN_INITIALS = {"of", "and", "the", "for"}
_SUFFIXES = "age|al|ed|en|er|ful|ian|ic|ing|ion|ish|ism|ist|ity|ly|ment|ness|or|ous|s|ship|tion|ure|ward"


def find_short_forms(
    wordnet: WordNet, vocabulary: Vocabulary, compounds: dict[str, list[str]]
) -> dict[str, set[str]]:
    """Keys are written without spaces, in US spelling."""
    pairs = [pair for group in groups("short_forms") for pair in permutations(group, 2)]
    for synset_id, synset in wordnet.synsets.items():
        for short, long in permutations(synset.written, 2):
            key = short.lower().replace(".", "")
            if not (key.isalpha() and len(key) >= 2 and re.fullmatch(r"[A-Za-z_-]+", long)):
                continue
            words = re.split("[_-]", long.lower())
            share = wordnet.senses[short.lower()][synset_id]
            if short.isupper():
                initials = (
                    "".join(word[0] for word in words if word not in skip)
                    for skip in ((), _SKIPPED_IN_INITIALS)
                )
                found = key in initials and zipf(key) >= 2.5 and key not in vocabulary.ordinary
            else:
                parts = [part.lstrip(OPAQUE) for part in compounds.get(long.lower(), ())]
                found = len(words) == 1 and share >= 0.4 and zipf(key) >= 2.5 and _clips(key, words[0], parts)
            if found:
                pairs += [(key, "_".join(words)), ("_".join(words), key)]
    table = defaultdict(set)
    for first, second in pairs:
        table["".join(map(vocabulary.us, first.split("_")))].add(second.replace("_", " "))
    return table


def _clips(short: str, long: str, parts: list[str]) -> bool:
    if len(short) < 3 or len(long) - len(short) < 3 or short in parts:
        return False
    derived = re.fullmatch(f"{short}.?({_SUFFIXES})+", long)
    return not derived and long.startswith(short)
