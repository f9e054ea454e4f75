"""`tabulis deck`: list, show, check, import and export decks."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabulis_voice import paths
from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.cards.checks import check_cards
from tabulis_voice.cards.languages import deck_language, propose_language
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.writing import as_json, export_deck
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH
from tabulis_voice.modes import Ruleset
from tabulis_voice.rules import Rule
from tabulis_voice.storage.decks import DeckExistsError, DeckLibrary

if TYPE_CHECKING:
    from tabulis_voice.cards.reading import Reading

_PREVIEWED_CARDS = 10
_FORMS_ONLY = Ruleset("forms", rules=(Rule.WORD, Rule.FORM), deck="")

Source = Annotated[str, typer.Argument(metavar="FILE_OR_NAME", help="A deck file, or the name of a deck.")]
DataDir = Annotated[Path | None, typer.Option(help="The folder for your decks, settings and saved games.")]
Columns = Annotated[
    str | None,
    typer.Option(
        metavar="ROLES",
        help="What the file's columns hold, in order, such as ignore,target,taboo. Each is target, taboo, "
        "category, difficulty or ignore. A last taboo runs on to the end of the row.",
    ),
]
Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Whether the file has a header row.")
]
Encoding = Annotated[str | None, typer.Option(help="The file's encoding, such as windows-1250 or shift_jis.")]

_app = typer.Typer(help="List, show, check, import and export decks of cards.", no_args_is_help=True)


def register(app: typer.Typer) -> None:
    app.add_typer(_app, name="deck")


@_app.command("list")
def list_decks(data_dir: DataDir = None) -> None:
    """List the built-in decks and your own."""
    library = _library(data_dir)
    for name, language in library.languages().items():
        try:
            count = _count(library.load(name).cards)
        except UserError as error:
            count = f"unreadable: {error}"
        note = "" if language == ENGLISH.code else f", in {language}"
        _say(f"{name:24} {'built in' if library.is_built_in(name) else 'your own'}  {count}{note}")
    for message in library.shelf().damaged:
        typer.echo(f"warning: {message}", err=True)


@_app.command()
def show(
    source: Source,
    as_list: Annotated[bool, typer.Option("--json", help="Print the cards as a JSON list.")] = False,
    columns: Columns = None,
    header: Header = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Print the cards of a file or a deck."""
    library = _library(data_dir)
    if _is_file(source, library):
        reading = _read(Path(source), columns, header, encoding)
        cards = reading.cards
        _warn(source, reading)
    else:
        cards = library.load(source).cards
    if as_list:
        typer.echo(json.dumps([as_json(card) for card in cards]))
    else:
        _say("\n".join([*map(_describe, cards), _count(cards)]))


