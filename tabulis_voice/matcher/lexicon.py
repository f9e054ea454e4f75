"""What a language's folder says about its words. lexicon/README.md describes the files."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from tabulis_voice.language import Language
from tabulis_voice.matcher.affixes import Affixes, Facts
from tabulis_voice.matcher.writing import Writing, unaccented

CACHED_WORDS = 20_000
STRETCH = re.compile(r"(.)\1{2,}")
DOUBLED = re.compile(r"(.)\1+")
RARE = "~"
"""Marks a lemma that a word seldom has, and a part whose meaning a compound has lost."""
_HEADWORD = frozenset("nvarx")
_USE_OF_A_COINAGE = 2.5
_AS_LIKELY = 0.4
_bytes_of = cache(Path.read_bytes)


def word_lists(table: dict[str, str], fold: Callable[[str], str] = str) -> dict[str, frozenset[str]]:
    """A list that the language has no use for is empty."""
    return defaultdict(frozenset, {name: frozenset(fold(words).split()) for name, words in table.items()})


class Lexicon:
    def __init__(self, language: Language) -> None:
        self.code, self._folder = language.code, language.folder
        self._tables = {path.stem: path for path in self._folder.glob("tables/*.tsv")}
        self.toml = cache(self._toml)
        self.look_up = lru_cache(CACHED_WORDS)(self._look_up)
        self.grammar = self.toml("grammar")
        self.writing = Writing(self.grammar)
        self.fold = self.writing.fold
        classes = self.toml("classes") | self.grammar.get("classes", {})
        self.classes = word_lists(classes, self.fold)
        self.classes["never_hesitations"] = frozenset(classes["never_hesitations"].split())
        self.affixes = Affixes(self.toml("affixes")) if (self._folder / "affixes.toml").is_file() else None
        self.small_talk = (
            self.classes["function"] | self.classes["interjections"] | self.classes["small_talk"]
        )
        names = word_lists(self.grammar["letter_names"])
        self.letters = {name: letter for letter in names for name in (letter, *names[letter])}
        rows = (line.split("\t") for line in self.table("spoken_forms").decode().splitlines())
        self.spoken_forms = {written: spoken for written, *spoken in rows}

    def _toml(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self._folder / f"{name}.toml").read_text(encoding="utf-8"))

    def table(self, name: str) -> bytes:
        return _bytes_of(self._tables[name])

    def row(self, table: str, key: str) -> list[str]:
        """The cells after the key, or none. Searches the sorted file in place, so loading parses nothing."""
        data, wanted = self.table(table), key.encode(errors="replace") + b"\t"
        low, high = 0, len(data)
        while low < high:
            start = data.rfind(b"\n", 0, (low + high) // 2) + 1
            end = data.index(b"\n", start)
            line = data[start:end]
            if line.startswith(wanted):
                return line[len(wanted) :].decode().rstrip("\r").split("\t")
            low, high = (end + 1, high) if line < wanted else (low, start)
        return []

    def listed(self, table: str, key: str) -> list[str]:
        """The words in a table's only cell."""
        return "".join(self.row(table, key)).split()

    def in_dictionary(self, text: str) -> Facts:
        cells = self.row("words", text)
        return Facts(cells[1], int(cells[0]) / 10) if cells else Facts()

    def squash(self, text: str) -> str:
        """Folded, and with nothing but letters and digits."""
        return "".join(filter(str.isalnum, self.fold(text)))

    def rewrite(self, rules: str, text: str) -> str:
        """Applies the first of the grammar's rules of that name that fits the whole text."""
        matches = (
            (re.fullmatch(old, text), new) for old, new in self.grammar["rewrite"].get(rules, {}).items()
        )
        return next((match.expand(new) for match, new in matches if match), text)

    def _look_up(self, text: str) -> "Lexeme":
        if cells := self.row("words", text):
            use, kind, us, lemmas, sounds = cells
            rare = frozenset(lemma[1:] for lemma in lemmas.split() if lemma.startswith(RARE))
            own = frozenset((us or text, *(lemma for lemma in lemmas.split() if not lemma.startswith(RARE))))
            facts = "w" in kind, "N" in kind, int(use) / 10, kind.lstrip("wN"), tuple(sounds.split())
            return Lexeme(self, text, us or text, own, True, *facts, rare)
        unknown = Lexeme(self, text, text, frozenset((text,)))
        base, apostrophe, ending = text.rpartition("'")
        if not apostrophe or "'" in base:
            return self._worked_out(self.affixes, unknown) if self.affixes else unknown
        # A contraction is not its look-alike (we'll, well), and "don't" holds no "don".
        if ending in self.classes["negating_clitics"]:
            return replace(unknown, known=True, ordinary=True, use=5)
        whole = self.look_up(base)
        us = f"{whole.us}'{ending}"
        is_ending = ending in self.classes["clitics"] or re.fullmatch(
            self.grammar["possessive"], f"'{ending}"
        )
        own = frozenset((us, *(whole.lemmas if is_ending else {base + ending})))
        return replace(whole, text=text, us=us, lemmas=own, parts_of_speech="", sounds=())

    def _worked_out(self, affixes: Affixes, unknown: "Lexeme") -> "Lexeme":
        """A word that no table lists is a listed one with affixes, or else one with the wrong accents."""
        if readings := affixes.readings(unknown.text, self.in_dictionary):
            lemmas, use = unknown.lemmas, min(self.look_up(readings[0].base).use, _USE_OF_A_COINAGE)
            for reading in (each for each in readings if each.score >= readings[0].score - _AS_LIKELY):
                base = self.look_up(reading.base)
                is_form = reading.of_a_verb and "v" not in base.parts_of_speech
                lemmas |= base.as_verb.lemmas - {base.us} if is_form else base.headwords
            return replace(unknown, lemmas=lemmas, known=True, ordinary=True, use=use)
        if proper := self.listed("accented", unaccented(unknown.text)):
            return replace(self.look_up(proper[0]), text=unknown.text, use=0)
        return unknown


