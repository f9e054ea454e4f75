"""A turn's audio, and the cards that were up while it was heard."""

from dataclasses import dataclass
from pathlib import Path

from tabulis_voice.cards.card import Card
from tabulis_voice.language import ENGLISH, Language
from tabulis_voice.referee.events import CardInPlay
from tabulis_voice.rules import HouseRules


@dataclass(frozen=True)
class Showing:
    at_s: float
    card: Card | None
    """None while the game is paused, and for a card from a box."""
    index: int
    """Of the entry in the file that first showed this card."""
    from_box: bool = False

    @property
    def hidden(self) -> bool:
        return self.card is None and not self.from_box


@dataclass(frozen=True)
class RecordedTurn:
    mode: str
    audio: Path
    clue_giver: str
    voices: dict[str, Path]
    cards: tuple[Showing, ...]
    word_limit: int | None
    house_rules: HouseRules
    learn_voice: bool = False
    language: Language = ENGLISH

    def in_play(self, showing: Showing) -> CardInPlay | None:
        if showing.hidden:
            return None
        return CardInPlay(
            showing.index,
            showing.card,
            self.mode,
            self.clue_giver,
            self.house_rules,
            self.word_limit,
            language=self.language,
            learn_voice=self.learn_voice,
        )
