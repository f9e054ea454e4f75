"""What the Games page asks of the server. The app mounts these routes behind its laptop-only guard."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabulis_voice.errors import UserError
from tabulis_voice.session.host import Host
from tabulis_voice.storage.game_archive import ArchivedGame, GameArchive, UnknownGameError
from tabulis_voice.storage.report_csv import report_as_csv
from tabulis_voice.web.texts import screen_language


def game_routes(host: Host) -> list[Route]:
    archive = GameArchive(host.saves.folder)

    def described(game: ArchivedGame, request: Request) -> dict[str, object]:
        summary = asdict(game.summary) if game.summary else None
        problem = screen_language(request).say(game.problem)
        return {"name": game.name, "saved_at": game.saved_at, "summary": summary, "problem": problem}

    async def list_games(_: str, request: Request) -> Response:
        games = await asyncio.to_thread(archive.games)
        return JSONResponse({"games": [described(game, request) for game in games]})

    async def show(name: str, request: Request) -> Response:
        game, report = await asyncio.to_thread(archive.report, name)
        return JSONResponse(asdict(report) | described(game, request))

    async def export(name: str, request: Request) -> Response:
        _, report = await asyncio.to_thread(archive.report, name)
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'game-{name}.csv')}"}
        return Response(report_as_csv(report), media_type="text/csv; charset=utf-8", headers=headers)

    async def delete(name: str, request: Request) -> Response:
        archive.delete(name)
        host.saves.look()
        host.publish()
        return JSONResponse({})

    def route(method: str, path: str, handler: Callable[[str, Request], Awaitable[Response]]) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                return await handler(request.path_params.get("name", ""), request)
            except UserError as error:
                status = 404 if isinstance(error, UnknownGameError) else 409
                return JSONResponse({"error": screen_language(request).say(error.args[0])}, status)

        return Route(f"/api/games{path}", endpoint, methods=[method])

    return [
        route("GET", "", list_games),
        route("GET", "/{name}", show),
        route("GET", "/{name}/export", export),
        route("DELETE", "/{name}", delete),
    ]
