"""Finds one entry in speech, in any spelling or form."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from tabulis_voice.matcher.entries import Entry, joined, stem
from tabulis_voice.matcher.lexicon import Lexeme
from tabulis_voice.matcher.pronunciation import sounds_by_rule, sounds_of
from tabulis_voice.matcher.split_verbs import split_verbs_of, up_to_its_particle
from tabulis_voice.matcher.text import Span, Speech, texts_of

_LONGEST_ENDING = 4
_LONGEST_OBJECT = 3
_EVERYDAY, _COMMONEST = 4.8, 6.1
_NUMERAL = re.compile(r"[IVX]|[\W\d]+")


class Kinship(IntEnum):
    """How a heard word is tied to an entry, closest first."""

    SAME = 0
    INFLECTED = 1
    DERIVED = 2
    COMPOUND = 3


Found = tuple[Kinship, Span]


class EntryFinder:
    def __init__(self, entry: Entry) -> None:
        self.entry, self._lexicon, letters = entry, entry.lexicon, entry.letters
        self._words = [Entry(entry.lexicon, token.text, entry.written) for token in entry.tokens]
        self._halves = {half for half, _ in entry.word.halves}
        self._longest = max(map(len, entry.family | entry.keys)) + _LONGEST_ENDING
        self._split_verbs = split_verbs_of(entry)
        self._kin = entry.keys | entry.family | self._words[0].family
        # Where compounds are made freely, they hold a stem that may be any of the word's kin: Schlaf-zimmer.
        self._in_compounds = entry.family if entry.lexicon.affixes else entry.lemmas
        pronounceable = len(letters) != 2 and not entry.lexicon.classes["vowels"].isdisjoint(letters)
        self._is_initials = len(letters) <= 5 and not (entry.word.ordinary and pronounceable)
        self._other_readings = [EntryFinder(other) for other in entry.other_readings]
        # WHO and LED look like everyday words. "Ok" and "tv" do not: they too are said letter by letter.
        said_as_a_word = any(len(sounds) <= len(letters) for sounds in entry.word.sounds[:1])
        self._needs_capitals = entry.is_acronym and entry.word.ordinary and said_as_a_word
        *verb, last = (token.word for token in entry.tokens)
        self._is_phrasal = len(verb) == 1 and "v" in verb[0].parts_of_speech and last.is_a("verb_particles")

    def find(self, speech: Speech) -> Iterator[Found]:
        for finder in (self, *self._other_readings):
            tokens = speech.all_tokens if finder.entry.tokens[0].hesitation else speech.tokens
            for kinship, span in finder._find_in(tokens, speech.finished):
                if len(span) > 1 or not self._needs_capitals or speech.is_capitals(span[0]):
                    yield kinship, span
            for at, tokens in speech.other_readings:
                # 747 may be "seven four seven" and I may be "one", but neither is enough to flag FOUR or ONE.
                is_numeral = bool(_NUMERAL.fullmatch(speech.heard_at(at)))
                for kinship, span in finder._find_in(tokens, finished=False):
                    if span[0].at <= at <= span[-1].at and (len(span) > 1 or not is_numeral):
                        yield kinship, span

    def _find_in(self, tokens: Span, finished: bool) -> Iterator[Found]:
        for start, token in enumerate(tokens):
            word = token.word
            if self._split_verbs and (span := up_to_its_particle(self._split_verbs, tokens, start, finished)):
                yield Kinship.INFLECTED, span
            # A quick test that rules out nearly every word.
            unrelated = word.ordinary and word.lemmas.isdisjoint(self._kin) and not word.halves
            if unrelated and not self.entry.letters.startswith(token.text[:2]):
                continue
            found = self._word_by_word(tokens, start) or self._split(tokens, start, finished)
            if found := found or (
                self._around_its_object(tokens, start, finished) if self._is_phrasal else None
            ):
                yield found
            elif (kinship := self._kinship(word)) is not None:
                # "A bit" is no form of bite.
                idioms = self._lexicon.grammar["idioms"].get(token.text, "").split()
                if kinship == Kinship.SAME or not start or tokens[start - 1].text not in idioms:
                    yield kinship, [token]

    def _kinship(self, word: Lexeme) -> Kinship | None:
        entry, look_up = self.entry, self._lexicon.look_up
        if word.us in entry.keys or word.text == entry.text:
            return Kinship.SAME
        if (
            word.bare != word.text
            and word.bare not in self._lexicon.small_talk
            and word.text.replace("'", "") in entry.keys
        ):
            return Kinship.SAME  # Cards often leave out the apostrophe of McDonald's.
        if word.is_a("function") and not entry.keys & self._lexicon.classes["function"]:
            return None
        if not word.lemmas.isdisjoint(entry.lemmas):
            return Kinship.INFLECTED
        if not word.lemmas.isdisjoint(entry.family):
            # Nobody hears DISLIKE in "like", or RENEWABLE in "new".
            buried = word.use >= _COMMONEST and word.text in entry.letters[1:]
            return None if buried else Kinship.DERIVED
        halves = (look_up(half) for half, meant in look_up(word.bare).halves if meant)
        if any(half.headwords & self._in_compounds for half in halves):
            return Kinship.COMPOUND
        return self._beyond_the_tables(word)

    def _beyond_the_tables(self, word: Lexeme) -> Kinship | None:
        """Where one of the two words is in no dictionary, spelling is all that there is to go by."""
        heard, letters, unlisted = word.text.replace("'", ""), self.entry.letters, word.is_unlisted(3.3)
        lexicon, grammar = self._lexicon, self._lexicon.grammar
        # Where spelling follows sound, "servesa" can only be CERVEZA.
        by_ear = grammar.get("spelled_as_it_sounds") and unlisted and len(letters) > 3
        if by_ear and sounds_of(word) == sounds_by_rule(lexicon, letters):
            return Kinship.SAME
        if len(letters) < 3 or (letters[1:3] not in heard and letters[:2] != heard[:2]):
            return None
        if not unlisted and (self.entry.word.ordinary or self.entry.word.name):
            return (
                Kinship.INFLECTED
                if heard == letters + grammar["plural"] and not word.parts_of_speech
                else None
            )
        may_derive = len(letters) > 3 and (unlisted or len(heard) > len(letters))
        if may_derive and stem(heard, grammar["stemmer"]) == stem(letters, grammar["stemmer"]):
            return Kinship.DERIVED
        if not unlisted:
            return None
        roots = {letters, letters + letters[-1], lexicon.rewrite("root", letters)}
        affixed = {root + suffix for root in roots for suffix in lexicon.classes["suffixes"]}
        if heard in affixed or heard in {prefix + letters for prefix in lexicon.classes["prefixes"]}:
            return Kinship.DERIVED
        misspelt = len(letters) >= 6 and OSA.distance(heard, letters) <= 1 + (len(letters) >= 9)
        # No rule tells how a name is said.
        long_name = len(letters) >= 8 and not self.entry.word.ordinary
        same = misspelt and (
            long_name or sounds_of(lexicon.look_up(heard)) == sounds_by_rule(lexicon, letters)
        )
        return Kinship.SAME if same else None

    def _word_by_word(self, tokens: Span, start: int) -> Found | None:
        """An entry of several words, any of which may be inflected: "ran away", "fire trucks"."""
        if not 1 < len(self._words) <= len(tokens) - start:
            return None
        span = tokens[start : start + len(self._words)]
        pairs = list(zip(span, self._words, strict=True))
        if any(token.word.lemmas.isdisjoint(word.family) for token, word in pairs):
            return None
        same = all(joined([token]) in word.keys for token, word in pairs)
        return Kinship.SAME if same else Kinship.INFLECTED, span

    def _around_its_object(self, tokens: Span, start: int, finished: bool) -> Found | None:
        """A verb apart from its particle: "turn it on", "threw the box away". Not "put it on the shelf"."""
        verb, particle = self._words
        if tokens[start].word.lemmas.isdisjoint(verb.lemmas):
            return None
        for end in range(start + 2, min(len(tokens), start + 2 + _LONGEST_OBJECT)):
            if (
                tokens[end - 2].pause
                or tokens[end - 1].pause
                or tokens[end - 1].word.is_a("never_in_an_object")
            ):
                break
            if tokens[end].word.us in particle.keys:
                after = tokens[end + 1 : end + 2]
                may_govern = (
                    (after[0].word.is_a("determiners") and not tokens[end].pause) if after else not finished
                )
                if not (may_govern and particle.word.is_a("prepositions")):
                    same = tokens[start].word.us in verb.keys
                    return Kinship.SAME if same else Kinship.INFLECTED, tokens[start : end + 1]
        return None

    def _split(self, tokens: Span, start: int, finished: bool) -> Found | None:
        """The entry's letters, divided otherwise than on the card: "tea pot", "t v"."""
        text = tokens[start].text
        for end in range(start + 1, min(len(tokens), start + self._longest)):
            text += tokens[end].text
            if len(text) > self._longest or text[:2] != self.entry.letters[:2]:
                break
            span, word = tokens[start : end + 1], self._lexicon.look_up(text.replace("'", ""))
            same = word.us in self.entry.keys or joined(span) in self.entry.keys
            lemmas = word.lemmas | {joined(span[:-1]) + lemma for lemma in span[-1].word.lemmas}
            # "A man kind of waves" holds no mankind.
            hedge = self._lexicon.grammar["hedges"].get(tokens[end].text) if len(self._words) == 1 else None
            if hedge and (tokens[end + 1].text == hedge if end + 1 < len(tokens) else not finished):
                break
            # New Yorkers.
            suffixed = (
                len(self._words) > 1
                and text.removeprefix(self.entry.letters) in self._lexicon.classes["suffixes"]
            )
            if (
                same or (suffixed and not span[-1].word.is_a("suffixes")) or lemmas & self.entry.lemmas
            ) and self._splits_naturally(span, same):
                return Kinship.SAME if same else Kinship.INFLECTED, span
        return None

    def _splits_naturally(self, span: Span, same: bool) -> bool:
        """Not "a corn", "to get her" or "be at", and not spelled out, which is another rule."""
        if len(span[0].text) == len(span[1].text) == 1:
            return self._is_initials and (same or span[-1].text.endswith(self._lexicon.grammar["plural"]))
        if span[0].at == span[-1].at or len(self._words) > 1:
            return True
        if any(token.pause for token in span[:-1]):
            return False
        if span[0].text in self._halves and not span[-1].word.lemmas.isdisjoint(self._halves):
            return True
        small = any(
            each.word.is_a("function") or each.word.is_a("particles") or len(each.text) == 1 for each in span
        )
        # Everyday words meet by chance: "a man go", "the car go".
        by_chance = all(token.word.use >= _EVERYDAY for token in span)
        return not small and ((same and not by_chance) or not self.entry.word.ordinary)


@lru_cache(1)
def find_entries(speech: Speech, *finders: EntryFinder) -> list[tuple[Entry, Kinship, Span]]:
    """Two rules share the answer. An entry inside a longer word, as in "run-up", makes a compound."""
    found = []
    for finder in finders:
        for kinship, span in finder.find(speech):
            hyphenated = kinship == Kinship.SAME and span[0].at == span[-1].at and "-" in speech.heard(span)
            whole = (
                set(texts_of(Speech(speech.lexicon, [speech.words[span[0].at]]).tokens)) if hyphenated else ()
            )
            found.append(
                (finder.entry, Kinship.COMPOUND if len(whole) > len(set(texts_of(span))) else kinship, span)
            )
    return found
