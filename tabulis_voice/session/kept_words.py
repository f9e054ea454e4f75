"""What stays of a turn's transcript: how many words the clue-giver used, and which only if the host asks."""

from tabulis_voice.game.actions import KeepWords
from tabulis_voice.game.state import Game
from tabulis_voice.session.referee_sync import RefereeSync
from tabulis_voice.session.transcript import lines_of_giver


def words_to_keep(game: Game, sync: RefereeSync) -> KeepWords | None:
    """None if there is nothing new. What was kept before a restart stays."""
    turn = game.turn
    if sync.turn_heard != game.turn_number:
        return None
    transcript = sync.transcript
    lines = lines_of_giver(turn.clue_giver, transcript, sync.status.voices)
    deals = {line.deal for line in transcript}
    heard = {deal: " ".join(line.text for line in lines if line.deal == deal) for deal in deals}
    said = turn.said | heard if game.setup.keep_transcripts else {}
    spoken = turn.spoken | {deal: len(words.split()) for deal, words in heard.items()}
    return None if (said, spoken) == (turn.said, turn.spoken) else KeepWords(said, spoken)
