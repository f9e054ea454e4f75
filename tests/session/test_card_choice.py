from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.game.setup import EASY_POOL, MAIN_POOL
from tabulis_voice.modes import Mode, ruleset_of
from tabulis_voice.session.card_choice import deal_out, describe_choice
from tabulis_voice.storage.decks import DeckLibrary
from tabulis_voice.storage.preferences import ModeChoice

GRADED = Deck(
    "graded",
    (
        Card("apple", ("fruit",), "Food", "easy"),
        Card("quark", ("tiny",), "Physics", "hard"),
        Card("prism", ("light",), "physics", "medium"),
    ),
)
UNMARKED = Deck("unmarked", (Card("hat", ("head",)), Card("sock", ("foot",))))


def chosen(*decks, mode=Mode.CLASSIC, seed=1, **choice):
    """The cards of each pool, and what the setup page says of them, which has to be true."""
    arguments = ruleset_of(mode), ModeChoice(decks=[], **choice), decks
    cards, pools = deal_out(*arguments, (), seed)
    offer = describe_choice(*arguments)
    assert (offer["matching"], offer["easy"]) == (len(pools[MAIN_POOL]), len(pools[EASY_POOL]))
    main, easy = (sorted((cards[i] for i in pools[name]), key=repr) for name in (MAIN_POOL, EASY_POOL))
    return main, easy, offer


def test_an_unmarked_card_passes_no_filter():
    for choice in ({"difficulties": ["hard"]}, {"categories": ["Food"]}):
        main, _, offer = chosen(GRADED, UNMARKED, **choice)
        assert (len(main), offer["cards"]) == (1, 5)
    assert chosen(GRADED, categories=["Food"], difficulties=["hard"])[0] == []


def test_a_child_gets_easy_cards_from_elsewhere_when_the_category_has_none():
    _, easy, offer = chosen(GRADED, categories=["Physics"])
    assert (easy, offer["easy_from_elsewhere"]) == ([GRADED.cards[0]], True)
    assert not chosen(GRADED, categories=["Food"])[2]["easy_from_elsewhere"]


def test_categories_that_differ_in_case_are_one():
    main, _, offer = chosen(GRADED, categories=["PHYSICS"])
    assert ([card.target for card in main], offer["categories"]) == (["prism", "quark"], ["Food", "Physics"])


def test_two_senses_of_a_target_are_both_dealt_unless_the_mode_shows_only_the_target():
    planet, metal = Card("Mercury", ("planet",)), Card("mercury", ("metal",))
    deck = Deck("mine", (planet, metal, Card("MERCURY", ("Planet",)), Card("Mercury")))
    assert chosen(deck)[0] == [planet, metal]
    assert len(chosen(deck, mode=Mode.DRAWING)[0]) == 1


def test_the_users_own_card_wins_over_the_built_in_one(tmp_path):
    library = DeckLibrary(tmp_path)
    built_in = library.load("classic")
    edited = tuple(Card(card.target, ("mine",)) for card in built_in.cards)
    mine = library.load(library.save(Deck("my classic", edited)))
    for decks in ((built_in, mine), (mine, built_in)):
        main, _, offer = chosen(*decks)
        assert ({card.taboo for card in main}, offer["cards"]) == ({("mine",)}, len(edited))


def test_a_card_keeps_its_decks_language_and_that_language_says_which_targets_are_one():
    turkish = Deck("tr", (Card("ILIK"), Card("ılık"), Card("İlik")), "tr")
    main = chosen(turkish, UNMARKED)[0]
    assert {card.target: card.language for card in main} == {
        "ILIK": "tr",
        "İlik": "tr",
        "hat": "en",
        "sock": "en",
    }
