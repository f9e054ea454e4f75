"""A card's entries, prepared for matching."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from tabulis_voice.matcher.lexicon import CACHED_WORDS, Lexicon
from tabulis_voice.matcher.text import Span, readings_of, texts_of, tokenize, tokens_in

_LONGEST_STEMMED = 40
_LONGEST_ACRONYM = 3
"""Longer ones, such as AIDS, are said like the word that they spell."""


@lru_cache(CACHED_WORDS)
def stem(text: str, stemmer: str) -> str:
    import snowballstemmer  # Slow to import, and most games never need it.

    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer(stemmer).stemWord(text[:_LONGEST_STEMMED]))


def joined(tokens: Span) -> str:
    """The key under which the tables hold a word or phrase."""
    return "".join(token.word.us for token in tokens).replace("'", "")


class Entry:
    """The target, a taboo word, or a part of the target. `written` is what the card has in its place."""

    def __init__(self, lexicon: Lexicon, text: str, written: str, way: int = 0) -> None:
        # Some decks have no capitals, and "st bernard" is still a saint.
        readings = readings_of(lexicon, (lexicon.writing.title(text) if text.islower() else text).split())
        ways = range(1, max(map(len, readings), default=0)) if way == 0 else ()
        self.other_readings = [Entry(lexicon, text, written, other) for other in ways]
        tokens = tokens_in(readings, way)
        if len(tokens) > 1 and tokens[0].word.is_a("articles") and tokens[0].at < tokens[1].at:
            tokens = tokens if all(len(token.text) == 1 for token in tokens) else tokens[1:]
        self.lexicon, self.written, self.tokens = lexicon, written, tokens
        self.shown = lexicon.writing.upper(written)
        self.text = " ".join(texts_of(tokens))
        self.letters = self.text.replace(" ", "").replace("'", "")
        self.word = lexicon.look_up(self.letters)
        self.is_acronym = len(tokens) > 1 and all(len(token.text) == 1 for token in tokens)
        self.keys = {joined(tokens), self.word.us}
        """Its spellings, without spaces."""
        lemmas = {joined(tokens[:-1]) + lemma for last in tokens[-1:] for lemma in last.word.headwords}
        lemmas |= self.word.headwords
        function = lexicon.classes["function"]
        skipped = frozenset() if self.keys & function else function
        self.lemmas = lemmas - skipped
        self.family = lemmas.union(*(lexicon.listed("families", lemma) for lemma in lemmas)) - skipped
        """The lemmas, with all that derives from them and all that they derive from."""

    @cached_property
    def plain(self) -> str:
        """As on the card where it stands there alone, so that names keep their capitals."""
        alone = texts_of(tokenize(self.lexicon, self.written.split())) == self.text.split()
        return self.written if alone and not (self.written.isupper() and len(self.written) > 4) else self.text

    @cached_property
    def parts(self) -> list["Entry"]:
        """The words of an entry of several, and the halves of each compound."""
        texts = [token.word.bare for token in self.tokens]
        halves = [half for text in texts for half in self._halves(text)]
        parts = map(self.lexicon.look_up, dict.fromkeys((texts if len(texts) > 1 else []) + halves))
        light = self.lexicon.classes["function"] | self.lexicon.classes["light_verbs"]
        weighty = (part.text for part in parts if len(part.text) > 1 and part.text not in light)
        entries = [Entry(self.lexicon, text, self.written) for text in weighty]
        # In a name, Manning is no form of "man".
        endings = tuple(self.lexicon.classes["tense_and_degree_endings"])
        is_name = self.written.istitle() and any(token.word.name for token in self.tokens[:1])
        for entry in (entry for entry in entries if is_name and entry.text.endswith(endings)):
            entry.lemmas = entry.family = entry.keys
        return entries

    def _halves(self, text: str) -> list[str]:
        """The two words of a compound or of a name such as Facebook, or the two halves of microwave."""
        word = self.lexicon.look_up(text)
        if halves := [half for half, _ in word.halves] or ([] if word.ordinary else word.split(4)):
            return halves
        for head in filter(text.startswith, self.lexicon.classes["combining_forms"]):
            tail = self.lexicon.look_up(text.removeprefix(head))
            if tail.ordinary and len(tail.us) > 3 and tail.use >= 3:
                return [head, tail.us]
        return []


def entries_of(lexicon: Lexicon, written: str) -> list[Entry]:
    """Decks write alternatives as "colour/color" and asides as "bat (animal)"."""
    before, bracket, _ = written.partition("(")
    text = before if bracket and before.strip() else written
    choices = text.split("/")
    if min(len(choice.strip()) for choice in choices) < 3:  # AC/DC, 24/7
        choices = [text]
    return [entry for choice in choices if (entry := Entry(lexicon, choice, written)).tokens]


def entries_of_card(lexicon: Lexicon, written: Sequence[str]) -> list[list[Entry]]:
    """For the target and each taboo word. A short word in capitals is an acronym, unless they are a style."""
    entries = [entries_of(lexicon, each) for each in written]
    taboo = written[1:]
    is_style = all(map(str.isupper, taboo if len(taboo) > 1 else written))
    for at, entry in ((at, entry) for at, choices in enumerate(entries) for entry in choices):
        # Many decks have the target alone in capitals, but none asks for "who" or "it".
        stands_out = not is_style if at else entry.word.is_a("function")
        entry.is_acronym |= stands_out and entry.written.isupper() and len(entry.letters) <= _LONGEST_ACRONYM
    return entries
