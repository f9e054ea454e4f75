"""The card's words in Whisper's tokens: where it wrote one, and where it nearly did.

Whisper takes its likeliest token at each step. A word on the card is far likelier than Whisper knows, so one
that came a close second deserves a second hearing. One that the audio does not support cannot come close.
"""

from collections.abc import Collection, Sequence

import numpy as np

from tabulis_voice.hearing.speech.engine import Hints, bare
from tabulis_voice.hearing.speech.whisper_vocabulary import Vocabulary

_LEAST_LOG_CHANCE = -12.0
_ENTRIES_FIRST = 2.0


class CardWords:
    def __init__(self, vocabulary: Vocabulary, hints: Hints) -> None:
        self._vocabulary = vocabulary
        entries = (" ".join(map(vocabulary.usual_case, entry.split())) for entry in hints.entries)
        self.listed = vocabulary.encode(f"{', '.join(entries)}.") if hints.entries else []
        self._words = {word for text in hints.entries + hints.spellings for word in text.lower().split()}
        self._entries = {entry.lower() for entry in hints.entries}
        wanted = {spelling.lower() for spelling in hints.spellings}
        self._spellings = {
            tuple(vocabulary.encode(case)) for text in wanted for case in (text, text.capitalize())
        }

    def has(self, word: Sequence[int]) -> bool:
        return bare(self._vocabulary.text(word)) in self._words

    def is_entry(self, spelling: Sequence[int]) -> bool:
        return self._vocabulary.text(spelling).lower() in self._entries

    def spans(self, tokens: Sequence[int]) -> list[slice]:
        """The card's words among these tokens, without the punctuation after them."""
        found = []
        for span in self._vocabulary.spans(tokens):
            stops = range(span.start + 1, span.stop + 1)
            if self.has(tokens[span]):
                found.append(slice(span.start, next(at for at in stops if self.has(tokens[span.start : at]))))
        return found

    def near_misses(
        self, tokens: Sequence[int], log_chances: Sequence[np.ndarray], places: Collection[int]
    ) -> list[tuple[float, int, tuple[int, ...]]]:
        """The log chance and place of each spelling that nearly stood, the likeliest entries first."""
        misses = []
        for at in places:
            for spelling in self._spellings:
                # The chances tell of a spelling only as far as the transcript went the same way.
                known = 1
                while known < len(spelling) and tuple(tokens[at : at + known]) == spelling[:known]:
                    known += 1
                log_chance = sum(log_chances[at + step][spelling[step]] for step in range(known))
                if log_chance >= _LEAST_LOG_CHANCE and tuple(tokens[at : at + len(spelling)]) != spelling:
                    misses.append((log_chance, at, spelling))
        misses.sort(key=lambda miss: -miss[0] - _ENTRIES_FIRST * self.is_entry(miss[2]))
        # Whichever case is likelier stands for both.
        cases = {(at, self._vocabulary.text(each).lower()): (by, at, each) for by, at, each in misses[::-1]}
        return [miss for miss in misses if miss in cases.values()]