lexicon_of = cache(Lexicon)


@dataclass(eq=False)
class Lexeme:
    """One spelling, and all that the lexicon knows of it."""

    lexicon: Lexicon
    text: str
    us: str
    """The spelling that the other tables use."""
    lemmas: frozenset[str]
    """`us`, and every word of which it is an inflection."""
    known: bool = False
    ordinary: bool = False
    """In a mid-sized dictionary, and not only as a name."""
    name: bool = False
    use: float = 0
    """Log frequency: 3 is once in a million words, 6 once in a thousand."""
    parts_of_speech: str = ""
    sounds: tuple[str, ...] = ()
    rare_lemmas: frozenset[str] = frozenset()
    """Those that it has too seldom to count without a sign from the word before."""

    def is_a(self, word_class: str) -> bool:
        return self.text in self.lexicon.classes[word_class]

    def is_unlisted(self, below_use: float) -> bool:
        return not (self.ordinary or self.name) and self.use < below_use

    def unstretched(self) -> list["Lexeme"]:
        """What "sooo" and "goood" may stand for."""
        return [self.lexicon.look_up(STRETCH.sub(keep, self.text)) for keep in (r"\1", r"\1\1")]

    @cached_property
    def bare(self) -> str:
        """Without a possessive ending."""
        return re.sub(self.lexicon.grammar["possessive"] + "$", "", self.text)

    @cached_property
    def headwords(self) -> frozenset[str]:
        """The lemmas that it stands for on a card. Where verbs have many forms, VINO is not also "venir"."""
        if not self.lexicon.affixes:
            return self.lemmas
        return self.as_noun.lemmas if _HEADWORD.isdisjoint(self.parts_of_speech) else frozenset((self.us,))

    @cached_property
    def as_noun(self) -> "Lexeme":
        """Without the verbs of which it is a form, if it can be anything else."""
        kinds = {lemma: self.lexicon.in_dictionary(lemma).kinds for lemma in self.lemmas | self.rare_lemmas}
        others = {lemma for lemma in kinds if "v" not in kinds[lemma] or lemma == self.us}
        return replace(self, lemmas=frozenset(others)) if any("n" in kinds[each] for each in others) else self

    @cached_property
    def as_verb(self) -> "Lexeme":
        """With the verbs of which it is seldom a form, unless it has a likelier one."""
        kinds = {lemma: self.lexicon.in_dictionary(lemma).kinds for lemma in self.lemmas | self.rare_lemmas}
        verbs = {lemma for lemma in kinds if "v" in kinds[lemma]}
        return replace(self, lemmas=self.lemmas | verbs) if verbs.isdisjoint(self.lemmas) else self

    @cached_property
    def letter(self) -> str:
        """The letter that "c", "see" or "c's" names; empty for any other word."""
        return self.lexicon.letters.get(self.bare, "")

    @cached_property
    def halves(self) -> list[tuple[str, bool]]:
        """The words of a compound or its plural, each with whether it keeps its meaning there."""
        for lemma in sorted(self.lemmas) if len(self.text) > 4 else ():
            if parts := self.lexicon.listed("compounds", lemma):
                return [(part.lstrip(RARE), not part.startswith(RARE)) for part in parts]
        # New coinages and a recogniser's joins ("catfood") are in no table.
        is_coined = self.lexicon.affixes and "n" in self.parts_of_speech and 0 < self.use < _USE_OF_A_COINAGE
        return [(half, True) for half in self.split(3)] if is_coined or self.is_unlisted(3) else []

    def split(self, shortest: int) -> list[str]:
        """The common words that it is spelled like, if any."""
        if affixes := self.lexicon.affixes:
            splits = affixes.splits(self.text, self.lexicon.in_dictionary) if affixes.coins_compounds else []
            parts = [part for _, best in splits[:1] for part in best]
            inner = [half for part in parts for half, meant in self.lexicon.look_up(part).halves if meant]
            return parts + inner
        text, look_up = self.text, self.lexicon.look_up
        cuts = range(shortest, len(text) - shortest + 1) if len(text) <= 24 else ()
        pairs = [(look_up(text[:at]), look_up(text[at:])) for at in cuts]
        sound = [split for split in pairs if all(map(_can_be_half, split))]
        best = max(sound, key=lambda split: min(half.use for half in split), default=())
        return [half.text for half in best]


def _can_be_half(word: Lexeme) -> bool:
    common = word.ordinary and word.use >= (4.2 if len(word.text) == 3 else 3.3)
    return common and not word.is_a("function") and not word.is_a("name_endings")
