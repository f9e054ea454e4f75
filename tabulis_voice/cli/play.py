"""`tabulis`, which starts the game, and `tabulis demo`."""

import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabulis_voice import paths
from tabulis_voice.hearing.speech.registry import DEFAULT_ENGINE, ENGINES
from tabulis_voice.language import Language

if TYPE_CHECKING:
    from starlette.types import ASGIApp

DEFAULT_PORT = 8220
DEMO_TURN = Path(__file__).parents[1] / "demo" / "turn.json"

Port = Annotated[int, typer.Option(min=0, max=65535, help="If it is busy, the next free one is used.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Print the address without opening it.")]
Engine = Annotated[str, typer.Option(help=f"The speech engine: {' or '.join(ENGINES)}.")]
Model = Annotated[str | None, typer.Option(help="A name from `tabulis models`, or a model's folder.")]
Mic = Annotated[str | None, typer.Option(help="A microphone's number, part of its name, `browser` or `off`.")]
DataDir = Annotated[Path | None, typer.Option(help="Where games, settings and decks are kept.")]
Phones = Annotated[bool, typer.Option("--phones", help="Start with phones switched on, for this once.")]


def register(app: typer.Typer) -> None:
    app.callback(invoke_without_command=True)(play)
    app.command()(demo)


def play(
    context: typer.Context,
    port: Port = DEFAULT_PORT,
    no_browser: NoBrowser = False,
    mic: Mic = None,
    engine: Engine = DEFAULT_ENGINE,
    model: Model = None,
    data_dir: DataDir = None,
    phones: Phones = False,
) -> None:
    """A Taboo-style party game with a referee that listens. Without a command, starts the game."""
    if context.invoked_subcommand:
        return
    from tabulis_voice.live.service import HearingService
    from tabulis_voice.storage.files import remove_all_drafts
    from tabulis_voice.storage.settings import SettingsFile

    folder = paths.data_dir(data_dir)
    remove_all_drafts(folder)
    settings = SettingsFile(folder)
    kept = settings.kept
    language = Language(kept.preferences.language)
    with HearingService(engine, model, mic or kept.microphone, folder, kept.keep_voices, language) as hearing:
        # The server is imported only now, while the worker loads its models.
        from tabulis_voice.session.host import Host
        from tabulis_voice.web.app import game_app
        from tabulis_voice.web.server import listen

        host = Host(hearing, folder, settings)
        listener = listen(port)
        if phones := phones or kept.phones:
            typer.echo("Phones are on. Press Screens on the page for the QR codes.", err=True)
        _serve(game_app(host, listener.getsockname()[1], phones_on=phones), listener, port, no_browser)


def demo(
    port: Port = DEFAULT_PORT,
    no_browser: NoBrowser = False,
    engine: Engine = DEFAULT_ENGINE,
    model: Model = None,
) -> None:
    """Watch a recorded turn being refereed by the real recogniser."""
    from tabulis_voice.live.protocol import BROWSER_MICROPHONE
    from tabulis_voice.live.service import HearingService
    from tabulis_voice.referee.setup import soonest_model
    from tabulis_voice.session.demo import Demo
    from tabulis_voice.storage.turns import read_turn
    from tabulis_voice.web.app import demo_app
    from tabulis_voice.web.server import listen

    # The demo's page sends no audio, so no microphone is opened.
    with HearingService(engine, model or soonest_model(engine), BROWSER_MICROPHONE, None) as hearing:
        listener = listen(port)
        app = demo_app(Demo(hearing, read_turn(DEMO_TURN)), listener.getsockname()[1])
        _serve(app, listener, port, no_browser)


def _serve(app: "ASGIApp", listener: socket.socket, wanted_port: int, no_browser: bool) -> None:
    from tabulis_voice.web.server import make_server

    port = listener.getsockname()[1]
    if wanted_port not in (0, port):
        typer.echo(f"Port {wanted_port} is busy or reserved, so port {port} is used.", err=True)
    url = f"http://127.0.0.1:{port}/"
    typer.echo(f"Tabulis Voice is at {url} (Ctrl-C stops it)")
    if not no_browser:
        # Opening a browser can block until it closes.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        make_server(app).run(sockets=[listener])
