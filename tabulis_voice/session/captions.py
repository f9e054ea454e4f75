"""The clue-giver's words for the table view, less any that would give a card away."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from tabulis_voice.cards.card import Card
from tabulis_voice.game.state import Game, Phase, Result
from tabulis_voice.language import Language
from tabulis_voice.matcher import CardMatcher
from tabulis_voice.modes import Ruleset
from tabulis_voice.referee.events import LineHeard
from tabulis_voice.rules import Rule
from tabulis_voice.session.transcript import lines_of_giver

MASK = "•••"
CAPTION_WORDS = 24
_CARD_WORDS = Ruleset("captions", (Rule.WORD, Rule.FORM, Rule.PART, Rule.ABBREVIATION, Rule.TRANSLATION), "")
"""What is masked, whatever the mode and the house rules allow."""


def has_captions(game: Game) -> bool:
    """The words of a card from a box are not known, so they could not be masked."""
    setup = game.setup
    return setup.captions and not (setup.boxed or setup.ruleset.draws or setup.by_hand)


def caption(game: Game, lines: Sequence[LineHeard], voices: Collection[str]) -> str:
    """The latest words on the card in play."""
    turn, deal = game.turn, game.turn.open_deal
    if game.phase is not Phase.PLAYING or deal is None:
        return ""
    cards = game.setup.cards
    # A sentence may run on from a card that goes back into the deck.
    passed = (cards[each.card] for each in turn.ledger.deals[-2:] if each.result is Result.PASSED)
    theirs = [line for line in lines_of_giver(turn.clue_giver, lines, voices) if line.deal == deal.number]
    # The last word of an open line may be the first half of a card's word.
    words = tuple(word for line in theirs for word in line.text.split()[: None if line.final else -1])
    words = words[-2 * CAPTION_WORDS :]
    language = Language(game.setup.language)
    secret = frozenset().union(*(_secret(words, card, language) for card in (cards[deal.card], *passed)))
    return " ".join([MASK if at in secret else word for at, word in enumerate(words)][-CAPTION_WORDS:])


@lru_cache(maxsize=8)
def _secret(words: tuple[str, ...], card: Card, language: Language) -> frozenset[int]:
    """The places of the words to mask."""
    matcher = _matcher(card, language)
    spans = [(found.first, found.last) for found in matcher.check(words)]
    # An offence is reported once, so a word that is said again is looked at by itself.
    spans += [(at, at) for at, word in enumerate(words) if _is_card_word(word, card, language)]
    start = 0
    while sounds_like := matcher.find_target(words[start:]):
        spans.append((start + sounds_like[0], start + sounds_like[1]))
        start += sounds_like[1] + 1
    return frozenset(at for first, last in spans for at in range(first, last + 1))


@lru_cache(maxsize=512)
def _is_card_word(word: str, card: Card, language: Language) -> bool:
    return bool(_matcher(card, language).check([word]))


@lru_cache(maxsize=4)
def _matcher(card: Card, language: Language) -> CardMatcher:
    return CardMatcher(card, _CARD_WORDS, language=language)
