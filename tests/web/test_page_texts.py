"""The ids that the pages' scripts use, against the English texts."""

import re
from pathlib import Path

import tabulis_voice.web
from tabulis_voice.language import ENGLISH

STATIC = Path(tabulis_voice.web.__file__).with_name("static")
SOURCE = "".join(
    path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js") if path.parent.name != "vendor"
)
IDS = {
    *ENGLISH.texts("pages"),
    *ENGLISH.texts("deck_page"),
    *ENGLISH.texts("games_page"),
    *ENGLISH.texts("host"),
}
USES = set(re.findall(r"""(textsIn\()?["`]((?:pages|deck_page|games_page|host)\.[^"`]+)["`]""", SOURCE))


def texts_for(is_table, used):
    """`${…}` in an id stands for any one key."""
    pattern = r"[\w-]+".join(map(re.escape, re.split(r"\$\{.*?\}", used)))
    rest = r"\.[\w-]+" if is_table else r"(\.(one|other|\d+))?"
    return {text_id for text_id in IDS if re.fullmatch(pattern + rest, text_id)}


def test_every_id_that_a_script_uses_has_a_text():
    assert USES
    assert [used for is_table, used in USES if not texts_for(is_table, used)] == []


def test_every_text_is_used():
    read_by_the_server = [(True, "pages.roll_call_lines"), (True, "pages.team_names")]
    assert IDS.difference(*(texts_for(*use) for use in (*USES, *read_by_the_server))) == set()
