"""Tells whether what sounds like a whole word may be only the beginning of another."""

import re
from functools import lru_cache

from tabulis_voice.language import Language
from tabulis_voice.matcher.lexicon import lexicon_of

_LEAST_SHARE = 0.05
"""Of the word's own use. Rarer words are not worth waiting for."""


@lru_cache(1000)
def may_go_on(heard: str, language: Language) -> bool:
    """True of "cat", which begins "category", and not of "kitchen", which begins only its own forms."""
    lexicon = lexicon_of(language)
    word = lexicon.look_up(lexicon.squash(heard))
    if not word.known:
        return True
    # A last vowel may be silent, or change as the word goes on.
    stem = re.sub(r"(?<=...)[aeiouy]$", "", word.text)
    begun = re.findall(b"\n(" + re.escape(stem.encode()) + b"[^\t]+)\t", lexicon.table("words"))
    longer = (lexicon.look_up(each.decode()) for each in begun)
    return sum(10**each.use for each in longer if not each.lemmas & word.lemmas) > _LEAST_SHARE * 10**word.use
