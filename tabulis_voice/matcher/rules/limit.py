"""The first word past the limit."""

from collections.abc import Iterator

from tabulis_voice.language import Text
from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.rules import SpokenRule
from tabulis_voice.matcher.violation import Violation


class LimitRule(SpokenRule):
    def find(self, speech: Clue) -> Iterator[Violation]:
        limit, counted = self.card.word_limit, speech.counted()
        if limit is not None and 0 <= limit - speech.words_before < len(counted):
            at = counted[limit - speech.words_before]
            reason = Text(f"{self.id}.word_past", count=limit + 1, limit=limit)
            yield Violation(self.id, speech.heard_at(at), "", reason, at, at)
