import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.cards.languages import built_in_languages, deck_language, propose_language
from tabulis_voice.cards.lettering import in_capitals
from tabulis_voice.errors import UserError
from tabulis_voice.storage.decks import DeckLibrary


def test_ten_cards_of_any_built_in_deck_show_its_language(tmp_path):
    library = DeckLibrary(tmp_path)
    for code in built_in_languages():
        cards = library.load(next(name for name, its in library.languages().items() if its == code)).cards
        assert propose_language(cards[:: len(cards) // 10]) == code


def test_a_language_that_the_referee_lacks_is_proposed_too():
    cards = [Card("CHIEN", ("aboyer", "os", "laisse")), Card("PLAGE", ("sable", "mer", "soleil", "été"))]
    assert propose_language(cards) == "fr"


def test_the_usual_language_wins_where_the_cards_say_too_little():
    assert [propose_language([Card("1984"), Card("007")], usual) for usual in ("en", "fr")] == ["en", "fr"]


def test_an_unknown_language_is_refused_with_the_known_ones():
    assert deck_language("FR") == "fr"
    with pytest.raises(UserError, match=r'"klingon".*en, .*fr'):
        deck_language("klingon")


@pytest.mark.parametrize(
    ("text", "language", "shown"),
    [("bilgisayar", "tr", "BİLGİSAYAR"), ("ılık", "tr", "ILIK"), ("kite", "en", "KITE"), ("pH", "en", "pH")],
)
def test_capitals_follow_the_language(text, language, shown):
    assert in_capitals(text, language) == shown
