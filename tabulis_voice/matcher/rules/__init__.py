"""A rule is its file in a language's rules/ folder. One that needs code has a module of its name here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from tabulis_voice.language import Text
from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.finder import EntryFinder
from tabulis_voice.matcher.lexicon import Lexicon, word_lists
from tabulis_voice.matcher.phrases import find_phrases
from tabulis_voice.matcher.text import Span, Speech
from tabulis_voice.matcher.violation import Violation

_SAME_HINT_GAP = 2
"""Hints of one kind with no more words than this between them are one offence."""


@dataclass(eq=False)
class PreparedCard:
    lexicon: Lexicon
    targets: list[EntryFinder]
    finders: list[EntryFinder]
    """For the target, and then for the taboo words."""
    word_limit: int | None


class SpokenRule:
    """One rule on one card. As it stands it runs the rule's patterns; a rule's module adds to that."""

    parts: Sequence[Entry] = ()
    """Entries that it forbids besides the card's own."""

    def __init__(self, rule: str, card: PreparedCard) -> None:
        self.id, self.card, self.lexicon = rule, card, card.lexicon
        self.entries = [finder.entry for finder in card.finders]
        self.data = card.lexicon.toml(f"rules/{rule}")
        self.words = own_words(card.lexicon, rule)
        self.is_about_hints = "groups" in self.data
        self.prepare()

    def prepare(self) -> None:
        """Does once for the card what need not be done for each clue."""

    def find(self, speech: Clue) -> Iterator[Violation]:
        for span, reason in find_phrases(self.id, speech, self.entries) if self.is_about_hints else ():
            yield self.violation(speech, span, reason)

    def forbids(self, entry: Entry) -> list[str]:
        """The words that it forbids because of that entry, for people to read."""
        return []

    def spellings(self) -> list[str]:
        """What a recogniser should listen for, besides the entries and their forms."""
        return []

    def reach(self, violation: Violation) -> int:
        """How many words away another violation of this rule is still the same offence."""
        return _SAME_HINT_GAP + 1 if self.is_about_hints else 0

    def violation(
        self, speech: Speech, span: Span, key: str, entry: Entry | None = None, **values: object
    ) -> Violation:
        """The reason is the rule's text `key`. One about an entry may also use {heard} and {word}."""
        heard = speech.heard(span)
        reason = Text(
            f"{self.id}.{key}", **values, **({"heard": heard, "word": entry.shown} if entry else {})
        )
        return Violation(self.id, heard, entry.written if entry else "", reason, span[0].at, span[-1].at)


@cache
def own_words(lexicon: Lexicon, rule: str) -> dict[str, frozenset[str]]:
    return word_lists(lexicon.toml(f"rules/{rule}").get("words", {}), lexicon.fold)


@cache
def rule_class(rule: str) -> type[SpokenRule]:
    """The subclass that the rule's module defines, if there is such a module."""
    if find_spec(module := f"{__name__}.{rule}"):
        import_module(module)
    return next((each for each in SpokenRule.__subclasses__() if each.__module__ == module), SpokenRule)
