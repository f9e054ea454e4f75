"""Checks speech against one card."""

from collections.abc import Sequence

import snowballstemmer

from tabulis_voice.cards.card import Card
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.text import fold, is_word
from tabulis_voice.rules import RULES_BY_MODE, HouseRules, Mode, Rule


class CardMatcher:
    def __init__(
        self, card: Card, mode: Mode, house_rules: HouseRules = HouseRules(), word_limit: int | None = None
    ) -> None:
        self._card = card
        self._rules = set(RULES_BY_MODE[mode]) - house_rules.rules_off
        self._allowed = {fold(word) for word in house_rules.allowed_words}
        self._limit = word_limit
        self._entries = [card.target, *(card.taboo if mode in (Mode.CLASSIC, Mode.JUNIOR) else ())]
        self._stem = snowballstemmer.stemmer("english").stemWord

    def _find(self, entry: str, words: Sequence[str]) -> list[Flag]:
        plain, flags = fold(entry), []
        for first in range(len(words)):
            for last in range(first, min(len(words), first + len(entry.split()))):
                heard = " ".join(words[first : last + 1]).strip(".,!?")
                if fold(heard) == plain:
                    flags.append(Flag(Rule.WORD, heard, entry, "It is on the card.", first, last))
                elif self._stem(fold(heard)) == self._stem(plain):
                    flags.append(Flag(Rule.FORM, heard, entry, f"A form of {entry.upper()}.", first, last))
        return flags

    def check(self, words: Sequence[str], *, finished: bool = True, words_before: int = 0) -> list[Flag]:
        flags = [flag for entry in self._entries for flag in self._find(entry, words)]
        counted = [index for index, word in enumerate(words) if is_word(word)]
        if counted:
            flags.append(Flag(Rule.SPEECH, words[counted[0]], "", "No talking.", counted[0], counted[0]))
        if self._limit is not None and 0 <= self._limit - words_before < len(counted):
            at = counted[self._limit - words_before]
            flags.append(Flag(Rule.LIMIT, words[at], "", "Too many words.", at, at))
        return [flag for flag in flags if flag.rule in self._rules and fold(flag.heard) not in self._allowed]

    def find_target(self, words: Sequence[str]) -> tuple[int, int] | None:
        return next(((flag.first, flag.last) for flag in self._find(self._card.target, words)), None)

    def spellings(self) -> list[str]:
        return list(self._entries)
