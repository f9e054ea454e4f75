"""Reads the lists in curated/."""

from pathlib import Path

_FOLDER = Path(__file__).parent.parent


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def groups(name: str, language: str = "en") -> list[list[str]]:
    """Groups end at a comma or a line break; their members are separated by spaces."""
    path = _FOLDER / language / "curated" / f"{name}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    found = (group.split() for line in lines if not line.startswith("#") for group in line.split(","))
    return [group for group in found if group]


def unrelated_pairs(language: str = "en") -> set[frozenset[str]]:
    return {frozenset((first, other)) for first, *others in groups("unrelated", language) for other in others}
