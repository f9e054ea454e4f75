"""A card's entries, prepared for matching."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tabulis_voice.matcher.lexicon import compound_parts, listed, look_up, word_class
from tabulis_voice.matcher.text import Token, tokenize

_LONGEST_STEMMED = 40


@lru_cache(20_000)
def stem(text: str, language: str = "english") -> str:
    import snowballstemmer  # Slow to import, and most games never need it.

    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer(language).stemWord(text[:_LONGEST_STEMMED]))


def joined(tokens: Sequence[Token]) -> str:
    """The key under which the tables hold a word or phrase."""
    return "".join(token.word.us for token in tokens).replace("'", "")


@dataclass(frozen=True)
class Entry:
    """The target, a taboo word, or a part of the target."""

    written: str
    """As on the card. For a part, the whole target."""
    tokens: tuple[Token, ...]
    keys: frozenset[str]
    """Its spellings, without spaces."""
    lemmas: frozenset[str]
    family: frozenset[str]
    """The lemmas, with all that derives from them and all that they derive from."""

    @classmethod
    def of(cls, text: str, written: str) -> "Entry":
        tokens = tokenize(text.split())
        if len(tokens) > 1 and tokens[0].text in ("the", "a", "an", "to") and tokens[0].at < tokens[1].at:
            tokens = tokens if all(len(token.text) == 1 for token in tokens) else tokens[1:]
        whole = look_up("".join(token.text for token in tokens).replace("'", ""))
        keys = {joined(tokens), whole.us}
        lemmas = set(whole.lemmas)
        if tokens:
            lemmas |= {joined(tokens[:-1]) + lemma for lemma in tokens[-1].word.lemmas}
        family = lemmas.union(*(listed("families", lemma) for lemma in lemmas))
        if not keys & word_class("function"):
            lemmas, family = lemmas - word_class("function"), family - word_class("function")
        return cls(written, tuple(tokens), frozenset(keys), frozenset(lemmas), frozenset(family))

    @cached_property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @cached_property
    def letters(self) -> str:
        return self.text.replace(" ", "").replace("'", "")

    @cached_property
    def plain(self) -> str:
        """As on the card where it stands there alone, so that names keep their capitals."""
        alone = [token.text for token in tokenize(self.written.split())] == self.text.split()
        return self.written if alone and not (self.written.isupper() and len(self.written) > 4) else self.text

    @cached_property
    def shown(self) -> str:
        return self.written.upper()

    @cached_property
    def parts(self) -> list["Entry"]:
        """The words of an entry of several, and the halves of each compound."""
        texts = [token.text.removesuffix("'s") for token in self.tokens]
        halves = [half for text in texts for half in _halves(text)]
        parts = dict.fromkeys((texts if len(texts) > 1 else []) + halves)
        skipped = word_class("function")
        return [Entry.of(part, self.written) for part in parts if len(part) > 1 and part not in skipped]


def _halves(text: str) -> list[str]:
    """A compound's two words, or a classical first part and a word, as in microwave."""
    if parts := compound_parts(text):
        return [part.text for part in parts]
    for head in word_class("combining_forms"):
        tail = look_up(text.removeprefix(head)) if text.startswith(head) else None
        if tail and tail.ordinary and len(tail.us) > 3 and tail.use >= 3:
            return [head, tail.us]
    return []


def entries_of(written: str) -> list[Entry]:
    """Decks write alternatives as "colour/color" and asides as "bat (animal)"."""
    before, bracket, _ = written.partition("(")
    text = before if bracket and before.strip() else written
    choices = text.split("/")
    if min(len(choice.strip()) for choice in choices) < 3:  # AC/DC, 24/7
        choices = [text]
    return [entry for choice in choices if (entry := Entry.of(choice, written)).tokens]
