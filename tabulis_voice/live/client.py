"""The worker as the service sees it: one that never dies, because a new process is told all that it needs."""

import sys
from dataclasses import replace

from tabulis_voice.banner import Banner
from tabulis_voice.hearing.audio.samples import Samples
from tabulis_voice.hearing.models.download_bar import DownloadBar
from tabulis_voice.language import Text
from tabulis_voice.live import protocol
from tabulis_voice.live.protocol import CaughtUp, Report, VoiceRecording
from tabulis_voice.live.supervisor import News, Outbox
from tabulis_voice.referee.events import CardInPlay, LineHeard, WordsCounted
from tabulis_voice.storage.voices import VoicePrints

_IMPROVING = Banner("downloading", Text("hearing.improving"), Text("hearing.improving_meanwhile"))


class WorkerClient:
    def __init__(self, prints: VoicePrints, report: Report) -> None:
        self.play: CardInPlay | None = None
        self.banner: Banner | None = None
        self.download_share: float | None = None
        self.voice_samples: dict[str, Samples] = {}
        self._prints = prints
        self._report = report
        self._outbox: Outbox | None = None
        self._bar = DownloadBar()
        self._unsettled_hides = 0
        self._counts: dict[int, int] = {}
        self._next_line = 0
        self._alike: list[tuple[str, str]] = []
        self._waiting: set[str] = set()
        """The players whose samples were taken while there was no process to give them to."""
        self._enrolling: list[str] = []

    @property
    def ready(self) -> bool:
        return self._outbox is not None

    @property
    def voices(self) -> frozenset[str]:
        return self._prints.players | self._waiting

    @property
    def alike_voices(self) -> tuple[tuple[str, str], ...]:
        return tuple(pair for pair in self._alike if self.voices.issuperset(pair))

    def close(self) -> None:
        self._bar.close()

    def send(self, command: protocol.WorkerCommand) -> bool:
        """Returns whether audio was dropped because the worker is too far behind."""
        match command:
            case protocol.BeginTurn():
                self._counts.clear()
            case protocol.Show(play):
                self.play = play
                if play.learn_voice:
                    self._prints.expect(play.clue_giver)
                counted = self._counts.get(play.deal, play.words_before)
                command = protocol.Show(replace(play, words_before=counted))
            case protocol.Hide():
                self.play = None
                self._unsettled_hides += 1
                if not self.ready:
                    self._settle_hides()
            case protocol.Enrol(player, samples):
                self._expect_voice(player, samples)
            case protocol.KeepVoices(players):
                self._waiting &= players
                self.voice_samples = {who: kept for who, kept in self.voice_samples.items() if who in players}
                self._prints.keep(players)
        return self._outbox is not None and self._outbox.put(command)

    def receive(self, news: News) -> None:
        match news:
            case protocol.Downloading():
                self._show_download(news)
            case Outbox():
                self._resume(news)
            case protocol.Outcome():
                self._pass_on(news)
            case protocol.Failed(banner):
                self._carry_on_without(banner)
            case protocol.Dismissed():
                self._carry_on_without(None)

    def _expect_voice(self, player: str, samples: Samples) -> None:
        self.voice_samples[player] = samples
        self._prints.expect(player)
        if self.ready:
            self._enrolling.append(player)
        else:  # The roll call need not wait for a download.
            self._waiting.add(player)
            self._report(VoiceRecording(player, 1.0, done=True))

    def _settle_hides(self) -> None:
        """With no worker, there is nothing to wait for."""
        for _ in range(self._unsettled_hides):
            self._report(CaughtUp())
        self._unsettled_hides = 0

    def _show_download(self, news: protocol.Downloading) -> None:
        # While offline, each new try would otherwise make the banner flicker.
        if news.advancing or self.banner is None:
            name = "downloading_again" if news.damaged else "downloading"
            self.banner = Banner.of(name, "downloading", model=news.name)
            self.download_share = news.share
            self._bar.show(news.name, news.share)

    def _end_download(self) -> None:
        self.download_share = None
        self._bar.close()

    def _resume(self, outbox: Outbox) -> None:
        self._end_download()
        self._outbox, self.banner = outbox, None
        outbox.put(protocol.Restore(self._prints.all(), self._next_line))
        for player in self._waiting:
            outbox.put(protocol.Enrol(player, self.voice_samples[player]))
        if self.play:
            self.send(protocol.Show(self.play))

    def _carry_on_without(self, banner: Banner | None) -> None:
        self._end_download()
        if banner and banner != self.banner:
            print(f"{banner.message} {banner.remedy}", file=sys.stderr)
        self._outbox, self.banner = None, banner
        self._settle_hides()
        while self._enrolling:
            self._report(VoiceRecording(self._enrolling.pop(), 1.0, True, Text("hearing.interrupted")))

    def _pass_on(self, outcome: protocol.Outcome) -> None:
        self.download_share = outcome.upgrade_share
        if outcome.notice:
            self.banner = Banner.of("slow", notice=outcome.notice)
        else:
            self.banner = None if outcome.upgrade_share is None else _IMPROVING
        for event in outcome.events:
            if isinstance(event, WordsCounted):
                self._counts[event.deal] = event.words
            elif isinstance(event, LineHeard):
                self._next_line = max(self._next_line, event.line + 1)
            elif isinstance(event, CaughtUp):
                if not self._unsettled_hides:  # A dismissed worker's last word, which was not waited for.
                    continue
                self._unsettled_hides -= 1
            self._report(event)
        if outcome.prints is not None:
            renewed = {player for player, problem in outcome.enrolled if not problem}
            self._prints.update(outcome.prints, renewed)
            self._alike = outcome.alike
        for player, problem in outcome.enrolled:
            if player in self._waiting:
                self._waiting.remove(player)
            elif player in self._enrolling:
                self._enrolling.remove(player)
                self._report(VoiceRecording(player, 1.0, done=True, problem=problem))
