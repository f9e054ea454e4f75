"""The `tabulis` command. Each subcommand has a module, which imports heavy libraries only when it runs."""

import importlib.util
import sys

import typer

from tabulis_voice.errors import UserError

_COMMAND_MODULES = ("play", "check", "replay", "deck", "models", "doctor")


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for name in _COMMAND_MODULES:
        if importlib.util.find_spec(f"{__name__}.{name}"):
            importlib.import_module(f"{__name__}.{name}").register(app)
    return app


def main() -> None:
    try:
        build_app()(prog_name="tabulis")
    except UserError as error:
        print(f"tabulis: {error}", file=sys.stderr)
        sys.exit(1)
