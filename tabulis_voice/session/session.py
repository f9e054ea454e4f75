"""The game on the table, its referee, and the screens around it. All of it runs on the event loop."""

import asyncio
import sys
import time
from contextlib import suppress
from dataclasses import replace

from tabulis_voice import paths
from tabulis_voice.errors import UserError
from tabulis_voice.game import actions as act
from tabulis_voice.game.play import apply
from tabulis_voice.game.state import Game, Phase, Rejected, Stale, Stroke
from tabulis_voice.game.word_limit import flag_for_press
from tabulis_voice.language import Language, Text
from tabulis_voice.live.protocol import BrowserAudio, Correction, Hearing, HearingEvent, Level, ListenOn
from tabulis_voice.referee.events import TargetGuessed
from tabulis_voice.session.audience import follow_screens, have_own_screens, tab_for_sounds
from tabulis_voice.session.auto_score import score_for
from tabulis_voice.session.clock import GameClock
from tabulis_voice.session.corrections import correction_from
from tabulis_voice.session.countdown import Countdown
from tabulis_voice.session.messages import (
    AttributeLine,
    CountDown,
    LaptopCommand,
    Message,
    OwnSound,
    Pen,
    Ping,
    Redo,
    Replay,
)
from tabulis_voice.session.open_stroke import OpenStroke
from tabulis_voice.session.races import CardChange
from tabulis_voice.session.referee_sync import RefereeSync
from tabulis_voice.session.roles import Role, may_send, role_of_player
from tabulis_voice.session.screen import Dismissal, Screen
from tabulis_voice.session.sounds import sound_of
from tabulis_voice.session.views import View, public_view, role_view

CLOCK_STEP_S = 0.05
SAME_PRESS_S = 0.8
"""A press from a second screen this soon after the card changed was meant for the card before."""
SAME_AS_HEARD_S = 1.5
"""The same for a card that the microphone scored, which may be well ahead of the referee."""
MAX_SCREENS_PER_TOKEN = 4
CLIP_IS_GONE = Text("session.clip_is_gone")


