"""`tabulis`, which starts the game, and `tabulis demo`."""

import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabulis_voice import paths

if TYPE_CHECKING:
    from starlette.types import ASGIApp

DEFAULT_PORT = 8220
DEMO_TURN = Path(__file__).parents[1] / "demo" / "turn.json"

Port = Annotated[int, typer.Option(min=0, max=65535, help="If it is busy, the next free one is used.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Print the address without opening it.")]
Engine = Annotated[str, typer.Option(help="The speech engine: whisper or vosk.")]
Model = Annotated[str | None, typer.Option(help="A name from `tabulis models`, or a model's folder.")]
Mic = Annotated[str | None, typer.Option(help="A microphone's number, part of its name, or `browser`.")]
DataDir = Annotated[Path | None, typer.Option(help="Where games, settings and decks are kept.")]
Phones = Annotated[bool, typer.Option("--phones", help="Let phones and a TV join over the local network.")]


def register(app: typer.Typer) -> None:
    app.callback(invoke_without_command=True)(play)
    app.command()(demo)


def play(
    context: typer.Context,
    port: Port = DEFAULT_PORT,
    no_browser: NoBrowser = False,
    mic: Mic = None,
    engine: Engine = "whisper",
    model: Model = None,
    data_dir: DataDir = None,
    phones: Phones = False,
) -> None:
    """A Taboo-style party game with a referee that listens. Without a command, starts the game."""
    if context.invoked_subcommand:
        return
    from tabulis_voice.live.live_ears import check_choice
    from tabulis_voice.web.early_ears import EarlyEars
    from tabulis_voice.web.memory import Memory

    check_choice(engine, model)
    folder = paths.data_dir(data_dir)
    memory = Memory(folder / "settings.json")
    with EarlyEars(engine, model, mic or memory.kept.microphone, folder / "voices.npz") as ears:
        # The server is imported only now, while the recogniser's process loads its models.
        from tabulis_voice.cards.library import DeckLibrary
        from tabulis_voice.web.app import game_app
        from tabulis_voice.web.game_night import GameNight
        from tabulis_voice.web.server import listen

        night = GameNight(ears, folder, memory, DeckLibrary(folder))
        listener = listen(port, whole_network=phones)
        addresses = _addresses_for_phones() if phones else None
        _serve(game_app(night, listener.getsockname()[1], addresses), listener, port, no_browser)


def demo(
    port: Port = DEFAULT_PORT, no_browser: NoBrowser = False, engine: Engine = "whisper", model: Model = None
) -> None:
    """Watch a recorded turn being refereed by the real recogniser."""
    import soundfile

    from tabulis_voice.live.ears import BROWSER_MICROPHONE
    from tabulis_voice.live.live_ears import LiveEars, check_choice
    from tabulis_voice.referee.setup import soonest_model
    from tabulis_voice.referee.turn_file import read_turn
    from tabulis_voice.web.app import demo_app
    from tabulis_voice.web.demo import Demo, Recording
    from tabulis_voice.web.server import listen

    check_choice(engine, model)
    turn = read_turn(DEMO_TURN)
    cards = [(shown.at_s, shown.card) for shown in turn.cards if shown.card]
    recording = Recording(
        turn.audio, soundfile.info(turn.audio).duration, turn.clue_giver, turn.voices, cards
    )
    # The demo's page sends no audio, so no microphone is opened.
    room = Demo(LiveEars(engine, model or soonest_model(engine), BROWSER_MICROPHONE), recording)
    listener = listen(port)
    _serve(demo_app(room, listener.getsockname()[1]), listener, port, no_browser)


def _addresses_for_phones() -> list[str]:
    from tabulis_voice.web.phones import local_addresses

    addresses = local_addresses()
    found = "Press Screens on the page for the QR codes." if addresses else "No network was found for phones."
    typer.echo(found, err=True)
    return addresses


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
