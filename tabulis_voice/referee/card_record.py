"""All that was said on one card, and the flags, count and guesses that follow from it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tabulis_voice.game.state import Flag
from tabulis_voice.hearing.audio.tunes import Tune
from tabulis_voice.hearing.speech.engine import Hints, Word, texts
from tabulis_voice.hearing.speech.transcriber import Phrase
from tabulis_voice.language import Text
from tabulis_voice.matcher import CardMatcher, Utterance, Violation, count_words
from tabulis_voice.modes import ruleset_of
from tabulis_voice.referee.events import CardInPlay, LineHeard, RefereeEvent, TargetGuessed, WordsCounted
from tabulis_voice.referee.trust import has_ended, is_blurred, is_sure_guess, is_trusted
from tabulis_voice.rules import BROKEN_BY_ANY_WORD, Rule

_SAME_OFFENCE_S = 1.0
_SAME_TUNE_S = 3.0
_ECHO_S = 1.5
_ECHO_WORDS = 5
"""A longer line that lacks the target is the next clue."""
_GUESS_WORDS = 3
_SURELY_THE_GIVER = 4.0
"""In log odds."""


@dataclass
class SpokenLine:
    """The part of a phrase that was spoken while this card was up."""

    phrase: Phrase
    words: list[Word]
    clue: list[Word]
    """The words from its start that may be the clue-giver's."""
    guessed: list[Word]
    """Those up to its end that may be the team's. If the voice could be anyone's, both hold every word."""
    giver_known: bool
    counted: int = 0
    guess_s: float | None = None
    guess_is_sure: bool = False

    @property
    def could_be_anyone(self) -> bool:
        return len(self.clue) + len(self.guessed) > len(self.words)

    @property
    def speaker(self) -> str | None:
        voice = self.phrase.stretch.voice
        return voice if isinstance(voice, str) else None

    def end_of(self, word: Word) -> float:
        """A word that has not been heard to end goes on as far as the speech does."""
        end_s = self.phrase.stretch.end_s
        return min(word.end_s, end_s) if has_ended(word, self.phrase) else end_s


