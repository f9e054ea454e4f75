import pytest

from tabulis_voice.language import Language
from tabulis_voice.matcher.beginnings import may_go_on


@pytest.mark.parametrize(
    ("code", "heard", "expected"),
    [
        *(("en", word, True) for word in ("cat", "Organ.", "butter", "pill", "zzyzzq")),
        *(("en", word, False) for word in ("kitchen", "meeting,", "phone")),
        ("es", "sol", True),
        ("de", "Hund", True),
        ("tr", "kar", True),
    ],
)
def test_a_word_may_go_on_if_it_begins_a_common_word_that_is_not_its_form(code, heard, expected):
    assert may_go_on(heard, Language(code)) is expected
