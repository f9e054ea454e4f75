"""The rule `sound`, where a noise is written down. "It goes bang" is a phrase pattern."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, takewhile

from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.lexicon import look_up, toml
from tabulis_voice.matcher.text import Speech, Token
from tabulis_voice.rules import Rule

REASON = "Making a noise or a tune is not allowed."
_STRETCH = re.compile(r"(.)\1{2,}")
_DOUBLED = re.compile(r"(.)\1+")
_REPEATED = re.compile(r"(.{2,6}?)\1+")
_VOWELS = re.compile("[aeiou]+")
_NUMERAL_OR_ADDRESS = re.compile("[clxvi]+|www|aaa")
_LONG_HOWL = re.compile("^o{6}|^a{6}")
_LAUGH = re.compile("[bm][uw]+a+(ha+){2,}h?")
_LONGEST_NOISE = 40


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(toml("sounds")[name].split())


@cache
def _without_doubles(name: str) -> frozenset[str]:
    return frozenset(_DOUBLED.sub(r"\1", word) for word in _listed(name))


@lru_cache(20_000)
def _kind(text: str) -> str:
    """`noise` is never anything else, `noisy` is a word too, `syllable` is sung, and `odd` is no word."""
    for name in ("noise", "noisy", "syllable"):
        if text in _listed(name):
            return name
    word, plain = look_up(text), _DOUBLED.sub(r"\1", text[:_LONGEST_NOISE])
    if word.ordinary or not text.isascii() or "'" in text:
        return ""
    if _STRETCH.search(text) and not _NUMERAL_OR_ADDRESS.fullmatch(text):
        if plain in _without_doubles("exclamations"):
            return "noise" if _LONG_HOWL.search(text) else "syllable"
        if any(plain in _without_doubles(name) for name in ("noise", "noisy", "syllable")):
            return "noise"
        stressed_word = any(look_up(_STRETCH.sub(keep, text)).use >= 3.5 for keep in (r"\1", r"\1\1"))
        return "" if stressed_word and len(plain) > 1 else "noise"
    if word.name or word.use >= 3.2:
        return ""
    if plain in _without_doubles("noise") and len(plain) > 3:
        return "noise"
    repeated = _REPEATED.fullmatch(text[:_LONGEST_NOISE])
    if _LAUGH.fullmatch(text):
        return "noise"
    if repeated and (_kind(repeated[1]) in ("noise", "noisy") or len(text) >= 3 * len(repeated[1])):
        return "noise"
    return "odd"


def find_sounds(speech: Speech) -> Iterator[Flag]:
    tokens, start = speech.all_tokens, 0
    while start < len(tokens):
        end = start
        while end < len(tokens) and (_kind(tokens[end].text) or _links(tokens, start, end)):
            end += 1
        run = tokens[start:end]
        before = tokens[start - 1].text if start else ""
        still_open = not speech.finished and end == len(tokens)
        after = tokens[end].text if end < len(tokens) else ""
        if run and _is_imitation(run, before, after, still_open):
            yield speech.flag(Rule.SOUND, run, REASON)
        elif span := _chant(tokens[start : start + 3]) or _broken_noise(tokens[start : start + 4]):
            yield speech.flag(Rule.SOUND, span, REASON)
        start = max(end, start + 1)


def _chant(tokens: Sequence[Token]) -> Sequence[Token]:
    """A rare little word, over and over: "pap pap pap". People also say "no no no" and "big big big"."""
    first = tokens[0]
    same = list(takewhile(lambda token: token.text == first.text, tokens))
    if (
        len(same) < 2
        or first.hesitation
        or first.text in _listed("exclamations")
        or not 1 < len(first.text) <= 6
    ):
        return ()
    if len(same) == 2:
        plain_word = first.word.ordinary and f"{first.text} {first.text}" not in toml("sounds")["words"]
        return same if plain_word and first.word.use < 2.6 else ()
    return same if first.word.use < 3.7 or first.text in _listed("misheard") else ()


def _broken_noise(tokens: Sequence[Token]) -> Sequence[Token]:
    """A noise that the recogniser split into words: "ka ching", "knee nor"."""
    text = tokens[0].text
    for end, token in enumerate(tokens[1:], 2):
        text += token.text
        if text in _listed("set_phrases"):
            return tokens[:end]
    return ()


def _links(tokens: Sequence[Token], start: int, at: int) -> bool:
    """The "a" in "cock a doodle doo" and "rat a tat"."""
    return tokens[at].text == "a" and start < at < len(tokens) - 1 and bool(_kind(tokens[at + 1].text))


def _is_imitation(run: Sequence[Token], before: str, after: str, still_open: bool) -> bool:
    texts = [token.text for token in run if token.text != "a"]
    phrase = " ".join([before, *(token.text for token in run), after])
    if any(f" {word} " in f" {phrase} " for word in toml("sounds")["words"]) and len(texts) <= 2:
        return False
    if still_open and any(word.startswith(" ".join(texts) + " ") for word in toml("sounds")["words"]):
        return False
    kinds = [_kind(text) for text in texts]
    if "noise" in kinds:
        named = (
            len(texts) == 1
            and (before in _listed("before_a_name") or after in _listed("after_a_verb"))
            and not _STRETCH.search(texts[0])
        )
        return not (named and run[0].word.ordinary)
    if all(token.hesitation or token.text in _listed("exclamations") for token in run):
        hums = sum("m" in text and text[0] in "hm" for text in texts)
        hoots = sum(text.startswith("oo") for text in texts), sum(text.startswith("a") for text in texts)
        return hums >= 3 or min(hoots) >= 2
    said = [(token.text, _kind(token.text)) for token in run if not token.hesitation and token.text != "a"]
    said = [(text, kind) for text, kind in said if text not in _listed("exclamations")]
    if len(said) < 4:  # "All you do do" is no tune.
        said = [(text, kind) for text, kind in said if text != "do"]
    for (first, kind), (second, _) in pairwise(said):
        if first == second and (kind == "noisy" or (kind == "odd" and 1 < len(first) <= 6) or len(said) > 2):
            return True
        # Tick tock, splish splash.
        if first != second and len(first) > 3 and _VOWELS.sub("", first) == _VOWELS.sub("", second):
            return True
    weights = {"noisy": 1.0, "syllable": 1.0, "odd": 0.5}
    return sum(weights[kind] for _, kind in said) >= 3 and any(kind != "odd" for _, kind in said)