@_app.command()
def check(
    source: Source,
    columns: Columns = None,
    header: Header = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Report repeats, empty entries, and taboo words that are only a form of the target. Exits 1 on any."""
    library = _library(data_dir)
    found: list[Problem] = []
    if _is_file(source, library):
        reading = _read(Path(source), columns, header, encoding)
        cards, places = reading.cards, reading.places
        found += [problem for problem in reading.problems if problem.kind in (Kind.SKIPPED, Kind.FLAW)]
        _warn(source, reading, but_not=found)
    else:
        cards = library.load(source).cards
        places = tuple(f"card {number + 1}" for number in range(len(cards)))
    found += check_cards(cards, places, _forms_of_target)
    verdict = f"{len(found):,} problem{'s' * (len(found) > 1)}" if found else "no problems"
    _say("\n".join([*map(str, found), f"{source}: {_count(cards)}, {verdict}"]))
    if found:
        raise typer.Exit(1)


@_app.command("import")
def import_deck(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, XLSX, JSON, YAML or plain text.")],
    name: Annotated[str | None, typer.Option(help="The deck's name. By default, the file's.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite your deck of the same name.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Save the cards as previewed, without asking.")
    ] = False,
    language: Annotated[
        str | None, typer.Option(help="The cards' language, such as en, es, de or tr. By default, a guess.")
    ] = None,
    columns: Columns = None,
    header: Header = None,
    encoding: Encoding = None,
    data_dir: DataDir = None,
) -> None:
    """Preview a file's cards, and save them as one of your decks."""
    library = _library(data_dir)
    reading = _read(file, columns, header, encoding)
    name = file.stem if name is None else name
    if library.is_built_in(name):
        raise UserError(f'"{name}" is a built-in deck and cannot be changed: use --name')
    if library.has(name) and not replace:
        raise DeckExistsError(f'you already have a deck called "{name}": use --name or --replace')
    code = deck_language(language) if language else propose_language(reading.cards)
    _say("\n".join(map(_describe, reading.cards[:_PREVIEWED_CARDS])))
    if more := reading.cards[_PREVIEWED_CARDS:]:
        _say(f"... and {len(more):,} more")
    if not language:
        _say(f"The language seems to be {code}. If it is not, give --language.")
    _warn(str(file), reading)
    if not yes and sys.stdin.isatty():
        typer.confirm(
            f'Save {_count(reading.cards)} as "{name}"?', default=not reading.is_unclear, abort=True
        )
    elif not yes and reading.is_unclear:
        raise UserError(
            f"{file} is unclear, so nothing was saved: say how to read it, or accept it with --yes"
        )
    saved_as = library.save(Deck(name, reading.cards, code), replace=replace)
    _say(f'Saved {_count(reading.cards)} as "{saved_as}".')


@_app.command()
def export(
    name: Annotated[str, typer.Argument(help="The deck's name.")],
    file: Annotated[
        Path | None,
        typer.Argument(help="A .csv, .xlsx, .json or .html file. By default, CSV on standard output."),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Write a deck as a file that imports back unchanged, or as .html cards to print on A4 or Letter."""
    deck = _library(data_dir).load(name)
    content, _ = export_deck(deck, file.suffix[1:] if file and file.suffix else "csv")
    if file is None:
        typer.echo(content, nl=False)
        return
    try:
        with file.open("wb" if replace else "xb") as output:
            output.write(content)
    except FileExistsError:
        raise UserError(f"{file} already exists: choose another file, or use --replace") from None
    except OSError as error:
        raise UserError(f"cannot write {file}: {error.strerror}") from None
    _say(f"Wrote {_count(deck.cards)} to {file}.")


def _library(data_dir: Path | None) -> DeckLibrary:
    return DeckLibrary(paths.data_dir(data_dir))


def _is_file(source: str, library: DeckLibrary) -> bool:
    """A file wins over a deck of the same name, but a folder does not."""
    path = Path(source)
    try:
        exists, is_folder = path.exists(), path.is_dir()
    except OSError as error:
        raise UserError(f"cannot read {source}: {error.strerror}") from None
    if library.has(source):
        return exists and not is_folder
    if not exists:
        listing = paths.command("deck", "list")
        raise UserError(f'there is no file or deck called "{source}": `{listing}` names the decks')
    return True


def _read(path: Path, columns: str | None, header: bool | None, encoding: str | None) -> "Reading":
    from tabulis_voice.cards.reading import Choices, NoCardsError, parse_roles, read_file

    try:
        return read_file(path, Choices(parse_roles(columns) if columns else None, header, encoding))
    except NoCardsError as error:
        raise UserError(f"{error}. Say what each column holds, as in --columns target,ignore,taboo") from None


def _warn(source: str, reading: "Reading", but_not: Iterable[Problem] = ()) -> None:
    told = set(but_not)
    lines = [f"{problem.kind}: {source}: {problem}" for problem in reading.problems if problem not in told]
    if reading.is_unclear:
        roles = ",".join(str(column.role) for column in reading.columns)
        lines.append(f"It was read as --columns {roles}. See also --no-header and --encoding.")
    if lines:
        typer.echo("\n".join(lines), err=True)


def _forms_of_target(card: Card) -> list[str]:
    """Just the target and its forms: not "sun" on SUNFLOWER, which is a part."""
    from tabulis_voice.matcher import CardMatcher

    matcher = CardMatcher(Card(card.target), _FORMS_ONLY)

    def is_form(words: Sequence[str]) -> bool:
        return any((flag.first, flag.last) == (0, len(words) - 1) for flag in matcher.check(words))

    return [entry for entry in card.taboo if is_form(entry.split())]


def _describe(card: Card) -> str:
    details = ", ".join(filter(None, (card.category, card.difficulty)))
    return (
        card.target
        + (f": {' | '.join(card.taboo)}" if card.taboo else "")
        + (f"  [{details}]" if details else "")
    )


def _count(cards: Sequence[Card]) -> str:
    return f"{len(cards):,} card{'s' * (len(cards) != 1)}"


def _say(text: str) -> None:
    """Letters that the terminal's encoding lacks are escaped, not a crash."""
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(text.encode(encoding, "backslashreplace").decode(encoding))
