"""An engine that loads at once, for tests of all that lies round recognition."""

from tabulis_voice.hearing.speech.engine import Word
from tabulis_voice.hearing.speech.registry import EngineEntry


class Introducer:
    """Takes any speech for the name of its model's folder, its language, and "water"."""

    def __init__(self, folder, threads, language):
        self._texts = (folder.name, language.code, "water")

    def transcribe(self, passage):
        starts_s = (passage.start_s + 0.3 + 0.1 * place for place in range(3))
        return [Word(text, at_s, at_s + 0.1) for text, at_s in zip(self._texts, starts_s, strict=True)]


def introducer(*models):
    return EngineEntry(f"{__name__}:Introducer", models)
