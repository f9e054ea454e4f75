"""Keeps the listening referee in step with the game, and turns what it reports into actions."""

import time
from pathlib import Path

from tabulis_voice.game.actions import CatchUp, Heard, HearGuess, HearWords, RaiseFlag
from tabulis_voice.game.play import MID_TURN
from tabulis_voice.game.state import Flag, Game, Phase, Stale
from tabulis_voice.game.word_limit import microphone_limit
from tabulis_voice.language import Language
from tabulis_voice.live import protocol
from tabulis_voice.live.protocol import CaughtUp, Hearing, HearingEvent, HearingStatus, VoiceRecording
from tabulis_voice.referee.events import CardInPlay, LineHeard, TargetGuessed, WordsCounted
from tabulis_voice.rules import HouseRules

CATCH_UP_TIMEOUT_S = 8.0


class RefereeSync:
    def __init__(self, hearing: Hearing) -> None:
        self._hearing = hearing
        self.status = HearingStatus()
        self.has_browser_audio = False
        self.recording: VoiceRecording | None = None
        self.flags_with_audio: set[Flag] = set()
        self.turn_heard: int | None = None
        """The number of the turn whose audio is in memory."""
        self._lines: dict[tuple[int, int], LineHeard] = {}
        self._shown: CardInPlay | None = None
        self._catch_ups_due = 0
        self._catch_ups_of_past_turns = 0
        """Until these have come, news is of another turn, and perhaps another game with the same deals."""
        self._give_up_at = 0.0

    @property
    def can_flag(self) -> bool:
        """Hearing is ready before the browser has been allowed its microphone."""
        waiting = self.status.microphone == protocol.BROWSER_MICROPHONE and not self.has_browser_audio
        return self.status.listening and not waiting

    @property
    def transcript(self) -> list[LineHeard]:
        """This turn's, in order. It is never saved."""
        spoken = (line for line in self._lines.values() if line.text)
        return sorted(spoken, key=lambda line: (line.at_s, line.deal))

    def follow(self, game: Game | None) -> None:
        if game and game.phase in MID_TURN and game.turn_number != self.turn_heard:
            self._forget_turn()
            self.turn_heard = game.turn_number
            self.record_voice(None)
            self._hearing.send(protocol.BeginTurn())
        play = self._card_in_play(game) if game else None
        if play == self._shown:
            return
        self._shown = play
        if play is None:
            self._catch_ups_due += 1
            self._give_up_at = time.monotonic() + CATCH_UP_TIMEOUT_S
        self._hearing.send(protocol.Show(play) if play else protocol.Hide())

    def leave_game(self) -> None:
        self.follow(None)
        self._forget_turn()

    def catch_up(self, game: Game) -> CatchUp | None:
        """The action that is due once everything has been reported, or that has taken too long."""
        reported = not self._catch_ups_due or time.monotonic() > self._give_up_at
        return CatchUp() if reported and game.phase is Phase.REVIEW and not game.turn.caught_up else None

    def hear(self, event: HearingEvent) -> Heard | None:
        match event:
            case HearingStatus():
                self.status = event
            case VoiceRecording() if self.recording and self.recording.player == event.player:
                self.recording = event
            case CaughtUp():
                self._catch_ups_due -= 1
                self._catch_ups_of_past_turns = max(0, self._catch_ups_of_past_turns - 1)
            case _ if self._catch_ups_of_past_turns:
                pass
            case Flag():
                self.flags_with_audio.add(event)
                return RaiseFlag(event)
            case WordsCounted():
                return HearWords(event.deal, event.words)
            case TargetGuessed():
                return HearGuess(event.deal)
            case LineHeard():
                self._lines[event.deal, event.line] = event
        return None

    def attribute(self, line: int, by_giver: bool) -> None:
        """The worker answers with the line under its new speaker. Raises Stale."""
        if all(heard.line != line for heard in self.transcript):
            raise Stale("That line is not part of this turn.")
        self._hearing.send(protocol.Attribute(line, by_giver))

    def record_voice(self, player: str | None) -> None:
        """None cancels the recording."""
        self.recording = VoiceRecording(player, 0.0) if player else None
        self._hearing.send(protocol.RecordVoice(player))

    def save_turn(self, game: Game, folder: Path) -> Path:
        turn, verdicts = game.turn, game.turn.ledger.verdicts
        decisions: list[dict[str, object]] = [
            {
                "deal": deal.number,
                "target": game.setup.cards[deal.card].target,
                "result": deal.result,
                "word_correction": deal.word_correction,
                "flags": [
                    {"rule": flag.rule, "heard": flag.heard, "verdict": verdicts.get(index, "open")}
                    for index, flag in enumerate(turn.flags)
                    if flag.deal == deal.number
                ],
            }
            for deal in turn.ledger.deals
        ]
        return self._hearing.save_turn(folder, decisions)

    def _forget_turn(self) -> None:
        self.turn_heard, self._lines, self.flags_with_audio = None, {}, set()
        self._catch_ups_of_past_turns = self._catch_ups_due

    def _card_in_play(self, game: Game) -> CardInPlay | None:
        setup, turn, deal = game.setup, game.turn, game.turn.last_deal
        if game.phase is not Phase.PLAYING or deal is None:
            return None
        same_deal = self._shown if self._shown and self._shown.deal == deal.number else None
        return CardInPlay(
            deal=deal.number,
            card=None if setup.boxed else setup.cards[deal.card],
            mode=setup.ruleset,
            clue_giver=turn.clue_giver,
            house_rules=HouseRules(setup.rules_off, turn.ledger.allowed_words),
            word_limit=microphone_limit(game, deal),
            words_before=same_deal.words_before if same_deal else turn.heard_words.get(deal.number, 0),
            language=Language(setup.language),
            learn_voice=True,
        )
