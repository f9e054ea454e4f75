"""Finding a port and serving on it."""

import asyncio
import errno
import os
import socket
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

import uvicorn
from starlette.types import ASGIApp

from tabulis_voice.errors import UserError

LOOPBACK = "127.0.0.1"
PORTS_TRIED = 20
MAX_MESSAGE_BYTES = 64 * 1024


def listen(port: int) -> socket.socket:
    """Listens for this computer alone, on `port` or a free one after it. With 0 the system chooses."""
    for candidate in (*range(port, min(port + PORTS_TRIED, 65536)), 0):
        try:
            return listen_at(LOOPBACK, candidate)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise UserError(
                    f"cannot listen on port {candidate}: {os.strerror(error.errno or 0)}"
                ) from None
    raise UserError("no port is free")


def listen_at(address: str, port: int) -> socket.socket:
    """Never the wildcard: Windows and macOS would let a second copy take loopback from under it."""
    listener = socket.create_server((address, port))
    # Accepted sockets inherit this. Without it a small message can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _MainServer(uvicorn.Server):
    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' usual loop closes the listening socket if a client resets while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))


class _SideServer(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Ctrl-C is the main server's."""
        return nullcontext()


def make_server(app: ASGIApp) -> uvicorn.Server:
    return _MainServer(_config(app, lifespan="auto"))


def make_side_server(app: ASGIApp) -> uvicorn.Server:
    """A further way into an app that is already being served, on the same event loop."""
    return _SideServer(_config(app, lifespan="off"))


def _config(app: ASGIApp, lifespan: Literal["auto", "off"]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan=lifespan,
        log_level="warning",
        access_log=False,
        # The laptop is known by its address, so no header may stand in for that.
        proxy_headers=False,
        server_header=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
