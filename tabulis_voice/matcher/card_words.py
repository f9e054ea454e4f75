"""The rules `word`, `form` and `part`."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from rapidfuzz.distance import OSA

from tabulis_voice.matcher.entries import Entry, joined, stem
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.lexicon import compound_parts, look_up, toml, word_class
from tabulis_voice.matcher.pronunciation import english_sounds
from tabulis_voice.matcher.text import Speech, Token
from tabulis_voice.rules import Rule

_PREFIXES = ("un", "re", "non", "anti", "mini", "super", "mega")
_SUFFIXES = (
    "s",
    "es",
    "er",
    "ers",
    "y",
    "ey",
    "ie",
    "ies",
    "ish",
    "less",
    "like",
    "ful",
    "ness",
    "able",
    "esque",
)


class Kinship(IntEnum):
    """How a heard word is tied to an entry, closest first."""

    SAME = 0
    INFLECTED = 1
    DERIVED = 2
    COMPOUND = 3


Found = tuple[Kinship, Sequence[Token]]


class EntryFinder:
    """Finds one entry in speech, in any spelling or form."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self._words = [Entry.of(token.text, entry.written) for token in entry.tokens]
        self._halves = {part.text for part in compound_parts(entry.letters)}
        self._longest = max(map(len, entry.family | entry.keys)) + len("ings")
        self._kin = entry.keys | entry.family | self._words[0].family
        whole = look_up(entry.letters)
        self._in_dictionary = whole.ordinary
        self._is_initials = len(entry.letters) <= 5 and (
            not whole.ordinary or not set(entry.letters) & set("aeiouy") or len(entry.letters) == 2
        )

    def find(self, speech: Speech) -> Iterator[Found]:
        tokens = speech.all_tokens if self.entry.tokens[0].hesitation else speech.tokens
        for start, token in enumerate(tokens):
            if not self._may_start_at(token):
                continue
            found = self._word_by_word(tokens, start) or self._split(tokens, start)
            if found:
                yield found
            elif (kinship := self.kinship(token)) is not None and not _is_idiom(tokens, start, kinship):
                yield kinship, [token]

    def _may_start_at(self, token: Token) -> bool:
        """A quick test that rules out nearly every word."""
        word = token.word
        return (
            self.entry.letters.startswith(token.text[:2])
            or not word.ordinary
            or not word.lemmas.isdisjoint(self._kin)
            or bool(compound_parts(token.text))
        )

    def kinship(self, token: Token) -> Kinship | None:
        entry, word = self.entry, token.word
        if word.us in entry.keys or token.text == entry.text:
            return Kinship.SAME
        if token.text in word_class("function") and not entry.keys & word_class("function"):
            return None
        if not word.lemmas.isdisjoint(entry.lemmas):
            return Kinship.INFLECTED
        if not word.lemmas.isdisjoint(entry.family):
            return Kinship.DERIVED
        for part in compound_parts(token.text.removesuffix("'s")):
            if part.keeps_meaning and not look_up(part.text).lemmas.isdisjoint(entry.lemmas):
                return Kinship.COMPOUND
        return self._beyond_the_tables(token)

    def _beyond_the_tables(self, token: Token) -> Kinship | None:
        """Where one of the two words is in no dictionary, spelling is all that there is to go by."""
        heard, letters, word = token.text.replace("'", ""), self.entry.letters, token.word
        unlisted = not (word.ordinary or word.name or word.use >= 3.3)
        if len(letters) < 3 or (letters[1:3] not in heard and letters[:2] != heard[:2]):
            return None
        if not unlisted and (self._in_dictionary or look_up(letters).name):
            return Kinship.INFLECTED if heard == letters + "s" and not word.parts_of_speech else None
        if len(letters) > 3 and stem(heard) == stem(letters) and (unlisted or len(heard) > len(letters)):
            return Kinship.DERIVED
        if not unlisted:
            return None
        roots = {letters, letters + letters[-1], letters.removesuffix("e")}
        affixed = {root + suffix for root in roots for suffix in _SUFFIXES}
        if heard in affixed or heard in {prefix + letters for prefix in _PREFIXES}:
            return Kinship.DERIVED
        misspelt = len(letters) >= 6 and OSA.distance(heard, letters) <= 1 + (len(letters) >= 9)
        return (
            Kinship.SAME
            if misspelt and english_sounds(heard) == english_sounds(letters, by_rule=True)
            else None
        )

    def _word_by_word(self, tokens: Sequence[Token], start: int) -> Found | None:
        """An entry of several words, any of which may be inflected: "ran away", "fire trucks"."""
        if len(self._words) < 2 or tokens[start].word.lemmas.isdisjoint(self._words[0].family):
            return None
        span = tokens[start : start + len(self._words)]
        pairs = list(zip(span, self._words, strict=False))
        if len(span) < len(self._words) or any(
            token.word.lemmas.isdisjoint(word.family) for token, word in pairs
        ):
            return None
        same = all(joined([token]) in word.keys for token, word in pairs)
        return Kinship.SAME if same else Kinship.INFLECTED, span

    def _split(self, tokens: Sequence[Token], start: int) -> Found | None:
        """The entry's letters, divided otherwise than on the card: "tea pot", "t v"."""
        text = tokens[start].text
        for end in range(start + 1, min(len(tokens), start + self._longest)):
            text += tokens[end].text
            if len(text) > self._longest:
                break
            span = tokens[start : end + 1]
            if text[:2] != self.entry.letters[:2]:
                break
            word = look_up(text.replace("'", ""))
            same = word.us in self.entry.keys or joined(span) in self.entry.keys
            inflected = not word.lemmas.isdisjoint(self.entry.lemmas) or any(
                joined(span[:-1]) + lemma in self.entry.lemmas for lemma in span[-1].word.lemmas
            )
            if (same or inflected) and self._splits_naturally(span, same):
                return Kinship.SAME if same else Kinship.INFLECTED, span
        return None

    def _splits_naturally(self, span: Sequence[Token], same: bool) -> bool:
        """Not "a corn", "to get her" or "be at", and not spelled out, which is another rule."""
        if len(span[0].text) == len(span[1].text) == 1:
            return self._is_initials and (same or span[-1].text.endswith("s"))
        if span[0].at == span[-1].at or len(self._words) > 1:
            return True
        if any(token.pause for token in span[:-1]):
            return False
        if span[0].text in self._halves and not span[-1].word.lemmas.isdisjoint(self._halves):
            return True
        small = word_class("function") | word_class("particles")
        plain = not any(token.text in small or len(token.text) == 1 for token in span)
        return plain and (same or not self._in_dictionary)


