"""A saved game in which a bit of everything happened."""

from contextlib import closing
from dataclasses import replace

from tabulis_voice.cards.card import Card
from tabulis_voice.game import actions as act
from tabulis_voice.game.state import Verdict
from tabulis_voice.modes import Mode
from tabulis_voice.storage.games import SavedGames
from tests.game.table import Table, make_setup

TEAMS = ('=SUM(1,2)"', "<b>Çılgın 李</b>")


def mixed_evening(keep_transcripts=False):
    """It ends at 4 : 5, with a latecomer, two modes, two corrections and an early finish."""
    teams = tuple(replace(team, name=name) for team, name in zip(make_setup().teams, TEAMS, strict=True))
    table = Table(teams=teams, keep_transcripts=keep_transcripts)
    cards = (Card("-ish"), *table.game.setup.cards[1:])
    table.game = replace(table.game, setup=replace(table.game.setup, cards=cards))
    table.correct_to(0, 2).start().end("correct", "correct")
    table.settle(table.flag(heard="taboo2")).settle(table.flag(heard="um"), Verdict.DISMISSED)
    said = {1: "@home, sort of", 2: "one two three four five six"}
    table.do(act.Tick(0), act.KeepWords(said if keep_transcripts else {}, {1: 3, 2: 6})).finish()
    table.start().end("correct", "passed").finish()
    table.seat("a1 a2 late", "b1 b2").change(Mode.LIMITED).correct_to(3, 3)
    table.start().do(act.HearWords(table.deal.number, 9)).end("correct", "violation").finish()
    return table.play_turns(2).finish_now().game


def save(game, data_dir):
    """Returns its name."""
    saves = SavedGames(data_dir / "games")
    saves.look()
    with closing(saves.begin(game)) as log:
        return log.name
