"""What has been made of one stretch of speech so far: drafts, and the checks that overrule them."""

import math
from dataclasses import dataclass, field

from tabulis_voice.hearing.speakers.tracker import Stretch
from tabulis_voice.hearing.speech.engine import Word, bare

OVERLAP_S = 0.15
"""Speakers overlap, so a stretch's words may lie this far outside it."""
DRAFTED_CARD_WORD_CONFIDENCE = 0.1
"""With this much a drafted card word can be flagged. With less it needs a check, and at once."""
_COLLAPSE_RATIO = 3
_UNWRITTEN_S = 0.5
_NO_PAUSE_S = 0.1
_WORDS_REHEARD = 8


@dataclass(frozen=True)
class Phrase:
    """It replaces any earlier phrase that has the same number."""

    number: int
    stretch: Stretch
    words: tuple[Word, ...]
    heard_until_s: float
    paused: bool
    """The speaker has stopped, though unless the stretch is closed they may yet go on."""
    checked_until_s: float | None = None
    """Later words are only drafted, and may yet be heard otherwise. By default all are, until a pause."""

    def is_checked(self, until_s: float) -> bool:
        return self.paused if self.checked_until_s is None else until_s <= self.checked_until_s

    @property
    def is_final(self) -> bool:
        return self.stretch.closed and self.is_checked(math.inf)


@dataclass
class Piece:
    """The words of one passage. A long stretch is cut into several."""

    start_s: float
    cut_s: float = math.inf
    """Where the next piece starts."""
    drafted: list[Word] = field(default_factory=list)
    drafted_until_s: float = 0.0
    asked_until_s: float = 0.0
    """How far a check has been asked for."""
    checked: list[Word] = field(default_factory=list)
    checked_until_s: float = 0.0

    @property
    def words(self) -> list[Word]:
        later = [word for word in self.drafted if word.middle_s > self.checked_until_s]
        return [word for word in self.checked + later if word.middle_s < self.cut_s]

    def newest(self, within_s: float) -> list[Word]:
        """The draft's last word, and any other that ended this near the end of its audio."""
        near = [word for word in self.drafted[:-1] if word.end_s > self.drafted_until_s - within_s]
        return near + self.drafted[-1:]

    def is_sure(self, until_s: float, confidence: float) -> bool:
        """Whether its words reach this far, and each has this confidence."""
        words = self.words
        reach = bool(words) and words[-1].end_s > until_s - _UNWRITTEN_S and self.drafted_until_s >= until_s
        return reach and all(word.confidence >= confidence for word in words)

    def draft(self, words: list[Word], until_s: float) -> None:
        if not _collapsed(words, self.drafted, until_s):
            self.drafted = words
        self.drafted_until_s = until_s

    def check(self, words: list[Word], until_s: float) -> None:
        if until_s >= self.checked_until_s:
            words = self.words if _collapsed(words, self.words, until_s) else words
            self.checked = [word for word in words if word.middle_s <= until_s]
            self.checked_until_s = until_s


@dataclass(eq=False)
class Transcription:
    number: int
    stretch: Stretch
    since_s: float
    """When the stretch before it ended."""
    pieces_before: list[Piece]
    """That stretch's, which a check may yet change."""
    pieces: list[Piece]
    paused: bool = False

    @property
    def words(self) -> list[Word]:
        return [word for piece in self.pieces for word in piece.words]

    def _is_own(self, word: Word) -> bool:
        """The margins may hold a neighbour's words, which must least of all be put in the lead's mouth."""
        stretch = self.stretch
        if word.middle_s > stretch.end_s + OVERLAP_S:
            return False
        if word.end_s > stretch.start_s and (word.middle_s > self.since_s or not stretch.may_be_lead):
            return True
        before = [each for piece in self.pieces_before for each in piece.words][-_WORDS_REHEARD:]
        if any(_is_same(word, each) for each in before):
            return False
        if not stretch.may_be_lead:
            return True
        # With no pause between two speakers, the change is often placed a word late.
        is_straight_after = stretch.start_s - self.since_s < _NO_PAUSE_S
        return is_straight_after and bool(before) and word.start_s >= before[-1].end_s

    def phrase(self) -> Phrase:
        stretch = self.stretch
        own = tuple(word for word in self.words if self._is_own(word))
        heard_until_s = max(max(piece.drafted_until_s, piece.checked_until_s) for piece in self.pieces)
        unchecked = (
            max(piece.start_s, piece.checked_until_s)
            for piece in self.pieces
            if piece.checked_until_s < piece.asked_until_s
            or (piece is self.pieces[-1] and not stretch.closed)
        )
        return Phrase(self.number, stretch, own, heard_until_s, self.paused, next(unchecked, math.inf))


def _is_same(one: Word, other: Word) -> bool:
    return bare(one.text)[-3:] == bare(other.text)[-3:]


def _collapsed(words: list[Word], before: list[Word], until_s: float) -> bool:
    """Now and then Whisper gives up after a word or two on audio that it understood a moment ago."""
    return len(words) * _COLLAPSE_RATIO < sum(word.end_s <= until_s for word in before) - 1
