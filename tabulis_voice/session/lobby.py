"""Between the setup page's choices and a game's setup, in both directions."""

from collections.abc import Sequence
from itertools import count

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.errors import UserError
from tabulis_voice.game.setup import MAIN_POOL, CardSource, Ending, Player, Setup, Team
from tabulis_voice.language import ENGLISH, Language, Text
from tabulis_voice.modes import Ruleset, ruleset_of
from tabulis_voice.session.card_choice import deal_out
from tabulis_voice.storage.preferences import PlayerChoice, Preferences, TeamChoice

_SAME_IN_BOTH = (
    *("seconds", "word_limit", "auto_count", "language", "auto_score", "captions", "keep_transcripts"),
    *("together", "boxed"),
)


def prepare_setup(
    preferences: Preferences,
    decks: Sequence[Deck],
    seen: Sequence[str],
    seed: int,
    language: Language = ENGLISH,
) -> Setup:
    """The game gets a copy of the cards. `language` names the teams and players that were left blank."""
    ruleset, choice = ruleset_of(preferences.mode), preferences.by_mode[preferences.mode]
    if not (decks or preferences.boxed):
        raise UserError(Text("session.no_deck"))
    cards, pools = _box(ruleset) if preferences.boxed else deal_out(ruleset, choice, decks, seen, seed)
    return Setup(
        mode=ruleset.mode,
        teams=named_teams(preferences.lineup, language),
        cards=cards,
        pools=pools,
        seed=seed,
        passes=choice.passes,
        target=preferences.path_length if ruleset.board else preferences.target,
        ending=Ending.FIXED_ROUNDS if preferences.together else preferences.ending,
        rounds=preferences.turns_together if preferences.together else preferences.rounds,
        rules_off=frozenset(choice.rules_off),
        source=CardSource(tuple(choice.decks), tuple(choice.categories), tuple(choice.difficulties)),
        **{name: getattr(preferences, name) for name in _SAME_IN_BOTH},
    )


def preferences_like(setup: Setup, current: Preferences) -> Preferences:
    """The choices that would set this game up again: the setup page may have changed since it began."""
    choice = current.by_mode[ruleset_of(setup.mode).mode]
    source = {name: list(chosen) for name, chosen in vars(setup.source).items()} if setup.source.decks else {}
    choice = choice.model_copy(update={"passes": setup.passes, "rules_off": sorted(setup.rules_off)} | source)
    same = {name: getattr(setup, name) for name in (*_SAME_IN_BOTH, "mode")}
    ending = {"turns_together": setup.rounds} if setup.together else {"ending": setup.ending}
    goals = {"target": setup.target, "path_length": setup.target, "rounds": setup.rounds}
    by_mode = current.by_mode | {setup.mode: choice}
    return with_teams_of(setup, current).model_copy(update=same | ending | goals | {"by_mode": by_mode})


def with_teams_of(setup: Setup, preferences: Preferences) -> Preferences:
    teams = [
        TeamChoice(name=team.name, players=[PlayerChoice(**vars(player)) for player in team.players])
        for team in setup.teams
    ]
    return preferences.model_copy(update={"circle": teams[0]} if setup.together else {"teams": teams})


def named_teams(teams: Sequence[TeamChoice], language: Language) -> tuple[Team, ...]:
    def named(typed: str, kind: str, number: int) -> str:
        return typed.strip() or language.say(Text(f"session.unnamed_{kind}", number=number))

    numbers = count(1)
    return tuple(
        Team(
            named(team.name, "team", place),
            tuple(
                Player(player.id, named(player.name, "player", number), player.easier_cards, player.benched)
                for player, number in zip(team.players, numbers, strict=False)
            ),
        )
        for place, team in enumerate(teams, 1)
    )


def _box(ruleset: Ruleset) -> tuple[tuple[Card, ...], dict[str, frozenset[int]]]:
    return (Card(""),), dict.fromkeys(ruleset.board or (MAIN_POOL,), frozenset({0}))
