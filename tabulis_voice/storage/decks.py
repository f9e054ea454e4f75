"""The decks that can be played: the built-in ones, and the user's own in the data folder."""

import csv
import hashlib
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tabulis_voice import paths
from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.cards.languages import built_in_languages
from tabulis_voice.cards.limits import MAX_NAME_LENGTH, check_card_count
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Language, Text
from tabulis_voice.storage import deck_file

_LOCK_TIMEOUT_S = 10


class DeckExistsError(UserError):
    """Saving would overwrite one of the user's decks."""


class UnknownDeckError(UserError):
    """No deck has that name."""


@dataclass(frozen=True)
class OwnDecks:
    """What the user's deck folder holds."""

    names: list[str]
    damaged: list[str]
    """One message for each file whose name cannot be read."""
    languages: dict[str, str] = field(default_factory=dict)
    """By name."""


class DeckLibrary:
    """Names are compared without regard to case, so "Films" and "films" are one deck."""

    def __init__(self, data_dir: Path, language: Language = ENGLISH) -> None:
        """The built-in decks of `language` are listed first."""
        codes = sorted(built_in_languages(), key=lambda code: code != language.code)
        self._built_in = {name: path for code in codes for name, path in built_in_decks(code).items()}
        self._folder = data_dir / "decks"

    def names(self) -> list[str]:
        return list(self.languages())

    def languages(self) -> dict[str, str]:
        """Each deck's language, by its name. No card is read."""
        built_in = {name: path.parent.name for name, path in self._built_in.items() if self.is_built_in(name)}
        return built_in | self.shelf().languages

    def shelf(self) -> OwnDecks:
        languages, damaged = {}, []
        for path in sorted(self._folder.glob(f"*{deck_file.SUFFIX}")):
            try:
                name, language = deck_file.read_label(path)
            except UserError as error:
                damaged.append(error.args[0])
                continue
            if path == self._path(name):
                languages[name] = language
            else:
                damaged.append(
                    Text("library.misnamed", file=str(path), name=name, right=self._path(name).name)
                )
        names = sorted(languages, key=_key)
        return OwnDecks(names, damaged, {name: languages[name] for name in names})

    def is_built_in(self, name: str) -> bool:
        """The user's deck keeps its name when a later release brings one that is called the same."""
        return _key(name) in self._built_in and not self._path(name).is_file()

    def has(self, name: str) -> bool:
        return self.is_built_in(name) or self._path(name).is_file()

    def load(self, name: str) -> Deck:
        if self.is_built_in(name):
            return _load_built_in(self._built_in[_key(name)])
        return deck_file.read(self._existing_path(name))

    def save(self, deck: Deck, *, replace: bool = False) -> str:
        """Stores the deck and returns its name as saved. A replaced deck keeps its own spelling."""
        name = _valid_name(deck.name)
        self._refuse_built_in(name)
        check_card_count(len(deck.cards))
        path = self._path(name)
        with self._locked():
            if path.exists():
                if not replace:
                    raise DeckExistsError(Text("library.exists", name=name))
                deck_file.refuse_newer(path)
                name = next((old for old in self.shelf().names if _key(old) == _key(name)), name)
            deck_file.write(path, Deck(name, deck.cards, deck.language))
        return name

    @contextmanager
    def editing(self, name: str) -> Iterator[list[Card]]:
        """The deck's cards as a list, saved on leaving the block, with other writers kept out meanwhile."""
        self._refuse_built_in(name)
        with self._locked():
            deck = self.load(name)
            cards = list(deck.cards)
            yield cards
            check_card_count(len(cards))
            deck_file.write(self._path(name), Deck(deck.name, tuple(cards), deck.language))

    def set_language(self, name: str, language: str) -> None:
        self._refuse_built_in(name)
        with self._locked():
            deck = self.load(name)
            deck_file.write(self._path(name), Deck(deck.name, deck.cards, language))

    def delete(self, name: str) -> None:
        self._refuse_built_in(name)
        with self._locked():
            path = self._existing_path(name)
            deck_file.refuse_newer(path)
            path.unlink()

    def _refuse_built_in(self, name: str) -> None:
        if self.is_built_in(name):
            raise UserError(Text("library.built_in", name=name))

    def _path(self, name: str) -> Path:
        # The slug is for people who open the folder; the hash makes any name safe on any file system.
        key = _key(name)
        slug = "-".join(re.findall("[a-z0-9]+", key))[:40] or "deck"
        digest = hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:16]
        return self._folder / f"{slug}-{digest}{deck_file.SUFFIX}"

    def _existing_path(self, name: str) -> Path:
        if not self.has(name):
            raise UnknownDeckError(Text("library.unknown", name=name))
        return self._path(name)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout  # Slow to import, and only writers need it.

        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock", timeout=_LOCK_TIMEOUT_S):
                yield
        except Timeout:
            raise UserError(Text("library.locked")) from None
        except OSError as error:
            cause = error.strerror or str(error)
            raise UserError(Text("library.unwritable", folder=str(self._folder), cause=cause)) from None


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _key(name: str) -> str:
    return _tidy(name).casefold()


def _valid_name(name: str) -> str:
    name = _tidy(name)
    if not name:
        raise UserError(Text("library.no_name"))
    if len(name) > MAX_NAME_LENGTH:
        raise UserError(Text("library.long_name", most=MAX_NAME_LENGTH))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError(Text("library.control_characters"))
    return name


def built_in_decks(language: str) -> dict[str, Path]:
    """The files in decks/, in the order of the list beside them."""
    folder = paths.bundled("decks") / language
    return {name: folder / f"{name}.csv" for name in (folder / "order.txt").read_text("utf-8").split()}


BUILT_IN = tuple(built_in_decks(ENGLISH.code))


def _load_built_in(path: Path) -> Deck:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            cards = tuple(map(_built_in_card, csv.DictReader(file, restval="")))
        return Deck(path.stem, cards, path.parent.name)
    except (OSError, UnicodeDecodeError, KeyError):
        raise UserError(Text("library.reinstall", file=str(path))) from None


def _built_in_card(row: dict[str, str]) -> Card:
    taboo = tuple(word for column, word in row.items() if column and column.startswith("taboo") and word)
    return Card(row["target"], taboo, row.get("category", ""), row.get("difficulty", ""))
