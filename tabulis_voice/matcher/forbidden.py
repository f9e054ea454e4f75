"""Lists what a card forbids, for people and for recognisers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tabulis_voice.matcher.abbreviations import AbbreviationFinder
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.lexicon import compounds_with, listed, look_up
from tabulis_voice.matcher.translations import TranslationFinder
from tabulis_voice.rules import Rule

_COMMON = 3.0


@dataclass(frozen=True)
class Forbidden:
    rule: Rule
    card_word: str
    words: tuple[str, ...]


def forms_of(entry: Entry) -> list[str]:
    """Inflections, then derivatives, each commonest first."""
    *head, last = (token.text for token in entry.tokens)
    lemmas = look_up(last).lemmas if head else entry.lemmas
    inflected = _by_use(
        {form for lemma in lemmas for form in (lemma, *listed("inflections", lemma))} - {last}
    )
    kin = entry.family - entry.lemmas
    respelled = {form for word in kin for form in listed("inflections", word) if look_up(form).us == word}
    derived = _by_use(respelled | kin)
    return list(dict.fromkeys([" ".join([*head, form]) for form in inflected] + derived))


def common_forms(entry: Entry) -> list[str]:
    return [form for form in forms_of(entry) if look_up(form.split()[-1]).use >= _COMMON]


def describe(
    entries: Sequence[Entry],
    parts: Sequence[Entry],
    abbreviations: Sequence[AbbreviationFinder],
    translations: TranslationFinder,
) -> list[Forbidden]:
    def rows() -> Iterator[tuple[Rule, Entry, list[str]]]:
        for entry in entries:
            forms = forms_of(entry)
            spellings = [form for form in forms if look_up(form).us in entry.keys]
            yield Rule.WORD, entry, [entry.plain, *spellings]
            compounds = _by_use({compound for lemma in entry.lemmas for compound in compounds_with(lemma)})
            yield Rule.FORM, entry, [form for form in forms + compounds if form not in spellings]
            yield Rule.TRANSLATION, entry, translations.listed_for(entry)
        for part in parts:
            yield Rule.PART, part, [part.text, *forms_of(part)]
        for finder in abbreviations:
            yield Rule.ABBREVIATION, finder.entry, finder.listed()

    return [
        Forbidden(rule, entry.written, tuple(dict.fromkeys(words))) for rule, entry, words in rows() if words
    ]


def _by_use(words: set[str]) -> list[str]:
    return sorted(words, key=lambda word: (-look_up(word).use, word))
