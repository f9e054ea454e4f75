"""Whisper, made to stream: while a passage grows, only its end is encoded and written again."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.speech.engine import Hints, Passage, Word
from tabulis_voice.hearing.speech.whisper_audio import FRAME_S, AudioEncoder, frames_in
from tabulis_voice.hearing.speech.whisper_hints import LEAST_LOG_CHANCE, near_misses
from tabulis_voice.hearing.speech.whisper_network import Encoded, WhisperNetwork
from tabulis_voice.hearing.speech.whisper_timing import start_frames
from tabulis_voice.hearing.speech.whisper_weights import Weights
from tabulis_voice.hearing.speech.whisper_writer import Transcript, Writer
from tabulis_voice.language import ENGLISH, Language

_MOST_TOKENS_PER_S = 8
_MOST_PROMPT_TOKENS = 80
_MULTILINGUAL_VOCABULARY = 51865
_SETTLED_S = 0.6
"""A word stands once it has been heard with this much audio after it."""
_EDGE_S = 0.06
# How much less likely, in log odds, a transcript may be and still win by holding a card word.
_CARD_WORD_BONUS = 2.15
_MOST_MISSES_TRIED = 2
_NO_SPEECH_MARGIN = 0.1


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
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # Neither the runtime nor the tokenizer raises anything more specific.
            raise UserError(f"{folder} is not a Whisper model for CTranslate2: {error}") from None
        is_multilingual = network.vocabulary_size >= _MULTILINGUAL_VOCABULARY
        task = [f"<|{language.code}|>", "<|transcribe|>"] if is_multilingual else []
        self._start = self._special("<|startoftranscript|>", *task, "<|notimestamps|>")
        end, untimed = self._special("<|endoftext|>", "<|notimestamps|>")
        self._encoder = AudioEncoder(network)
        # The token for no speech has two names, and one place.
        self._writer = Writer(network, weights.config["suppress_ids"], end, self._start[0], untimed - 1)
        self._spellings = functools.lru_cache(maxsize=1)(self._spell)
        self._draft: _Draft | None = None

    def transcribe(self, passage: Passage) -> list[Word]:
        if not frames_in(passage.samples):
            return []
        draft, self._draft = self._draft if self._goes_on(passage) else None, None
        audio = self._encoder.encode(passage.samples, draft.audio if draft else None)
        settled = draft.chances if draft else []
        likely = draft.transcript.tokens[len(settled) :] if draft else self._encode(passage.draft)
        begun = draft.transcript.beginning(len(settled)) if draft and settled else Transcript(self._prompt(passage))
        transcript = self._writer.write(audio, begun, _most_tokens(passage), likely)
        if not _is_speech(transcript):
            self._draft = _Draft(passage, audio, Transcript(begun.prompt), [])
            return []
        if passage.last_chance:
            transcript = self._listen_harder(audio, passage, transcript)
        tokens = transcript.tokens
        tokens = _without_loop(tokens) if len(tokens) >= _most_tokens(passage) else tokens
        gazes = [self._encoder.spoken(step.gaze) for step in transcript.steps[: len(tokens) + 1]]
        times_s = [passage.start_s + frame * FRAME_S for frame in start_frames(gazes)]
        chances = settled + self._chances(audio, passage, transcript, len(settled))
        spans = self._word_spans(tokens)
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
        return (before.start_s, before.hints) == (passage.start_s, passage.hints) and before.end_s <= passage.end_s

    def _prompt(self, passage: Passage) -> list[int]:
        """The card's words, as if they had just been said, and then what really was."""
        listed = f"{', '.join(passage.hints.entries)}." if passage.hints.entries else ""
        text = f"{listed} {passage.earlier}".strip()
        if not text:
            return self._start
        return self._special("<|startofprev|>") + self._encode(text)[-_MOST_PROMPT_TOKENS:] + self._start

    def _spell(self, hints: Hints) -> set[tuple[int, ...]]:
        wanted = {spelling.lower() for spelling in hints.spellings}
        return {tuple(self._encode(cased)) for text in wanted for cased in (text, text.capitalize())}

    def _listen_harder(self, audio: Encoded, passage: Passage, first: Transcript) -> Transcript:
        wanted, tokens = {spelling.lower() for spelling in passage.hints.spellings}, first.tokens
        ends = {
            span.start: span.stop
            for span in self._word_spans(tokens)
            if self._text(tokens[span]).strip(".,?!").lower() not in wanted
        }
        misses = near_misses(tokens, [step.log_chances for step in first.steps], ends, self._spellings(passage.hints))
        for at, spelling in misses[:_MOST_MISSES_TRIED]:
            end = at + len(spelling)
            spelt = self._writer.write(audio, first.beginning(at), end - 1, given=spelling)
            if sum(step.log_chance for step in spelt.steps[at:]) >= LEAST_LOG_CHANCE:
                second = self._writer.write(audio, spelt, max(end, _most_tokens(passage)), tokens[ends[at] :])
                if second.log_chance + _CARD_WORD_BONUS > first.log_chance:
                    return second
        return first

    def _chances(self, audio: Encoded, passage: Passage, transcript: Transcript, first: int) -> list[float]:
        """Of the tokens from `first` on. A card word's rests on the audio alone, and not on the prompt."""
        tokens, chances = transcript.tokens, np.exp([step.log_chance for step in transcript.steps[:-1]])
        prompted = {spelling[0] for spelling in self._spellings(passage.hints)} | set(
            self._encode(" ".join(passage.hints.entries))
        )
        places = [
            at
            for span in self._word_spans(tokens)
            if span.start >= first and tokens[span.start] in prompted
            for at in range(span.start, span.stop)
        ]
        if places:
            chances[places] = self._writer.chances(audio, self._start, tokens, places)
        return list(map(float, chances[first:]))

    def _word(self, tokens: list[int], chances: list[float], times_s: list[float]) -> Word | None:
        spoken = [at for at, token in enumerate(tokens) if _is_spoken(self._text([token]))]
        if not spoken:
            return None
        confidence = float(np.prod([chances[at] for at in spoken]))
        return Word(self._text(tokens), times_s[spoken[0]], times_s[spoken[-1] + 1], confidence)

    def _word_spans(self, tokens: Sequence[int]) -> list[slice]:
        starts = [
            at for at, token in enumerate(tokens) if at == 0 or self._tokenizer.decode([token])[:1] == " "
        ]
        return [slice(start, stop) for start, stop in zip(starts, [*starts[1:], len(tokens)], strict=True)]

    def _text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def _encode(self, text: str) -> list[int]:
        # A card may hold anything, even the spelling of a control token.
        spaced = " " + text.replace("<|", "<")
        return list(self._tokenizer.encode(spaced, add_special_tokens=False).ids) if text else []

    def _special(self, *names: str) -> list[int]:
        return [self._tokenizer.token_to_id(name) or 0 for name in names]


def _most_tokens(passage: Passage) -> int:
    return round(_MOST_TOKENS_PER_S * frames_in(passage.samples) * FRAME_S) + 4


def _is_speech(transcript: Transcript) -> bool:
    usual_chance = np.exp([step.log_chance for step in transcript.steps]).mean()
    return bool(transcript.silence_chance < usual_chance + _NO_SPEECH_MARGIN)


def _is_spoken(piece: str) -> bool:
    # Half of a letter of several bytes decodes as the replacement character.
    return any(character.isalnum() or character == "\ufffd" for character in piece)


def _without_loop(tokens: list[int]) -> list[int]:
    """Cuts the repeats off a transcript that never ended. A syllable stays twice: it may be a sound."""
    for period in range(1, len(tokens) // 2 + 1):
        start = len(tokens)
        while start > period and tokens[start - 1] == tokens[start - 1 - period]:
            start -= 1
        if len(tokens) - start >= period:
            return tokens[: start + (period if period <= 2 else 0)]
    return tokens
