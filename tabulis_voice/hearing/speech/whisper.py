"""Whisper, made to stream: while a passage grows, only its end is encoded and written again."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tabulis_voice.hearing.speech.engine import Engine, Passage, Word
from tabulis_voice.hearing.speech.whisper_audio import frames_in
from tabulis_voice.hearing.speech.whisper_doubts import Doubts
from tabulis_voice.hearing.speech.whisper_model import HeardPassage, WhisperModel
from tabulis_voice.hearing.speech.whisper_writer import Transcript
from tabulis_voice.language import ENGLISH, Language

_LEAST_TOKENS_PER_S = 2.5
_MARGINS_S = 0.8
_SETTLED_S = 0.6
"""A word stands once it has been heard with this much audio after it."""
_EDGE_S = 0.06
_NO_SPEECH_MARGIN = 0.1
_UNWRITTEN_S = 0.75
_MOST_STOPS = 8
_LEAST_CHANCE_TO_GO_ON = 0.35


@dataclass(frozen=True)
class _Draft:
    """What is kept of a passage that may grow."""

    hearing: HeardPassage
    transcript: Transcript
    chances: list[float]
    """Of the tokens that are settled."""

    def goes_on_as(self, passage: Passage) -> bool:
        """A last chance is heard afresh, as a whole."""
        before = self.hearing.passage
        is_same = (before.start_s, before.hints) == (passage.start_s, passage.hints)
        return is_same and before.end_s <= passage.end_s and not passage.last_chance


class WhisperEngine:
    def __init__(self, folder: Path, threads: int, language: Language = ENGLISH) -> None:
        self._model = WhisperModel(folder, threads, language)
        self._vocabulary = self._model.vocabulary
        self._consulted: WhisperModel | None = None
        self._draft: _Draft | None = None

    def consult(self, other: Engine) -> None:
        # Only a model that has the same tokens can rate this one's.
        if isinstance(other, WhisperEngine) and other._model.start == self._model.start:
            self._consulted = other._model

    def transcribe(self, passage: Passage) -> list[Word]:
        if not frames_in(passage.samples):
            return []
        draft, self._draft = self._draft if self._draft and self._draft.goes_on_as(passage) else None, None
        hearing = HeardPassage(self._model, passage, draft.hearing.audio if draft else None)
        settled = draft.chances if draft else []
        likely = draft.transcript.tokens[len(settled) :] if draft else self._vocabulary.encode(passage.draft)
        begun = draft.transcript.beginning(len(settled)) if draft and settled else hearing.blank()
        transcript = hearing.write(begun, likely)
        if not _is_speech(transcript):
            self._draft = _Draft(hearing, hearing.blank(), [])
            return []
        if passage.last_chance:
            transcript, believed = Doubts(hearing, self._consulted).settle(
                self._finished(hearing, transcript)
            )
        else:
            transcript, believed = Doubts(hearing, None).settle_draft(transcript, len(settled))
        chances, tokens = [*settled, *believed], transcript.tokens
        tokens = _without_loop(tokens) if len(tokens) >= hearing.most_tokens else tokens
        times_s = hearing.times_s(transcript.beginning(len(tokens) + 1))
        spans = self._vocabulary.spans(tokens)
        standing = [span.stop for span in spans if times_s[span.stop] < passage.end_s - _SETTLED_S]
        self._draft = _Draft(hearing, transcript, chances[: max([len(settled), *standing[:-1]])])
        words = (self._word(tokens[span], chances[span], times_s[span.start :]) for span in spans)
        # What Whisper makes up beyond the audio is squeezed against its end.
        return [word for word in words if word and word.start_s < passage.end_s - _EDGE_S]

    def _finished(self, hearing: HeardPassage, first: Transcript) -> Transcript:
        """Whisper sometimes stops at once after a prompt, or later where it understands poorly."""
        passage = hearing.passage
        likely = self._vocabulary.encode(passage.draft)
        if len(first.tokens) < max(len(likely) / 2, _LEAST_TOKENS_PER_S * (passage.duration_s - _MARGINS_S)):
            untold = hearing.write(Transcript(self._model.start), likely)
            first = max(first, untold, key=lambda each: each.chances.sum())
        last = max((at for at, token in enumerate(first.tokens) if self._is_spoken(token)), default=0)
        if passage.end_s - hearing.times_s(first)[last + 1] < _UNWRITTEN_S:
            return first
        likeliest = np.argsort(first.steps[last + 1].log_chances)[:-_MOST_STOPS:-1]
        given = [int(token) for token in likeliest if self._is_spoken(int(token))][:1]
        if last + 1 >= hearing.most_tokens or not given:
            return first
        longer = hearing.write(first.beginning(last + 1), given=given)
        return longer if longer.chances[last + 1 :].mean() >= _LEAST_CHANCE_TO_GO_ON else first

    def _is_spoken(self, token: int) -> bool:
        # Half of a letter of several bytes decodes as the replacement character.
        return any(each.isalnum() or each == "\ufffd" for each in self._vocabulary.text([token]))

    def _word(self, tokens: list[int], chances: list[float], times_s: list[float]) -> Word | None:
        spoken = [at for at, token in enumerate(tokens) if self._is_spoken(token)]
        if not spoken:
            return None
        confidence = float(np.prod([chances[at] for at in spoken]))
        return Word(self._vocabulary.text(tokens), times_s[spoken[0]], times_s[spoken[-1] + 1], confidence)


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
