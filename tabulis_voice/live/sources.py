"""Decides which sound the game hears: a microphone, the browser's, or a recording."""

import functools
import math
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from tabulis_voice.banner import Banner
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio.capture import Greeting
from tabulis_voice.hearing.audio.files import stream_audio
from tabulis_voice.hearing.audio.microphone import (
    Captured,
    Lost,
    Microphone,
    MicrophoneEvent,
    list_microphones,
)
from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples
from tabulis_voice.live import banners
from tabulis_voice.live.protocol import BROWSER_MICROPHONE, MICROPHONE_OFF

Post = Callable[[Callable[[], None]], None]

_BROWSER_STALL_S = 3.0
_LIST_EVERY_S = 30.0
_RECORDING_BLOCK_S = 0.1


class Sources:
    """Used from one thread, to which `post` hands work. `on_change` says that the sound has a new origin."""

    def __init__(
        self, post: Post, on_audio: Callable[[Captured], None], on_change: Callable[[], None]
    ) -> None:
        self.devices: tuple[str, ...] = ()
        self.in_use: str | None = None
        self._post = post
        self._on_audio = on_audio
        self._on_change = on_change
        self._choice: str | None = None
        self._microphone: Microphone | None = None
        self._problem: Banner | None = None
        self._has_opened = False
        self._browser_heard_at = math.inf
        self._list_again_at = 0.0
        self._recording: Iterator[Samples] | None = None
        self._recording_due_at = 0.0

    @property
    def playing_recording(self) -> bool:
        return self._recording is not None

    @property
    def banner(self) -> Banner | None:
        if self.playing_recording:
            return None
        if time.monotonic() - self._browser_heard_at > _BROWSER_STALL_S:
            return banners.BROWSER_STOPPED
        return self._problem

    @property
    def working(self) -> bool:
        return self.playing_recording or (self.in_use not in (None, MICROPHONE_OFF) and self.banner is None)

    def choose(self, choice: str | None) -> None:
        self._close_microphone()
        self._choice = choice
        self._problem = None
        self._has_opened = False
        self._browser_heard_at = math.inf
        self._on_change()
        if choice in (BROWSER_MICROPHONE, MICROPHONE_OFF):
            self.in_use = choice
            return
        self.in_use = None
        microphone = self._microphone = Microphone(
            choice, lambda event: self._post(lambda: self._from_microphone(microphone, event))
        )
        microphone.start()

    def close(self) -> None:
        self._close_microphone()
        self._recording = None

    def _close_microphone(self) -> None:
        if self._microphone:
            self._microphone.close()
            self._microphone = None

    def from_browser(self, captured: Captured) -> None:
        if self.in_use != BROWSER_MICROPHONE:
            return
        if self._choice != BROWSER_MICROPHONE:  # It was only on offer, and the offer has been taken.
            self.choose(BROWSER_MICROPHONE)
        self._browser_heard_at = time.monotonic()
        if not self.playing_recording:
            self._on_audio(captured)

    def play_recording(self, audio: Path) -> None:
        self._recording = stream_audio(audio, _RECORDING_BLOCK_S)
        self._recording_due_at = time.monotonic() + _RECORDING_BLOCK_S
        self._on_change()

    def cannot_play(self, error: UserError) -> None:
        self._recording = None
        self._problem = Banner.of("recording", cause=str(error))

    def tick(self, *, in_play: bool) -> None:
        now = time.monotonic()
        try:
            self._feed_recording(now)
        except UserError as error:
            self.cannot_play(error)
        # An open microphone cannot see devices plugged in later. Looking costs a little, so not in play.
        if self.working and not in_play and now >= self._list_again_at:
            self._list_again_at = math.inf
            threading.Thread(target=self._list_devices, name="devices", daemon=True).start()

    def _feed_recording(self, now: float) -> None:
        while self._recording and now >= self._recording_due_at:
            self._recording_due_at += _RECORDING_BLOCK_S
            if (samples := next(self._recording, None)) is None:
                self._recording = None
                self._on_change()
            else:
                self._on_audio(Captured(samples, RATE_HZ))

    def _list_devices(self) -> None:
        self._post(functools.partial(self._listed, list_microphones()))

    def _listed(self, greeting: Greeting) -> None:
        # ALSA leaves out hardware that is busy, as the device in use is.
        busy = (
            [self.in_use] if self.in_use and self.in_use not in (BROWSER_MICROPHONE, MICROPHONE_OFF) else []
        )
        self.devices = tuple(dict.fromkeys([*greeting.devices, *busy]))
        self._list_again_at = time.monotonic() + _LIST_EVERY_S

    def _from_microphone(self, microphone: Microphone, event: MicrophoneEvent) -> None:
        if microphone is not self._microphone:
            return
        match event:
            case Captured():
                # Only sound proves that it is back: a dead device may still open.
                self._problem = None
                if not self.playing_recording:
                    self._on_audio(event)
            case Lost():
                self.in_use, self._problem = None, banners.MICROPHONE_LOST
                self._on_change()
            case Greeting(problem=""):
                self.in_use, self._has_opened = event.name, True
                self._listed(event)
            case Greeting():
                self.devices = tuple(event.devices)
                if not self._has_opened:
                    self._problem = banners.microphone_problem(event, self._choice)
                    self.in_use = None if event.devices else BROWSER_MICROPHONE
