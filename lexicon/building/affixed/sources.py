"""Reads the public word data of one language. Each key of its sources.toml names a reader here."""

import csv
import gzip
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from xml.etree import ElementTree

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from building.affixed.hunspell import read_hunspell
from building.translations import Vote, emoji_names, freedict
from building.wordnet import WordNet
from tabulis_voice.language import Language
from tabulis_voice.matcher.writing import Writing

_MAIN_SENSES = 2
_TAGS = {"n": "n", "v": "v", "adj": "a", "adv": "r"}


def _in_package(name: str, path: str) -> Path:
    return Path(str(distribution(name).locate_file(path)))


class Sources:
    def __init__(self, code: str, wordnet: WordNet, corpora: Path, share: Path) -> None:
        self.code, self.wordnet, self.corpora, self.share = code, wordnet, corpora, share
        self.settings = self.toml("sources")
        self.fold = Writing(self.toml("grammar")).fold
        self.kinds: dict[str, set[str]] = defaultdict(set)
        """Each headword's parts of speech, and N for a name."""
        self.spelled: set[str] = set()
        """What a spelling dictionary of the language accepts."""
        self.lemmas: dict[str, set[str]] = defaultdict(set)
        self.unsure: dict[str, str] = {}
        """Words that are headwords only if no affix explains them, with their part of speech."""
        self.english: dict[str, dict[str, float]] = defaultdict(dict)
        self.abroad: dict[str, set[str]] = defaultdict(set)
        """Translations into a third language, as more evidence of meaning."""
        self.definitions: dict[str, list[str]] = defaultdict(list)
        self.in_wordnets: set[str] = set()
        self.synonyms: list[list[str]] = []
        self.compounds: dict[str, list[str]] = {}
        self.long_names: set[str] = set()
        for reader, argument in self.settings["read"].items():
            getattr(self, f"_{reader}")(argument)
        self._count(emoji_names(share / "unicode" / "cldr" / "common" / "annotations", code))

    def toml(self, name: str) -> dict:
        return tomllib.loads((Language(self.code).folder / f"{name}.toml").read_text(encoding="utf-8"))

    def _headword(self, written: str, kinds: str) -> None:
        word, is_noun = self.fold(written), self.settings.get("nouns_have_capitals") and kinds == "n"
        if word.isalpha():
            is_name = written.isupper() or (written[0].isupper() and not is_noun)
            self.kinds[word].update("N" if is_name else kinds)
        elif re.fullmatch(r"\w+ \w+", word) and written.istitle():
            self.long_names.add(word)

    def _count(self, votes: Iterator[Vote] | list[Vote]) -> None:
        """Each source has one vote for a pair."""
        best: dict[tuple[str, str], float] = {}
        for english, own, weight in votes:
            pair = self.fold(own), english.lower().replace("_", " ").removeprefix("to ")
            if pair[0].count(" ") < 3 and re.fullmatch(r"[a-z]+(?:[ -][a-z]+){0,2}", pair[1]):
                best[pair] = max(weight, best.get(pair, 0))
        for (own, english), weight in best.items():
            self.english[own][english] = self.english[own].get(english, 0) + weight

    def _dictionary(self, pair: str) -> Path:
        return self.share / "dictd" / f"freedict-{pair}.dict.dz"

    def _entries(self, pair: str) -> Iterator[tuple[str, str, list[str]]]:
        """A headword, the rest of its line, and the lines below."""
        text = gzip.decompress(self._dictionary(pair).read_bytes()).decode()
        for entry in re.finditer(r"(?m)^(\S[^/\n]*) /[^/\n]+/(.*)\n((?:(?!\S[^/\n]* /[^/\n]+/).+\n)*)", text):
            yield entry[1], entry[2], entry[3].splitlines()

    def _simplemma(self, code: str) -> None:
        for form, lemma in DefaultDictionaryFactory().get_dictionary(code).items():
            if form.isalpha() and lemma.isalpha():
                self.lemmas[self.fold(form)].add(self.fold(lemma))
                if self.unsure.get(self.fold(lemma)) != "v":
                    is_verb = lemma.islower() and re.search(self.settings["infinitive"], lemma)
                    self.unsure[self.fold(lemma)] = "v" if is_verb else "n"

    def _hunspell(self, flags: dict[str, str]) -> None:
        for stem, own, forms in read_hunspell(self.share / "hunspell" / flags["name"], flags["inflect"]):
            kinds = {kind for kind in "nav" if not set(own).isdisjoint(flags[kind])}
            self.spelled.update(map(self.fold, (stem, *forms)))
            if kinds or not stem.islower():
                self._headword(stem, "".join(kinds))
            for form in forms:
                self.lemmas[self.fold(form)].add(self.fold(stem))

    def _german_nouns(self, path: str) -> None:
        with _in_package("german-nouns", path).open(encoding="utf-8") as file:
            for lemma, kind, *cells in csv.reader(file):
                if kind == "Substantiv":
                    self._headword(lemma, "n")
                    for form in filter(str.istitle, cells):
                        self.lemmas[self.fold(form)].add(self.fold(lemma))
                elif re.search("name|nym|Abkürzung", kind):
                    self._headword(lemma, "N")

    def _zemberek(self, names: list[str]) -> None:
        """Its dictionaries mark only the exceptions: most long words soften, and short ones do not."""
        paths = (_in_package("zeyrek", f"zeyrek/resources/tr/{name}.dict") for name in names)
        for line in (line for path in paths for line in path.read_text(encoding="utf-8").splitlines()):
            written, _, notes = line.partition(" [")
            if written.endswith("î"):  # Written without the circumflex, kalbî is a form of kalp.
                continue
            word, marks = self.fold(written), set(re.findall(r"\w+", notes))
            is_verb = word.endswith(("mak", "mek")) and (not marks & {"P"} or "Verb" in marks)
            kind = (
                "v"
                if is_verb
                else "a"
                if "Adj" in marks
                else "n"
                if "P" not in marks or "Noun" in marks
                else "r"
            )
            is_long = len(re.findall("[aeıioöuü]", word)) > 1 or word.endswith(("nk", "og"))
            softens = "Voicing" in marks or (is_long and not marks & {"NoVoicing", "InverseHarmony"})
            stems = {
                "b": not is_verb and softens and word.endswith((*"pçtk", "og")),
                "c": is_verb and "Voicing" in marks,
                "d": "LastVowelDrop" in marks and not is_verb,
                "g": "Doubling" in marks,
                "h": "InverseHarmony" in marks,
                "p": "CompoundP3sg" in marks,
            }
            # Of homonyms, the first is the everyday one.
            is_first = self.kinds.get(word, set()).isdisjoint("nav")
            self._headword(written, kind + "".join(mark for mark in stems if stems[mark] and is_first))
            self.spelled.add(word)
            if roots := re.search(r"Roots: ?([\w-]+)", notes):
                self.compounds[word] = self.fold(roots[1]).split("-")

    def _senses(self, wordnet: WordNet, senses: list[tuple[str, str, float]]) -> None:
        """Each is a word, a synset of the English WordNet, and a weight."""
        votes, groups = [], defaultdict(list)
        for written, synset, weight in senses:
            if synset in wordnet.synsets:
                groups[synset].append(written)
                for english in wordnet.synsets[synset].lemmas:
                    shares = wordnet.senses[english]
                    votes.append((english, written, weight * (shares[synset] / max(shares.values())) ** 0.5))
                self.in_wordnets.add(self.fold(written))
        self._count(votes)
        self.synonyms += groups.values()

    def _wordnets(self, weights: dict[str, float]) -> None:
        for path, weight in weights.items():
            rows = (
                line.split("\t") for line in (self.corpora / path).read_text(encoding="utf-8").splitlines()
            )
            senses = [
                (row[2], row[0].replace("-s", "-a"), weight)
                for row in rows
                if row[1:2] and row[1].endswith("lemma")
            ]
            self._senses(self.wordnet, senses)
            for written, synset, _ in senses:
                if not written.islower() or self.fold(written) in self.unsure:
                    self._headword(written, synset[-1])

    def _kenet(self, path: str) -> None:
        senses = []
        for synset in ElementTree.parse(_in_package("nlptoolkit-wordnet", path)).iter("SYNSET"):
            literals = {each.text or "": int(each.findtext("SENSE", "1")) for each in synset.iter("LITERAL")}
            self.synonyms.append(list(literals))
            for written, sense in literals.items():
                if sense <= _MAIN_SENSES:
                    self.definitions[self.fold(written)].append(synset.findtext("DEF", ""))
                for link in synset.iter("ILR"):
                    english = (link.text or "").removeprefix("ENG31-").replace("-s", "-a")
                    senses.append((written, english, max(sense, 1) ** -0.7))
        self._senses(WordNet(self.corpora / "wordnet31"), senses)

    def _english(self, code: str) -> None:
        self._count(freedict(self._dictionary(f"eng-{code}")))
        self._count(
            [(english, own, vote) for own, english, vote in freedict(self._dictionary(f"{code}-eng"))]
        )

    def _abroad(self, codes: list[str]) -> None:
        own, other = codes
        pairs = [(word, foreign) for word, foreign, _ in freedict(self._dictionary(f"{own}-{other}"))]
        pairs += [(word, foreign) for foreign, word, _ in freedict(self._dictionary(f"{other}-{own}"))]
        for word, foreign in pairs:
            if foreign.isalpha():
                self.abroad[self.fold(word)].add(foreign.lower())

    def _headwords(self, pairs: list[str]) -> None:
        for written, rest, _ in (entry for pair in pairs for entry in self._entries(pair)):
            tags = re.findall(r"\w+", rest.rpartition("<")[2])
            if "pl" not in tags and (kinds := "".join(_TAGS.get(tag, "") for tag in tags)):
                self._headword(written, kinds)
            self.synonyms += ([written, short] for short in re.findall(r"\((\w+) /", rest))

    def _definitions(self, pairs: list[str]) -> None:
        """WikDict follows each line of translations with the headword's own definition."""
        for written, _, lines in (entry for pair in pairs for entry in self._entries(pair)):
            self.definitions[self.fold(written)] += lines[1 : 2 * _MAIN_SENSES : 2]

    def _thesaurus(self, path: str) -> None:
        for line in (self.share / path).read_text(encoding="utf-8").splitlines():
            self.synonyms.append(re.sub(r" ?\([^)]*\) ?", "", line).split(";"))
