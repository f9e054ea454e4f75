"""Finds where speech points at another language."""

from collections.abc import Sequence
from functools import cache

from tabulis_voice.matcher.lexicon import toml, word_class
from tabulis_voice.matcher.text import Token

_CUE_REACH = 7
"""How many words away a mention of a language still colours a word."""


@cache
def _languages_by(field: str) -> dict[str, set[str]]:
    """From each word of a field in languages.toml to the languages that list it."""
    found: dict[str, set[str]] = {}
    for code, language in toml("languages").items():
        for word in language.get(field, "").split():
            found.setdefault(word, set()).add(code)
    return found


def is_cue(token: Token) -> bool:
    return any(
        token.text in words
        for words in (word_class("saying"), _languages_by("names"), _languages_by("places"))
    )


def _near(cues: dict[int, set[str]], at: int) -> set[str]:
    near = range(at - _CUE_REACH, at + _CUE_REACH + 1) if cues else ()
    return set().union(*(cues[each] for each in near if each in cues))


class LanguageCues:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._named: dict[int, set[str]] = {}
        self._mentioned: dict[int, set[str]] = {}
        names, places = _languages_by("names"), _languages_by("places")
        for at, token in enumerate(tokens):
            if languages := names.get(token.text) or places.get(token.text):
                self._mentioned[at] = languages
                before = tokens[at - 1].text if at else ""
                after = [each.text for each in tokens[at + 1 : at + 5]]
                around = {each.text for each in tokens[max(0, at - 4) : at]}.union(after)
                as_language = token.text in names and (
                    (before in ("in", "en", "auf", "into") and not self._describes_next(at))
                    or after[:1] == ["for"]
                )
                as_people = before == "the" and not word_class("doing").isdisjoint(after[:1])
                if as_language or as_people or around & word_class("saying"):
                    self._named[at] = languages

    def _describes_next(self, at: int) -> bool:
        """As in "in French restaurants"."""
        following = self._tokens[at + 1 : at + 2]
        return not self._tokens[at].pause and any(each.text in word_class("national") for each in following)

    def named_near(self, at: int) -> set[str]:
        return _near(self._named, at)

    def hinted_at(self, at: int) -> set[str]:
        """A country in passing, or "they call it": enough for a long word that sounds right."""
        before = [token.text for token in self._tokens[max(0, at - 2) : at]]
        if before in (["call", "it"], ["calls", "it"]):
            return set(toml("languages"))
        return _near(self._mentioned, at)

    def article_before(self, at: int) -> set[str]:
        """As in "le chat"."""
        if not at or self._tokens[at - 1].pause:
            return set()
        return _languages_by("articles").get(self._tokens[at - 1].text, set())

    def just_named(self, at: int) -> bool:
        """The word is being offered as the foreign one: "in German it's die", "hell in German"."""
        before = [token.text for token in self._tokens[max(0, at - 1) : at]]
        after = [token.text for token in self._tokens[at + 1 : at + 3]]
        offered = word_class("saying") | {"it's", "its", "is", "be", "it", "them", "that's", "just"}
        stands_alone = not after or self._tokens[at].pause
        led_in = at - 1 in self._named or not offered.isdisjoint(before)
        return (led_in and stands_alone) or (after[:1] in (["in"], ["is"]) and at + 2 in self._named)
