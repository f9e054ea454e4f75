"""A game to play by hand in a test."""

from dataclasses import replace

from tabulis_voice.cards.card import Card
from tabulis_voice.game import actions as act
from tabulis_voice.game.play import apply, new_game
from tabulis_voice.game.scoring import standing, standing_if_turn_stands
from tabulis_voice.game.setup import JUNIOR_COLOURS, MAIN_POOL, Player, Setup, Team
from tabulis_voice.game.state import Flag, Phase, Result, Verdict
from tabulis_voice.modes import Mode
from tabulis_voice.rules import Rule


def make_setup(mode=Mode.CLASSIC, sizes=(2, 2), cards=40, **settings):
    """Teams are a, b, c and their players a1, a2 and so on. Junior's card n has colour n modulo 4."""
    teams = tuple(
        Team(name, tuple(Player(f"{name}{n}", f"{name}{n}") for n in range(1, size + 1)))
        for name, size in zip("abcd", sizes, strict=False)
    )
    pools = {MAIN_POOL: frozenset(range(cards))}
    if mode is Mode.JUNIOR:
        pools = {colour: frozenset(range(first, cards, 4)) for first, colour in enumerate(JUNIOR_COLOURS)}
    deck = tuple(Card(f"target{n}", (f"taboo{n}",)) for n in range(cards))
    return Setup(**{"mode": mode, "teams": teams, "cards": deck, "pools": pools} | settings)


def seated(game, *teams):
    """The change that seats the players as in "a1 a2 -b1", where a minus is the bench."""
    lineups = (
        tuple(Player(name.lstrip("-"), name.lstrip("-"), benched=name[0] == "-") for name in team.split())
        for team in teams
    )
    changed = (
        replace(team, players=players) for team, players in zip(game.setup.teams, lineups, strict=True)
    )
    return act.ChangeTeams(game.revision, tuple(changed))


def new_terms(game, mode=None, seconds=60, targets=()):
    cards = tuple(Card(target) for target in targets)
    pools = dict.fromkeys(game.setup.pools, frozenset(range(len(cards))))
    kept = (game.setup.passes, game.setup.word_limit)
    return act.ChangeTerms(game.revision, mode or game.setup.mode, seconds, *kept, cards=cards, pools=pools)


class Table:
    def __init__(self, *arguments, **settings):
        self.game = new_game(make_setup(*arguments, **settings))

    @property
    def deal(self):
        return self.game.turn.last_deal

    @property
    def phase(self):
        return self.game.phase

    @property
    def scores(self):
        return standing_if_turn_stands(self.game).scores

    @property
    def winner(self):
        return standing(self.game.setup, self.game.past_turns).winner

    def do(self, *actions):
        for action in actions:
            self.game = apply(self.game, action)
        return self

    def start(self):
        return self.do(act.StartTurn(self.game.turn_number))

    def end(self, *results):
        for result in results:
            self.do(act.EndCard(self.deal.number, Result(result)))
        return self

    def undo(self):
        return self.do(act.Undo(self.game.revision))

    def seat(self, *teams):
        return self.do(seated(self.game, *teams))

    def correct_to(self, *scores):
        return self.do(act.CorrectScores(self.game.revision, scores))

    def change(self, *arguments, **terms):
        return self.do(new_terms(self.game, *arguments, **terms))

    def finish_now(self):
        return self.do(act.FinishNow(self.game.revision))

    def flag(self, deal=None, rule=Rule.WORD, heard="word"):
        self.do(act.RaiseFlag(Flag(deal or self.deal.number, rule, heard)))
        return len(self.game.turn.flags) - 1

    def settle(self, flag, verdict=Verdict.CONFIRMED):
        return self.do(act.SettleFlag(self.game.turn.flags[flag].deal, flag, verdict))

    def finish(self):
        if self.phase is Phase.PLAYING:
            self.do(act.Tick(0))
        return self.do(act.CatchUp(), act.FinishTurn(self.game.turn_number))

    def play_turns(self, *points):
        for gain in points:
            self.start().end(*["correct" if gain > 0 else "violation"] * abs(gain)).finish()
        return self
