"""The usual words for each English word in other languages, chosen by a vote among the sources."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from building.curated import groups
from building.vocabulary import Vocabulary, zipf
from building.wordnet import WordNet

LANGUAGES = {
    "es": "spa",
    "fr": "fra",
    "de": "deu",
    "it": "ita",
    "pt": "por",
    "tr": "tur",
    "nl": "nld",
    "la": "lat",
}
_WORDNETS = {"es": "mcr/wn-data-spa.tab", "it": "ita/wn-data-ita.tab", "pt": "por/wn-data-por.tab"}
_MOST_PER_LANGUAGE = 7
_LEAST_VOTE = 0.3
_WORD = re.compile(r"[^\W\d_]{2,}(?:[ '-][^\W\d_]+){0,2}")

Vote = tuple[str, str, float]
"""English, foreign, weight."""


def find_translations(
    wordnet: WordNet, vocabulary: Vocabulary, corpora: Path, share: Path
) -> Iterator[tuple[str, ...]]:
    table: dict[str, list[str]] = defaultdict(list)
    for language, code in LANGUAGES.items():
        sources = [
            _aligned(wordnet, corpora / "extended_omw" / "wikt" / f"wn-wikt-{code}.tab", 1.5),
            freedict(share / "dictd" / f"freedict-eng-{code}.dict.dz"),
            (
                (english, foreign, vote)
                for foreign, english, vote in freedict(share / "dictd" / f"freedict-{code}-eng.dict.dz")
            ),
            emoji_names(share / "unicode" / "cldr" / "common" / "annotations", language),
            _curated(language),
        ]
        if language in _WORDNETS:
            sources.append(_aligned(wordnet, corpora / "omw-1.4" / _WORDNETS[language], 0.7))
        for key, votes in _count_votes(sources, vocabulary).items():
            if chosen := _choose(votes, language):
                table[key].append(f"{language}:{','.join(chosen)}")
    return ((key, *cells) for key, cells in table.items())


def _count_votes(sources: list[Iterator[Vote]], vocabulary: Vocabulary) -> dict[str, dict[str, float]]:
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for source in sources:
        best: dict[tuple[str, str], float] = {}
        for english, foreign, weight in source:
            words = re.split("[ _-]", english.lower())
            if len(words) > 3 or not vocabulary.known.issuperset(words) or not _WORD.fullmatch(foreign):
                continue
            if len(words) == 1:
                inflected = vocabulary.lemmas.get(words[0]) and zipf(words[0]) < 3.5
                wanted = zipf(words[0]) >= (1.8 if words[0] in vocabulary.ordinary else 2.8) and not inflected
            else:
                wanted = "_".join(words) in vocabulary.phrases and min(map(zipf, words)) >= 3
            if wanted:
                pair = "".join(map(vocabulary.us, words)), foreign.replace("İ", "i").lower()
                best[pair] = max(weight, best.get(pair, 0))
        for (key, foreign), weight in best.items():
            votes[key][foreign] += weight
    return votes


def _choose(votes: dict[str, float], language: str) -> list[str]:
    """A player knows the everyday word, so frequency counts as well as votes."""
    scores = {}
    for word, vote in votes.items():
        use = 3.0 if language == "la" else zipf(word, language) - (1.0 if " " in word else 0)
        if vote >= _LEAST_VOTE and (use >= 2.3 or vote >= 1.2):
            scores[word] = vote * (1 + min(use, 5)) ** 2
    ranked = sorted(scores, key=lambda word: (-scores[word], word))
    most = 2 if language in ("nl", "la") else _MOST_PER_LANGUAGE
    return [word for word in ranked[:most] if scores[word] >= 0.12 * scores[ranked[0]]]


def _aligned(wordnet: WordNet, path: Path, weight: float) -> Iterator[Vote]:
    """Words listed by WordNet synset. A rare sense of the English word counts for little."""
    for line in path.read_text(encoding="utf-8").splitlines():
        synset_id, kind, foreign = [*line.split("\t"), "", ""][:3]
        synset_id = synset_id.replace("-s", "-a")
        if kind.endswith("lemma") and synset_id in wordnet.synsets:
            for english in wordnet.synsets[synset_id].lemmas:
                senses = wordnet.senses[english]
                yield english, foreign, weight * senses[synset_id] / max(senses.values())


def freedict(path: Path) -> Iterator[Vote]:
    """The headword with each of its first meanings. Later meanings count for less."""
    if not path.exists():  # FreeDict's Latin is not used.
        return
    headword, meanings = "", 0
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            if entry := re.match(r"(\S[^/]*) /[^/]+/", line):
                headword, meanings = entry[1], 0
            elif headword and meanings < 4 and line.strip() and not line.startswith("  "):
                meanings += 1
                text = re.sub(r"^\d+\. |<[^>]*>|\[[^]]*]|\([^)]*\)", "", line).partition(".")[0]
                for rank, word in enumerate(text.split(",")[:3]):
                    yield headword, word.strip(), 0.8 / (meanings + rank) ** 0.6


def emoji_names(folder: Path, language: str) -> Iterator[Vote]:
    def names(code: str) -> dict[str, str]:
        notes = ElementTree.parse(folder / f"{code}.xml").iter("annotation")
        return {note.attrib["cp"]: note.text or "" for note in notes if note.get("type") == "tts"}

    if (folder / f"{language}.xml").exists():
        english = names("en")
        yield from (
            (english[emoji], name, 1.5) for emoji, name in names(language).items() if emoji in english
        )


def _curated(language: str) -> Iterator[Vote]:
    for english, *words in groups("translations"):
        yield from ((english, word[3:].replace("_", " "), 2.0) for word in words if word[:2] == language)
