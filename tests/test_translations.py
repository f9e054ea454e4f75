"""Every language's texts, against the English ones."""

from collections import defaultdict
from string import Formatter

import pytest

from tabulis_voice.language import ENGLISH, PLURAL_FORM, Language, languages, screen_languages

OTHERS = [Language(code) for code in sorted({*languages(), *screen_languages()} - {ENGLISH.code})]
LISTS = ("pages.team_names.", "pages.roll_call_lines.")

pytestmark = pytest.mark.parametrize("language", OTHERS, ids=lambda language: language.code)


def forms_by_text(language):
    """The names of the values in each form of each text. A text without plurals has the one form "other"."""
    files = [*language.folder.glob("texts/*.toml"), *language.folder.glob("rules/*.toml")]
    texts = defaultdict(dict)
    for text_id, template in (text for file in files for text in language.texts(file.stem).items()):
        assert template.strip(), text_id
        values = {name for _, name, _, _ in Formatter().parse(template) if name is not None}
        if text_id.startswith(LISTS):
            texts[text_id]["other"] = values
        else:
            form = PLURAL_FORM.search(text_id)
            texts[PLURAL_FORM.sub("", text_id)][form[1] if form else "other"] = values
    return texts


def test_no_text_is_missing(language):
    texts = forms_by_text(language)
    assert [text_id for text_id in forms_by_text(ENGLISH) if "other" not in texts[text_id]] == []


def test_no_text_is_unknown(language):
    assert sorted(forms_by_text(language).keys() - forms_by_text(ENGLISH).keys()) == []


def test_each_text_has_the_values_of_the_english_one(language):
    english = forms_by_text(ENGLISH)
    changed = [
        f"{text_id} ({form})"
        for text_id, forms in forms_by_text(language).items()
        for form, values in forms.items()
        if text_id in english and values != english[text_id].get(form, english[text_id]["other"])
    ]
    assert changed == []
