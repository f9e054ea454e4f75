"""A card word in another language."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tabulis_voice.language import Text
from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.entries import Entry, stem
from tabulis_voice.matcher.language_cues import LanguageCues
from tabulis_voice.matcher.pronunciation import likeness, sounds_by_rule, sounds_of
from tabulis_voice.matcher.rules import SpokenRule
from tabulis_voice.matcher.text import Span, Speech, Token, all_function_words, texts_of
from tabulis_voice.matcher.violation import Violation
from tabulis_voice.matcher.writing import unaccented

_LONGEST_SPAN = 3
_MOST_HEARD_BY_SOUND = 3
"""For each language. Further down, translations are too rare to be worth the risk."""


class _Likeness(NamedTuple):
    """How well speech must sound like a translation. The clearer the cue, the lower the bar."""

    most_words: int
    fewest_sounds: int
    for_native: float
    for_other_words: float


_WHEN_NAMED = _Likeness(most_words=3, fewest_sounds=3, for_native=0.82, for_other_words=0.74)
_AFTER_AN_ARTICLE = _WHEN_NAMED._replace(most_words=1)
_WHEN_HINTED = _Likeness(most_words=3, fewest_sounds=5, for_native=0.85, for_other_words=0.8)
_UNPROMPTED = _Likeness(most_words=1, fewest_sounds=4, for_native=1, for_other_words=0.9)


class _Translation(NamedTuple):
    entry: Entry
    language: str
    text: str
    key: str
    rank: int


_Heard = tuple[_Translation, Span]


class TranslationRule(SpokenRule):
    def prepare(self) -> None:
        self._languages, respelled = self.data["languages"], str.maketrans(self.data["respelled"])
        self._translations = [each for entry in self.entries for each in self._translations_of(entry)]
        self._by_key, self._by_start = defaultdict(list), defaultdict(list)
        for each in sorted(self._translations, key=lambda each: each.rank):
            for key in {
                each.key,
                each.key if each.text.isascii() else self.lexicon.squash(each.text.translate(respelled)),
            }:
                self._by_key[key].append(each)
            self._by_start[each.key[:3]].append(each)
        self._openings = {key[:length] for key in self._by_key for length in (1, 2)}

    def _translations_of(self, entry: Entry) -> Iterator[_Translation]:
        lemmas, row = sorted(entry.lemmas | entry.keys), self.lexicon.row
        # The dictionaries know "refrigerator" better than "fridge".
        forms = ((lemma, form) for lemma in lemmas for form in row("short_forms", lemma))
        lemmas += [
            form.replace(" ", "") for lemma, form in forms if lemma[:3] in form and len(form) > len(lemma) > 3
        ]
        for cell in (cell for lemma in lemmas for cell in row("translations", lemma)):
            language, _, texts = cell.partition(":")
            for rank, text in enumerate(texts.split(",")):
                if (key := self.lexicon.squash(text)) not in entry.family:
                    yield _Translation(entry, language, text, unaccented(key), rank)

    @cached_property
    def _sounds(self) -> list[tuple[_Translation, str]]:
        """Without cognates: what sounds like the French for elephant is more likely "elegant"."""
        likely = (each for each in self._translations if each.rank < _MOST_HEARD_BY_SOUND)
        distinct = (each for each in likely if each.key[:4] != each.entry.letters[:4])
        return [(each, sounds_by_rule(self.lexicon, each.text, each.language)) for each in distinct]

    def forbids(self, entry: Entry) -> list[str]:
        return [f"{each.text} ({each.language})" for each in self._translations if each.entry is entry]

    def reach(self, violation: Violation) -> int:
        return 0 if violation.card_word else super().reach(violation)

    def find(self, speech: Clue) -> Iterator[Violation]:
        cues, start = LanguageCues(speech, self.id), 0
        while start < len(speech.tokens):
            named = cues.named_near(start)
            found = self._spelled(speech, start, cues, named) or self._sounded(
                speech.tokens, start, cues, named
            )
            if found and (named or not self._is_in_a_name(speech.tokens[max(0, start - 1) : start + 2])):
                translation, span = found
                language = Text(f"{self.id}.language.{translation.language}")
                yield self.violation(speech, span, "translates", translation.entry, language=language)
                start += len(span) - 1
            start += 1
        yield from super().find(speech)

    def _is_native(self, token: Token) -> bool:
        return (
            token.word.use >= (2.9 if token.word.ordinary else 3.7)
            and token.text not in self.words["still_foreign"]
        )

    def _is_in_a_name(self, around: Span) -> bool:
        return any(
            self.lexicon.row("names", f"{one.word.bare} {two.word.bare}") for one, two in pairwise(around)
        )

    def _spelled(self, speech: Speech, start: int, cues: LanguageCues, named: set[str]) -> _Heard | None:
        tokens = speech.tokens
        if unaccented(tokens[start].text[:2]) not in self._openings and "'" not in tokens[start].text:
            return None
        pointed_at = named | cues.article_before(start)
        for end in range(min(len(tokens), start + _LONGEST_SPAN), start, -1):
            span = tokens[start:end]
            text = "".join([*texts_of(span[:-1]), span[-1].word.bare])
            elided = text[1:2] == "'"  # l'eau
            key = unaccented(text[2:] if elided else text).replace("'", "")
            matches = self._by_key.get(key) or (
                self._inflected(key, span[0], pointed_at) if len(span) == 1 else []
            )
            for match in sorted(matches, key=lambda each: each.language not in pointed_at):
                heard = self.lexicon.writing.lower(speech.heard(span)).replace("’", "'")
                marked = elided or (
                    self.lexicon.fold(heard) != heard and key not in self.words["accented_loans"]
                )
                foreign = marked or not all(map(self._is_native, span))
                small = all(token.word.is_a("function") or token.word.is_a("particles") for token in span)
                if match.language in pointed_at:
                    if foreign or not small or cues.just_named(start):
                        return match, span
                elif marked or (foreign and self._stands_alone(match, span)):
                    return match, span
        return None

    def _stands_alone(self, match: _Translation, span: Span) -> bool:
        """Whether the word is surely foreign, in speech that names no language."""
        word, length = span[0].word, len(match.key)
        if len(span) > 1 and match.key == match.text:
            return length >= 6 and all(len(token.text) > 1 for token in span)
        if self._languages[match.language].get("only_when_named"):
            return not word.known and length >= 5
        if word.ordinary:  # A loanword, such as baguette, has a meaning of its own.
            return length >= 3 and match.rank == 0
        return length >= 3 and (match.rank < 2 or not (word.name or length == 3))

    def _inflected(self, key: str, token: Token, pointed_at: set[str]) -> list[_Translation]:
        """Plurals, feminines and verb endings: huevos, Katzen, corriendo."""
        native, matches = self._is_native(token), []
        if len(key) < 4 or ((token.word.name or token.word.ordinary or native) and not pointed_at):
            return []
        for each in self._by_start.get(key[:3], ()):
            language = self._languages[each.language]
            if (
                "stemmer" in language
                and " " not in each.text
                and (not native or key == each.key + self.lexicon.grammar["plural"])
            ):
                root, bases = (
                    stem(key, language["stemmer"]),
                    (each.key, each.key.rstrip(self.data["final_vowels"])),
                )
                shares_root = len(root) >= 4 and root == stem(each.key, language["stemmer"])
                if shares_root or any(
                    key == base + end for base in bases for end in language["endings"].split()
                ):
                    matches.append(each)
        return matches

    def _sounded(self, tokens: Span, start: int, cues: LanguageCues, named: set[str]) -> _Heard | None:
        """A foreign word written as a native look-alike: "in Spanish it's got toe"."""
        token = tokens[start]
        if languages := named or cues.article_before(start):
            bar = _WHEN_NAMED if named else _AFTER_AN_ARTICLE
        elif languages := cues.hinted_at(start):
            bar = _WHEN_HINTED
        elif not token.word.known and len(token.text) >= 5:
            bar, languages = _UNPROMPTED, set(self._languages)
        else:
            return None
        best, best_score = None, 0.0
        for end in range(start + 1, min(len(tokens), start + bar.most_words) + 1):
            if cues.is_cue(end - 1):
                break
            span = tokens[start:end]
            if all_function_words(span) or (bar is _WHEN_HINTED and len(span) == 1 and token.word.ordinary):
                continue
            hyphenated = len(span) > 1 and span[0].at == span[-1].at
            native = all(map(self._is_native, span)) and not hyphenated
            heard = "".join(sounds_of(each.word) for each in span)
            for translation, sounds in self._sounds:
                if translation.language not in languages or abs(len(sounds) - len(heard)) > 2:
                    continue
                score = likeness(heard, sounds)
                if not native and len(span) == 1:
                    as_foreign = sounds_by_rule(self.lexicon, token.text, translation.language)
                    score = max(score, likeness(as_foreign, sounds) - 0.05)
                least = (1 if len(sounds) < 4 else bar.for_native) if native else bar.for_other_words
                if len(sounds) >= bar.fewest_sounds and score >= least and score > best_score:
                    best, best_score = (translation, span), score
        return best
