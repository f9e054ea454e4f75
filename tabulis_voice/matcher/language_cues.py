"""Finds where speech points at another language."""

from functools import cache

from tabulis_voice.matcher.lexicon import Lexicon
from tabulis_voice.matcher.rules import own_words
from tabulis_voice.matcher.text import Speech, texts_of

_CUE_REACH = 7
"""How many words away a mention of a language still colours a word."""


@cache
def _languages_by(lexicon: Lexicon, rule: str, field: str) -> dict[str, set[str]]:
    """From each word of a field of the rule's `languages` to the languages that list it."""
    found: dict[str, set[str]] = {}
    for code, language in lexicon.toml(f"rules/{rule}")["languages"].items():
        for word in lexicon.fold(language.get(field, "")).split():
            found.setdefault(word, set()).add(code)
    return found


def _near(cues: dict[int, set[str]], at: int) -> set[str]:
    near = range(at - _CUE_REACH, at + _CUE_REACH + 1) if cues else ()
    return set().union(*(cues[each] for each in near if each in cues))


class LanguageCues:
    def __init__(self, speech: Speech, rule: str) -> None:
        self._tokens, self._words = speech.tokens, own_words(speech.lexicon, rule)
        self._texts, words = texts_of(speech.tokens), self._words
        self._all = set(speech.lexicon.toml(f"rules/{rule}")["languages"])
        self._names, self._places, self._articles = (
            _languages_by(speech.lexicon, rule, field) for field in ("names", "places", "articles")
        )
        self._named: dict[int, set[str]] = {}
        self._mentioned: dict[int, set[str]] = {}
        for at, token in enumerate(speech.tokens):
            if languages := self._names.get(token.text) or self._places.get(token.text):
                self._mentioned[at] = languages
                describes = not token.pause and self._is(at + 1, "national")  # In French restaurants.
                as_language = (self._is(at - 1, "into") and not describes) or self._is(at + 1, "for")
                as_people = self._is(at - 1, "the") and self._is(at + 1, "doing")
                talk = not words["saying"].isdisjoint(self._texts[max(0, at - 4) : at + 5])
                if (as_language and token.text in self._names) or as_people or talk:
                    self._named[at] = languages

    def _is(self, at: int, kind: str) -> bool:
        return 0 <= at < len(self._texts) and self._texts[at] in self._words[kind]

    def is_cue(self, at: int) -> bool:
        return self._is(at, "saying") or at in self._mentioned

    def named_near(self, at: int) -> set[str]:
        return _near(self._named, at)

    def hinted_at(self, at: int) -> set[str]:
        """A country in passing, or "they call it": enough for a long word that sounds right."""
        return (
            self._all if self._is(at - 2, "call") and self._is(at - 1, "it") else _near(self._mentioned, at)
        )

    def article_before(self, at: int) -> set[str]:
        """As in "le chat"."""
        if not at or self._tokens[at - 1].pause or self._tokens[at - 1].word.is_a("function"):
            return set()
        return self._articles.get(self._texts[at - 1], set())

    def just_named(self, at: int) -> bool:
        """The word is being offered as the foreign one: "in German it's die", "hell in German"."""
        stands_alone = at + 1 == len(self._tokens) or self._tokens[at].pause
        led_in = at - 1 in self._named or self._is(at - 1, "saying") or self._is(at - 1, "offering")
        return (led_in and stands_alone) or (
            self._is(at + 1, "before_its_language") and at + 2 in self._named
        )
