"""A part of the target."""

from collections.abc import Iterator

from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.finder import EntryFinder
from tabulis_voice.matcher.forms import forms_of
from tabulis_voice.matcher.rules import SpokenRule
from tabulis_voice.matcher.violation import Violation


class PartRule(SpokenRule):
    def prepare(self) -> None:
        self.entries = self.parts = [part for target in self.card.targets for part in target.entry.parts]
        self._finders = [EntryFinder(part) for part in self.parts]

    def find(self, speech: Clue) -> Iterator[Violation]:
        for finder in self._finders:
            for _, span in finder.find(speech):
                part = self.lexicon.writing.upper(finder.entry.text)
                yield self.violation(speech, span, "part_of", finder.entry, part=part)

    def forbids(self, entry: Entry) -> list[str]:
        return [entry.text, *forms_of(entry)]
