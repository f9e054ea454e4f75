"""One of Whisper's models, and what it makes of one passage."""

import functools
from collections.abc import Sequence
from pathlib import Path

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.speech.engine import Passage
from tabulis_voice.hearing.speech.whisper_audio import FRAME_S, AudioEncoder, frames_in
from tabulis_voice.hearing.speech.whisper_hints import CardWords
from tabulis_voice.hearing.speech.whisper_network import Encoded, WhisperNetwork
from tabulis_voice.hearing.speech.whisper_timing import start_frames
from tabulis_voice.hearing.speech.whisper_vocabulary import Vocabulary
from tabulis_voice.hearing.speech.whisper_weights import Weights
from tabulis_voice.hearing.speech.whisper_writer import Transcript, Writer
from tabulis_voice.language import ENGLISH, Language

_MOST_TOKENS_PER_S = 8
_MOST_PROMPT_TOKENS = 80


class WhisperModel:
    """Holds nothing of any passage, so two threads may share it."""

    def __init__(self, folder: Path, threads: int, language: Language) -> None:
        try:
            weights = Weights(folder)
            network = WhisperNetwork(weights, threads)
            self.vocabulary = Vocabulary(folder, is_english=not network.is_multilingual)
        except Exception as error:  # Neither the runtime nor the tokenizer raises anything more specific.
            raise UserError(f"{folder} is not a Whisper model for CTranslate2: {error}") from None
        task = [f"<|{language.code}|>", "<|transcribe|>"] if network.is_multilingual else []
        self.start = self.vocabulary.special("<|startoftranscript|>", *task, "<|notimestamps|>")
        self.hears_english = language.code == ENGLISH.code
        self.encoder = AudioEncoder(network)
        self.writer = Writer(network, self.vocabulary, weights.config["suppress_ids"])
        self.card_words = functools.lru_cache(2)(functools.partial(CardWords, self.vocabulary))


class HeardPassage:
    def __init__(self, model: WhisperModel, passage: Passage, beginning: Encoded | None = None) -> None:
        """`beginning` is the audio of an earlier hearing, when the passage was shorter."""
        self.model = model
        self.passage = passage
        self.card = model.card_words(passage.hints)
        self.most_tokens = round(_MOST_TOKENS_PER_S * frames_in(passage.samples) * FRAME_S) + 4
        self.audio = model.encoder.encode(passage.samples, beginning)

    def blank(self, *, with_card: bool = True) -> Transcript:
        """Its prompt has the card's words, as if they had just been said, and then what really was."""
        vocabulary, listed = self.model.vocabulary, self.card.listed if with_card else []
        said = (listed + vocabulary.encode(self.passage.earlier))[-_MOST_PROMPT_TOKENS:]
        return Transcript([*vocabulary.special("<|startofprev|>"), *said] * bool(said) + self.model.start)

    def write(self, begun: Transcript, likely: Sequence[int] = (), given: Sequence[int] = ()) -> Transcript:
        most = max(self.most_tokens, len(begun.steps) + len(given))
        return self.model.writer.write(self.audio, begun, most, likely, given)

    def score(self, begun: Transcript, given: Sequence[int]) -> Transcript:
        """Goes on with these tokens and no others."""
        return self.model.writer.write(self.audio, begun, len(begun.steps) + len(given) - 1, given=given)

    def times_s(self, transcript: Transcript) -> list[float]:
        """When each token starts, and then when the last one ends."""
        gazes = [self.model.encoder.spoken(step.gaze) for step in transcript.steps]
        return [self.passage.start_s + frame * FRAME_S for frame in start_frames(gazes)]
