"""The languages that a deck can be in, and which one its cards seem to be in."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Text
from tabulis_voice.paths import bundled

# py3langid knows many more, but a few bare words often fit a small neighbour of their language best.
_WIDELY_WRITTEN = (
    *("ar", "bg", "ca", "cs", "da", "el", "fa", "fi", "fr", "he", "hi", "hr", "hu", "id", "it", "ja"),
    *("ko", "nl", "no", "pl", "pt", "ro", "ru", "sk", "sl", "sr", "sv", "th", "uk", "vi", "zh"),
)
_CARDS_JUDGED = 200
_HEAD_START = 3
"""Other languages must be this much likelier than one that has built-in decks, and those than the usual."""


def built_in_languages() -> list[str]:
    """Those with a folder in decks/, English first."""
    codes = [order.parent.name for order in bundled("decks").glob("*/order.txt")]
    return sorted(codes, key=lambda code: (code != ENGLISH.code, code))


def deck_languages() -> list[str]:
    return list(dict.fromkeys([*built_in_languages(), *_WIDELY_WRITTEN]))


def deck_language(code: str) -> str:
    """The code as it is stored, or a UserError that lists the known ones."""
    known = deck_languages()
    if code.lower() not in known:
        raise UserError(Text("decks.request.language", code=code, known=", ".join(known)))
    return code.lower()


def propose_language(cards: Sequence[Card], usual: str = ENGLISH.code) -> str:
    """`usual` wins where the cards say too little."""
    judged = cards[:: len(cards) // _CARDS_JUDGED + 1]
    words = " ".join(word for card in judged for word in (card.target, *card.taboo))
    chances = dict(_identifier().rank(words.replace("İ", "i").lower()))
    ours = built_in_languages()
    return max(
        deck_languages(),
        key=lambda code: chances.get(code, 0) * _HEAD_START ** (2 if code == usual else code in ours),
    )


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # Its model takes a second to load.

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
