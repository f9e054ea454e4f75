"""Measures the matcher's accuracy and speed on benchmarks/clues/: `python benchmarks/matcher.py`.

Times are CPU time, so other work on the computer matters little.
"""

import json
import statistics
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tabulis_voice.cards.card import Card
from tabulis_voice.language import Language, languages
from tabulis_voice.matcher import CardMatcher, Utterance, Violation
from tabulis_voice.modes import DEFAULT_MODE

CLUES = Path(__file__).parent / "clues"
FIRST_USE = """
import sys, time
start = time.process_time()
from tabulis_voice.cards.card import Card
from tabulis_voice.language import Language
from tabulis_voice.matcher import CardMatcher
matcher = CardMatcher(Card("sunflower", ("yellow", "seed")), "classic", language=Language(sys.argv[1]))
matcher.check("you are close, it starts with S".split())
print(time.process_time() - start)
"""

Case = dict[str, Any]


def matcher_for(case: Case) -> CardMatcher:
    language = Language(case.get("language", "en"))
    return CardMatcher(Card(case["target"], tuple(case["taboo"])), case["mode"], language=language)


def check(matcher: CardMatcher, case: Case, finished: bool = True) -> list[Violation]:
    before = [Utterance(**each) for each in case.get("before", ())]
    return matcher.check(case["clue"].split(), finished=finished, before=before)


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def print_speed(language: str, cases: list[Case]) -> None:
    """Runs first, so that every card and clue is timed when it is new to the caches."""
    print(f"{language}:")
    loads = [float(subprocess.check_output([sys.executable, "-c", FIRST_USE, language])) for _ in range(5)]
    print(f"import, load the lexicon and check a first clue: {statistics.median(loads):.2f} s")
    files = [path for path in Language(language).folder.rglob("*") if path.is_file()]
    packed = sum(len(zlib.compress(path.read_bytes())) for path in files)
    print(f"lexicon: {sum(path.stat().st_size for path in files) / 1e6:.1f} MB, {packed / 1e6:.1f} MB zipped")

    cards = {(case["target"], *case["taboo"], case["mode"]): case for case in cases}
    preparing = [cpu_ms(partial(matcher_for, case)) for case in cards.values()]
    checking = [cpu_ms(partial(check, matcher_for(case), case)) for case in cases]
    growing = [cpu_ms(partial(check, matcher_for(case), case, finished=False)) for case in cases]
    for name, times in (
        ("prepare a card", preparing),
        ("check a clue", checking),
        ("and unfinished", growing),
    ):
        worst = statistics.quantiles(times, n=100)[-1]
        print(f"{name}: median {statistics.median(times):.2f} ms, 99th percentile {worst:.1f} ms")

    matcher = matcher_for(next(case for case in cases if case["mode"] == DEFAULT_MODE))
    words = [word for case in cases for word in case["clue"].split()]
    matcher.check(words)
    words *= 1 + 10_000 // len(words)
    for length in (100, 1000, 10_000):
        stretches = [words[start : start + length] for start in range(0, 10_000, length)]
        total = sum(cpu_ms(partial(matcher.check, stretch)) for stretch in stretches)
        print(f"clues of {length} words: {total / 10:.0f} µs a word")


def print_accuracy(name: str, cases: list[Case]) -> None:
    results = [(case["expect"], check(matcher_for(case), case)) for case in cases]
    fouls = [(rule, flags) for rule, flags in results if rule]
    caught = statistics.mean(bool(flags) for _, flags in fouls)
    named = statistics.mean(bool(flags) and flags[0].rule == rule for rule, flags in fouls)
    wrong = statistics.mean(bool(flags) for rule, flags in results if not rule)
    print(
        f"{name}: {len(cases)} clues, caught {caught:.3f}, right rule {named:.3f}, legal flagged {wrong:.3f}"
    )


def main() -> None:
    batches = {
        path.stem: [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        for path in sorted(CLUES.glob("*.jsonl"))
    }
    for language in languages():
        if own := [
            case for cases in batches.values() for case in cases if case.get("language", "en") == language
        ]:
            print_speed(language, own)
    for name, cases in batches.items():
        print_accuracy(name, cases)


if __name__ == "__main__":
    main()
