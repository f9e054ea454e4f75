"""Scoring a card that a teammate is surely heard to say. A penalty always needs a person."""

from collections.abc import Collection

from tabulis_voice.game.actions import EndCard
from tabulis_voice.game.state import Game, Phase, Result
from tabulis_voice.referee.events import TargetGuessed


def score_for(guess: TargetGuessed, game: Game, voices: Collection[str]) -> EndCard | None:
    """None leaves the card to the referee, who is asked "Correct?"."""
    turn, deal = game.turn, game.turn.open_deal
    if not (game.setup.auto_score and guess.sure and game.phase is Phase.PLAYING):
        return None
    if deal is None or deal.number != guess.deal:
        return None
    if any(turn.flags[index].deal == deal.number for index in turn.open_flags()):
        return None
    guessers = set(game.setup.teams[turn.team].playing) - {turn.clue_giver}
    # A voice without a print can be a teammate's only while one of them has none.
    by_teammate = guess.speaker in guessers if guess.speaker else not guessers.issubset(voices)
    return EndCard(deal.number, Result.CORRECT) if by_teammate else None
