"""The game on the table, its referee, and the screens around it. All of it runs on the event loop."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from tabulis_voice.errors import UserError
from tabulis_voice.game import actions as act
from tabulis_voice.game.state import Game, Phase, Rejected, Result, Stale, Stroke
from tabulis_voice.game.word_limit import flag_for_press
from tabulis_voice.language import Language, Text
from tabulis_voice.live.protocol import BrowserAudio, Correction, Hearing, HearingEvent, Level, ListenOn
from tabulis_voice.session.clock import GameClock
from tabulis_voice.session.corrections import correction_from
from tabulis_voice.session.messages import AttributeLine, LaptopCommand, Message, Pen, Ping, Replay
from tabulis_voice.session.referee_sync import RefereeSync
from tabulis_voice.session.roles import Role, may_send, role_of_player
from tabulis_voice.session.screen import Dismissal, Screen
from tabulis_voice.session.views import View, game_view

CLOCK_STEP_S = 0.05
SAME_PRESS_S = 0.8
"""A press from a second screen this soon after the card changed was meant for the card before."""
MAX_SCREENS_PER_TOKEN = 4
CLIP_IS_GONE = Text("session.clip_is_gone")


@dataclass(frozen=True)
class _CardChange:
    screen: Screen
    at: float
    result: Result | None
    """What became of the card that was up. None if Undo took it away."""


class Session:
    """Plays whatever game it is given. A subclass supplies what comes before and after a game."""

    def __init__(self, hearing: Hearing, language: Language) -> None:
        self.hearing = hearing
        self.language = language
        self.sync = RefereeSync(hearing)
        self.clock: GameClock | None = None
        self.screens: list[Screen] = []
        self._published: Game | None = None
        self._last_card_change: _CardChange | None = None
        self._last_audio: tuple[Screen | None, float] = (None, 0.0)

    @property
    def game(self) -> Game | None:
        return self.clock.game if self.clock else None

    @property
    def laptops(self) -> list[Screen]:
        return [screen for screen in self.screens if screen.is_laptop]

    async def obey(self, screen: Screen, command: LaptopCommand) -> None:
        raise NotImplementedError

    def laptop_view(self) -> View:
        """What the laptop is sent besides the game and the state of hearing."""
        raise NotImplementedError

    def name_of(self, holder: str | None) -> str | None:
        """Whose phone this is, also before there is a game."""
        return None

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def report(event: HearingEvent) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self.hear, event)

        self.hearing.subscribe(report)
        try:
            while True:
                await asyncio.sleep(CLOCK_STEP_S)
                self.look_at_clock()
        finally:
            self.put_away()
            self.hearing.close()

    def look_at_clock(self) -> None:
        if self.clock:
            self.clock.look_at_clock()
            if self.game is not self._published or self.sync.catch_up(self.clock.game):
                self.publish()

    def put_away(self) -> None:
        """Pauses the game and lets go of its save."""
        self.pause()
        if self.clock:
            self.clock.close()
        self.clock = self._published = None
        self.sync.leave_game()

    def join(self, screen: Screen) -> None:
        self.screens.append(screen)
        if screen.holder:
            for oldest in [s for s in self.screens if s.holder == screen.holder][:-MAX_SCREENS_PER_TOKEN]:
                oldest.close(Dismissal.REPLACED)
        self.publish()

    def leave(self, screen: Screen) -> None:
        self.screens.remove(screen)
        if screen.is_laptop and not self.laptops:
            self.sync.record_voice(None)
            self.pause()
        self.publish()

    def role_of(self, screen: Screen) -> Role:
        return Role.LAPTOP if screen.is_laptop else role_of_player(self.game, screen.holder)

    def pause(self) -> None:
        self.offer(act.Pause())

    async def handle(self, screen: Screen, message: Message) -> None:
        """Raises UserError or Rejected."""
        if not may_send(self.role_of(screen), message, self.game):
            raise UserError(Text("session.not_yours"))
        if isinstance(message, Ping):
            screen.send("pong", True)
        elif isinstance(message, Pen):
            self.follow_pen(screen, message)
        else:
            if isinstance(message, Replay):
                self.replay(message.flag)
            elif isinstance(message, AttributeLine):
                self.sync.attribute(message.line, message.by_giver)
            elif isinstance(message, LaptopCommand):
                await self.obey(screen, message)
            else:
                self.press(screen, message)
            self.publish()

    def press(self, screen: Screen, action: act.Press) -> None:
        """Raises Rejected."""
        if self.clock is None:
            raise Stale("No game is being played.")
        if isinstance(action, act.StartTurn):
            clue_giver = self.clock.game.turn.clue_giver
            action = replace(action, own_screen=any(other.holder == clue_giver for other in self.screens))
        self._refuse_second_press(screen, action)
        turn_before = self.clock.game.turn
        self.clock.apply(action)
        screen.pressed_at = time.monotonic()
        if flag := flag_for_press(self.clock.game, action):
            self.offer(flag)
        if correction := correction_from(
            action, turn_before, self.clock.game.turn, self.sync.flags_with_audio
        ):
            self._correct_hearing(correction, self.clock.game)
        if before := turn_before.open_deal:
            after = self.clock.game.turn.find_deal(before.number)
            if after is None or after.result is not Result.OPEN:
                result = after.result if after else None
                self._last_card_change = _CardChange(screen, screen.pressed_at, result)
        if isinstance(action, act.Draw):
            for other in self.screens:
                other.withdraw("pen")
        if sound := _sound_of(action, self.clock.game):
            self._play("sound", sound)

    def follow_pen(self, screen: Screen, pen: Pen) -> None:
        game = self.game
        deal = game.turn.open_deal if game and game.phase is Phase.PLAYING else None
        if deal and deal.number == pen.deal:
            for other in self.screens:
                if other is not screen:
                    other.send("pen", {"deal": pen.deal, "stroke": pen.stroke})

    def replay(self, flag: int) -> None:
        if self.clip_time(str(flag)) is None:
            raise Rejected(CLIP_IS_GONE)
        self.pause()
        if self.game and self.game.phase is not Phase.PLAYING:
            self._play("replay", flag)

    def clip_time(self, flag_id: str) -> float | None:
        flags = enumerate(self.game.turn.flags if self.game else ())
        return {str(i): flag.at_s for i, flag in flags if flag in self.sync.flags_with_audio}.get(flag_id)

    def feed_audio(self, screen: Screen, audio: BrowserAudio) -> None:
        """With the page open twice, the one that is already sending keeps the microphone."""
        sender, sent_at = self._last_audio
        if sender is screen or time.monotonic() - sent_at > 1:
            self._last_audio = (screen, time.monotonic())
            self.hearing.send(audio)

    def hear(self, event: HearingEvent) -> None:
        if isinstance(event, Level):
            for screen in self.laptops:
                screen.send("level", round(event.level, 2))
            return
        if action := self.sync.hear(event):
            self.offer(action)
        self.publish()

    def publish(self) -> None:
        """Brings the referee and every screen up to date. By now the log has every action."""
        self.sync.follow(self.game)
        if self.game and (caught_up := self.sync.catch_up(self.game)):
            self.offer(caught_up)
        before, self._published = self._published, self.game
        if before and self.game and before.turn.left_ms and not self.game.turn.left_ms:
            self._play("sound", "time_up")
        for screen in self.screens:
            screen.show("view", self._view(screen))
            screen.show("drawing", self._drawing())

    def offer(self, action: act.Action) -> None:
        """For what no person pressed, so that there is nobody to tell if the rules refuse it."""
        if self.clock:
            with suppress(Rejected):
                self.clock.apply(action)

    def _correct_hearing(self, correction: Correction, game: Game) -> None:
        if isinstance(correction, ListenOn):
            self.offer(act.RejectGuess(correction.deal))  # An undone Correct takes its guess with it.
        if self.sync.turn_heard == game.turn_number:
            self.hearing.send(correction)

    def _refuse_second_press(self, screen: Screen, action: act.Press) -> None:
        """The next card reaches a screen faster than a hand can stop, so its number proves nothing."""
        change = self._last_card_change
        if change is None or change.screen is screen or time.monotonic() - change.at >= SAME_PRESS_S:
            return
        if isinstance(action, act.EndCard) and action.result is not change.result:
            raise Rejected(Text("session.beaten_to_it"))
        if isinstance(action, act.EndCard) or (isinstance(action, act.Undo) and change.result is None):
            raise Stale("Someone else has just pressed the same.")

    def _play(self, channel: str, content: object) -> None:
        """A tab left open from an earlier start reconnects too, so only the one in use makes the sound."""
        if self.laptops:
            max(self.laptops, key=lambda screen: screen.pressed_at).send(channel, content)

    def _drawing(self) -> tuple[Stroke, ...]:
        deal = self.game.turn.last_deal if self.game else None
        return self.game.turn.drawings.get(deal.number, ()) if self.game and deal else ()

    def _view(self, screen: Screen) -> View:
        role, status = self.role_of(screen), self.sync.status
        view: View = {"role": role, "me": screen.holder, "my_name": self.name_of(screen.holder), "game": None}
        if self.clock:
            view["game"] = game_view(self.clock.game, self.clock.shown_seconds, role, self.sync)
        if role is Role.LAPTOP:
            view["hearing"] = vars(status) | {
                "voices": sorted(status.voices),
                "recording": self.sync.recording,
            }
            view["phones_joined"] = sorted({other.holder for other in self.screens if other.holder})
            view |= self.laptop_view()
        return view


def _sound_of(action: act.Press, game: Game) -> str | None:
    ruleset = game.setup.ruleset
    match action:
        case act.EndCard(result=Result.VIOLATION) | act.SettleFlag(verdict="confirmed"):
            return ruleset.violation_sound
        case act.EndCard(result=Result.CORRECT):
            return "correct"
        case act.StartTurn():
            return ruleset.start_sound
        case act.FinishTurn() if game.phase is Phase.FINISHED:
            return "fanfare"
    return None
