"""Spells out the words of a Hunspell dictionary whose flags are single letters."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path


def read_hunspell(path: Path, inflecting: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each stem, its flags, and its forms by the suffixes whose flag fits `inflecting`."""
    rules = defaultdict(list)
    for line in path.with_suffix(".aff").read_text(encoding="utf-8").splitlines():
        if len(fields := line.split()) >= 5 and fields[0] == "SFX" and re.fullmatch(inflecting, fields[1]):
            flag, cut, added, condition = fields[1:5]
            rules[flag].append(
                (cut.strip("0"), added.partition("/")[0].strip("0"), re.compile(condition + "$"))
            )
    for line in path.with_suffix(".dic").read_text(encoding="utf-8").splitlines()[1:]:
        stem, _, flags = line.strip().partition("/")
        fitting = (rule for flag in flags for rule in rules.get(flag, ()) if stem.endswith(rule[0]))
        yield (
            stem,
            flags,
            [stem.removesuffix(cut) + added for cut, added, fits in fitting if fits.search(stem)],
        )
