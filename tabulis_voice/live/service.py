"""Takes each block of sound to the worker, the tape, the meter and the roll call.

All of it happens on one thread, so audio and commands keep their order and no caller waits.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np

from tabulis_voice.banner import Banner
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio.files import read_audio
from tabulis_voice.hearing.audio.input_health import InputHealth
from tabulis_voice.hearing.audio.microphone import Captured
from tabulis_voice.hearing.audio.samples import RATE_HZ, Intake, from_pcm16
from tabulis_voice.hearing.speech.registry import engine_named
from tabulis_voice.language import ENGLISH, Language, Text
from tabulis_voice.live import banners, protocol
from tabulis_voice.live.client import WorkerClient
from tabulis_voice.live.loading import Job
from tabulis_voice.live.meter import Meter
from tabulis_voice.live.protocol import (
    MICROPHONE_OFF,
    Command,
    HearingEvent,
    HearingStatus,
    Report,
    VoiceRecording,
)
from tabulis_voice.live.roll_call import VoiceSample
from tabulis_voice.live.sources import Sources
from tabulis_voice.live.stir import Stir
from tabulis_voice.live.supervisor import Supervisor
from tabulis_voice.live.turn_tape import TurnTape
from tabulis_voice.modes import ruleset_of
from tabulis_voice.referee.setup import model_named
from tabulis_voice.storage.turns import write_turn
from tabulis_voice.storage.voices import VoicePrints

_TICK_S = 0.25
_TICK_FOR_A_RECORDING_S = 0.02
_MAX_WAITING_TASKS = 500
_CLOSE_WAIT_S = 2.0

_log = logging.getLogger(__name__)


class HearingService:
    """The real `Hearing`. It runs inside a `with` block, so the models can load while the server starts."""

    def __init__(
        self,
        engine: str,
        model: str | None,
        microphone: str | None,
        data_dir: Path | None,
        keep_voices: bool = False,
        language: Language = ENGLISH,
    ) -> None:
        """Raises UserError for an engine or a model that cannot be used."""
        engine_named(engine)
        self._engine, self._model = engine, None if model is None else model_named(engine, model)
        self._microphone = microphone
        self._tasks: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="hearing", daemon=True)
        self._closed = threading.Event()
        self._subscriber: Report | None = None
        self._status: HearingStatus | None = None
        self._prints = VoicePrints(data_dir)
        self._prints.lasting = keep_voices
        self._client = WorkerClient(self._prints, self._report)
        self._supervisor = Supervisor(lambda news: self._post(self._client.receive, news))
        self._sources = Sources(self._tasks.put, self._sift, self._forget_source)
        self._tape = TurnTape()
        self._roll_call: VoiceSample | None = None
        self._intake = Intake(RATE_HZ)
        self._health = InputHealth()
        self._meter = Meter(self._report)
        self._stir = Stir()
        self._samples_heard = 0
        self._own_sound_until_s = self._ticked_at = 0.0
        self._fell_behind = False
        self._plan(language)
        self._post(self._prints.load)
        self.send(protocol.UseMicrophone(microphone))

    def __enter__(self) -> Self:
        self._thread.start()
        self._supervisor.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def subscribe(self, report: Report) -> None:
        def begin() -> None:
            self._subscriber, self._status = report, None

        self._post(begin)

    def send(self, command: Command) -> None:
        if not isinstance(command, protocol.BrowserAudio) or self._tasks.qsize() < _MAX_WAITING_TASKS:
            self._post(self._obey, command)

    def close(self) -> None:
        self._closed.set()
        self._supervisor.close()
        self._thread.join(_CLOSE_WAIT_S)

    def clip(self, at_s: float) -> bytes | None:
        return self._tape.clip(at_s)

    def save_turn(self, folder: Path, decisions: Sequence[dict[str, object]]) -> Path:
        return write_turn(folder, *self._tape.recording(), dict(self._client.voice_samples), decisions)

    @property
    def _now_s(self) -> float:
        return self._samples_heard / RATE_HZ

    def _post(self, task: Callable[..., object], *arguments: object) -> None:
        self._tasks.put(lambda: task(*arguments))

    def _report(self, event: HearingEvent) -> None:
        if isinstance(event, VoiceRecording) and event.done:
            self._report_status()  # Until the status has the voice, a page would ask for it again.
        if self._subscriber:
            self._subscriber(event)

    def _report_status(self) -> None:
        if (status := self._current_status()) != self._status:
            self._status = status
            self._report(status)

    def _run(self) -> None:
        # What was asked before closing is still done: it may be the deletion of voice prints.
        while not (self._closed.is_set() and self._tasks.empty()):
            tick_s = _TICK_FOR_A_RECORDING_S if self._sources.playing_recording else _TICK_S
            try:
                with suppress(queue.Empty):
                    self._tasks.get(timeout=max(0.0, self._ticked_at + tick_s - time.monotonic()))()
                if time.monotonic() >= self._ticked_at + tick_s:
                    self._ticked_at = time.monotonic()
                    self._tick()
            except Exception:
                _log.exception("Hearing met an unexpected error, and carries on.")
        self._sources.close()
        self._client.close()
        self._intake = Intake(RATE_HZ)  # soxr complains at exit if one of its streams is still held.

    def _obey(self, command: Command) -> None:
        if not isinstance(command, protocol.BrowserAudio):
            self._catch_up()
            self._ticked_at = 0.0  # Whoever asked sees the new status at once.
        match command:
            case protocol.UseMicrophone(name):
                self._microphone = name
                self._sources.choose(name if self._job else MICROPHONE_OFF)
                self._assign_worker()
            case protocol.UseLanguage(language):
                self._use_language(language)
            case protocol.BrowserAudio(pcm16, rate_hz):
                self._sources.from_browser(Captured(from_pcm16(pcm16), rate_hz))
            case protocol.PlayRecording():
                self._play_recording(command)
            case protocol.RecordVoice(player):
                self._roll_call = VoiceSample(player, time.monotonic()) if player else None
            case protocol.LetVoicesLast(lasting):
                self._prints.lasting = lasting
            case _:
                self._follow(command)
                self._client.send(command)

    def _plan(self, language: Language) -> None:
        """Finds the worker's job in this language, or the reason why there is none."""
        self._language = language
        self._job: Job | None = None
        self._why_deaf: Banner | None = None
        try:
            self._job = Job.of(self._engine, self._model, language)
        except UserError as error:
            self._why_deaf = Banner("language", error.args[0], Text("hearing.by_hand"))

    def _use_language(self, language: Language) -> None:
        if language == self._language:
            return
        could_hear = self._job is not None
        self._plan(language)
        if could_hear != (self._job is not None):
            self._sources.choose(self._microphone if self._job else MICROPHONE_OFF)
        self._assign_worker()

    def _assign_worker(self) -> None:
        if self._supervisor.assign(None if self._microphone == MICROPHONE_OFF else self._job):
            self._client.receive(protocol.Dismissed())  # Nothing more must go to the old worker.

    def _follow(self, command: protocol.WorkerCommand) -> None:
        """What a command for the worker means for the tape and the roll call."""
        match command:
            case protocol.BeginTurn():
                self._tape.clear()
            case protocol.Show(play):
                self._use_language(play.language)
                self._tape.show(self._now_s, play)
            case protocol.Hide():
                self._tape.show(self._now_s, None)
            case protocol.Ignore(seconds):
                self._own_sound_until_s = max(self._own_sound_until_s, self._now_s + seconds)
            case protocol.KeepVoices(players) if self._roll_call and self._roll_call.player not in players:
                self._roll_call = None

    def _play_recording(self, recording: protocol.PlayRecording) -> None:
        self._sources.play_recording(recording.audio)
        try:
            for player, path in recording.voices.items():
                self._client.send(protocol.Enrol(player, read_audio(path)))
        except UserError as error:
            self._sources.cannot_play(error)

    def _tick(self) -> None:
        self._sources.tick(in_play=self._client.play is not None)
        if self._roll_call and self._roll_call.is_over(time.monotonic()):
            self._end_roll_call(self._roll_call)
        self._prints.saver.catch_up()
        if expired := self._prints.expired():
            self._client.send(protocol.KeepVoices((self._client.voices | self._prints.welcome) - expired))
        self._report_status()

    def _current_status(self) -> HearingStatus:
        sources, client = self._sources, self._client
        faults = self._health.faults if sources.working and not sources.playing_recording else []
        shown = [sources.banner, *(banners.INPUT_FAULTS[fault] for fault in faults), client.banner]
        if self._microphone == MICROPHONE_OFF:
            shown = []
        elif self._why_deaf:
            shown = [self._why_deaf]
        shown.append(self._prints.banner)
        return HearingStatus(
            listening=client.ready and sources.working,
            banners=tuple(banner for banner in shown if banner),
            download_share=client.download_share,
            microphones=sources.devices,
            microphone=sources.in_use,
            voices=client.voices,
            alike_voices=client.alike_voices,
        )

    def _forget_source(self) -> None:
        self._catch_up()
        self._health = InputHealth()
        self._meter.show(0.0)

    def _sift(self, captured: Captured) -> None:
        for block in self._stir.sift(captured):
            self._hear(block)

    def _catch_up(self) -> None:
        """What happens next must come after all the sound so far."""
        for block in self._stir.release():
            self._hear(block)

    def _hear(self, captured: Captured) -> None:
        if captured.rate_hz != self._intake.rate_hz:
            self._intake = Intake(captured.rate_hz)
        is_own_sound = self._now_s < self._own_sound_until_s
        if not is_own_sound:
            # A team may watch a drawing for a long time in silence.
            talking = self._client.play is not None and not ruleset_of(self._client.play.mode).draws
            self._health.hear(
                captured.samples,
                captured.rate_hz,
                expecting_speech=talking or self._roll_call is not None,
                overflowed=captured.overflowed or self._fell_behind,
            )
        samples = self._intake.convert(captured.samples)
        if not len(samples):
            return
        urgent = self._client.play is not None and not self._stir.is_still
        self._fell_behind = self._client.send(protocol.Hear(self._now_s, samples, urgent))
        # A saved turn cannot say which sounds were the laptop's, so they are left off the tape.
        self._tape.hear(self._now_s, np.zeros_like(samples) if is_own_sound else samples)
        self._samples_heard += len(samples)
        if self._roll_call and not is_own_sound:
            self._roll_call.hear(samples)
        if self._meter.hear(samples) and self._roll_call:
            self._report(VoiceRecording(self._roll_call.player, self._roll_call.share))

    def _end_roll_call(self, sample: VoiceSample) -> None:
        self._roll_call = None
        if (speech := sample.speech()) is None:
            self._report(VoiceRecording(sample.player, sample.share, True, Text("hearing.too_little_speech")))
        else:
            self._client.send(protocol.Enrol(sample.player, speech))
