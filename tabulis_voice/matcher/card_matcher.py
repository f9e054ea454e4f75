"""Checks speech against one card."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest

from tabulis_voice.cards.card import Card
from tabulis_voice.language import ENGLISH, Language
from tabulis_voice.matcher.conversation import Clue, Utterance, says_target
from tabulis_voice.matcher.entries import entries_of_card
from tabulis_voice.matcher.finder import EntryFinder
from tabulis_voice.matcher.forms import common_forms
from tabulis_voice.matcher.guesses import find_guess
from tabulis_voice.matcher.lexicon import lexicon_of
from tabulis_voice.matcher.rules import PreparedCard, SpokenRule, rule_class
from tabulis_voice.matcher.text import Speech
from tabulis_voice.matcher.violation import Violation
from tabulis_voice.modes import Ruleset, ruleset_of
from tabulis_voice.rules import HouseRules, rules_without_card

_MOST_SPELLINGS = 60
_NO_HOUSE_RULES = HouseRules()


@dataclass(frozen=True)
class Forbidden:
    rule: str
    card_word: str
    words: tuple[str, ...]


def count_words(words: Sequence[str], language: Language = ENGLISH) -> int:
    """Hesitations, bare punctuation and a request to pass are not words."""
    return len(Clue(lexicon_of(language), words).counted())


class CardMatcher:
    """With None for the card, it applies only the rules that need none, and hears no guess."""

    def __init__(
        self,
        card: Card | None,
        mode: str | Ruleset,
        house_rules: HouseRules = _NO_HOUSE_RULES,
        word_limit: int | None = None,
        language: Language = ENGLISH,
    ) -> None:
        ruleset, lexicon, self._off = ruleset_of(mode), lexicon_of(language), house_rules.rules_off
        self._allowed = set(map(lexicon.squash, house_rules.allowed_words))
        written = (card.target, *(card.taboo if ruleset.has_taboo_words else ())) if card else ()
        finders = [list(map(EntryFinder, entries)) for entries in entries_of_card(lexicon, written)]
        self._card = PreparedCard(lexicon, list(chain(*finders[:1])), list(chain(*finders)), word_limit)
        rules = ruleset.rules if card else rules_without_card(ruleset.rules)
        files = {rule: lexicon.toml(f"rules/{rule}") for rule in rules}
        running = (
            rule for rule, file in files.items() if rule not in self._off or file.get("covers_when_off")
        )
        self._rules = {rule: rule_class(rule)(rule, self._card) for rule in running}
        parts = (part for rule in self._rules.values() for part in rule.parts)
        self._entries = [*(finder.entry for finder in self._card.finders), *parts]

    def check(
        self,
        words: Sequence[str],
        *,
        finished: bool = True,
        words_before: int = 0,
        before: Sequence[Utterance] = (),
    ) -> list[Violation]:
        """The violations in one stretch of the clue-giver's speech, surest first, one for each offence.

        While not `finished`, one that the next word could make legal is held back.
        `words_before` is the count on this card before this stretch, and `before` is what was said on it.
        """
        if self.is_solved(before):
            return []
        speech = Clue(self._card.lexicon, words, finished, words_before, before)
        found = [each for rule in self._rules.values() for each in rule.find(speech)]
        return [each for each in _one_for_each_offence(found, self._rules) if not self._is_allowed(each)]

    def is_solved(self, before: Sequence[Utterance]) -> bool:
        """A teammate has said the target, so the card is over for the microphone."""
        guesses = (utterance.text for utterance in before if utterance.by == "team")
        return any(says_target(finder, text) for text in guesses for finder in self._card.targets)

    def find_target(self, words: Sequence[str]) -> tuple[int, int] | None:
        """The first and last of the words in which a guesser says the target."""
        speech = Speech(self._card.lexicon, words)
        return min(filter(None, (find_guess(finder, speech) for finder in self._card.targets)), default=None)

    def spellings(self) -> list[str]:
        """What the card forbids, likeliest first, for a recogniser to listen harder for."""
        return list(self._spellings)

    @cached_property
    def _spellings(self) -> list[str]:
        written = (entry.plain for entry in self._entries)
        others = (each for rule in self._rules.values() for each in rule.spellings())
        forms = chain.from_iterable(zip_longest(*map(common_forms, self._entries), fillvalue=""))
        return list(dict.fromkeys(filter(None, chain(written, others, forms))))[:_MOST_SPELLINGS]

    def forbidden(self) -> list[Forbidden]:
        """The words that each rule forbids on this card."""
        return [
            Forbidden(rule.id, entry.written, tuple(dict.fromkeys(words)))
            for entry in self._entries
            for rule in self._rules.values()
            if rule.id not in self._off and entry in rule.entries and (words := rule.forbids(entry))
        ]

    def _is_allowed(self, violation: Violation) -> bool:
        may_be_allowed = self._allowed and not self._rules[violation.rule].data.get("whatever_the_word")
        allowed = may_be_allowed and self._card.lexicon.squash(violation.heard) in self._allowed
        return bool(allowed) or violation.rule in self._off


def _one_for_each_offence(found: list[Violation], rules: dict[str, SpokenRule]) -> list[Violation]:
    """Of violations on the same words, the surest stays."""

    def repeats(new: Violation, surer: Violation) -> bool:
        if new.card_word or rules[surer.rule].is_about_hints:
            return (new.first <= surer.last and surer.first <= new.last) or new.rule == surer.rule
        # A hint that happens to hold a card word is an offence of its own, unless that word is all of it.
        return surer.first <= new.first and new.last <= surer.last

    kept: list[Violation] = []
    taken: dict[int, dict[str, Violation]] = defaultdict(dict)
    for new in sorted(
        found, key=lambda each: (rules[each.rule].data["rank"], not each.card_word, each.first, -each.last)
    ):
        rule = rules[new.rule]
        near = range(new.first - rule.reach(new), new.last + rule.reach(new) + 1)
        if rule.data.get("whatever_the_word") or not any(
            repeats(new, other) for at in near for other in taken[at].values()
        ):
            kept.append(new)
        # A dropped one still marks its words, so a long run of hints stays one offence.
        for at in range(new.first, new.last + 1):
            taken[at].setdefault(new.rule, new)
    return kept
