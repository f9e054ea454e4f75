"""What a phrase pattern may ask of the card and the conversation.

"Starts with tea" is a hint only if a T comes first, and "similar" only in reply to a guess.
With no card to compare, any plain letter is taken to be in the target, and a count of letters to be right.
"""

import re
from collections.abc import Callable, Sequence

from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.lexicon import Lexeme
from tabulis_voice.matcher.numbers import value_of
from tabulis_voice.matcher.pronunciation import likeness, sounds_of
from tabulis_voice.matcher.text import Span, texts_of

Check = Callable[[Span, Sequence[Entry]], bool]
"""Takes the words in the pattern's braces, and the card's entries with the target first."""


def _words_of_target(entries: Sequence[Entry]) -> list[Lexeme]:
    words = [each.word for target in entries[:1] for each in (target, *target.parts)]
    return [word for word in words if not word.is_a("combining_forms")]


def _at_edge(said: Lexeme, entries: Sequence[Entry], way: int) -> bool:
    """`way` is 1 for the start of the target and -1 for its end."""
    heard, sounds = said.text[::way], sounds_of(said)[::way]
    for word in _words_of_target(entries):
        if said.letter == word.text[::way][0] and not said.is_a("one_letter_words"):
            return True
        if way == 1 and len(heard) > 4 and heard[:4] == word.text[:4]:  # It starts like violet.
            return True
        sounds_alike = len(sounds) > 2 and sounds_of(word)[::way].startswith(sounds)
        is_piece = not said.is_a("function") and 1 < len(heard) < len(word.text)
        if is_piece and (sounds_alike or word.text[::way].startswith(heard)):
            return True
    is_fragment = (said.is_unlisted(3.5) and len(heard) <= 4) or said.is_a("word_fragments")
    return is_fragment or (not entries and _is_only_a_letter(said))


def _is_only_a_letter(said: Lexeme) -> bool:
    return said.letter == said.bare and not said.is_a("one_letter_words")


def _has_letter(tokens: Span, entries: Sequence[Entry]) -> bool:
    said, lexicon = tokens[0].word, tokens[0].word.lexicon
    if not entries:
        return _is_only_a_letter(said)
    letter = said.letter or lexicon.look_up(said.text.removesuffix(lexicon.grammar["plural"])).letter
    return bool(letter) and any(letter in word.text for word in _words_of_target(entries))


def _value(tokens: Span) -> int | None:
    return value_of(tokens[0].word.lexicon, texts_of(tokens))


def _letter_count(tokens: Span, entries: Sequence[Entry]) -> bool:
    """Players miscount long words by one."""
    if not entries:
        return (_value(tokens) or 0) > 2
    lengths = [len(word.text) for word in _words_of_target(entries)]
    return any(abs((_value(tokens) or 0) - length) <= (length > 5) for length in lengths)


def _word_count(tokens: Span, entries: Sequence[Entry]) -> bool:
    counts = (
        len(each) for entry in entries[:1] for each in (entry.tokens, entry.written.split(), entry.parts)
    )
    return _value(tokens) in set(counts)


def _rhymes(tokens: Span, entries: Sequence[Entry]) -> bool:
    """One of the words ends as the target does, or is nearly the same all through."""
    for said in (token.word for token in tokens if len(tokens) == 1 or not token.word.is_a("function")):
        for word in _words_of_target(entries):
            heard, sounds = sounds_of(said), sounds_of(word)
            spelled_alike = len(word.text) > 3 and said.text.endswith(word.text[-3:])
            half_rhyme = len(tokens) == 1 and _vowel_and_end(heard) == _vowel_and_end(sounds)
            if spelled_alike or half_rhyme or _rime(said) == _rime(word) or likeness(heard, sounds) >= 0.65:
                return True
    return False


def _all_rhyme(tokens: Span, entries: Sequence[Entry]) -> bool:
    words = [token.word for token in tokens if not token.word.is_a("list_joiners")]
    if len({word.text for word in words}) < max(2, len(words)) or any(
        each.is_a("function") for each in words
    ):
        return False
    # Long words share endings such as -ing all the time.
    short = all(len(re.findall("[aeiou]+", sounds_of(word))) == 1 for word in words)
    return short and any(set(map(_rime, words)) == {_rime(entry.tokens[-1].word)} for entry in entries[:1])


def _vowel_and_end(sounds: str) -> tuple[list[str], str]:
    return re.findall("[aeiou]", sounds)[:1], sounds[-1:]


def _rime(word: Lexeme) -> str:
    """From the last vowel on, and never less than two sounds of a longer word."""
    sounds = re.sub(word.lexicon.toml("spelling_sounds")["often_silent"], "", sounds_of(word))
    last_vowel = max(map(sounds.rfind, "aeiou"))
    return sounds[min(last_vowel, len(sounds) - 2) if len(sounds) > 3 else last_vowel :]


def _target_is_a_number(_: Span, entries: Sequence[Entry]) -> bool:
    tokens = entries[0].tokens if entries else []
    return bool(tokens) and all(
        _value([each]) is not None or each.word.is_a("written_as_signs") for each in tokens
    )


def _foreign(tokens: Span, entries: Sequence[Entry]) -> bool:
    """No word of the language, name or card word, and so presumably the translation that was announced."""
    word = tokens[0].word
    return (
        word.is_unlisted(3.2)
        and len(word.text) > 2
        and not any(word.lemmas & each.family for each in entries)
    )


CHECKS: dict[str, Check] = {
    "starts_target": lambda tokens, entries: _at_edge(tokens[0].word, entries, 1),
    "ends_target": lambda tokens, entries: _at_edge(tokens[0].word, entries, -1),
    "letter_in_target": _has_letter,
    "letter_count": _letter_count,
    "word_count": _word_count,
    "target_is_a_number": _target_is_a_number,
    "target_is_no_verse": lambda _, entries: (
        not any(e.lemmas & e.lexicon.classes["verse"] for e in entries[:1])
    ),
    "all_rhyme": _all_rhyme,
    "rhymes": _rhymes,
    "repeated": lambda said, _: len(said) > 1 and said[0].text == said[-1].text and said[0].word.use < 4.5,
    "foreign": _foreign,
    "no_word": lambda tokens, _: tokens[0].word.is_unlisted(3),
}

CONDITIONS: dict[str, Callable[[Clue, Span, Sequence[Entry]], bool]] = {
    "in_reply": lambda clue, span, _: clue.replies(span),
    "no_subject": lambda clue, span, _: clue.has_no_subject(span),
    "echo": lambda clue, span, _: clue.echoes(span),
    "piece_guessed": lambda clue, _, entries: any(clue.has_a_piece_of(each.letters) for each in entries[:1]),
    "target_has_parts": lambda _, __, entries: any(each.parts for each in entries[:1]),
}
"""What a group's `when` may ask of the conversation."""
