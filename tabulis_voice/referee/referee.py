"""Ties what is heard to the card and the clue-giver of its moment."""

from collections.abc import Iterator, Sequence

import numpy as np

from tabulis_voice.hearing.audio.samples import RATE_HZ, Samples
from tabulis_voice.hearing.audio.tunes import Tune, TuneDetector
from tabulis_voice.hearing.speakers.tracker import Stretch
from tabulis_voice.hearing.speakers.turn_speech import CERTAIN
from tabulis_voice.hearing.speech.engine import Hints, Word, texts
from tabulis_voice.hearing.speech.transcriber import Phrase, Transcriber
from tabulis_voice.modes import ruleset_of
from tabulis_voice.referee.card_record import CardRecord, SpokenLine
from tabulis_voice.referee.events import CardInPlay, RefereeEvent

_REMEMBERED_DEALS = 200
_REMEMBERED_S = 180
# Log odds that the speaker was the clue-giver.
_SAID_THE_ANSWER = -4.0
_FLAG_CONFIRMED = 6.0


class Referee:
    """Give it audio and the cards in the order they happen, then call `step`."""

    def __init__(self, listener: Transcriber) -> None:
        self.transcriber = listener
        self.voices = listener.voices
        self._deals: dict[int, CardRecord] = {}
        self._shown: list[tuple[float, CardRecord | None]] = [(0.0, None)]
        self._solved: set[int] = set()
        self._ignored_samples = 0
        self._tune_detector = TuneDetector()
        self._tunes: list[Tune] = []

    @property
    def now_s(self) -> float:
        return self.transcriber.now_s

    @property
    def notice(self) -> str | None:
        """Says so when the computer cannot keep up."""
        return self.transcriber.notice

    def hear(self, samples: Samples) -> None:
        ignored = min(self._ignored_samples, len(samples))
        self._ignored_samples -= ignored
        unheeded = len(samples) if self._shown[-1][1] is None else ignored
        samples = np.concatenate([np.zeros(unheeded, np.float32), samples[unheeded:]])
        self.transcriber.hear(samples)
        self._tunes += self._tune_detector.hear(samples)

    def ignore(self, seconds: float) -> None:
        """The next seconds are the laptop's own sound."""
        self._ignored_samples = max(self._ignored_samples, round(seconds * RATE_HZ))

    def begin_turn(self) -> None:
        """Forgets the cards so far, whose deals' numbers may then be used again."""
        self._deals.clear()
        self._solved.clear()
        self.transcriber.expect(None)

    def show(self, play: CardInPlay | None) -> None:
        """From now on this card is up; with None, no card is."""
        deal = self._deal_for(play) if play else None
        if deal is not self._shown[-1][1]:
            self._shown.append((self.now_s, deal))
        while len(self._shown) > 1 and self._shown[1][0] < self.now_s - _REMEMBERED_S:
            del self._shown[0]

    def step(self) -> list[RefereeEvent]:
        return self._judge(self.transcriber.step(self._hints))

    def finish(self) -> list[RefereeEvent]:
        """Settles all that has been heard. Hearing can go on afterwards."""
        return self._judge(self.transcriber.step(self._hints, finish=True))

    def attribute(self, line: int, *, by_giver: bool) -> None:
        """A person says whose a line was. The next step learns from it, and judges its neighbours again."""
        for deal in self._deals.values():
            if line in deal.lines:
                self._tell(deal.lines[line], CERTAIN if by_giver else -CERTAIN)

    def note_confirmed(self, at_s: float) -> None:
        """The flag at this time was confirmed."""
        self.transcriber.tell(at_s - 0.1, _FLAG_CONFIRMED)

    def note_solved(self, deal: int) -> None:
        self._solved.add(deal)

    def listen_on(self, deal: int) -> list[RefereeEvent]:
        """The guesses so far were not right, so the card is not over."""
        self._solved.discard(deal)
        return list(self._deals[deal].reject_guesses(self.now_s)) if deal in self._deals else []

    def _tell(self, line: SpokenLine, odds: float) -> None:
        stretch = line.phrase.stretch
        self.transcriber.tell(min(stretch.start_s + 0.3, (stretch.start_s + stretch.end_s) / 2), odds)

    def _learn_from_answers(self) -> None:
        """Whoever first said the target of a solved card was guessing. Their words may arrive later."""
        for number in self._solved & self._deals.keys():
            deal = self._deals[number]
            answers = (line for line in deal.lines.values() if deal.matcher.find_target(texts(line.words)))
            if answer := next(answers, None):
                if not (answer.clue and answer.guessed):  # A guess that cut in tells nothing of the clue.
                    self._tell(answer, _SAID_THE_ANSWER)
                self._solved.remove(number)

    def _deal_for(self, play: CardInPlay) -> CardRecord:
        self.transcriber.expect(
            play.clue_giver, talks=not ruleset_of(play.mode).draws, learn=play.learn_voice
        )
        deal = self._deals.pop(play.deal, None)
        if deal and deal.play.card == play.card:
            deal.show(play)
        else:
            deal = CardRecord(play)
            self.transcriber.cue()
        self._deals[play.deal] = deal
        if len(self._deals) > _REMEMBERED_DEALS:
            del self._deals[next(iter(self._deals))]
        return deal

    def _deals_during(self, start_s: float, end_s: float) -> list[CardRecord]:
        ends = [since_s for since_s, _ in self._shown[1:]] + [np.inf]
        during = (
            deal
            for (since_s, deal), until_s in zip(self._shown, ends, strict=True)
            if deal and since_s <= end_s and start_s < until_s
        )
        return list({deal.play.deal: deal for deal in during}.values())

    def _hints(self, stretch: Stretch) -> Hints:
        deals = self._deals_during(stretch.start_s, stretch.end_s)[-2:]
        cards = [deal.play.card for deal in deals if deal.play.card]
        if not stretch.may_be_lead:  # The team may say anything, and only the target matters.
            likely = tuple(entry for card in cards for entry in (card.target, *card.taboo))
            return Hints(tuple(card.target for card in cards), likely, is_guessing=True)
        return Hints(
            tuple(entry for card in cards for entry in (*card.taboo, card.target)),
            tuple(spelling for deal in deals for spelling in deal.hints.spellings),
        )

    def _judge(self, phrases: Sequence[Phrase]) -> list[RefereeEvent]:
        events = [event for phrase in phrases for event in self._judge_phrase(phrase)]
        while self._tunes:
            tune = self._tunes.pop(0)
            for deal in self._deals_during(tune.start_s, tune.end_s)[-1:]:
                events += deal.hear_tune(tune)
        if phrases:
            self._learn_from_answers()
        return events

    def _judge_phrase(self, phrase: Phrase) -> Iterator[RefereeEvent]:
        stretch = phrase.stretch
        # A phrase that shrank must still take back what it told the cards that it used to reach.
        told = (deal for deal in self._deals.values() if phrase.number in deal.lines)
        for deal in dict.fromkeys([*self._deals_during(stretch.start_s, stretch.end_s), *told]):
            giver = deal.play.clue_giver
            words = [word for word in phrase.words if self._deal_of(word, stretch) is deal]
            giver_known = giver in self.voices.players
            could_be_anyone = not (self.transcriber.knows_lead or isinstance(stretch.voice, str))
            length = deal.clue_length(phrase, words) if stretch.voice == giver else 0
            clue = words if could_be_anyone else words[:length]
            yield from deal.hear(SpokenLine(phrase, words, clue, words[length:], giver_known))

    def _deal_of(self, word: Word, stretch: Stretch) -> CardRecord | None:
        # Engines stretch a word over the silence beside it.
        at_s = min(max(word.middle_s, stretch.start_s), stretch.end_s)
        return next(iter(self._deals_during(at_s, at_s)), None)
