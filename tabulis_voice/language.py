"""A language is a folder in lexicon/. This reads its texts; the matcher reads its words and patterns."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from tabulis_voice.errors import UserError
from tabulis_voice.paths import bundled


@dataclass(frozen=True)
class Language:
    code: str

    @property
    def folder(self) -> Path:
        return bundled("lexicon") / self.code

    def texts(self, section: str) -> dict[str, str]:
        """The templates whose ids begin with `section` and a dot."""
        return _templates(self, section)

    def say(self, text: str) -> str:
        """A Text in this language. Any other string, such as a player's name, stays as it is."""
        return self.fill(text.id, text.values) if isinstance(text, Text) else text

    def fill(self, text_id: str, values: dict[str, Any]) -> str:
        """The id stands in for a text that is gone, as one in an old saved game may be."""
        template = self.texts(text_id.partition(".")[0]).get(text_id, text_id)
        return template.format_map({name: self.say(value) for name, value in values.items()})


ENGLISH = Language("en")


class Text(str):
    """A sentence's id and values, for each screen to say in its language.

    As a string it is the English sentence, which is what the command line and programs read.
    """

    id: str
    values: dict[str, Any]
    """Numbers, strings and other Texts."""

    def __new__(cls, text_id: str, /, **values: Any) -> Self:
        text = super().__new__(cls, ENGLISH.fill(text_id, values))
        text.id, text.values = text_id, values
        return text

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.id,), self.values

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> object:
        """Validation would otherwise leave only the string."""
        return {"type": "is-instance", "cls": cls}


def languages() -> list[str]:
    """Those that a game can be played in."""
    return sorted(grammar.parent.name for grammar in bundled("lexicon").glob("*/grammar.toml"))


def language_named(code: str) -> Language:
    if (known := code.strip().lower()) not in languages():
        raise UserError(f"there is no language {code!r}; choose {', '.join(languages())}")
    return Language(known)


@cache
def _templates(language: Language, section: str) -> dict[str, str]:
    """A section is a file in texts/, or else the `texts` table of the rule that has its name."""
    if (file := language.folder / "texts" / f"{section}.toml").is_file():
        table = tomllib.loads(file.read_text(encoding="utf-8"))
    elif (file := language.folder / "rules" / f"{section}.toml").is_file():
        table = tomllib.loads(file.read_text(encoding="utf-8"))["texts"]
    else:
        table = {}
    return dict(_flattened(section, table))


def _flattened(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(f"{prefix}.{key}", value)
        else:
            yield f"{prefix}.{key}", value
