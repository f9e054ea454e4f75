"""One page's WebSocket: who it is, and what becomes of each message."""

import asyncio
from contextlib import suppress

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from tabulis_voice.errors import UserError
from tabulis_voice.game.state import Rejected, Stale
from tabulis_voice.web import messages
from tabulis_voice.web.guard import is_this_computer
from tabulis_voice.web.phones import Tokens
from tabulis_voice.web.roles import may_send
from tabulis_voice.web.room import Room
from tabulis_voice.web.screen import NO_ENTRY, Screen


async def serve_screen(socket: WebSocket, room: Room, tokens: Tokens | None) -> None:
    await socket.accept()
    screen = _admit(socket, tokens)
    if screen is None:
        await socket.close(NO_ENTRY)
        return
    room.join(screen)
    writing = asyncio.create_task(_write(socket, screen))
    try:
        await _read(socket, room, screen)
    finally:
        room.leave(screen)
        writing.cancel()


def _admit(socket: WebSocket, tokens: Tokens | None) -> Screen | None:
    if token := socket.query_params.get("token"):
        holder = tokens.holder_of(token) if tokens else None
        return Screen(holder=holder) if holder else None
    if is_this_computer(socket):
        return Screen(is_laptop=socket.query_params.get("screen") == "laptop")
    return None


async def _write(socket: WebSocket, screen: Screen) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The page has gone, which the reader notices too.
        async for text in screen.outgoing():
            await socket.send_text(text)
        await socket.close(screen.closing or 1000)


async def _read(socket: WebSocket, room: Room, screen: Screen) -> None:
    while (frame := await socket.receive())["type"] == "websocket.receive":
        if screen.is_flooding():
            screen.close(WS_1008_POLICY_VIOLATION)
        if screen.closing:
            await asyncio.sleep(0)  # Queued frames arrive without yielding, which would starve the writer.
            continue
        try:
            if frame.get("text") is not None:
                await _handle(room, screen, messages.parse_message(frame["text"]))
            elif screen.is_laptop:
                room.feed_audio(screen, *messages.parse_audio(frame["bytes"]))
            else:
                raise UserError("Only the laptop's microphone is used.")
        except Stale:
            pass  # Someone else was quicker, and the screen already shows it.
        except (UserError, Rejected) as error:
            screen.send("refused", str(error))


async def _handle(room: Room, screen: Screen, message: messages.Message) -> None:
    if not may_send(room.role_of(screen), message):
        raise UserError("That button belongs to someone else.")
    if isinstance(message, messages.Ping):
        screen.send("pong", True)
    elif isinstance(message, messages.Pen):
        room.follow_pen(screen, message)
    else:
        if isinstance(message, messages.Replay):
            room.replay(message.flag)
        elif isinstance(message, messages.LaptopCommand):
            await room.obey(screen, message)
        else:
            room.press(screen, message)
        room.publish()
