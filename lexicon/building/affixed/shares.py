"""How much of a form's use belongs to each of its lemmas, estimated from frequencies alone."""

import math
from collections import defaultdict

from rapidfuzz.distance import Prefix

from tabulis_voice.matcher.writing import unaccented

_ROUNDS = 8
_COMMON = 3.3

Shares = dict[str, dict[str, float]]


def zipf(frequency: float) -> float:
    return math.log10(frequency) + 9 if frequency > 1e-9 else 0


def share_out(
    candidates: dict[str, set[str]], frequency: dict[str, float], verbs: set[str], alike: dict[str, str]
) -> tuple[Shares, dict[str, float]]:
    """Expectation-maximisation: a form is as likely as its lemma is common, times as its ending is usual.

    Also gives each lemma's frequency in all its forms. `alike` has the letters that one ending varies by.
    """
    same = str.maketrans(alike)

    def place(lemma: str, at: int) -> tuple[bool, str, str]:
        """What an ending depends on: the part of speech, a vowel before it, and what it replaces."""
        before = unaccented(lemma[at - 1 : at]).translate(same)
        return lemma in verbs, before if before in "aeiou" else "", lemma[at:]

    def slot(word: str, lemma: str) -> tuple[tuple[bool, str, str], str]:
        at = Prefix.similarity(word, lemma)
        return place(lemma, at), unaccented(word[at:]).translate(same)

    slots = {
        word: {lemma: slot(word, lemma) for lemma in sorted(lemmas)} for word, lemmas in candidates.items()
    }
    shares = {word: dict.fromkeys(lemmas, 1 / len(lemmas)) for word, lemmas in slots.items()}
    for _ in range(_ROUNDS):
        total: dict[str, float] = defaultdict(lambda: 1e-15)
        for word, own in shares.items():
            for lemma, share in own.items():
                total[lemma] += share * frequency[word]
        common = {lemma for lemma in total if zipf(total[lemma]) >= _COMMON}
        could: dict[tuple, int] = defaultdict(lambda: 1)
        for lemma in common:
            for at in range(len(lemma) + 1):
                could[place(lemma, at)] += 1
        do: dict[tuple, float] = defaultdict(lambda: 1e-4)
        for word, own in shares.items():
            for lemma in common.intersection(own):
                do[slots[word][lemma]] += own[lemma] * frequency[word] / total[lemma]
        for word, own in slots.items():
            if len(own) > 1:
                odds = {lemma: total[lemma] * do[each] / could[each[0]] for lemma, each in own.items()}
                shares[word] = {lemma: each / sum(odds.values()) for lemma, each in odds.items()}
    return shares, total
