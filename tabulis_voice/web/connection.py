"""One page's WebSocket: who it is, and the frames that go each way."""

import asyncio
import json
import time
from contextlib import suppress

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from tabulis_voice.errors import UserError
from tabulis_voice.game.state import Rejected, Stale
from tabulis_voice.live.protocol import BrowserAudio
from tabulis_voice.session.messages import parse_message
from tabulis_voice.session.screen import Dismissal, Screen
from tabulis_voice.session.session import Session
from tabulis_voice.session.tokens import Tokens
from tabulis_voice.web.guard import is_this_computer
from tabulis_voice.web.texts import screen_language

MESSAGES_PER_S = 60
MESSAGE_BURST = 200
AUDIO_RATES_HZ = range(8_000, 192_001)
# After the first two, a page does not try again.
CLOSE_CODES = {
    Dismissal.NO_ENTRY: 4401,
    Dismissal.REPLACED: 4409,
    Dismissal.FLOODING: WS_1008_POLICY_VIOLATION,
}


async def serve_screen(socket: WebSocket, session: Session, tokens: Tokens | None) -> None:
    await socket.accept()
    screen = _admit(socket, tokens)
    if screen is None:
        await socket.close(CLOSE_CODES[Dismissal.NO_ENTRY])
        return
    screen.adds_strokes = socket.query_params.get("strokes") == "changes"
    screen.language = screen_language(socket)
    session.join(screen)
    writing = asyncio.create_task(_write(socket, screen))
    try:
        await _read(socket, session, screen)
    finally:
        session.leave(screen)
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
        async for news in screen.outgoing():
            await socket.send_text(json.dumps(news, separators=(",", ":")))
        await socket.close(CLOSE_CODES[screen.closing or Dismissal.NO_ENTRY])


async def _read(socket: WebSocket, session: Session, screen: Screen) -> None:
    allowance, allowed_at = float(MESSAGE_BURST), time.monotonic()
    while (frame := await socket.receive())["type"] == "websocket.receive":
        now = time.monotonic()
        allowance, allowed_at = min(MESSAGE_BURST, allowance + (now - allowed_at) * MESSAGES_PER_S) - 1, now
        if allowance < 0:
            screen.close(Dismissal.FLOODING)
        if screen.closing:
            await asyncio.sleep(0)  # Queued frames arrive without yielding, which would starve the writer.
            continue
        try:
            if frame.get("text") is not None:
                await session.handle(screen, parse_message(frame["text"]))
            elif screen.is_laptop:
                session.feed_audio(screen, _parse_audio(frame["bytes"]))
            else:
                raise UserError("Only the laptop's microphone is used.")
        except Stale:
            pass  # Someone else was quicker, and the screen already shows it.
        except (UserError, Rejected) as error:
            screen.send("refused", error.args[0])


def _parse_audio(frame: bytes) -> BrowserAudio:
    """A frame is the sample rate in four bytes, then 16-bit samples, all little-endian."""
    rate_hz, samples = int.from_bytes(frame[:4], "little"), frame[4:]
    if rate_hz not in AUDIO_RATES_HZ or not samples or len(samples) % 2:
        raise UserError("Refused (audio): not a sample rate followed by 16-bit samples.")
    return BrowserAudio(samples, rate_hz)
