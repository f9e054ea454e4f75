"""`tabulis games`: list saved games, and export one."""

import json
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabulis_voice import paths
from tabulis_voice.cli.play import DataDir
from tabulis_voice.errors import UserError

if TYPE_CHECKING:
    from tabulis_voice.storage.game_archive import ArchivedGame, GameArchive

_app = typer.Typer(help="List saved games, and export one for a spreadsheet.", no_args_is_help=True)


def register(app: typer.Typer) -> None:
    app.add_typer(_app, name="games")


@_app.command("list")
def list_games(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
    data_dir: DataDir = None,
) -> None:
    """List all saved games, finished or not, the latest first."""
    games = _archive(data_dir).games()
    if as_json:
        typer.echo(json.dumps([_as_json(game) for game in games], indent=2))
    else:
        typer.echo("\n".join(map(_as_line, games)) or "No game has been saved yet.")


@_app.command()
def export(
    name: Annotated[str, typer.Argument(help="The game's name in the list, or enough of its start.")],
    file: Annotated[Path, typer.Argument(metavar="FILE.csv", help="The file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Write a game as CSV, with a row for each card and each corrected score."""
    from tabulis_voice.storage.report_csv import report_as_csv

    if file.suffix.lower() != ".csv":
        raise UserError(f"{file}: a game is exported as CSV, so the file's name must end in .csv")
    archive = _archive(data_dir)
    game, report = archive.report(_full_name(name, archive.names()))
    try:
        with file.open("wb" if replace else "xb") as output:
            output.write(report_as_csv(report))
    except FileExistsError:
        raise UserError(f"{file} already exists: choose another file, or use --replace") from None
    except OSError as error:
        raise UserError(f"cannot write {file}: {error.strerror}") from None
    if game.problem:
        typer.echo(game.problem, err=True)
    typer.echo(f"Wrote {game.name} to {file}.")


def _archive(data_dir: Path | None) -> "GameArchive":
    from tabulis_voice.storage.game_archive import GameArchive

    if data_dir and not data_dir.is_dir():
        raise UserError(f"there is no folder {data_dir}")
    return GameArchive(paths.data_dir(data_dir) / "games")


def _full_name(start: str, names: list[str]) -> str:
    fitting = [start] if start in names else [name for name in names if start and name.startswith(start)]
    if len(fitting) > 1:
        raise UserError(f'"{start}" is the start of {len(fitting)} games\' names: give more of it')
    if not fitting:
        raise UserError(
            f'there is no saved game called "{start}": `{paths.command("games", "list")}` names them'
        )
    return fitting[0]


def _as_json(game: "ArchivedGame") -> dict[str, object]:
    fields = {"name": game.name, "saved_at": game.saved_at} | (asdict(game.summary) if game.summary else {})
    return fields | ({"problem": game.problem} if game.problem else {})


def _as_line(game: "ArchivedGame") -> str:
    parts = [game.name, time.strftime("%Y-%m-%d %H:%M", time.localtime(game.saved_at))]
    if summary := game.summary:
        scores = ", ".join(f"{team.name} {team.score}" for team in summary.teams)
        parts += ["finished  " if summary.finished else "unfinished", "+".join(summary.modes), scores]
    line = "  ".join([*parts, game.problem]).rstrip()
    return "".join(
        char if char.isprintable() else " " for char in line
    )  # A name must not steer the terminal.
