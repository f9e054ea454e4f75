"""From the host's wish between turns to the action that carries it out."""

from collections.abc import Callable
from dataclasses import replace

from tabulis_voice.game import actions as act
from tabulis_voice.game.setup import Setup
from tabulis_voice.language import Language
from tabulis_voice.modes import ruleset_of
from tabulis_voice.session import change_messages as wish
from tabulis_voice.session.lobby import named_teams
from tabulis_voice.storage.preferences import ModeChoice, Preferences


def amendment_for(
    command: wish.ChangeCommand, setup: Setup, prepare: Callable[[Preferences], Setup]
) -> act.Amendment:
    """`prepare` reads decks, so this may be slow."""
    match command:
        case wish.NewTeams():
            teams = named_teams(command.teams, Language(setup.language))
            return act.ChangeTeams(command.revision, teams)
        case wish.NewScores():
            return act.CorrectScores(command.revision, tuple(command.scores))
        case wish.EarlyFinish():
            return act.FinishNow(command.revision)
        case wish.NewTerms(preferences=wanted):
            mode = ruleset_of(wanted.mode).mode
            choice = wanted.by_mode[mode]
            terms = act.ChangeTerms(
                command.revision,
                mode,
                wanted.seconds,
                choice.passes,
                wanted.word_limit,
                frozenset(choice.rules_off),
            )
            if setup.boxed or (mode == setup.mode and _has_these_cards(setup, choice)):
                return terms
            dealt = prepare(wanted.model_copy(update={"boxed": False}))
            return replace(terms, source=dealt.source, cards=dealt.cards, pools=dealt.pools)


def _has_these_cards(setup: Setup, choice: ModeChoice) -> bool:
    return all(set(had) == set(getattr(choice, name)) for name, had in vars(setup.source).items())
