"""The routes: pages, the WebSocket, and a few things under /api/ that only the laptop may fetch."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from tabulis_voice.language import Text
from tabulis_voice.modes import MODES
from tabulis_voice.session.demo import Demo
from tabulis_voice.session.host import Host
from tabulis_voice.session.session import CLIP_IS_GONE, Session
from tabulis_voice.web.addresses import host_headers
from tabulis_voice.web.connection import serve_screen
from tabulis_voice.web.deck_routes import deck_routes
from tabulis_voice.web.game_routes import game_routes
from tabulis_voice.web.guard import Guard
from tabulis_voice.web.phones import Phones
from tabulis_voice.web.texts import page_texts, screen_language, wanted_language

STATIC = Path(__file__).with_name("static")


def game_app(
    host: Host, port: int, network_addresses: Sequence[str] | None = None, *, phones_on: bool = False
) -> Starlette:
    """With `network_addresses`, the caller listens there itself, and phones are on from the start."""
    phones = Phones(host, port, phones_on or network_addresses is not None, network_addresses)

    async def games_page(request: Request) -> Response:
        return FileResponse(STATIC / "games.html")

    routes = [
        Route("/api/phones", phones.answer, methods=["GET", "POST"]),
        Route("/games", games_page),
    ]
    return _app(host, [*routes, *deck_routes(host.library), *game_routes(host)], phones.hosts, phones)


def demo_app(demo: Demo, port: int) -> Starlette:
    async def audio(request: Request) -> Response:
        return FileResponse(demo.recording.audio)

    return _app(demo, [Route("/api/demo-audio", audio)], host_headers(port, []))


def _app(
    session: Session, routes: Sequence[BaseRoute], hosts: set[str], phones: Phones | None = None
) -> Starlette:
    async def page(request: Request) -> Response:
        return FileResponse(STATIC / "index.html")

    async def spoken_rules(request: Request) -> Response:
        return JSONResponse({mode: ruleset.rules for mode, ruleset in MODES.items()})

    async def too_old(request: Request) -> Response:
        return PlainTextResponse(wanted_language(request).say(Text("session.browser_too_old")))

    async def screen(socket: WebSocket) -> None:
        await serve_screen(socket, session, phones.tokens if phones else None)

    async def clip(request: Request) -> Response:
        at_s = session.clip_time(request.path_params["flag"])
        wav = None if at_s is None else await asyncio.to_thread(session.hearing.clip, at_s)
        if wav is None:
            return PlainTextResponse(screen_language(request).say(CLIP_IS_GONE), 404)
        return Response(wav, media_type="audio/wav")

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        running = asyncio.create_task(session.run())
        async with phones.serving(app) if phones else nullcontext():
            yield
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running

    # Windows may have .js registered as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    return Starlette(
        routes=[
            *(Route(path, page) for path in ("/", "/table", "/join")),
            Route("/spoken-rules", spoken_rules),
            Route("/texts.js", page_texts),
            Route("/too-old", too_old),
            WebSocketRoute("/ws", screen),
            Route("/api/clip/{flag}", clip),
            *routes,
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(Guard, hosts=hosts)],
        lifespan=lifespan,
    )
