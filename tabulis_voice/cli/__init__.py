"""The `tabulis` command. Each subcommand has a module, which imports heavy libraries only when it runs."""

import io
import sys

import typer

from tabulis_voice.cli import check, deck, doctor, games, models, play, replay
from tabulis_voice.errors import UserError


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for commands in (play, check, replay, deck, games, models, doctor):
        commands.register(app)
    return app


def main() -> None:
    # Redirected output has the system's encoding, which on Windows cannot hold every name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        build_app()(prog_name="tabulis")
    except UserError as error:
        print(f"tabulis: {error}", file=sys.stderr)
        sys.exit(1)
