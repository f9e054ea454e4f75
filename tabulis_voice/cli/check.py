"""`tabulis check`: referees typed clues."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabulis_voice.cards.lettering import in_capitals
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, language_named, languages
from tabulis_voice.modes import DEFAULT_MODE, MODES, ruleset_of
from tabulis_voice.rules import DEFAULT_WORD_LIMIT

if TYPE_CHECKING:
    from tabulis_voice.matcher.batch import ClueLine


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    clue: Annotated[
        list[str] | None, typer.Argument(help="The clue. Leave it out to list what the card forbids.")
    ] = None,
    target: Annotated[str | None, typer.Option("--target", "-t", help="The word to guess.")] = None,
    taboo: Annotated[
        list[str] | None, typer.Option("--taboo", "-x", help="Taboo words, with commas between.")
    ] = None,
    mode: Annotated[str, typer.Option(help=f"Whose rules apply: {', '.join(MODES)}.")] = DEFAULT_MODE,
    word_limit: Annotated[int, typer.Option(min=1, help="Words allowed, if counted.")] = DEFAULT_WORD_LIMIT,
    language: Annotated[
        str, typer.Option(help=f"The language of the card and the clue: {', '.join(languages())}.")
    ] = ENGLISH.code,
    batch: Annotated[
        Path | None, typer.Option(help="A file with one JSON clue a line, or - for standard input.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Check a typed clue against a card, or list all that a card forbids."""
    from tabulis_voice.matcher.batch import ClueLine, read_batch  # Slow to import.

    defaults = {
        "mode": ruleset_of(mode.lower()).mode,
        "word_limit": word_limit,
        "language": language_named(language).code,
    }
    if batch is not None:
        if clue or target or taboo:
            raise UserError("--batch takes its cards and clues from the file, so give no others")
        for line in read_batch(batch, defaults):
            print(json.dumps({"id": line.id, "flags": list(map(asdict, line.violations()))}), flush=True)
        return
    if target is None:
        raise UserError('name a card, as in: tabulis check --target run --taboo fast,legs "he ran home"')
    words = [word for each in taboo or () for word in each.split(",") if word.strip()]
    line = ClueLine.of({"target": target, "taboo": words, "clue": " ".join(clue or ())}, defaults)
    text = _violations(line, as_json) if clue else _forbidden(line, as_json)
    # A console that cannot show a letter gets a question mark for it.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def _violations(line: "ClueLine", as_json: bool) -> str:
    found = line.violations()
    if as_json:
        return json.dumps({"flags": list(map(asdict, found))})
    said = (
        (each.rule, "" if each.heard in each.reason else f"“{each.heard}”. ", each.reason) for each in found
    )
    return "\n".join(f"{rule}: {heard}{reason}" for rule, heard, reason in said) or "No rule is broken."


def _forbidden(line: "ClueLine", as_json: bool) -> str:
    forbidden, rules, lines = line.matcher().forbidden(), MODES[line.mode].rules, []
    if as_json:
        return json.dumps({"rules": rules, "forbidden": list(map(asdict, forbidden))})
    for rule in rules:
        own = [
            f"  {in_capitals(each.card_word, line.language)}: {', '.join(each.words)}"
            for each in forbidden
            if each.rule == rule
        ]
        if always := ENGLISH.texts(rule).get(f"{rule}.on_every_card"):
            lines.append(f"{rule}: {always}")
        elif own:
            lines += [f"{rule}:", *own]
    return "\n".join(lines)
