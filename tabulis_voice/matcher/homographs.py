"""Tells a noun from a verb that is spelled like it: "el vino" and "se casa", "die Sucht" and "er sucht"."""

from collections.abc import Sequence
from dataclasses import replace

from tabulis_voice.matcher.lexicon import Lexeme


def in_its_place(word: Lexeme, words: Sequence[str], at: int) -> Lexeme:
    """The word, with the lemmas that it can have as it is written and after the one before it."""
    if len(word.lemmas) == 1 and not word.rare_lemmas:
        return word
    lexicon, opens = word.lexicon, not at or not words[at - 1][-1:].isalpha()
    before = "" if opens else lexicon.fold(words[at - 1])
    if not lexicon.grammar.get("nouns_have_capitals"):
        is_noun = before in lexicon.classes["determiners"]
    elif (
        words[at].islower() and "v" in word.parts_of_speech
    ):  # "Weinen" may be wines, but "weinen" is to cry.
        return replace(word, lemmas=word.headwords)
    else:
        is_noun = words[at].istitle() and not opens
    if is_noun:
        return word.as_noun
    return word.as_verb if before in lexicon.classes["before_a_verb"] else word
