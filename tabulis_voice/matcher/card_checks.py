"""What a phrase pattern may ask of the card: "starts with tea" is a hint only if a T comes first."""

import re
from collections.abc import Callable, Sequence

from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.letters import letter_of
from tabulis_voice.matcher.lexicon import word_class
from tabulis_voice.matcher.numbers import value_of
from tabulis_voice.matcher.pronunciation import english_sounds, likeness
from tabulis_voice.matcher.text import Token

Check = Callable[[Sequence[Token], Sequence[Entry]], bool]
"""Takes the words in the pattern's braces, and the card's entries with the target first."""


def _words_of_target(entries: Sequence[Entry]) -> list[str]:
    words = [each.letters for target in entries[:1] for each in (target, *target.parts)]
    return [word for word in words if word not in word_class("combining_forms")]


def _is_fragment(token: Token) -> bool:
    short_non_word = (
        not (token.word.ordinary or token.word.name) and token.word.use < 3.5 and len(token.text) <= 4
    )
    return short_non_word or token.text in word_class("word_fragments")


def _at_edge(tokens: Sequence[Token], entries: Sequence[Entry], way: int) -> bool:
    """`way` is 1 for the start of the target and -1 for its end."""
    token = tokens[0]
    heard, sounds = token.text[::way], english_sounds(token.text)[::way]
    for word in _words_of_target(entries):
        if letter_of(token.text) == word[::way][0] and token.text not in ("a", "i"):
            return True
        if way == 1 and len(heard) > 4 and heard[:4] == word[:4]:  # It starts like violet.
            return True
        if token.text in word_class("function") or not 1 < len(heard) < len(word):
            continue
        if word[::way].startswith(heard) or (
            len(sounds) > 2 and english_sounds(word)[::way].startswith(sounds)
        ):
            return True
    return _is_fragment(token)


def _has_letter(tokens: Sequence[Token], entries: Sequence[Entry]) -> bool:
    text = tokens[0].text
    letter = letter_of(text) or letter_of(text.removesuffix("s"))
    return bool(letter) and any(letter in word for word in _words_of_target(entries))


def _letter_count(tokens: Sequence[Token], entries: Sequence[Entry]) -> bool:
    """Players miscount long words by one."""
    count = value_of([token.text for token in tokens]) or 0
    return any(abs(count - len(word)) <= (len(word) > 5) for word in _words_of_target(entries))


def _word_count(tokens: Sequence[Token], entries: Sequence[Entry]) -> bool:
    count = value_of([token.text for token in tokens])
    return any(
        count in (len(entry.tokens), len(entry.written.split()), len(entry.parts)) for entry in entries[:1]
    )


def _rhymes(tokens: Sequence[Token], entries: Sequence[Entry]) -> bool:
    """One of the words ends as the target does, or is nearly the same all through."""
    for token in tokens:
        if token.text in word_class("function") and len(tokens) > 1:
            continue
        heard = english_sounds(token.text)
        for word in _words_of_target(entries):
            sounds = english_sounds(word)
            spelled_alike = len(word) > 3 and token.text.endswith(word[-3:])
            half_rhyme = len(tokens) == 1 and _vowel_and_end(heard) == _vowel_and_end(sounds)
            if (
                spelled_alike
                or half_rhyme
                or _rime(heard) == _rime(sounds)
                or likeness(heard, sounds) >= 0.65
            ):
                return True
    return False


def _all_rhyme(tokens: Sequence[Token], entries: Sequence[Entry]) -> bool:
    words = [token.text for token in tokens if token.text not in ("and", "or")]
    if not entries or len(set(words)) < max(2, len(words)) or not word_class("function").isdisjoint(words):
        return False
    sounds = [english_sounds(word) for word in (entries[0].tokens[-1].text, *words)]
    # Long words share endings such as -ing all the time.
    short = all(len(re.findall("[aeiou]+", each)) == 1 for each in sounds[1:])
    return short and len(set(map(_rime, sounds))) == 1


def _vowel_and_end(sounds: str) -> tuple[list[str], str]:
    return re.findall("[aeiou]", sounds)[:1], sounds[-1:]


def _rime(sounds: str) -> str:
    """From the last vowel on, and never less than two sounds of a longer word. Not all accents sound an R."""
    sounds = re.sub("(?<=[aeiou])r(?![aeiou])", "", sounds)
    last_vowel = max(map(sounds.rfind, "aeiou"))
    return sounds[min(last_vowel, len(sounds) - 2) if len(sounds) > 3 else last_vowel :]


def _target_is_a_number(_: Sequence[Token], entries: Sequence[Entry]) -> bool:
    words = [token.text for entry in entries[:1] for token in entry.tokens]
    return bool(words) and all(
        value_of([word]) is not None or word in word_class("written_as_signs") for word in words
    )


def _repeated(tokens: Sequence[Token], _: Sequence[Entry]) -> bool:
    return tokens[0].text == tokens[-1].text and tokens[0].word.use < 4.5 and len(tokens) > 1


def _target_is_no_verse(_: Sequence[Token], entries: Sequence[Entry]) -> bool:
    return not any(entry.lemmas & word_class("verse") for entry in entries[:1])


def _foreign(tokens: Sequence[Token], entries: Sequence[Entry]) -> bool:
    """No English word, name or card word, and so presumably the translation that was announced."""
    word = tokens[0].word
    on_card = any(not word.lemmas.isdisjoint(entry.family) for entry in entries)
    return not (word.ordinary or word.name or on_card) and word.use < 3.2 and len(tokens[0].text) > 2


CHECKS: dict[str, Check] = {
    "starts_target": lambda tokens, entries: _at_edge(tokens, entries, 1),
    "ends_target": lambda tokens, entries: _at_edge(tokens, entries, -1),
    "letter_in_target": _has_letter,
    "letter_count": _letter_count,
    "word_count": _word_count,
    "target_is_a_number": _target_is_a_number,
    "all_rhyme": _all_rhyme,
    "repeated": _repeated,
    "target_is_no_verse": _target_is_no_verse,
    "rhymes": _rhymes,
    "foreign": _foreign,
    "no_word": lambda tokens, _: (
        not tokens[0].word.ordinary and not tokens[0].word.name and tokens[0].word.use < 3
    ),
}
