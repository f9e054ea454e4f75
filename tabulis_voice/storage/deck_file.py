"""The file that keeps a user's deck: a JSON line with its version, name and language, then its cards."""

import json
from pathlib import Path
from typing import Any

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Text
from tabulis_voice.storage.files import write_atomically

SUFFIX = ".jsonl"
VERSION = 2


def read_label(path: Path) -> tuple[str, str]:
    """The name and language. Works for every version, so that a deck too new to load is still listed."""
    header = _read_header(path)
    return header["name"], header["language"]


def refuse_newer(path: Path) -> None:
    try:
        header = _read_header(path)
    except UserError:
        return  # A damaged deck may be replaced or deleted.
    if header["version"] > VERSION:
        raise UserError(Text("library.newer", name=header["name"], version=header["version"]))


def read(path: Path) -> Deck:
    refuse_newer(path)
    header = _read_header(path)
    try:
        lines = path.read_bytes().splitlines()[1:]
        cards = tuple(map(_card, json.loads(b"[" + b",".join(lines) + b"]")))
        saved_at = path.stat().st_mtime
    except (OSError, ValueError, RecursionError) as error:
        raise _unreadable(path, error) from None
    if len(cards) != header.get("cards"):
        raise _unreadable(path, ValueError())
    return Deck(header["name"], cards, header["language"], saved_at)


def write(path: Path, deck: Deck) -> None:
    """The caller holds the folder's lock."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    header = {"version": VERSION, "name": deck.name, "language": deck.language, "cards": len(deck.cards)}
    lines = [encode(header)]
    lines += [encode([card.target, card.taboo, card.category, card.difficulty]) for card in deck.cards]
    write_atomically(path, ("\n".join(lines) + "\n").encode())


def _read_header(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            header: dict[str, Any] = json.loads(file.readline())
    except (OSError, ValueError, RecursionError) as error:
        raise _unreadable(path, error) from None
    match header:
        case {"version": int(), "name": str(), "language": str()}:
            return header
        case {"version": int(), "name": str()}:  # Version 1 had no language.
            return header | {"language": ENGLISH.code}
    raise _unreadable(path, ValueError())


def _card(fields: object) -> Card:
    match fields:
        case [str(target), list(taboo), str(category), str(difficulty)]:
            if all(isinstance(word, str) for word in taboo):
                return Card(target, tuple(taboo), category, difficulty)
    raise ValueError("not a card")


def _unreadable(path: Path, error: Exception) -> UserError:
    cause = error.strerror if isinstance(error, OSError) else Text("library.damaged")
    return UserError(Text("library.unreadable", file=str(path), cause=cause))
