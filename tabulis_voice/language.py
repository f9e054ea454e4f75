"""A language is a folder in lexicon/. This reads its texts; the matcher reads its words and patterns."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from tabulis_voice.errors import UserError
from tabulis_voice.paths import bundled

PLURAL_FORM = re.compile(r"\.(zero|one|two|few|many|other|\d+)$")
"""The end of an id that is one form of a text. Languages differ in which forms they have."""


@dataclass(frozen=True)
class Language:
    code: str

    @property
    def folder(self) -> Path:
        return bundled("lexicon") / self.code

    def texts(self, section: str) -> dict[str, str]:
        """The templates whose ids begin with `section` and a dot."""
        return _templates(self, section)

    def texts_or_english(self, section: str) -> dict[str, str]:
        """English stands in for a missing text, but none of its forms joins those of a translated one."""
        own = self.texts(section)
        translated = {PLURAL_FORM.sub("", text_id) for text_id in own}
        english = ENGLISH.texts(section).items()
        return {name: text for name, text in english if PLURAL_FORM.sub("", name) not in translated} | own

    def say(self, text: str) -> str:
        """A Text in this language. Any other string, such as a player's name, stays as it is."""
        return self.fill(text.id, text.values) if isinstance(text, Text) else text

    def fill(self, text_id: str, values: dict[str, Any]) -> str:
        """The id stands in for a text that is gone, as one in an old saved game may be."""
        section = text_id.partition(".")[0]
        template = self.texts(section).get(text_id) or ENGLISH.texts(section).get(text_id, text_id)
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


def screen_languages() -> list[str]:
    """Those that the screens can be shown in."""
    return sorted(texts.parents[1].name for texts in bundled("lexicon").glob("*/texts/pages.toml"))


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
