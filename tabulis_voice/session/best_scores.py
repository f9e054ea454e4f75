"""The best score of those who play together against the clock."""

import json

from tabulis_voice.game.scoring import standing
from tabulis_voice.game.setup import Setup
from tabulis_voice.game.state import Game, Phase
from tabulis_voice.storage.settings import SettingsFile

KEPT_FOR_EACH = 2
"""The second best is the best again if Undo reopens the game that beat it."""


def best_score(settings: SettingsFile, setup: Setup) -> int | None:
    return max(settings.kept.best_scores.get(_contest(setup), {}).values(), default=None)


def note_score(settings: SettingsFile, game: Game) -> None:
    setup = game.setup
    if not setup.together:
        return
    contest, this_game = _contest(setup), str(setup.seed)
    before = settings.kept.best_scores.get(contest, {})
    scores = {other: score for other, score in before.items() if other != this_game}
    if game.phase is Phase.FINISHED and setup.keeps_its_terms:
        scores[this_game] = standing(setup, game.past_turns).scores[0]
    scores = dict(sorted(scores.items(), key=lambda each: (-each[1], each[0]))[:KEPT_FOR_EACH])
    if scores != before:
        settings.kept.best_scores[contest] = scores
        settings.save()


def _contest(setup: Setup) -> str:
    """Scores compare between the same people, in the same mode, with the same time."""
    names = sorted(player.name.casefold() for player in setup.players.values() if not player.benched)
    return json.dumps([setup.mode, setup.seconds, setup.rounds, *names])