def _is_idiom(tokens: Sequence[Token], at: int, kinship: Kinship) -> bool:
    """ "A bit" is no form of bite."""
    idioms = toml("classes")["idioms"]
    before = tokens[at - 1].text if at else ""
    return kinship != Kinship.SAME and before in idioms.get(tokens[at].text, "").split()


def flag_entry(finder: EntryFinder, speech: Speech) -> Iterator[Flag]:
    entry = finder.entry
    for kinship, span in finder.find(speech):
        if kinship == Kinship.SAME and not _inside_a_longer_word(speech, span):
            yield speech.flag(Rule.WORD, span, f"{entry.shown} is on the card.", entry.written)
        else:
            how = "has {} in it" if kinship in (Kinship.SAME, Kinship.COMPOUND) else "is a form of {}"
            reason = f"“{speech.heard(span)}” {how.format(entry.shown)}."
            yield speech.flag(Rule.FORM, span, reason, entry.written)


def flag_part(finder: EntryFinder, speech: Speech) -> Iterator[Flag]:
    part = finder.entry
    for _, span in finder.find(speech):
        yield speech.flag(Rule.PART, span, f"{part.text.upper()} is a part of {part.shown}.", part.written)


def _inside_a_longer_word(speech: Speech, span: Sequence[Token]) -> bool:
    """As "run" is in "run-up"."""
    if span[0].at != span[-1].at or "-" not in speech.heard(span):
        return False
    whole = Speech([speech.words[span[0].at]]).tokens
    return len({token.text for token in whole}) > len({token.text for token in span})
