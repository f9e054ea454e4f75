from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.game.play import new_game
from tabulis_voice.game.setup import EASY_POOL, JUNIOR_COLOURS, MAIN_POOL
from tabulis_voice.modes import Mode
from tabulis_voice.session.card_choice import MAX_POOL
from tabulis_voice.session.lobby import preferences_like, prepare_setup
from tabulis_voice.storage.preferences import Preferences

CARDS = (
    Card("apple", ("fruit",), "food", "easy"),
    Card("risotto", ("rice",), "food", "hard"),
    Card("dog", ("bark",), "animals", "easy"),
    Card("tapir", (), "animals", "hard"),
)


def prepared(cards=CARDS, mode=Mode.CLASSIC, seen=(), seed=1, **choice):
    preferences = Preferences(mode=mode)
    preferences.by_mode[mode] = preferences.by_mode[mode].model_copy(update=choice)
    return prepare_setup(preferences, [Deck("mine", tuple(cards))], seen, seed)


def targets(setup, pool=MAIN_POOL):
    return [setup.cards[index].target for index in sorted(setup.pools[pool])]


def test_categories_and_difficulty_narrow_the_deck_but_a_child_still_gets_easy_cards():
    setup = prepared(categories=["food"], difficulties=["hard"])
    assert (targets(setup), targets(setup, EASY_POOL)) == (["risotto"], ["apple"])


def test_a_choice_left_over_from_another_deck_does_not_empty_this_one():
    assert targets(prepared([Card("plain")], categories=["food"], difficulties=["hard"])) == ["plain"]
    assert len(targets(prepared(categories=["sport"]))) == 4


def test_unseen_cards_come_first_in_a_shuffled_order_and_then_those_seen_longest_ago():
    orders = {tuple(targets(prepared(seen=["tapir", "apple"], seed=seed))) for seed in range(12)}
    assert orders == {("dog", "risotto", "tapir", "apple"), ("risotto", "dog", "tapir", "apple")}


def test_a_target_in_two_decks_is_dealt_once():
    assert len(prepared([*CARDS, Card("Apple")]).cards) == 4


def test_modes_without_taboo_words_drop_them():
    assert {card.taboo for mode in (Mode.LIMITED, Mode.DRAWING) for card in prepared(mode=mode).cards} == {()}


def test_any_deck_can_be_played_as_junior():
    shared_out = prepared(mode=Mode.JUNIOR)
    assert sorted(t for colour in JUNIOR_COLOURS for t in targets(shared_out, colour)) == sorted(
        card.target for card in CARDS
    )
    assert new_game(prepared([Card("hat", category="Red")], Mode.JUNIOR)).setup.pools["green"] == {0}


def test_a_huge_deck_makes_a_small_save():
    assert len(prepared([Card(f"word {n}") for n in range(20_000)]).cards) == MAX_POOL


def test_players_without_a_name_are_numbered():
    names = [player.name for player in prepared().players.values()]
    assert names == ["Player 1", "Player 2", "Player 3", "Player 4"]


def test_a_rematch_has_the_same_players_and_settings_whatever_the_setup_page_now_says():
    setup = prepared(mode=Mode.LIMITED, passes=7)
    assert prepare_setup(preferences_like(setup, Preferences()), [Deck("mine", CARDS)], (), 1) == setup
