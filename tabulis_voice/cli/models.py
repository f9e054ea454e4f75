"""`tabulis models`: lists, downloads and removes speech models."""

import functools
from typing import Annotated

import typer

from tabulis_voice.cli.play import Engine
from tabulis_voice.hearing.speech.registry import DEFAULT_ENGINE
from tabulis_voice.language import ENGLISH, language_named

models = typer.Typer(help="List, download and remove speech models.")


def register(app: typer.Typer) -> None:
    app.add_typer(models, name="models")


@models.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@models.command("list")
def list_models() -> None:
    """Show every model, and whether it is on this computer."""
    from rich.console import Console
    from rich.table import Table

    from tabulis_voice.hearing.models.catalogue import catalogue
    from tabulis_voice.hearing.models.store import models_dir

    table = Table(box=None, pad_edge=False)
    for heading in ("Model", "State", "Download", "Licence"):
        table.add_column(heading, no_wrap=True)
    table.add_column("About")
    for name, model in catalogue().items():
        table.add_row(name, _state(name), f"{model.download_size / 1e6:.0f} MB", model.licence, model.about)
    Console().print(table)
    typer.echo(f"\nDownloads are kept in {models_dir()}")


def _state(name: str) -> str:
    from tabulis_voice.hearing.models.store import is_installed, models_dir, own_folder

    if own_folder(name):
        return "in models/"
    if is_installed(name):
        return "installed"
    return "needs repair" if (models_dir() / name).exists() else "absent"


@models.command()
def download(
    names: Annotated[list[str] | None, typer.Argument(help="By default, those that the game needs.")] = None,
    language: Annotated[str | None, typer.Option(help="Get what a game in this language needs.")] = None,
    engine: Engine = DEFAULT_ENGINE,
) -> None:
    """Download or repair models, so that the game needs no network."""
    from tabulis_voice.hearing.models.catalogue import find_model
    from tabulis_voice.hearing.models.download_bar import DownloadBar
    from tabulis_voice.hearing.models.store import ensure_model
    from tabulis_voice.referee.setup import models_wanted

    names = names or []
    if language is not None or not names:
        names += models_wanted(engine, None, ENGLISH if language is None else language_named(language))
    for model in [find_model(name) for name in names]:
        with DownloadBar() as bar:
            folder = ensure_model(model.name, functools.partial(bar.show, model.name))
        typer.echo(f"{model.name} is ready in {folder}")


@models.command()
def remove(names: list[str]) -> None:
    """Delete downloaded models. They are fetched again when next needed."""
    from tabulis_voice.hearing.models.catalogue import find_model
    from tabulis_voice.hearing.models.store import remove_model

    for model in [find_model(name) for name in names]:
        typer.echo(
            f"Removed {model.name}" if remove_model(model.name) else f"{model.name} was not downloaded"
        )
