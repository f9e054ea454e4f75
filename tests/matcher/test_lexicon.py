import json
from pathlib import Path

import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.language import Language
from tabulis_voice.matcher import CardMatcher, Utterance
from tabulis_voice.matcher.lexicon import lexicon_of
from tabulis_voice.paths import bundled

CLUES = Path(__file__).parents[2] / "benchmarks" / "clues"


@pytest.mark.parametrize(
    "path",
    sorted(bundled("lexicon").glob("*/tables/*.tsv")),
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)
def test_a_table_is_sorted_and_its_rows_are_found(path):
    lines, row = path.read_bytes().splitlines(), lexicon_of(Language(path.parts[-3])).row
    assert lines == sorted(lines)
    for line in (*lines[::500], lines[-1]):
        key, *cells = line.decode().split("\t")
        assert row(path.stem, key) == cells
    assert row(path.stem, "") == row(path.stem, "zzzzzzzz") == []


@pytest.mark.parametrize(("language", "least"), [("en", 0.96), ("es", 0.92), ("de", 0.96), ("tr", 0.96)])
def test_accuracy_on_the_benchmark_clues_holds(language, least):
    lines = [line for path in CLUES.glob("*.jsonl") for line in path.read_text(encoding="utf-8").splitlines()]
    fouls, legal = [], []
    for case in (case for case in map(json.loads, lines) if case.get("language", "en") == language):
        matcher = CardMatcher(
            Card(case["target"], tuple(case["taboo"])), case["mode"], language=Language(language)
        )
        before = [Utterance(**each) for each in case.get("before", ())]
        rules = [flag.rule for flag in matcher.check(case["clue"].split(), before=before)]
        if case["expect"]:
            fouls.append(rules[:1] == [case["expect"]])
        else:
            legal.append(not rules)
    assert sum(fouls) / len(fouls) >= least
    assert sum(legal) / len(legal) >= 0.98