class CardRecord:
    def __init__(self, play: CardInPlay) -> None:
        self.lines: dict[int, SpokenLine] = {}
        self._words_before = self._reported_words = play.words_before
        self._raised: list[tuple[str, float]] = []
        self._rejected_until_s = -math.inf
        self.show(play)

    def show(self, play: CardInPlay) -> None:
        self.play = play
        self.matcher = CardMatcher(play.card, play.mode, play.house_rules, play.word_limit, play.language)
        self.hints = Hints(spellings=tuple(self.matcher.spellings()))

    def hear(self, line: SpokenLine) -> Iterator[RefereeEvent]:
        """A line replaces any earlier one of its phrase."""
        number, stretch = line.phrase.number, line.phrase.stretch
        self.lines[number] = line
        text = " ".join(texts(line.words))
        yield LineHeard(self.play.deal, number, line.speaker, text, stretch.start_s, line.phrase.is_final)
        yield from self._judge_from(number)

    def clue_length(self, phrase: Phrase, words: list[Word]) -> int:
        """How many words in the clue-giver's voice are theirs. The target is nearly always the team's.

        A voice is hard to know from one word, and a guess that cuts in is heard as a blurred end of the clue.
        """
        if not (found := self.matcher.find_target(texts(words))):
            return len(words)
        if len(words) <= _GUESS_WORDS and phrase.stretch.usual_lead_odds < _SURELY_THE_GIVER:
            return 0
        first, last = found
        ends_it = (
            phrase.paused and len(words) - last < _GUESS_WORDS and phrase.is_checked(words[last].middle_s)
        )
        return first if first and ends_it and is_blurred(words[first : last + 1]) else len(words)

    def hear_tune(self, tune: Tune) -> Iterator[Flag]:
        """A rule forbids a kind of tune by having a text for it. No print can tell who hums or whistles."""
        play = self.play
        for rule in ruleset_of(play.mode).rules:
            reason = f"{rule}.{tune.kind}"
            forbids = reason in play.language.texts(rule) and rule not in play.house_rules.rules_off
            if (
                forbids
                and not self._is_over_at(tune.start_s)
                and self._is_new(rule, tune.end_s, _SAME_TUNE_S)
            ):
                yield Flag(play.deal, rule, "", "", Text(reason), tune.end_s, speaker_known=False)

    def reject_guesses(self, until_s: float) -> Iterator[RefereeEvent]:
        """What the clue-giver has said since the guess counts after all."""
        self._rejected_until_s = until_s
        yield from self._judge_from(0)

    def _is_new(self, offence: str, at_s: float, within_s: float = _SAME_OFFENCE_S) -> bool:
        """True once for each offence, however often its words are heard again."""
        if any(
            offence == earlier and abs(at_s - earlier_s) < within_s for earlier, earlier_s in self._raised
        ):
            return False
        self._raised.append((offence, at_s))
        return True

    def _is_over_at(self, at_s: float) -> bool:
        """Once a teammate has said the target, the card is over for the microphone."""
        return any(is_sure for _, is_sure in self._guesses_before(at_s))

    def _is_echo(self, line: SpokenLine) -> bool:
        """A guess that may have been misheard excuses only the happy echo that would follow it."""
        at_s = line.phrase.stretch.start_s
        follows = any(at_s < guess_s + _ECHO_S for guess_s, _ in self._guesses_before(at_s))
        return follows and (len(line.clue) <= _ECHO_WORDS or bool(self.matcher.find_target(texts(line.clue))))

    def _guesses_before(self, at_s: float) -> list[tuple[float, bool]]:
        return [
            (line.guess_s, line.guess_is_sure)
            for line in self.lines.values()
            if line.guess_s is not None
            and self._rejected_until_s < line.guess_s <= at_s
            and not line.could_be_anyone
        ]

    def _judge_from(self, first: int) -> Iterator[RefereeEvent]:
        """Each line is judged in the light of those before it, so a change reaches all that follow."""
        total = self._words_before
        before: list[Utterance] = []
        for number, line in sorted(self.lines.items()):
            if number >= first:
                yield from self._guess_in(line)
                start_s, line.counted = line.phrase.stretch.start_s, 0
                if line.clue and not self._is_over_at(start_s):
                    is_echo = self._is_echo(line)
                    line.counted = 0 if is_echo else count_words(texts(line.clue), self.play.language)
                    yield from self._flags_in(line, total, before, is_echo=is_echo)
            total += line.counted
            said = Utterance("giver" if line.clue else "team", " ".join(texts(line.clue or line.guessed)))
            # Whether a guess ends the card is settled here, where the referee can overrule it.
            if said.text and not self.matcher.is_solved([said]):
                before.append(said)
        if total != self._reported_words:
            self._reported_words = total
            yield WordsCounted(self.play.deal, total)

    def _guess_in(self, line: SpokenLine) -> Iterator[TargetGuessed]:
        found = self.matcher.find_target(texts(line.guessed))
        answer = line.guessed[found[0] : found[1] + 1] if found else []
        line.guess_s = line.end_of(answer[-1]) if answer and has_ended(answer[-1], line.phrase) else None
        sure = line.guess_is_sure = bool(answer) and not line.clue and is_sure_guess(answer)
        if line.guess_s is not None and not self._is_over_at(line.guess_s - _SAME_OFFENCE_S):
            # Both are noted, so that a sure guess is not reported again as a doubtful one.
            is_new = self._is_new("guess", line.guess_s)
            if (sure and self._is_new("sure guess", line.guess_s)) or is_new:
                speaker = None if line.clue else line.speaker
                yield TargetGuessed(self.play.deal, line.guess_s, speaker, sure)

    def _flags_in(
        self, line: SpokenLine, words_before: int, before: list[Utterance], *, is_echo: bool
    ) -> Iterator[Flag]:
        finished, card = line.phrase.stretch.closed, self.play.card
        for found in self.matcher.check(
            texts(line.clue), finished=finished, words_before=words_before, before=before
        ):
            if is_echo and (found.rule in BROKEN_BY_ANY_WORD or (card and found.card_word == card.target)):
                continue
            if self._is_proved(found, line) and self._is_new_offence(found, line):
                evidence = (found.rule, found.heard, found.card_word, found.reason)
                yield Flag(self.play.deal, *evidence, line.end_of(line.clue[found.last]), line.giver_known)

    def _is_new_offence(self, found: Violation, line: SpokenLine) -> bool:
        at_s = line.clue[found.first].end_s
        if found.rule == Rule.LIMIT:
            return self._is_new(f"limit {self.play.word_limit}", at_s, math.inf)
        if found.rule == Rule.SPEECH:
            return self._is_new(f"speech {line.phrase.number}", at_s, math.inf)
        return self._is_new(f"word {found.card_word}" if found.card_word else found.rule, at_s)

    def _is_proved(self, found: Violation, line: SpokenLine) -> bool:
        if found.rule == Rule.LIMIT and line.phrase.is_final:
            return True  # The screen's count has passed the limit, however unsure each word is.
        proofs = [line.clue[found.first : found.last + 1]]
        if found.rule in BROKEN_BY_ANY_WORD:  # A later word will do if the first is in doubt.
            proofs = [[word] for word in line.clue[found.first :]]
        return any(is_trusted(line.phrase, words, found, self.play.language, self.hints) for words in proofs)
