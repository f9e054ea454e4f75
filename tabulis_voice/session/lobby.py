"""From the setup page's choices to a game's setup, with its own copy of the cards."""

from collections.abc import Sequence
from itertools import count

from tabulis_voice.cards.card import Deck
from tabulis_voice.errors import UserError
from tabulis_voice.game.setup import Player, Setup, Team
from tabulis_voice.language import ENGLISH, Language, Text
from tabulis_voice.modes import DEFAULT_MODE, ruleset_of
from tabulis_voice.session.card_choice import deal_out, describe_choice
from tabulis_voice.storage.preferences import ModeChoice, PlayerChoice, Preferences, TeamChoice


def prepare_setup(
    preferences: Preferences,
    decks: Sequence[Deck],
    seen: Sequence[str],
    seed: int,
    language: Language = ENGLISH,
) -> Setup:
    if not decks:
        raise UserError(Text("session.no_deck"))
    ruleset, choice = ruleset_of(preferences.mode), preferences.by_mode[preferences.mode]
    cards, pools = deal_out(ruleset, choice, decks, seen, seed)
    return Setup(
        mode=ruleset.mode,
        teams=_name_teams(preferences.teams, language),
        cards=cards,
        pools=pools,
        seed=seed,
        seconds=preferences.seconds,
        passes=choice.passes,
        target=preferences.path_length if ruleset.board else preferences.target,
        ending=preferences.ending,
        word_limit=preferences.word_limit,
        auto_count=preferences.auto_count,
        rules_off=frozenset(choice.rules_off),
    )


def preferences_like(setup: Setup, current: Preferences) -> Preferences:
    """For a rematch: the setup page may have changed since a resumed game began."""
    rules_off = sorted(setup.rules_off)
    choice = current.by_mode[ruleset_of(setup.mode).mode].model_copy(
        update={"passes": setup.passes, "rules_off": rules_off}
    )
    return Preferences(
        mode=setup.mode,
        teams=[
            TeamChoice(name=team.name, players=[PlayerChoice(**vars(player)) for player in team.players])
            for team in setup.teams
        ],
        by_mode=current.by_mode | {setup.mode: choice},
        seconds=setup.seconds,
        ending=setup.ending,
        word_limit=setup.word_limit,
        auto_count=setup.auto_count,
    ).model_copy(update={"target": setup.target, "path_length": setup.target})


def describe_decks(decks: Sequence[Deck]) -> dict[str, object]:
    return describe_choice(ruleset_of(DEFAULT_MODE), ModeChoice(decks=[]), decks)


def _name_teams(teams: Sequence[TeamChoice], language: Language) -> tuple[Team, ...]:
    def named(typed: str, kind: str, number: int) -> str:
        return typed.strip() or language.say(Text(f"session.unnamed_{kind}", number=number))

    numbers = count(1)
    return tuple(
        Team(
            named(team.name, "team", place),
            tuple(
                Player(player.id, named(player.name, "player", number), player.easier_cards)
                for player, number in zip(team.players, numbers, strict=False)
            ),
        )
        for place, team in enumerate(teams, 1)
    )
