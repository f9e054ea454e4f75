"""Chooses the models and puts a referee together. Importing this module loads nothing heavy."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models.catalogue import catalogue
from tabulis_voice.hearing.models.store import Progress, ensure_model, is_downloaded, own_folder
from tabulis_voice.hearing.speech.registry import ENGINES, EngineEntry, engine_named
from tabulis_voice.language import ENGLISH, Language, Text
from tabulis_voice.modes import DEFAULT_MODE

if TYPE_CHECKING:
    from tabulis_voice.referee.referee import Referee

VOICE_ENCODER = "voice-encoder"


def model_named(engine: str, model: str) -> str:
    """The catalogue's name, or the folder, that `--model` means."""
    engine_named(engine)
    names = [name for name, entry in catalogue().items() if entry.kind == engine]
    for name in (model, f"{engine}-{model}"):
        if name in names or (name not in catalogue() and own_folder(name)):
            return name
    raise UserError(f"{model!r} is not a {engine} model; choose {', '.join(names)}, or name a model's folder")


def models_wanted(engine: str, model: str | None, language: Language = ENGLISH) -> list[str]:
    """Catalogue names or folders: the best speech model, any lighter one, then the voice encoder."""
    return [*_line_ups(engine, model, language)[0], VOICE_ENCODER]


def models_needed(engine: str, model: str | None, language: Language = ENGLISH) -> list[str]:
    """Those wanted, or their stand-ins for someone who has only these."""
    line_ups = _line_ups(engine, model, language)
    return [*(_first_here(line_ups) or line_ups[0]), VOICE_ENCODER]


def models_at_once(engine: str, model: str | None, language: Language = ENGLISH) -> list[str]:
    """The best that need no download, or else the lightest of those wanted."""
    line_ups = _line_ups(engine, model, language)
    alone = [[name] for line_up in line_ups for name in line_up]
    return [*(_first_here(line_ups + alone) or line_ups[0][-1:]), VOICE_ENCODER]


def soonest_model(engine: str) -> str | None:
    """None if the default model is here; otherwise the lighter one, whose download is a quarter the size."""
    if engine not in ENGINES:
        return None
    soonest = models_at_once(engine, None)[0]
    return None if soonest == models_needed(engine, None)[0] else soonest


def _line_ups(engine: str, model: str | None, language: Language) -> list[list[str]]:
    """The speech models that are wanted, then any that may stand in for them."""
    if model is not None:
        name = model_named(engine, model)
        if name in catalogue() and catalogue()[name].language not in (None, language.code):
            raise UserError(Text("hearing.model_of_another_language", model=name, language=language.code))
        return [[name]]
    file = language.folder / "hearing.toml"
    named = tomllib.loads(file.read_text(encoding="utf-8")).get(engine, {}) if file.is_file() else {}
    if not (models := named.get("models", engine_named(engine).models)):
        raise UserError(Text("hearing.no_model", engine=engine, language=language.code))
    return [list(line_up) for line_up in (models, named.get("stand_ins")) if line_up]


def _first_here(line_ups: list[list[str]]) -> list[str] | None:
    return next((line_up for line_up in line_ups if all(map(is_downloaded, line_up))), None)


def open_referee(
    engine: str, model: str | None, progress: Progress | None = None, language: Language = ENGLISH
) -> "Referee":
    """Downloads what is missing, telling `progress` from 0 to 1 for each model, and loads it."""
    folders = [ensure_model(name, progress) for name in models_needed(engine, model, language)]
    return load_referee(engine_named(engine), folders, language)


def load_referee(engine: EngineEntry, folders: Sequence[Path], language: Language = ENGLISH) -> "Referee":
    """`folders` hold the models that `models_needed` names."""
    from threadpoolctl import threadpool_limits

    from tabulis_voice.hearing.speakers.encoder import VoiceEncoder
    from tabulis_voice.hearing.speech.transcriber import Transcriber
    from tabulis_voice.matcher import CardMatcher
    from tabulis_voice.referee.referee import Referee

    speech, *lighter, encoder = folders
    # NumPy's matrices here are small; its idle threads would only spin on the engine's cores.
    threadpool_limits(1, user_api="blas")
    # The larger first, so that the lighter moves into the memory that loading it left free.
    full = engine.open(speech, language)
    drafter = engine.open(lighter[0], language) if lighter else None
    open_lighter = (lambda: drafter) if drafter else None
    # The matcher reads its tables at first use, which would delay the first flag.
    CardMatcher(Card("warm-up"), DEFAULT_MODE, language=language).check(["any", "7"], finished=False)
    return Referee(Transcriber(full, VoiceEncoder(encoder), open_lighter))
