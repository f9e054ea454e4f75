"""What the pages load before they draw anything: their texts, and what each mode does."""

import json
from dataclasses import asdict

from tabulis_voice.language import Language
from tabulis_voice.modes import MODES, known_rules
from tabulis_voice.rules import rules_without_card

_PAGE_SECTIONS = ("pages", "deck_page", "games_page", "modes", "host")


def page_module(language: Language) -> str:
    """JavaScript, so that a page imports it and has nothing to wait for."""
    sections = (*_PAGE_SECTIONS, *known_rules())
    exports = {
        "LANGUAGE": language.code,
        "TEXTS": {name: text for section in sections for name, text in language.texts(section).items()},
        "MODES": {
            mode: asdict(ruleset) | {"rules_without_card": rules_without_card(ruleset.rules)}
            for mode, ruleset in MODES.items()
        },
    }
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items())
