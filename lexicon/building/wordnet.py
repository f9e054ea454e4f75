"""Reads WordNet 3.0's database files."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_PEOPLE_FILE = "18"
_SENSE_KEY_POS = dict(zip("12345", "nvara", strict=True))


@dataclass(frozen=True)
class Pointer:
    symbol: str
    synset: str
    source: int
    target: int
    """`source` and `target` number the lemmas from 1; 0 means the whole synset."""


@dataclass(frozen=True)
class Synset:
    written: list[str]
    lemmas: list[str]
    pointers: list[Pointer]
    definition: str
    is_person: bool


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        self.irregular: dict[str, set[str]] = defaultdict(set)
        for pos, name in _FILES.items():
            for line in _lines(folder / f"data.{name}"):
                self.synsets[f"{line[:8]}-{pos}"] = _parse_synset(line)
            for form, *lemmas in map(str.split, _lines(folder / f"{name}.exc")):
                self.irregular[form].update(lemmas)
        weights: dict[str, dict[str, float]] = defaultdict(dict)
        for key, offset, rank, count in map(str.split, _lines(folder / "index.sense")):
            lemma, _, rest = key.partition("%")
            weights[lemma][f"{offset}-{_SENSE_KEY_POS[rest[0]]}"] = int(count) ** 0.7 + 1 / int(rank)
        self.senses = {
            lemma: {synset: weight / sum(senses.values()) for synset, weight in senses.items()}
            for lemma, senses in weights.items()
        }
        """For each lemma, the share of its use that each synset has."""

    def explaining_words(self, synset_id: str, *, wide: bool = False) -> set[str]:
        """The words of a sense's definition, synonyms and opposites; if `wide`, of its broader terms too."""
        synset = self.synsets[synset_id]
        symbols = ("!", "@", "&", "#p") if wide else ("!",)
        near = [self.synsets[pointer.synset] for pointer in synset.pointers if pointer.symbol in symbols]
        text = " ".join([synset.definition, *(lemma for each in (synset, *near) for lemma in each.lemmas)])
        return set(re.findall("[a-z]+", text.lower()))


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _parse_synset(line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    pointers_at = 4 + 2 * int(fields[3], 16)
    written = [re.sub(r"\(\w+\)$", "", word) for word in fields[4:pointers_at:2]]
    pointers = []
    for at in range(pointers_at + 1, pointers_at + 1 + 4 * int(fields[pointers_at]), 4):
        symbol, offset, pos, ends = fields[at : at + 4]
        synset = f"{offset}-{pos.replace('s', 'a')}"
        pointers.append(Pointer(symbol, synset, int(ends[:2], 16), int(ends[2:], 16)))
    return Synset(
        written,
        [word.lower() for word in written],
        pointers,
        gloss.partition('"')[0],
        fields[1] == _PEOPLE_FILE,
    )
