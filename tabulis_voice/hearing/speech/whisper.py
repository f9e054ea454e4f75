"""Whisper, made to stream: while a passage grows, only its end is encoded and written again."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.speech.engine import Passage, Word
from tabulis_voice.hearing.speech.whisper_audio import FRAME_S, AudioEncoder, frames_in
from tabulis_voice.hearing.speech.whisper_hints import LEAST_LOG_CHANCE, CardWords
from tabulis_voice.hearing.speech.whisper_network import Encoded, WhisperNetwork
from tabulis_voice.hearing.speech.whisper_timing import start_frames
from tabulis_voice.hearing.speech.whisper_vocabulary import Vocabulary
from tabulis_voice.hearing.speech.whisper_weights import Weights
from tabulis_voice.hearing.speech.whisper_writer import Transcript, Writer
from tabulis_voice.language import ENGLISH, Language

_MOST_TOKENS_PER_S = 8
_LEAST_TOKENS_PER_S = 1.5
_MOST_PROMPT_TOKENS = 80
_SETTLED_S = 0.6
"""A word stands once it has been heard with this much audio after it."""
_EDGE_S = 0.06
# How much less likely, in log odds, a transcript may be and still win by holding a card word:
# without the card in the prompt, where a word of many tokens starts further behind;
# and with it, for a word as the card has it and for another form.
_CARD_WORD_BONUS = 8.0
_BONUS_FOR_A_TOKEN = 1.0
_ENTRY_BONUS = 3.0
_FORM_BONUS = 1.2
_DOUBTED = 0.1
_MOST_MISSES_TRIED = 2
_NO_SPEECH_MARGIN = 0.1
_UNWRITTEN_S = 0.75
_MOST_STOPS = 8
_LEAST_CHANCE_TO_GO_ON = 0.35
_MOST_WORDS_LOST = 1


@dataclass(frozen=True)
class _Draft:
    """What is kept of a passage that may grow."""

    passage: Passage
    audio: Encoded
    transcript: Transcript
    chances: list[float]
    """Of the tokens that are settled."""


class WhisperEngine:
    def __init__(self, folder: Path, threads: int, language: Language = ENGLISH) -> None:
        try:
            weights = Weights(folder)
            network = WhisperNetwork(weights, threads)
            self._vocabulary = Vocabulary(folder, is_english=not network.is_multilingual)
        except Exception as error:  # Neither the runtime nor the tokenizer raises anything more specific.
            raise UserError(f"{folder} is not a Whisper model for CTranslate2: {error}") from None
        task = [f"<|{language.code}|>", "<|transcribe|>"] if network.is_multilingual else []
        self._start = self._vocabulary.special("<|startoftranscript|>", *task, "<|notimestamps|>")
        self._encoder = AudioEncoder(network)
        self._writer = Writer(network, self._vocabulary, weights.config["suppress_ids"])
        self._card = functools.lru_cache(1)(functools.partial(CardWords, self._vocabulary))
        self._draft: _Draft | None = None

    def transcribe(self, passage: Passage) -> list[Word]:
        if not frames_in(passage.samples):
            return []
        draft, self._draft = self._draft if self._goes_on(passage) else None, None
        audio = self._encoder.encode(passage.samples, draft.audio if draft else None)
        settled = draft.chances if draft else []
        likely = draft.transcript.tokens[len(settled) :] if draft else self._vocabulary.encode(passage.draft)
        begun = (
            draft.transcript.beginning(len(settled))
            if draft and settled
            else Transcript(self._prompt(passage))
        )
        transcript = self._writer.write(audio, begun, _most_tokens(passage), likely)
        if not _is_speech(transcript):
            self._draft = _Draft(passage, audio, Transcript(begun.prompt), [])
            return []
        if passage.last_chance:
            transcript = self._listen_harder(audio, passage, self._finished(audio, passage, transcript))
            transcript, chances = self._cross_examine(audio, passage, transcript)
        else:
            chances = settled + self._draft_chances(audio, passage, transcript, len(settled))
        tokens = transcript.tokens
        tokens = _without_loop(tokens) if len(tokens) >= _most_tokens(passage) else tokens
        gazes = [self._encoder.spoken(step.gaze) for step in transcript.steps[: len(tokens) + 1]]
        times_s = [passage.start_s + frame * FRAME_S for frame in start_frames(gazes)]
        spans = self._vocabulary.spans(tokens)
        standing = [span.stop for span in spans if times_s[span.stop] < passage.end_s - _SETTLED_S]
        self._draft = _Draft(passage, audio, transcript, chances[: max([len(settled), *standing[:-1]])])
        words = (self._word(tokens[span], chances[span], times_s[span.start :]) for span in spans)
        # What Whisper makes up beyond the audio is squeezed against its end.
        return [word for word in words if word and word.start_s < passage.end_s - _EDGE_S]

    def _goes_on(self, passage: Passage) -> bool:
        """A last chance is heard afresh, as a whole."""
        if self._draft is None or passage.last_chance:
            return False
        before = self._draft.passage
        return (before.start_s, before.hints) == (
            passage.start_s,
            passage.hints,
        ) and before.end_s <= passage.end_s

    def _prompt(self, passage: Passage, *, with_card: bool = True) -> list[int]:
        """The card's words, as if they had just been said, and then what really was."""
        listed = self._card(passage.hints).listed if with_card else []
        said = (listed + self._vocabulary.encode(passage.earlier))[-_MOST_PROMPT_TOKENS:]
        return self._vocabulary.special("<|startofprev|>") + said + self._start if said else self._start

    def _finished(self, audio: Encoded, passage: Passage, first: Transcript) -> Transcript:
        """Whisper sometimes stops at once after a prompt, or later where it understands poorly."""
        likely = self._vocabulary.encode(passage.draft)
        if len(first.tokens) < max(len(likely) / 2, _LEAST_TOKENS_PER_S * (passage.duration_s - 1)):
            untold = self._writer.write(audio, Transcript(self._start), _most_tokens(passage), likely)
            first = max(first, untold, key=lambda each: each.chances.sum())
        frames = start_frames([self._encoder.spoken(step.gaze) for step in first.steps])
        last = max((at for at, token in enumerate(first.tokens) if self._is_spoken(token)), default=0)
        if passage.duration_s - frames[last + 1] * FRAME_S < _UNWRITTEN_S:
            return first
        likeliest = np.argsort(first.steps[last + 1].log_chances)[:-_MOST_STOPS:-1]
        given = [int(token) for token in likeliest if self._is_spoken(int(token))][:1]
        if last + 1 >= _most_tokens(passage) or not given:
            return first
        longer = self._writer.write(audio, first.beginning(last + 1), _most_tokens(passage), given=given)
        return longer if longer.chances[last + 1 :].mean() >= _LEAST_CHANCE_TO_GO_ON else first

    def _is_spoken(self, token: int) -> bool:
        # Half of a letter of several bytes decodes as the replacement character.
        return any(each.isalnum() or each == "\ufffd" for each in self._vocabulary.text([token]))

    def _listen_harder(self, audio: Encoded, passage: Passage, first: Transcript) -> Transcript:
        card, tokens, text = self._card(passage.hints), first.tokens, self._vocabulary.text
        ends = {
            span.start: span.stop for span in self._vocabulary.spans(tokens) if not card.has(tokens[span])
        }
        # A word that holds a card word, as "team" holds "tea", is always a near miss, and was heard whole.
        misses = [
            (at, spelling)
            for at, spelling in card.near_misses(tokens, [step.log_chances for step in first.steps], ends)
            if text(spelling).lower() not in text(tokens[at : ends[at]]).lower()
        ]
        best, best_lead = first, 0.0
        for at, spelling in misses[:_MOST_MISSES_TRIED]:
            end = at + len(spelling)
            spelt = self._writer.write(audio, first.beginning(at), end - 1, given=spelling)
            if sum(step.log_chance for step in spelt.steps[at:]) >= LEAST_LOG_CHANCE:
                second = self._writer.write(audio, spelt, max(end, _most_tokens(passage)), tokens[ends[at] :])
                bonus = _ENTRY_BONUS if card.is_entry(spelling) else _FORM_BONUS
                lead = second.log_chance + bonus - first.log_chance
                gains = len(card.spans(second.tokens)) > len(card.spans(tokens))
                # Stopping early is always likelier than writing the rest.
                lost = len(text(tokens).split()) - len(text(second.tokens).split())
                if lead > best_lead and gains and lost <= _MOST_WORDS_LOST:
                    best, best_lead = second, lead
        return best

    def _draft_chances(
        self, audio: Encoded, passage: Passage, transcript: Transcript, first: int
    ) -> list[float]:
        """Of the tokens from `first` on. A card word's rests on the audio alone, and not on the prompt."""
        tokens, chances = transcript.tokens, transcript.chances
        spans = [span for span in self._card(passage.hints).spans(tokens) if span.start >= first]
        if places := [at for span in spans for at in range(span.start, span.stop)]:
            prompt = self._prompt(passage, with_card=False)
            chances[places] = self._writer.chances(audio, prompt, tokens, places)
        return list(chances[first:])

    def _cross_examine(
        self, audio: Encoded, passage: Passage, told: Transcript
    ) -> tuple[Transcript, list[float]]:
        """Whisper tends to hear what it was told to, so a card word must be nearly as likely untold."""
        tokens, card = told.tokens, self._card(passage.hints)
        if not (spans := card.spans(tokens)):
            return told, list(told.chances)
        untold = Transcript(self._prompt(passage, with_card=False))
        same = self._writer.write(audio, untold, len(tokens), given=[step.token for step in told.steps])
        chances = same.chances
        if doubted := [span for span in spans if chances[span].prod() < _DOUBTED]:
            choices = [int(step.log_chances.argmax()) == step.token for step in same.steps] + [False]
            agreed = min(choices.index(False), len(tokens))
            begun = same.beginning(agreed)
            free = self._writer.write(audio, begun, _most_tokens(passage), tokens[agreed:])
            rarity = _BONUS_FOR_A_TOKEN * max(span.stop - span.start - 1 for span in doubted)
            lead = same.log_chance + _CARD_WORD_BONUS + rarity - free.log_chance
            if lead < 0:
                return free, list(free.chances)
            for span in doubted:
                chances[span.start] *= max(1.0, _DOUBTED * lead / _CARD_WORD_BONUS / chances[span].prod())
        return told, list(chances)

    def _word(self, tokens: list[int], chances: list[float], times_s: list[float]) -> Word | None:
        spoken = [at for at, token in enumerate(tokens) if self._is_spoken(token)]
        if not spoken:
            return None
        confidence = float(np.prod([chances[at] for at in spoken]))
        return Word(self._vocabulary.text(tokens), times_s[spoken[0]], times_s[spoken[-1] + 1], confidence)


def _most_tokens(passage: Passage) -> int:
    return round(_MOST_TOKENS_PER_S * frames_in(passage.samples) * FRAME_S) + 4


def _is_speech(transcript: Transcript) -> bool:
    usual_chance = np.exp([step.log_chance for step in transcript.steps]).mean()
    return bool(transcript.silence_chance < usual_chance + _NO_SPEECH_MARGIN)


def _without_loop(tokens: list[int]) -> list[int]:
    """Cuts the repeats off a transcript that never ended. A syllable stays twice: it may be a sound."""
    for period in range(1, len(tokens) // 2 + 1):
        start = len(tokens)
        while start > period and tokens[start - 1] == tokens[start - 1 - period]:
            start -= 1
        if len(tokens) - start >= period:
            return tokens[: start + (period if period <= 2 else 0)]
    return tokens
