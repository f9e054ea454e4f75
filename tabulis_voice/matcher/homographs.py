"""Tells a noun from a verb that is spelled like it: "el vino" and "se casa", "die Sucht" and "er sucht"."""

from collections.abc import Sequence

from tabulis_voice.matcher.lexicon import Lexeme


def in_its_place(word: Lexeme, words: Sequence[str], at: int) -> Lexeme:
    """The word, with the lemmas that it can have after the one before it."""
    lexicon = word.lexicon
    if not at or not words[at - 1][-1:].isalpha() or not (len(word.lemmas) > 1 or word.rare_lemmas):
        return word
    before = lexicon.fold(words[at - 1])
    if lexicon.grammar.get("nouns_have_capitals"):
        is_noun = words[at].istitle()
    else:
        is_noun = before in lexicon.classes["determiners"]
    if is_noun:
        return word.as_noun
    return word.as_verb if before in lexicon.classes["before_a_verb"] else word
