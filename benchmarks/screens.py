"""What a press and a stroke cost the server with 20 screens, late in an evening against at its start.

From the checkout: uv run python -m benchmarks.screens

The cost is processor time from a page's message to the frames for every screen, with the save. An early and a
late game take turns, so whatever else the computer does falls on both alike.
"""

import asyncio
import json
import math
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from tabulis_voice.game.actions import CatchUp, Tick
from tabulis_voice.game.state import Game
from tabulis_voice.session import clock
from tabulis_voice.session.messages import parse_message
from tabulis_voice.session.screen import Screen
from tests.support.scripted_hearing import ScriptedHearing
from tests.support.server import host_for

SCREENS = 20
TURNS = 150
STROKES = 400
_SAMPLES = 10
_RESULTS = ("correct", "violation", "passed")
"""Few enough that the deck is not nearly used up at the end, which would make a press cheaper."""


class Evening:
    def __init__(self, folder: Path) -> None:
        hearing = ScriptedHearing()
        self.host = host_for(folder, hearing)
        hearing.subscribe(lambda event: None)
        self.laptop = Screen(is_laptop=True, adds_strokes=True)
        self.news: list[AsyncIterator[object]] = []

    async def gather(self) -> None:
        """The laptop, each player's phone, and table views."""
        holders = [*sorted(self.host.players_present()), *[None] * SCREENS][: SCREENS - 1]
        for screen in (self.laptop, *(Screen(holder=holder, adds_strokes=True) for holder in holders)):
            self.host.join(screen)
            self.news.append(screen.outgoing())
        for news in self.news:
            await anext(news)

    @property
    def game(self) -> Game:
        assert self.host.game
        return self.host.game

    async def send(self, kind: str, **fields: Any) -> tuple[float, int]:
        """The milliseconds that it took, and the bytes sent to one screen."""
        began = time.process_time()
        await self.host.handle(self.laptop, parse_message(json.dumps({"kind": kind, **fields})))
        frames = [json.dumps(await anext(news), separators=(",", ":")) for news in self.news]
        return (time.process_time() - began) * 1000, min(map(len, frames), default=0)

    async def start(self, mode: str) -> None:
        preferences = self.host.settings.kept.preferences.model_dump(mode="json")
        await self.send("set_preferences", preferences=preferences | {"mode": mode, "seconds": 600})
        await self.send("start_game")
        if self.game.setup.ruleset.draws:
            await self.send("start_turn", turn=0)
            await self.send("peek")
            await self.send("resume")

    async def play_turn(self) -> tuple[float, int]:
        """The mean of its presses. It scores nothing, so the game goes on."""
        costs = [await self.send("start_turn", turn=self.game.turn_number)]
        costs += [await self.send("end_card", deal=self.game.deals_made, result=each) for each in _RESULTS]
        self.host.offer(Tick(0))
        self.host.offer(CatchUp())
        costs.append(await self.send("finish_turn", turn=self.game.turn_number))
        return statistics.mean(ms for ms, _ in costs), max(size for _, size in costs)

    async def draw(self) -> tuple[float, int]:
        drawn = len(self.game.turn.drawings.get(1, ()))
        points = [[100 + drawn, 100 + step] for step in range(40)]
        return await self.send("draw", deal=1, stroke={"tool": "black", "points": points})


async def compare(what: str, mode: str, last: int) -> None:
    step = Evening.draw if mode == "drawing" else Evening.play_turn
    with tempfile.TemporaryDirectory() as folder:
        early, late = Evening(Path(folder, "early")), Evening(Path(folder, "late"))
        await early.start(mode)
        await late.start(mode)
        for _ in range(last - _SAMPLES):
            await step(late)
        await early.gather()
        await late.gather()
        pairs = [(await step(early), await step(late)) for _ in range(_SAMPLES)]
        early.host.put_away()
        late.host.put_away()
    first_bytes, last_bytes = (min(pair[side][1] for pair in pairs) for side in (0, 1))
    first_ms, last_ms = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(
        f"{what}: {first_ms:.1f} ms and {first_bytes} bytes a screen at first, "
        f"{last_ms:.1f} ms and {last_bytes} bytes by number {last}: {last_ms / first_ms:.2f} times"
    )


async def main() -> None:
    clock.ASLEEP_AFTER_S = math.inf  # A game that waits for the other is not asleep.
    await compare("A stroke", "drawing", STROKES)
    await compare("A turn's press", "classic", TURNS)


if __name__ == "__main__":
    asyncio.run(main())
