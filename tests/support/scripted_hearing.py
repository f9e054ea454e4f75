"""Hearing that hears only what a test tells it to, and notes what the game asks of it."""

import json
import threading
from dataclasses import replace

from tabulis_voice.game.state import Flag
from tabulis_voice.hearing.audio.samples import silence, to_wav
from tabulis_voice.live import protocol
from tabulis_voice.live.protocol import CaughtUp, HearingStatus, VoiceRecording
from tabulis_voice.referee.events import LineHeard, TargetGuessed, WordsCounted
from tabulis_voice.rules import Rule

CLIP_SECONDS = 0.5


class ScriptedHearing:
    def __init__(self):
        self.status = HearingStatus(listening=True, microphones=("Built-in", "USB"), microphone="Built-in")
        self.started = threading.Event()
        self.catches_up = True
        self.play = None
        """The card that is showing, if one is."""
        self.shown = []
        self.turns_begun = 0
        self.own_sounds = []
        self.browser_audio = []
        self.recordings = []
        self.recording_voice = None
        self.voices_last = False
        self.commands = []
        self._lines = {}

    # What a test makes it hear. Each is about the latest card unless it is given another.

    def change_status(self, **changes):
        self.status = replace(self.status, **changes)
        self.report(self.status)

    def flag(self, heard=None, rule=Rule.WORD, play=None, card_word=None, speaker_known=True):
        play = play or self.shown[-1]
        card_word = play.card.target if card_word is None else card_word
        reason = f"a form of {card_word.upper()}"
        self.report(Flag(play.deal, rule, heard or card_word, card_word, reason, 1.0, speaker_known))

    def count(self, words):
        self.report(WordsCounted(self.shown[-1].deal, words))

    def say(self, speaker, text):
        """Returns the line's number."""
        line = len(self._lines) + 1
        self._lines[line] = LineHeard(self.shown[-1].deal, line, speaker, text, float(line), True)
        self.report(self._lines[line])
        return line

    def guess(self, speaker=None, sure=False):
        self.report(TargetGuessed(self.shown[-1].deal, 1.0, speaker, sure))

    def finish_voice(self, problem=""):
        player, self.recording_voice = self.recording_voice, None
        if not problem:
            self.change_status(voices=self.status.voices | {player})
        self.report(VoiceRecording(player, 1.0, done=True, problem=problem))

    @property
    def corrections(self):
        return [command for command in self.commands if isinstance(command, protocol.Correction)]

    # The Hearing protocol.

    def subscribe(self, report):
        self.report = report
        report(self.status)
        self.started.set()

    def close(self):
        self.play = None

    def send(self, command):
        self.commands.append(command)
        match command:
            case protocol.BeginTurn():
                self.turns_begun += 1
            case protocol.Show(play):
                self.play = play
                self.shown.append(play)
            case protocol.Hide():
                self.play = None
                if self.catches_up:
                    self.report(CaughtUp())
            case protocol.Ignore(seconds):
                self.own_sounds.append(seconds)
            case protocol.UseMicrophone(name):
                self.change_status(microphone=name)
            case protocol.BrowserAudio(pcm16, rate_hz):
                self.browser_audio.append((pcm16, rate_hz))
            case protocol.PlayRecording(audio, voices):
                self.recordings.append((audio, voices))
            case protocol.RecordVoice(player):
                self.recording_voice = player
                if player:
                    self.report(VoiceRecording(player, 0.4))
            case protocol.Attribute(line, by_giver):
                speaker = self.shown[-1].clue_giver if by_giver else None
                self.report(replace(self._lines[line], speaker=speaker))
            case protocol.LetVoicesLast(lasting):
                self.voices_last = lasting
            case protocol.KeepVoices(players):
                self.change_status(voices=self.status.voices & players)

    def clip(self, at_s):
        return to_wav(silence(CLIP_SECONDS))

    def save_turn(self, folder, decisions):
        folder.mkdir(parents=True)
        (folder / "turn.json").write_text(json.dumps({"decisions": decisions}), encoding="utf-8")
        return folder / "turn.json"
