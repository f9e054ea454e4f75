"""A noise that is written down. "It goes bang" is a phrase pattern."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise, takewhile

from tabulis_voice.matcher.conversation import Clue
from tabulis_voice.matcher.lexicon import CACHED_WORDS, DOUBLED, STRETCH, Lexeme
from tabulis_voice.matcher.rules import SpokenRule, own_words
from tabulis_voice.matcher.text import Span, Speech, texts_of
from tabulis_voice.matcher.violation import Violation
from tabulis_voice.matcher.writing import unaccented

_KINDS = ("noise", "noisy", "syllable")
_REPEATED = re.compile(r"(.{2,6}?)\1+")
_LONGEST_NOISE = 40


@lru_cache(CACHED_WORDS)
def _kind(word: Lexeme, rule: str) -> str:
    """`noise` is never anything else, `noisy` is a word too, `syllable` is sung, and `odd` is no word."""
    data = word.lexicon.toml(f"rules/{rule}")
    text, lists, shapes = word.text, own_words(word.lexicon, rule), data["shapes"]
    if kind := next((name for name in _KINDS if text in lists[name]), ""):
        return kind
    if word.ordinary or not unaccented(text).isascii() or "'" in text:
        return ""
    plain = DOUBLED.sub(r"\1", text[:_LONGEST_NOISE])
    like = {
        name
        for name in lists
        for each in lists[name]
        if each[0] == text[0] and DOUBLED.sub(r"\1", each) == plain
    }
    if STRETCH.search(text) and not re.fullmatch(shapes["numeral_or_address"], text):
        if "exclamations" in like:
            return "noise" if re.match(shapes["long_howl"], text) else "syllable"
        stressed_word = len(plain) > 1 and any(each.use >= 3.5 for each in word.unstretched())
        return "" if stressed_word and like.isdisjoint(_KINDS) else "noise"
    if word.name or word.use >= 3.2:
        return ""
    if ("noise" in like and len(plain) > 3) or re.fullmatch(shapes["villains_laugh"], text):
        return "noise"
    unit = match[1] if (match := _REPEATED.fullmatch(text[:_LONGEST_NOISE])) else ""
    is_noise = unit and (len(text) >= 3 * len(unit) or _kind(word.lexicon.look_up(unit), rule) in _KINDS[:2])
    return "noise" if is_noise else "" if data.get("doubles_words") else "odd"


class SoundRule(SpokenRule):
    def find(self, speech: Clue) -> Iterator[Violation]:
        tokens, start = speech.all_tokens, 0
        kinds = [_kind(token.word, self.id) for token in tokens] + [""]
        while start < len(tokens):
            end = start
            # The "a" in "cock a doodle doo" and "rat a tat" goes with the noise.
            while kinds[end] or (
                start < end < len(tokens) and tokens[end].text in self.words["links"] and kinds[end + 1]
            ):
                end += 1
            if end > start and self._is_imitation(speech, start, end):
                yield self.violation(speech, tokens[start:end], "noise")
            elif span := self._chant(tokens[start : start + 3]) or self._broken_noise(
                tokens[start : start + 4]
            ):
                yield self.violation(speech, span, "noise")
            start = max(end, start + 1)
        yield from super().find(speech)

    def _chant(self, tokens: Span) -> Span:
        """A rare little word, over and over: "pap pap pap". People also say "no no no" and "big big big"."""
        _, text, word, _, hesitation = tokens[0]
        same = list(takewhile(lambda token: token.text == text, tokens))
        if len(same) < 2 or hesitation or text in self.words["exclamations"] or not 1 < len(text) <= 6:
            return ()
        if len(same) == 2:
            is_everyday = self.data.get("doubles_words") or f"{text} {text}" in self.data["terms"]
            return same if word.ordinary and word.use < 2.6 and not is_everyday else ()
        return same if word.use < 3.7 or text in self.words["misheard"] else ()

    def _broken_noise(self, tokens: Span) -> Span:
        """A noise that the recogniser split into words: "ka ching", "knee nor"."""
        joins = enumerate(accumulate(texts_of(tokens)), 1)
        return next(
            (tokens[:end] for end, text in joins if end > 1 and text in self.words["set_phrases"]), ()
        )

    def _is_imitation(self, speech: Speech, start: int, end: int) -> bool:
        tokens, words, terms = speech.all_tokens, self.words, self.data["terms"]
        before, after = tokens[start - 1].text if start else "", tokens[end].text if end < len(tokens) else ""
        run = [token for token in tokens[start:end] if token.text not in words["links"]]
        texts, phrase = texts_of(run), " ".join(["", before, *texts_of(tokens[start:end]), after, ""])
        if len(run) <= 2 and any(f" {term} " in phrase for term in terms):
            return False
        if not (speech.finished or after) and any(term.startswith(" ".join(texts) + " ") for term in terms):
            return False
        if words["hushes"].issuperset(texts) and (
            after in words["after_a_hush"] or not (speech.finished or after)
        ):
            return False
        if any(_kind(token.word, self.id) == "noise" for token in run):
            named = before in words["before_a_name"] or after in words["after_a_verb"]
            return not (named and len(run) == 1 and run[0].word.ordinary and not STRETCH.search(texts[0]))
        if all(token.hesitation or token.text in words["exclamations"] for token in tokens[start:end]):
            hums, *hoots = (
                sum(bool(re.match(self.data["shapes"][shape], text)) for text in texts)
                for shape in ("hum", "oo", "ah")
            )
            return hums >= 3 or min(hoots) >= 2
        said = [
            token.word for token in run if not token.hesitation and token.text not in words["exclamations"]
        ]
        if len(said) < 4:  # "All you do do" is no tune.
            said = [word for word in said if not word.is_a("function")]
        kinds = [_kind(word, self.id) for word in said]
        for (first, second), kind in zip(pairwise(word.text for word in said), kinds, strict=False):
            if first == second and (
                kind == "noisy" or (kind == "odd" and 1 < len(first) <= 6) or len(said) > 2
            ):
                return True
            # Tick tock, splish splash.
            frames = {re.sub(self.data["shapes"]["vowel"], "", each) for each in (first, second)}
            if first != second and len(first) > 3 and len(frames) == 1:
                return True
        return len(kinds) - kinds.count("odd") / 2 >= 3 and set(kinds) != {"odd"}
