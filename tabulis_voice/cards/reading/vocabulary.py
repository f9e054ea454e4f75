"""What the name of a column or key suggests. It is one clue; the values below it are another."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from tabulis_voice.cards.reading.table import Group, Role


def _words(text: str) -> frozenset[str]:
    return frozenset(_fold(text).split())


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i").replace("ł", "l"))
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


_TABOO_STEMS = tuple(
    _words(
        "taboo tabu tabou forbid banned banword buzz prohib proib restrict avoid illegal blocked blacklist "
        "disallow exclu stopword verbot vietat interdit yasak zakaz zabran förbjud forbud kielle tiltott "
        "interzis terlarang запре табу заборон απαγορ ممنوع אסור 禁 금지 금기 タブー"
    )
)
_TABOO = _words("ban bans ng dont not cant cannot nono bad")
_TARGET = _words(
    "target guess guessword keyword main mainword targetword headword answer secret solution zielwort "
    "suchwort suchbegriff hauptwort lösung objetivo principal adivinar respuesta cible deviner indovinare "
    "alvo hedef ana anahtar cevap hasło ответ 目标词 答案 お題 정답 제시어"
)
_WORD = _words(
    "word term phrase concept prompt wort begriff palabra palavra paraula mot parola kelime sözcük woord "
    "słowo slovo ord sana szó cuvânt kata riječ слово λέξη كلمة کلمه מילה 词 词语 单词 単語 단어"
)
_NAME = _words(
    "name title text card item key question value entry nombre nome nom titel karte carta carte kart"
)
_PLURAL = _words(
    "words terms cards items entries phrases data list deck decks packs sets results records rows questions "
    "wordlist wörter woerter begriffe karten palabras palavras tarjetas cartas mots cartes parole kelimeler "
    "kartlar woorden słowa karty слова categories"
)
_CATEGORY_STEMS = tuple(_words("categor catégor kategor категор 类别 分类 カテゴリ 카테고리"))
_CATEGORY = _words(
    "theme topic genre group subject section pack deck set type colour color tema thema konu tür"
)
_DIFFICULTY_STEMS = tuple(
    _words("difficul dificul diffico schwierig zorluk trudno moeilijk complexity сложн 难度")
)
_DIFFICULTY = _words("level nivel niveau livello seviye poziom stufe уровень")
_ID = _words("id uuid guid pk no nr num number numero nummer index idx sıra lp cardnumber cardid unnamed")
_EXTRA = _words(
    "note notes notas comment comments remark remarks description definition explanation example hint "
    "translation image img picture photo icon emoji url link audio language lang locale dil sprache idioma "
    "author source points score puan date created updated version used status count tags slug"
)
_LEVELS = {
    "easy": _words("easy simple beginner leicht einfach fácil facile kolay łatwy makkelijk легко"),
    "medium": _words("medium normal moderate intermediate mittel medio media moyen orta średni средне"),
    "hard": _words("hard difficult advanced expert schwer schwierig difícil difficile zor trudny сложно"),
}
_ORDINALS = _words("one two three four five six first second third fourth fifth sixth st nd rd th")
_LONGEST_LABEL = 60


@lru_cache(maxsize=4096)
def tokens(label: str) -> tuple[str, ...]:
    """ "tabooWord_2" gives taboo, word, 2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", label[:_LONGEST_LABEL]))
    return tuple(re.findall(r"[^\W\d_]+|\d+", _fold(spaced)))


@lru_cache(maxsize=4096)
def role_of(label: str) -> Role | None:
    words = set(tokens(label))
    names_a_word = words & (_WORD | _PLURAL)
    if label.strip() in ("#", "№"):
        return Role.IGNORE
    if any(word.startswith(_DIFFICULTY_STEMS) for word in words) or words & _DIFFICULTY:
        return Role.DIFFICULTY
    if words & {"id", "count"}:
        return Role.IGNORE
    if any(word.startswith(_CATEGORY_STEMS) for word in words):
        return Role.CATEGORY
    if any(word.startswith(_TABOO_STEMS) for word in words) or (words & _TABOO and len(words) > 1):
        return Role.TABOO
    if words & _CATEGORY and not words & (_WORD | _TARGET):
        return Role.CATEGORY
    if words & _EXTRA or (words & _ID and not names_a_word) or words & {"number", "index"}:
        return Role.IGNORE
    return Role.TARGET if target_strength(label) else None


def target_strength(label: str) -> int:
    """3 for "guess word", 2 for "word", 1 for "name", else 0."""
    words = set(tokens(label))
    return 3 if words & _TARGET else 2 if words & _WORD else 1 if words & _NAME else 0


def names_a_collection(label: str) -> bool:
    """True of "cards" and "tabooCards", which hold a deck but are not a category."""
    words = tokens(label)
    return bool(words) and all(
        word in _PLURAL or word in _WORD or word in _NAME or word.startswith(_TABOO_STEMS) for word in words
    )


@lru_cache(maxsize=256)
def difficulty_of(text: str) -> str:
    word = _fold(text.strip()[:_LONGEST_LABEL])
    return next((level for level, words in _LEVELS.items() if word in words), "")


def under_heading(group: Group, heading: str) -> Group:
    if level := difficulty_of(heading):
        return Group(group.category, level)
    return group if names_a_collection(heading) else Group(heading, group.difficulty)


def find_series(labels: Sequence[str]) -> list[list[int]]:
    """Sets of columns named alike but for a count, such as x1, x2, x3, each in the order of its numbers."""
    by_stem: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for column, label in enumerate(labels):
        words = tokens(label)
        stem = tuple(word for at, word in enumerate(words) if not _counts(word, at))
        numbers = [int(word) for word in words if word.isdecimal()]
        # A bare "word" beside word1 and word2 is not one of them, but a bare "taboo" is.
        if words and (stem != words or role_of(label) is Role.TABOO):
            by_stem[stem].append((numbers[-1] if numbers else 0, column))
    return [[column for _, column in sorted(members)] for members in by_stem.values() if len(members) > 1]


def only_counts(label: str) -> bool:
    """True of "B" and "Second"."""
    words = tokens(label)
    return len(words) == 1 and not words[0].isdecimal() and _counts(words[0], 1)


def _counts(word: str, position: int) -> bool:
    return word.isdecimal() or word in _ORDINALS or (position > 0 and len(word) == 1 and word.isascii())
