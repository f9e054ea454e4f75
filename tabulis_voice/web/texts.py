"""A screen's language, and what its pages load before they draw anything: their texts and the modes.

Loading the texts settles a browser's language and leaves it in a cookie, which its later requests and its
WebSocket bring back. Other programs never load them, and so are answered in English.
"""

import json
import re
from dataclasses import asdict

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from tabulis_voice.language import ENGLISH, Language, screen_languages
from tabulis_voice.modes import MODES, known_rules
from tabulis_voice.rules import rules_without_card

_PAGE_SECTIONS = ("pages", "deck_page", "games_page", "modes", "host", "screen_language")
_CHOSEN = "tabulis_chosen_language"
"""Set by parts/screen-language.js."""
_SHOWN = "tabulis_shown_language"
_YEAR_S = 365 * 24 * 3600
_ACCEPTED = re.compile(r"([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.\d*)?))?")


def screen_language(connection: HTTPConnection, otherwise: Language = ENGLISH) -> Language:
    """The language of the page that is asking."""
    code = connection.cookies.get(_SHOWN)
    return Language(code) if code and code in screen_languages() else otherwise


def wanted_language(request: Request) -> Language:
    """The one chosen on this device, or else the best of those that its browser asks for."""
    accepted = _ACCEPTED.findall(request.headers.get("accept-language", "").lower())
    weights = [(code, float(weight or 1)) for code, weight in accepted]
    by_weight = [code for code, weight in sorted(weights, key=lambda each: -each[1]) if weight]
    known = screen_languages()
    wanted = (request.cookies.get(_CHOSEN, ""), *by_weight)
    return next((Language(code) for code in wanted if code in known), ENGLISH)


async def page_texts(request: Request) -> Response:
    language = wanted_language(request)
    response = Response(page_module(language), media_type="text/javascript")
    response.set_cookie(_SHOWN, language.code)
    if request.cookies.get(_CHOSEN) == language.code:
        # Safari keeps a cookie for only a week if a script set it.
        response.set_cookie(_CHOSEN, language.code, max_age=_YEAR_S)
    return response


def page_module(language: Language) -> str:
    """JavaScript, so that a page imports it and has nothing to wait for."""
    tables = map(language.texts_or_english, (*_PAGE_SECTIONS, *known_rules()))
    exports = {
        "LANGUAGE": language.code,
        "SCREEN_LANGUAGES": screen_languages(),
        "TEXTS": {name: text for table in tables for name, text in table.items()},
        "MODES": {
            mode: asdict(ruleset) | {"rules_without_card": rules_without_card(ruleset.rules)}
            for mode, ruleset in MODES.items()
        },
    }
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items())
