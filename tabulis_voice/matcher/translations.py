"""The rule `translation`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tabulis_voice.matcher.entries import Entry, stem
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.language_cues import LanguageCues, is_cue
from tabulis_voice.matcher.lexicon import row, toml, word_class
from tabulis_voice.matcher.pronunciation import english_sounds, likeness, sounds_by_rule
from tabulis_voice.matcher.text import Speech, Token, fold, squash
from tabulis_voice.rules import Rule

_LONGEST_SPAN = 3
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MOST_HEARD_BY_SOUND = 3
"""For each language. Further down, translations are too rare to be worth the risk."""


@dataclass(frozen=True)
class _Bar:
    """How well speech must sound like a translation. The clearer the cue, the lower the bar."""

    most_words: int
    fewest_sounds: int
    for_english: float
    for_other_words: float


_WHEN_NAMED = _Bar(most_words=3, fewest_sounds=3, for_english=0.82, for_other_words=0.74)
_AFTER_AN_ARTICLE = _Bar(most_words=1, fewest_sounds=3, for_english=0.82, for_other_words=0.74)
_WHEN_HINTED = _Bar(most_words=3, fewest_sounds=5, for_english=0.85, for_other_words=0.8)
_UNPROMPTED = _Bar(most_words=1, fewest_sounds=4, for_english=1, for_other_words=0.9)


@dataclass(frozen=True)
class _Translation:
    entry: Entry
    language: str
    text: str
    key: str
    rank: int


_Match = tuple[_Translation, Sequence[Token]]


def _is_english(token: Token) -> bool:
    word = token.word
    if word.ordinary:
        return word.use >= 2.9 and token.text not in word_class("still_foreign")
    return word.use >= 3.7 and token.text not in word_class("still_foreign")


class TranslationFinder:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._translations = [each for entry in entries for each in _translations_of(entry)]
        self._by_key: dict[str, list[_Translation]] = {}
        self._by_start: dict[str, list[_Translation]] = {}
        for translation in sorted(self._translations, key=lambda each: each.rank):
            for key in {translation.key, squash(translation.text.translate(_UMLAUTS))}:
                self._by_key.setdefault(key, []).append(translation)
            self._by_start.setdefault(translation.key[:3], []).append(translation)
        self._openings = {key[:length] for key in self._by_key for length in (1, 2)}

    @cached_property
    def _sounds(self) -> list[tuple[_Translation, str]]:
        likely = (
            each for each in self._translations if each.rank < _MOST_HEARD_BY_SOUND and _is_no_cognate(each)
        )
        return [(each, sounds_by_rule(each.text, each.language)) for each in likely]

    def listed_for(self, entry: Entry) -> list[str]:
        return [f"{each.text} ({each.language})" for each in self._translations if each.entry is entry]

    def find(self, speech: Speech) -> Iterator[Flag]:
        tokens = speech.tokens
        cues = LanguageCues(tokens)
        start = 0
        while start < len(tokens):
            named = cues.named_near(start)
            found = self._spelled(speech, start, cues, named) or self._sounded(speech, start, cues, named)
            if found and (named or not _is_in_a_name(tokens, start)):
                translation, span = found
                entry, language = translation.entry, toml("languages")[translation.language]["name"]
                reason = f"“{speech.heard(span)}” is {entry.shown} in {language}."
                yield speech.flag(Rule.TRANSLATION, span, reason, entry.written)
                start += len(span) - 1
            start += 1

    def _spelled(self, speech: Speech, start: int, cues: LanguageCues, named: set[str]) -> _Match | None:
        tokens = speech.tokens
        first = tokens[start].text
        if first[:2] not in self._openings and "'" not in first:
            return None
        pointed_at = named | cues.article_before(start)
        for end in range(min(len(tokens), start + _LONGEST_SPAN), start, -1):
            span = tokens[start:end]
            text = "".join(token.text for token in span)
            elided = text[1:2] == "'"  # l'eau
            key = (text[2:] if elided else text.removesuffix("'s")).replace("'", "")
            matches = self._by_key.get(key, [])
            if not matches and len(span) == 1 and (pointed_at or not _is_english(span[0])):
                matches = self._inflected(key, span[0], pointed_at)
            if not matches:
                continue
            heard = speech.heard(span).casefold()
            accented = fold(heard) != heard.replace("’", "'") and key not in word_class("accented_english")
            foreign = elided or accented or not all(map(_is_english, span))
            small = all(token.text in word_class("function") | word_class("particles") for token in span)
            for match in sorted(matches, key=lambda each: each.language not in pointed_at):
                if match.language in pointed_at:
                    if foreign or not small or cues.just_named(start):
                        return match, span
                elif foreign and _stands_alone(match, span, accented or elided):
                    return match, span
        return None

    def _inflected(self, key: str, token: Token, pointed_at: set[str]) -> list[_Translation]:
        """Plurals, feminines and verb endings: huevos, Katzen, corriendo."""
        if len(key) < 4 or ((token.word.name or token.word.ordinary) and not pointed_at):
            return []
        matches = []
        for each in self._by_start.get(key[:3], ()):
            language = toml("languages")[each.language]
            if (
                "stemmer" not in language
                or " " in each.text
                or (_is_english(token) and key != each.key + "s")
            ):
                continue
            root = stem(key, language["stemmer"])
            shares_root = len(root) >= 4 and root == stem(each.key, language["stemmer"])
            endings = language["endings"].split()
            if shares_root or any(key in (each.key + end, each.key.rstrip("aeo") + end) for end in endings):
                matches.append(each)
        return matches

    def _sounded(self, speech: Speech, start: int, cues: LanguageCues, named: set[str]) -> _Match | None:
        """A foreign word written as an English look-alike: "in Spanish it's got toe"."""
        token = speech.tokens[start]
        if languages := named or cues.article_before(start):
            bar = _WHEN_NAMED if named else _AFTER_AN_ARTICLE
        elif languages := cues.hinted_at(start):
            bar = _WHEN_HINTED
        elif not token.word.known and len(token.text) >= 5:
            bar, languages = _UNPROMPTED, set(toml("languages"))
        else:
            return None
        best, best_score = None, 0.0
        for end in range(start + 1, min(len(speech.tokens), start + bar.most_words) + 1):
            span = speech.tokens[start:end]
            if is_cue(span[-1]):
                break
            hyphenated = len(span) > 1 and span[0].at == span[-1].at
            english = all(map(_is_english, span)) and not hyphenated
            if all(each.text in word_class("function") for each in span) or (
                bar is _WHEN_HINTED and len(span) == 1 and token.word.ordinary
            ):
                continue
            heard = "".join(english_sounds(each.text) for each in span)
            for translation, sounds in self._sounds:
                if translation.language not in languages or abs(len(sounds) - len(heard)) > 2:
                    continue
                score = likeness(heard, sounds)
                if not english and len(span) == 1:
                    score = max(
                        score, likeness(sounds_by_rule(token.text, translation.language), sounds) - 0.05
                    )
                least = (1 if len(sounds) < 4 else bar.for_english) if english else bar.for_other_words
                if len(sounds) >= bar.fewest_sounds and score >= least and score > best_score:
                    best, best_score = (translation, span), score
        return best


def _translations_of(entry: Entry) -> Iterator[_Translation]:
    lemmas = sorted(entry.lemmas | entry.keys)
    # The dictionaries know "refrigerator" better than "fridge".
    long_forms = [
        form
        for lemma in lemmas
        for form in row("short_forms", lemma)
        if lemma[:3] in form and len(form) > len(lemma) > 3
    ]
    for lemma in lemmas + [form.replace(" ", "") for form in long_forms]:
        for cell in row("translations", lemma):
            language, _, texts = cell.partition(":")
            for rank, text in enumerate(texts.split(",")):
                if (key := squash(text)) not in entry.family:
                    yield _Translation(entry, language, text, key, rank)


def _is_no_cognate(translation: _Translation) -> bool:
    """What sounds like the French for elephant is more likely a word like "elegant"."""
    return translation.key[:4] != translation.entry.letters[:4]


def _stands_alone(match: _Translation, span: Sequence[Token], marked: bool) -> bool:
    """Whether the word is surely foreign, in speech that names no language."""
    if marked:
        return True
    if len(span) > 1 and match.key == match.text:
        return len(match.key) >= 6 and all(len(token.text) > 1 for token in span)
    word = span[0].word
    if toml("languages")[match.language].get("only_when_named"):
        return not word.known and len(match.key) >= 5
    if len(match.key) < 3:
        return False
    if word.ordinary:  # A loanword, such as baguette, has a meaning of its own.
        return match.rank == 0
    return match.rank < 2 or not (word.name or len(match.key) == 3)


def _is_in_a_name(tokens: Sequence[Token], at: int) -> bool:
    texts = [token.text.removesuffix("'s") for token in tokens[max(0, at - 1) : at + 2]]
    return any(row("names", " ".join(pair)) for pair in pairwise(texts))
