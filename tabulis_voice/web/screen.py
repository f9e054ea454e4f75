"""One connected page."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

MESSAGES_PER_S = 60
MESSAGE_BURST = 200

# Close codes after which a page does not try again.
NO_ENTRY = 4401
REPLACED = 4409


@dataclass(eq=False)
class Screen:
    """Only the newest message of each channel waits, so a slow phone costs no memory and soon catches up."""

    is_laptop: bool = False
    holder: str | None = None
    """Whose token let it in: a player's id, or the table's."""
    closing: int | None = None
    """The WebSocket code with which it is being sent away."""
    pressed_at: float = field(default_factory=time.monotonic)
    """When it was opened or last used."""
    _waiting: dict[str, object] = field(default_factory=dict)
    _latest: dict[str, object] = field(default_factory=dict)
    _wake: asyncio.Event = field(default_factory=asyncio.Event)
    _allowance: float = MESSAGE_BURST
    _allowance_at: float = field(default_factory=time.monotonic)

    def send(self, channel: str, content: object) -> None:
        self._waiting[channel] = content
        self._wake.set()

    def show(self, channel: str, content: object) -> None:
        """Sends `content` unless the page has it already."""
        if channel not in self._latest or self._latest[channel] != content:
            self._latest[channel] = content
            self.send(channel, content)

    def withdraw(self, channel: str) -> None:
        self._waiting.pop(channel, None)

    def close(self, code: int) -> None:
        self.closing = code
        self._wake.set()

    def is_flooding(self) -> bool:
        """Counts one more incoming message."""
        now = time.monotonic()
        self._allowance = (
            min(MESSAGE_BURST, self._allowance + (now - self._allowance_at) * MESSAGES_PER_S) - 1
        )
        self._allowance_at = now
        return self._allowance < 0

    async def outgoing(self) -> AsyncIterator[str]:
        """Each message is an object with a key for each channel that has news."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            if self.closing:
                return
            news, self._waiting = self._waiting, {}
            yield json.dumps(news, default=vars, separators=(",", ":"))
