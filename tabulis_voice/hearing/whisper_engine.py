"""Whisper on CTranslate2. It cannot stream by itself, so it hears each passage again as it grows."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio import RATE_HZ, Samples, loudness_db, silence
from tabulis_voice.hearing.engine import Passage, Word
from tabulis_voice.hearing.spectrum import HOP, mel_power

# Whisper was trained on 30 s. Shorter windows are quicker, and make it hear worse and repeat itself.
_QUICK_WINDOW_S = 5.0
_CAREFUL_WINDOW_S = 10.0
_LEAST_PADDING_S = 1.5
_LONGEST_WINDOW_S = 30.0
_FRAME_S = 0.02
_LOUDNESS_DB = -24
_MOST_TOKENS_PER_S = 7
_MOST_HINT_TOKENS = 60


class WhisperEngine:
    def __init__(self, folder: Path, threads: int) -> None:
        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # The tokenizer raises nothing more specific.
            raise UserError(f"{folder} is not a Whisper model for CTranslate2: {error}") from None
        special = self._tokenizer.token_to_id
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._start = [special(token) for token in ("<|startoftranscript|>", *task)]
        self._no_timestamps = special("<|notimestamps|>")
        self._earlier_text = special("<|startofprev|>")

    def transcribe(self, passage: Passage) -> list[Word]:
        least_s = _CAREFUL_WINDOW_S if passage.finished else _QUICK_WINDOW_S
        window_s = min(max(least_s, passage.duration_s + _LEAST_PADDING_S), _LONGEST_WINDOW_S)
        heard = self._model.encode(self._features(passage.samples, window_s))
        start = self._prompt(passage.hints.entries) + self._start
        most = round(_MOST_TOKENS_PER_S * passage.duration_s) + 4
        result = self._model.generate(
            heard,
            [[*start, self._no_timestamps]],
            beam_size=1,
            # CTranslate2 stops at half of this, or when the prompt and the text together reach it.
            max_length=min(max(2 * most, len(start) + most), 448),
            return_no_speech_prob=True,
        )[0]
        tokens = result.sequences_ids[0][:most]
        self.no_speech = result.no_speech_prob
        if not tokens:
            return []
        aligned = self._model.align(heard, start, [tokens], len(passage.samples) // HOP)[0]
        return self._words(tokens, aligned.text_token_probs, aligned.alignments, passage.start_s)

    def _features(self, samples: Samples, window_s: float) -> ctranslate2.StorageView:
        padded = silence(round(window_s / _FRAME_S) * _FRAME_S)
        samples = samples[: len(padded)]
        padded[: len(samples)] = samples * 10 ** ((_LOUDNESS_DB - loudness_db(samples)) / 20)
        mel = np.log10(np.maximum(mel_power(padded, self._model.n_mels), 1e-10))
        mel = (np.maximum(mel, mel.max() - 8) + 4) / 4
        return ctranslate2.StorageView.from_array(np.ascontiguousarray(mel.T[None], np.float32))

    def _prompt(self, entries: Sequence[str]) -> list[int]:
        """The card's words, as if they had just been said."""
        if not entries:
            return []
        return [self._earlier_text, *self._encode(f" {', '.join(entries)}.")[-_MOST_HINT_TOKENS:]]

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text.replace("<|", "<"), add_special_tokens=False).ids)

    def _words(
        self, tokens: list[int], chances: list[float], path: list[tuple[int, int]], start_s: float
    ) -> list[Word]:
        first_frames = {token: frame for token, frame in reversed(path)}
        times_s = [start_s + first_frames[index] * _FRAME_S for index in range(len(tokens) + 1)]
        pieces = [self._tokenizer.decode([token]) for token in tokens]
        starts = [index for index, piece in enumerate(pieces) if index == 0 or piece.startswith(" ")]
        words = []
        for first, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
            spoken = [index for index in range(first, end) if any(map(_is_spoken, pieces[index]))]
            if spoken:
                text = self._tokenizer.decode(tokens[first:end]).strip()
                confidence = float(np.prod([chances[index] for index in spoken]) ** (1 / len(spoken)))
                words.append(Word(text, times_s[spoken[0]], times_s[spoken[-1] + 1], confidence))
        return words


def _is_spoken(character: str) -> bool:
    # Half of a letter of several bytes decodes as the replacement character.
    return character.isalnum() or character == "\ufffd"
