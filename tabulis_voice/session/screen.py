"""One connected page."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, is_dataclass
from enum import Enum, auto
from typing import cast

from tabulis_voice.game.state import Stroke
from tabulis_voice.language import ENGLISH, Language

ASLEEP_AFTER_S = 5.0


class Dismissal(Enum):
    """Why a page is sent away."""

    NO_ENTRY = auto()
    REPLACED = auto()
    FLOODING = auto()


@dataclass(eq=False)
class Screen:
    """Only the newest message of each channel waits, so a slow phone costs no memory and soon catches up."""

    is_laptop: bool = False
    holder: str | None = None
    """Whose token let it in: a player's id, or the table's."""
    language: Language = ENGLISH
    closing: Dismissal | None = None
    pressed_at: float = field(default_factory=time.monotonic)
    """When it was opened or last used."""
    adds_strokes: bool = False
    """It keeps the drawing, and is sent only what changes. Others are sent all of it each time."""
    _watched_until: float = math.inf
    _strokes_sent: tuple[Stroke, ...] = ()
    _waiting: dict[str, object] = field(default_factory=dict)
    _latest: dict[str, object] = field(default_factory=dict)
    _wake: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_watched(self) -> bool:
        return time.monotonic() < self._watched_until

    def note_visible(self, visible: bool) -> None:
        """A phone that falls asleep or out of range cannot say so, and just goes quiet."""
        lasts_s = ASLEEP_AFTER_S if self.holder else math.inf
        self._watched_until = time.monotonic() + lasts_s if visible else -math.inf

    def send(self, channel: str, content: object) -> None:
        self._waiting[channel] = content
        self._wake.set()

    def show(self, channel: str, content: object) -> None:
        """Sends `content` unless the page has it already."""
        if channel not in self._latest or self._latest[channel] != content:
            self._latest[channel] = content
            self.send(channel, content)

    def show_drawing(self, strokes: tuple[Stroke, ...]) -> None:
        if self.adds_strokes:
            self.show("strokes", strokes)
        else:
            self.show("drawing", strokes)

    def withdraw(self, channel: str) -> None:
        self._waiting.pop(channel, None)

    def close(self, why: Dismissal) -> None:
        self.closing = why
        self._wake.set()

    async def outgoing(self) -> AsyncIterator[object]:
        """Each message is an object with a key for each channel that has news."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            if self.closing:
                return
            news, self._waiting = self._waiting, {}
            if "strokes" in news:
                news["strokes"] = self._strokes_to_add(cast(tuple[Stroke, ...], news["strokes"]))
            yield self._in_words(news)

    def _strokes_to_add(self, drawing: tuple[Stroke, ...]) -> dict[str, object]:
        """How many of its strokes the page keeps, and those that follow."""
        sent, self._strokes_sent = self._strokes_sent, drawing
        keep = min(len(sent), len(drawing))
        if sent[:keep] != drawing[:keep]:
            keep = 0
        return {"keep": keep, "add": drawing[keep:]}

    def _in_words(self, content: object) -> object:
        """Plain JSON values, with each Text as a sentence in this screen's language."""
        if isinstance(content, str):
            return self.language.say(content)
        if isinstance(content, list | tuple):
            return [self._in_words(each) for each in content]
        if isinstance(content, dict):
            return {key: self._in_words(each) for key, each in content.items()}
        return self._in_words(vars(content)) if is_dataclass(content) else content