class Session:
    """Plays whatever game it is given. A subclass supplies what comes before and after a game."""

    count_step_s = 1.0
    """How long each number of the 3-2-1 lasts. 0 leaves it out."""

    def __init__(self, hearing: Hearing, language: Language) -> None:
        self.hearing = hearing
        self.language = language
        self.sync = RefereeSync(hearing)
        self.clock: GameClock | None = None
        self.screens: list[Screen] = []
        self._published: Game | None = None
        self._card_change: CardChange | None = None
        self._countdown: Countdown | None = None
        self._scored_by_ear: int | None = None
        """The game's revision just afterwards."""
        self._stroke = OpenStroke(self.screens, self.offer)
        self._tab_in_use: Screen | None = None
        self._commands = paths.command(*sys.argv[1:]), paths.command()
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
            self._follow_countdown()
            game = self.clock.game
            if game is not self._published or self.sync.catch_up(game) or follow_screens(game, self.screens):
                self.publish()

    def put_away(self) -> None:
        """Pauses the game and lets go of its save."""
        self.pause()
        if self.clock:
            self.clock.close()
        self.clock = self._published = self._scored_by_ear = None
        self.sync.leave_game()

    def join(self, screen: Screen) -> None:
        self.screens.append(screen)
        if screen.holder:
            for oldest in [s for s in self.screens if s.holder == screen.holder][:-MAX_SCREENS_PER_TOKEN]:
                oldest.close(Dismissal.REPLACED)
        self.publish()

    def leave(self, screen: Screen) -> None:
        self.screens.remove(screen)
        if self._stroke.drawer is screen:
            self._stroke.keep()
        if screen.is_laptop and (screen is self._tab_in_use or not any(s.is_watched for s in self.laptops)):
            self.sync.record_voice(None)
            self.pause()
        self.publish()

    def role_of(self, screen: Screen) -> Role:
        return Role.LAPTOP if screen.is_laptop else role_of_player(self.game, screen.holder)

    def pause(self) -> None:
        self._countdown = None
        self._stroke.keep()
        self.offer(act.Pause())

    async def handle(self, screen: Screen, message: Message) -> None:
        """Raises UserError or Rejected."""
        if not may_send(self.role_of(screen), message, self.game):
            raise UserError(Text("session.not_yours"))
        if isinstance(message, Ping):
            if message.visible is not None:
                screen.note_visible(message.visible)
            screen.send("pong", True)
            return
        if isinstance(message, Pen):
            self._stroke.follow(screen, message, self.game)
            return
        if screen.is_laptop and not isinstance(message, OwnSound):
            self._tab_in_use, screen.pressed_at = screen, time.monotonic()
        if isinstance(message, Replay):
            self.replay(message.flag)
        elif isinstance(message, AttributeLine):
            self.sync.attribute(message.line, message.by_giver)
        elif isinstance(message, LaptopCommand):
            try:
                await self.obey(screen, message)
            except UserError:
                self.publish()  # A refused command may have paused the game.
                raise
        elif isinstance(message, CountDown):
            self._count_down(screen, message.turn)
        elif isinstance(message, Redo):
            if self.clock:
                self.clock.apply(self.clock.redo(message.revision))
        elif isinstance(message, act.Pause) and self._countdown:
            self.pause()
        else:
            self.press(screen, message)
        self.publish()

    def press(self, screen: Screen, action: act.Press) -> None:
        """Raises Rejected."""
        clock = self.clock
        if clock is None:
            raise Stale("No game is being played.")
        if self._card_change:
            self._card_change.refuse_second_press(screen, action)
        if isinstance(action, act.StartTurn):
            action = replace(action, own_screen=have_own_screens(clock.game, self.screens))
        elif isinstance(action, act.Draw):
            self._stroke.drop()
        elif isinstance(action, act.Pause | act.LookAway | act.EndCard | act.Undo):
            self._stroke.keep()
        before = clock.game.turn
        clock.apply(action)
        after = clock.game.turn
        if flag := flag_for_press(clock.game, action):
            self.offer(flag)
        if correction := correction_from(action, before, after, self.sync.flags_with_audio):
            self._correct_hearing(correction, clock.game)
        self._card_change = CardChange.between(before, after, screen, SAME_PRESS_S) or self._card_change
        if sound := sound_of(action, clock.game):
            self._play("sound", sound)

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
        if not self.sync.has_browser_audio:
            self.sync.has_browser_audio = True
            self.publish()

    def hear(self, event: HearingEvent) -> None:
        if isinstance(event, Level):
            for screen in self.laptops:
                screen.send("level", round(event.level, 2))
            return
        if action := self.sync.hear(event):
            self.offer(action)
            if isinstance(event, TargetGuessed):
                self._score_by_ear(event)
        self.publish()

    def publish(self) -> None:
        """Brings the referee and every screen up to date. By now the log has every action."""
        if self._countdown and self._countdown.game is not self.game:
            self._countdown = None
        for due in follow_screens(self.game, self.screens) if self.game else ():
            if isinstance(due, act.LookAway):
                self._stroke.keep()
            self.offer(due)
        self.sync.follow(self.game)
        if self.game and (caught_up := self.sync.catch_up(self.game)):
            self.offer(caught_up)
        before, self._published = self._published, self.game
        if before and self.game and before.turn.left_ms and not self.game.turn.left_ms:
            self._play("sound", "time_up")
        roles = {screen: self.role_of(screen) for screen in self.screens}
        games, drawing = self._game_views(set(roles.values())), self._drawing()
        for screen, role in roles.items():
            screen.show("view", self._view(screen, role, games.get(role)))
            screen.show_drawing(drawing)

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

    def _count_down(self, screen: Screen, turn: int) -> None:
        game = self.game
        if game is None or game.phase is not Phase.HANDOVER or game.turn_number != turn or self._countdown:
            raise Stale("That turn has been started.")
        own_screens = have_own_screens(game, self.screens)
        if apply(game, act.StartTurn(turn, own_screens)).phase is not Phase.PLAYING or not self.count_step_s:
            self.press(screen, act.StartTurn(turn))  # Looking away comes first, with the clock stopped.
        else:
            self._countdown = Countdown(game, screen, self.count_step_s)
            self.sync.record_voice(None)
            self._play("sound", "count")

    def _follow_countdown(self) -> None:
        countdown = self._countdown
        if countdown and countdown.game is self.game and countdown.advance():
            self._play("sound", "count" if countdown.number else "go")  # A mode's own start sound wins.
            if not countdown.number:
                self.press(countdown.screen, act.StartTurn(countdown.game.turn_number))
            self.publish()

    def _score_by_ear(self, guess: TargetGuessed) -> None:
        clock = self.clock
        if clock and (action := score_for(guess, clock.game, self.sync.status.voices)):
            before = clock.game.turn
            with suppress(Rejected):
                clock.apply(action)
                self._card_change = CardChange.between(before, clock.game.turn, None, SAME_AS_HEARD_S)
                self._scored_by_ear = clock.game.revision
                self._play("sound", "scored")

    def _play(self, channel: str, content: object) -> None:
        if tab := tab_for_sounds(self.screens):
            tab.send(channel, content)

    def _drawing(self) -> tuple[Stroke, ...]:
        deal = self.game.turn.last_deal if self.game else None
        return self.game.turn.drawings.get(deal.number, ()) if self.game and deal else ()

    def _game_views(self, roles: set[Role]) -> dict[Role, View]:
        """Made once for each role, however many screens have it."""
        if self.clock is None:
            return {}
        game = self.clock.game
        public = public_view(self.clock) | {
            "countdown": self._countdown.number if self._countdown else None,
            "scored_by_ear": self._scored_by_ear == game.revision,
        }
        return {role: public | role_view(game, role, self.sync) for role in roles}

    def _view(self, screen: Screen, role: Role, game: View | None) -> View:
        status = self.sync.status
        view: View = {"role": role, "me": screen.holder, "game": game}
        if name := self.name_of(screen.holder):
            view["my_name"] = name
        if role is Role.LAPTOP:
            view["hearing"] = vars(status) | {
                "voices": sorted(status.voices),
                "recording": self.sync.recording,
            }
            view["phones_joined"] = sorted({other.holder for other in self.screens if other.holder})
            view["restart_command"], view["play_command"] = self._commands
            view |= self.laptop_view()
        return view
