"""Ears that hear only what a test tells them to, and note what the game asks of them."""

import io
import json
import threading
import wave
from dataclasses import replace

from tabulis_voice.live.ears import CaughtUp, HearingStatus, VoiceRecording
from tabulis_voice.referee.events import FlagRaised, LineHeard, TargetGuessed, WordsCounted
from tabulis_voice.rules import Rule

CLIP_SECONDS = 0.5


class ScriptedEars:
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
        self._lines = 0

    # What a test makes them hear. Each is about the latest card unless it is given another.

    def change_status(self, **changes):
        self.status = replace(self.status, **changes)
        self.report(self.status)

    def flag(self, heard=None, rule=Rule.WORD, play=None, card_word=None, speaker_known=True):
        play = play or self.shown[-1]
        card_word = play.card.target if card_word is None else card_word
        reason = f"a form of {card_word.upper()}"
        self.report(FlagRaised(play.deal, rule, heard or card_word, card_word, reason, 1.0, speaker_known))

    def count(self, words):
        self.report(WordsCounted(self.shown[-1].deal, words))

    def say(self, speaker, text):
        self._lines += 1
        self.report(LineHeard(self.shown[-1].deal, self._lines, speaker, text, float(self._lines), True))

    def guess(self):
        self.report(TargetGuessed(self.shown[-1].deal, 1.0, None))

    def finish_voice(self, problem=""):
        player, self.recording_voice = self.recording_voice, None
        if not problem:
            self.change_status(voices=self.status.voices | {player})
        self.report(VoiceRecording(player, 1.0, done=True, problem=problem))

    # The Ears protocol.

    def start(self, report):
        self.report = report
        report(self.status)
        self.started.set()

    def close(self):
        self.play = None

    def begin_turn(self):
        self.turns_begun += 1

    def show_card(self, play):
        self.play = play
        self.shown.append(play)

    def hide_card(self):
        self.play = None
        if self.catches_up:
            self.report(CaughtUp())

    def ignore_own_sound(self, seconds):
        self.own_sounds.append(seconds)

    def choose_microphone(self, name):
        self.change_status(microphone=name)

    def feed_browser_audio(self, pcm16, rate_hz):
        self.browser_audio.append((pcm16, rate_hz))

    def play_recording(self, audio, voices):
        self.recordings.append((audio, voices))

    def record_voice(self, player):
        self.recording_voice = player
        self.report(VoiceRecording(player, 0.4))

    def cancel_voice_recording(self):
        self.recording_voice = None

    def keep_voices(self, players):
        self.change_status(voices=self.status.voices & set(players))

    def clip(self, at_s):
        return silent_wav(CLIP_SECONDS)

    def save_turn(self, folder, decisions):
        folder.mkdir(parents=True)
        (folder / "turn.json").write_text(json.dumps({"decisions": decisions}), encoding="utf-8")
        return folder / "turn.json"


def silent_wav(seconds):
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(bytes(round(32_000 * seconds)))
    return content.getvalue()
