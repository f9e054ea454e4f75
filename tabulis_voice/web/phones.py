"""Lets phones and a TV in. While they are off, nothing listens on the network."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import uvicorn
from pydantic import BaseModel, StrictBool, ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from tabulis_voice.language import Text
from tabulis_voice.session.host import Host
from tabulis_voice.session.tokens import TABLE, Tokens
from tabulis_voice.web.addresses import host_headers, local_addresses
from tabulis_voice.web.server import listen_at, make_side_server
from tabulis_voice.web.texts import screen_language

FOLLOW_NETWORK_EVERY_S = 5.0


class _Switch(BaseModel):
    on: StrictBool


class Phones:
    def __init__(self, host: Host, port: int, on: bool, served: Sequence[str] | None = None) -> None:
        """`served` are addresses on which the caller listens itself. Then no others are used."""
        self.on = on
        self._host, self._port, self._served = host, port, served
        self._addresses = list(served or ())
        self.hosts = host_headers(port, self._addresses)
        """For the guard, and changed in place."""
        self._servers: dict[str, tuple[uvicorn.Server, asyncio.Task[None]]] = {}
        self._cause = ""
        self._changing = asyncio.Lock()

    @property
    def tokens(self) -> Tokens | None:
        return self._host.tokens if self.on else None

    @asynccontextmanager
    async def serving(self, app: ASGIApp) -> AsyncIterator[None]:
        async def follow_network() -> None:
            while True:
                await asyncio.sleep(FOLLOW_NETWORK_EVERY_S)
                await asyncio.shield(self._update(app))

        await self._update(app)
        following = asyncio.create_task(follow_network())
        yield
        following.cancel()
        self.on = False
        await self._update(app)

    async def answer(self, request: Request) -> Response:
        """The links and their codes. A POST first switches phones on or off."""
        if request.method == "POST":
            try:
                self.on = _Switch.model_validate_json(await request.body()).on
            except ValidationError:
                return JSONResponse({"error": 'Send {"on": true} or {"on": false}.'}, 400)
            self._host.settings.kept.phones = self.on
            self._host.settings.save()
            await self._update(request.app)
            self._announce()
        if not self.on:
            return JSONResponse({"addresses": None, "codes": {}})
        answer: dict[str, object] = {"addresses": self._addresses, "codes": {}}
        if self._addresses:
            wanted = request.query_params.get("address", "")
            answer["codes"] = self._codes(wanted if wanted in self._addresses else self._addresses[0])
        if self._cause:
            answer["problem"] = screen_language(request).say(self._cause)
        return JSONResponse(answer)

    def _codes(self, address: str) -> dict[str, dict[str, str]]:
        holders = (*sorted(self._host.players_present()), TABLE)
        links = {one: f"http://{address}:{self._port}/join#{self._host.tokens.of(one)}" for one in holders}
        return {holder: {"link": link, "qr": qr_code(link)} for holder, link in links.items()}

    def _announce(self) -> None:
        """Pages fetch the codes again when this number rises."""
        self._host.tokens.renewals += 1
        self._host.publish()

    async def _update(self, app: ASGIApp) -> None:
        """Listens on each address that this computer has now, or on none."""
        if self._served is not None:
            return
        async with self._changing:
            wanted = await asyncio.to_thread(local_addresses) if self.on else []
            await asyncio.gather(*map(self._close, self._servers.keys() - wanted))
            self._cause = ""
            for address in wanted:
                if address not in self._servers:
                    self._open(app, address)
            addresses = [address for address in wanted if address in self._servers]
            if addresses != self._addresses:
                self._addresses = addresses
                self.hosts.clear()
                self.hosts.update(host_headers(self._port, addresses))
                self._announce()

    def _open(self, app: ASGIApp, address: str) -> None:
        try:
            listener = listen_at(address, self._port)
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            self._cause = Text("phones.cannot_listen", address=f"{address}:{self._port}", cause=cause)
            return
        server = make_side_server(app)
        self._servers[address] = server, asyncio.create_task(server.serve([listener]))

    async def _close(self, address: str) -> None:
        """Its phones lose their link and keep trying, so they come back with the next switch."""
        server, serving = self._servers.pop(address)
        while not (server.started or serving.done()):  # Stopped any sooner, it would keep its socket.
            await asyncio.sleep(0)
        server.should_exit = True
        await serving


def qr_code(link: str) -> str:
    import segno

    return segno.make(link, error="m").svg_data_uri(scale=4, border=3, light="#fff")
