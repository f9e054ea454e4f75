"""Typed clues with their cards, one JSON object a line."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self, cast

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError, field_validator

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Language, language_named
from tabulis_voice.matcher.card_matcher import CardMatcher
from tabulis_voice.matcher.conversation import Utterance
from tabulis_voice.matcher.violation import Violation
from tabulis_voice.modes import ruleset_of

_LONGEST_LINE = 1_000_000
_OBJECT = TypeAdapter(dict[str, Any])
_CardWord = Annotated[str, Field(max_length=200)]


class ClueLine(BaseModel, str_strip_whitespace=True, coerce_numbers_to_str=True):
    id: Any = None
    target: _CardWord
    taboo: list[_CardWord] = Field([], max_length=100)
    clue: str
    mode: Annotated[str, AfterValidator(lambda name: ruleset_of(name.lower()).mode)]
    word_limit: int = Field(gt=0)
    before: list[Utterance] = []
    language: Annotated[str, AfterValidator(lambda code: language_named(code).code)] = ENGLISH.code

    @field_validator("target")
    @classmethod
    def _can_be_said(cls, target: str) -> str:
        if not any(map(str.isalnum, target)):
            raise UserError("the target has no letter or digit")
        return target

    @classmethod
    def of(cls, fields: dict[str, Any] | str, defaults: dict[str, Any]) -> Self:
        """From fields or their JSON. Keys are in any letter case, and null stands for the default."""
        try:
            given = _OBJECT.validate_json(fields) if isinstance(fields, str) else fields
            return cls.model_validate(
                defaults | {key.strip().lower(): each for key, each in given.items() if each is not None}
            )
        except ValidationError as error:
            problem = error.errors()[0]
            where = f'"{".".join(map(str, problem["loc"]))}"' if problem["loc"] else "not one JSON object"
            raise UserError(f"{where}: {problem['msg'].replace('line 1 column', 'column')}") from None

    def matcher(self) -> CardMatcher:
        card = Card(self.target, tuple(self.taboo))
        return CardMatcher(card, self.mode, word_limit=self.word_limit, language=Language(self.language))

    def violations(self) -> list[Violation]:
        return self.matcher().check(self.clue.split(), before=self.before)


def read_batch(path: Path, defaults: dict[str, Any]) -> Iterator[ClueLine]:
    """Each line as soon as it has come. The path - is standard input."""
    name, empty = "standard input" if str(path) == "-" else path, True
    try:
        with io.BufferedReader(
            cast(io.RawIOBase, sys.stdin.buffer if str(path) == "-" else path.open("rb"))
        ) as file:
            text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors="replace")
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE + 1), ""), 1):
                if len(line) > _LONGEST_LINE:
                    raise UserError(f"longer than {_LONGEST_LINE:,} characters")
                if "\ufffd" in line:
                    raise UserError("not UTF-8 text; save the file as UTF-8")
                if line.strip():
                    empty = False
                    yield ClueLine.of(line.rstrip(), defaults | {"id": number})
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from None
    except UserError as error:
        raise UserError(f"{name}, line {number}: {error}") from None
    if empty:
        raise UserError(f"{name} is empty")
