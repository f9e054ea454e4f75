"""The words that follow the game's language, whatever the language of the screen."""

from functools import cache

from tabulis_voice.language import Language


@cache
def team_names(code: str) -> list[str]:
    return _listed(code, "pages.team_names.")


@cache
def roll_call_lines(code: str) -> list[str]:
    return _listed(code, "pages.roll_call_lines.")


def _listed(code: str, table: str) -> list[str]:
    texts = Language(code).texts_or_english("pages")
    return [text for name, text in texts.items() if name.startswith(table)]
