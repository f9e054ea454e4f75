"""Turns away other web pages, and keeps all but the pages themselves for the laptop."""

import ipaddress
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def is_this_computer(connection: HTTPConnection) -> bool:
    try:
        return connection.client is not None and ipaddress.ip_address(connection.client.host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        """`hosts` are the only accepted values of the Host header, which defeats DNS rebinding."""
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_RESPONSE_HEADERS)
                # Audio must not reach the browser's disk cache.
                headers["Cache-Control"] = "no-store" if scope["path"].startswith("/api/") else "no-cache"
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(HTTPConnection(scope))
        app = refusal or self._app
        if refusal and scope["type"] == "websocket":
            app = WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> PlainTextResponse | None:
        headers = connection.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return PlainTextResponse("Open the game at the address that it printed.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Other web pages cannot reach the game.", 403)
        if connection.scope["path"].startswith("/api/"):
            if headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
                return PlainTextResponse("Other web pages cannot reach the game.", 403)
            if not is_this_computer(connection):
                return PlainTextResponse("This is for the laptop alone.", 403)
        return None
