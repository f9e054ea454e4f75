"""A deck as a web page of cards to print and cut out. It needs no other file."""

import textwrap
import unicodedata
from collections.abc import Sequence
from html import escape

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.cards.lettering import in_capitals
from tabulis_voice.language import Language, Text

# In millimetres. Three cards by three fit within the margins of both A4 and Letter.
_WIDTH, _HEIGHT, _BAND, _FOOT, _PADDING = 62, 84, 22, 6, 2.5
_LINE_HEIGHT = 1.2
_LARGEST_TARGET, _LARGEST_WORD, _LARGEST_FOOT, _SMALLEST = 7.0, 5.6, 2.9, 1.0
_SMALLEST_UNBROKEN = 3.0
"""A word that would have to be smaller than this to fit on one line is broken."""
_MOST_IN_COLUMNS = (12, 30, 60)
"""Taboo words in one column, two and three."""
_TINTS = {"red": "#ffb9c0", "blue": "#b3e1ff", "green": "#aef0d1", "orange": "#ffd3a3"}

_STYLE = f"""
@page {{ margin: 10mm; }}
* {{ box-sizing: border-box; margin: 0; padding: 0; }}
html {{ -webkit-text-size-adjust: none; text-size-adjust: none; }}
body {{ background: #fff; color: #000; font-family: Arial, Helvetica, sans-serif; }}
header {{ max-width: {3 * _WIDTH}mm; margin: 1.5rem auto; line-height: 1.6; overflow-wrap: anywhere; }}
section {{ display: grid; grid-template-columns: repeat(3, {_WIDTH}mm); width: {3 * _WIDTH}mm; }}
section {{ border: dashed #888; border-width: 0.2mm 0 0 0.2mm; box-sizing: content-box; }}
section {{ margin: 0 auto; break-inside: avoid; }}
section + section {{ break-before: page; }}
article {{ display: flex; flex-direction: column; height: {_HEIGHT}mm; padding: 1.5mm; text-align: center; }}
article {{ border: dashed #888; border-width: 0 0.2mm 0.2mm 0; }}
article {{ line-height: {_LINE_HEIGHT}; overflow: hidden; overflow-wrap: anywhere; }}
h2 {{ display: grid; place-content: center; height: {_BAND}mm; border-radius: 3mm; background: #e6dbff; }}
h2 {{ flex: none; padding-inline: 1mm; -webkit-print-color-adjust: exact; print-color-adjust: exact; }}
ul {{ display: grid; flex: 1; align-content: space-evenly; column-gap: 1mm; list-style: none; }}
footer {{ display: grid; flex: none; place-content: center; height: {_FOOT}mm; color: #444; }}
.bare article {{ height: {_HEIGHT / 2}mm; }}
.bare h2 {{ flex: 1; }}
.bare ul {{ display: none; }}
@media screen {{ section {{ margin-bottom: 10mm; }} }}
@media print {{ header {{ display: none; }} }}
"""


def printable(deck: Deck, language: Language) -> bytes:
    """`language` is that of the instructions. Cards without taboo words are half as high."""
    is_bare = not any(card.taboo for card in deck.cards)
    count = 18 if is_bare else 9
    sheets = [deck.cards[start : start + count] for start in range(0, len(deck.cards), count)]
    hint = language.say(Text("decks.print.hint", cards=len(deck.cards), sheets=len(sheets)))
    labels = Language(deck.language) if Language(deck.language).texts("pages") else language
    parts = [
        f'<!doctype html><html lang="{escape(language.code)}"><head><meta charset="utf-8">',
        f'<link rel="icon" href="data:,"><title>{escape(deck.name)}</title><style>{_STYLE}</style></head>',
        f'<body><header><h1 dir="auto">{escape(deck.name)}</h1><p>{escape(hint)}</p></header>',
        f'<main lang="{escape(deck.language)}" class="{"bare" if is_bare else "full"}">',
        *(f"<section>{''.join(_card(card, deck, labels) for card in sheet)}</section>" for sheet in sheets),
        "</main></body></html>\n",
    ]
    return "\n".join(parts).encode()


def _card(card: Card, deck: Deck, language: Language) -> str:
    width = _WIDTH - 2 * _PADDING
    target, colour = in_capitals(card.target, deck.language), card.category.casefold()
    # A colour is named too, for printers that have none.
    category = Text(f"pages.colours.{colour}.name") if colour in _TINTS else card.category
    level = card.difficulty and Text(f"pages.difficulties.{card.difficulty}")
    foot = " · ".join(map(language.say, filter(None, (category, level))))
    tint = f";background:{_TINTS[colour]}" if colour in _TINTS else ""
    columns = 1 + sum(len(card.taboo) > most for most in _MOST_IN_COLUMNS)
    room = _HEIGHT - _BAND - _FOOT - 2 * _PADDING
    size = _type_size(card.taboo, _LARGEST_WORD, width / columns, room * columns)
    words = "".join(f'<li dir="auto">{escape(word)}</li>' for word in card.taboo)
    looks = {
        "h2": (escape(target), _type_size([target], _LARGEST_TARGET, width, _BAND), tint),
        "ul": (words, size, f";grid-template-columns:repeat({columns},1fr)"),
        "footer": (escape(foot), _type_size([foot], _LARGEST_FOOT, width, _FOOT), ""),
    }
    parts = (
        f'<{tag} dir="auto" style="font-size:{size}mm{more}">{content}</{tag}>'
        for tag, (content, size, more) in looks.items()
    )
    return f"\n<article>{''.join(parts)}</article>"


def _type_size(texts: Sequence[str], largest: float, width: float, height: float) -> float:
    """The largest type in which the texts fit their box, each from a new line."""
    measured = [(text, _letter_width(text)) for text in texts if text]
    size = largest
    while size > _SMALLEST:
        lines, is_unbroken = 0, True
        for text, letter in measured:
            across = max(1, int(width / (size * letter)))
            lines += 1 if len(text) <= across else len(textwrap.wrap(text, across))
            longest = max(map(len, text.split()))
            is_unbroken &= longest <= across or longest * letter * _SMALLEST_UNBROKEN > width
        if lines * size * _LINE_HEIGHT <= height and is_unbroken:
            break
        size = round(size - 0.2, 1)
    return size


def _letter_width(text: str) -> float:
    """A generous mean, as a part of the type's size."""

    def width(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%":
            return 1.1
        return 0.76 if letter.isupper() else 0.58

    return sum(map(width, text)) / len(text)
