"""Hears a guesser say the target."""

import re

from tabulis_voice.matcher.finder import EntryFinder, Kinship
from tabulis_voice.matcher.lexicon import Lexeme
from tabulis_voice.matcher.pronunciation import likeness, sounds_of
from tabulis_voice.matcher.text import Span, Speech, all_function_words
from tabulis_voice.matcher.writing import unaccented

_LONGEST_SPAN = 4
_FEWEST_SOUNDS = 7
_KNOWN = 3.0


def find_guess(finder: EntryFinder, speech: Speech) -> tuple[int, int] | None:
    """The target in any spelling, singular or plural, or words that sound exactly like it."""
    target, tokens = finder.entry, speech.tokens
    spans = [
        span
        for kinship, span in finder.find(speech)
        if kinship == Kinship.SAME or _differs_in_number(kinship, span[-1].word, target.tokens[-1].word)
    ]
    wanted = set(target.word.sounds) | _pronunciations(target.tokens)
    for start in range(len(tokens)):
        for end in range(start + 1, min(len(tokens), start + _LONGEST_SPAN) + 1):
            span = tokens[start:end]
            # "I" and "would" are said all the time, and seldom as a guess at eye or wood.
            chatter = len(tokens) > len(span) and all_function_words(span)
            if not chatter and (
                not wanted.isdisjoint(_pronunciations(span)) or _is_misspelt(span, target.tokens)
            ):
                spans.append(span)
    return min(((span[0].at, span[-1].at) for span in spans), default=None)


def _is_misspelt(span: Span, target: Span) -> bool:
    """A recogniser spells a name that it does not know by ear."""
    if all(token.word.ordinary for token in target) or all(token.word.use >= _KNOWN for token in span):
        return False
    heard, wanted = ("".join(sounds_of(token.word) for token in tokens) for tokens in (span, target))
    return (
        len(wanted) >= _FEWEST_SOUNDS
        and abs(len(heard) - len(wanted)) <= 1
        and likeness(heard, wanted) >= 0.85
    )


def _differs_in_number(kinship: Kinship, heard: Lexeme, target: Lexeme) -> bool:
    if pair := heard.lexicon.grammar.get("singular_and_plural"):
        both = " ".join(sorted((unaccented(heard.us), unaccented(target.us)), key=len))
        return kinship <= Kinship.DERIVED and bool(re.fullmatch(pair, both))
    if kinship != Kinship.INFLECTED:
        return False
    shorter, longer = (heard, target) if heard.us in target.lemmas else (target, heard)
    classes, ends_in = heard.lexicon.classes, longer.text.endswith
    # An irregular plural (mice), and not a tense or a comparison (ran, running, faster).
    irregular = ends_in(tuple(classes["plural_endings"])) or "v" not in shorter.parts_of_speech
    is_noun = "n" in shorter.parts_of_speech and not ends_in(tuple(classes["tense_and_degree_endings"]))
    return ends_in(heard.lexicon.grammar["plural"]) or (is_noun and irregular)


def _pronunciations(tokens: Span) -> set[str]:
    sounds = {""} if len(tokens) <= 2 * _LONGEST_SPAN else set()
    for token in tokens:
        word = token.word
        own = (word if word.bare == word.text else word.lexicon.look_up(word.text.replace("'", ""))).sounds
        sounds = {before + after.removeprefix(before[-1:]) for before in sounds for after in own[:2]}
    return sounds
