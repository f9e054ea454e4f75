"""Finds the card words that Whisper came closest to writing.

Whisper takes its likeliest token at each step. A word on the card is far likelier than Whisper knows, so one
that came a close second deserves a second hearing. One that the audio does not support cannot come close.
"""

from collections.abc import Collection, Sequence

import numpy as np

LEAST_LOG_CHANCE = -3.5


def near_misses(
    tokens: Sequence[int],
    log_chances: Sequence[np.ndarray],
    places: Collection[int],
    spellings: Collection[tuple[int, ...]],
) -> list[tuple[int, tuple[int, ...]]]:
    """The places where one of the spellings nearly stood, the nearest first."""
    misses = []
    for at in places:
        for spelling in spellings:
            # The chances tell of a spelling only as far as the transcript went the same way.
            known = 1
            while known < len(spelling) and tuple(tokens[at : at + known]) == spelling[:known]:
                known += 1
            log_chance = sum(log_chances[at + step][spelling[step]] for step in range(known))
            if log_chance >= LEAST_LOG_CHANCE and tuple(tokens[at : at + len(spelling)]) != spelling:
                misses.append((log_chance, at, spelling))
    return [(at, spelling) for _, at, spelling in sorted(misses, reverse=True)]
