"""The rule `abbreviation`: clippings and initials, in both directions."""

from collections.abc import Iterator, Sequence

from tabulis_voice.matcher.card_words import EntryFinder, Kinship
from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.flag import Flag
from tabulis_voice.matcher.letters import letter_of
from tabulis_voice.matcher.lexicon import compound_parts, look_up, row, word_class
from tabulis_voice.matcher.text import Speech, Token
from tabulis_voice.rules import Rule

_SKIPPED_IN_INITIALS = ("of", "and", "the", "for")
_PET_ENDINGS = ("ies", "ie", "os", "o", "y", "s")


class AbbreviationFinder:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        others = {other for lemma in entry.lemmas | entry.keys for other in row("short_forms", lemma)}
        words = [token.text for token in entry.tokens]
        if len(words) > 1:
            # "Mobile phone" has the long form "mobile telephone".
            for at, word in enumerate(words):
                others |= {
                    " ".join([*words[:at], other, *words[at + 1 :]]) for other in row("short_forms", word)
                }
        self._listed = [EntryFinder(Entry.of(other, entry.written)) for other in sorted(others)]
        initials = {
            "".join(word[0] for word in words if word not in skip) for skip in ((), _SKIPPED_IN_INITIALS)
        }
        short = {
            other for other in others if len(other) <= 4 and not look_up(other).parts_of_speech.strip("n")
        }
        self._initials = {each for each in initials if len(each) > 1 and len(words) < len(entry.letters)}
        self._initials |= {each for each in short if not entry.letters.startswith(each)}
        self._is_initials = (
            1 < len(entry.letters) <= 5 and entry.written.isupper() and not look_up(entry.letters).ordinary
        )

    def listed(self) -> list[str]:
        return [finder.entry.text for finder in self._listed] + sorted(
            each.upper() for each in self._initials
        )

    def common(self) -> list[str]:
        return [finder.entry.text for finder in self._listed if look_up(finder.entry.letters).use >= 3]

    def find(self, speech: Speech) -> Iterator[Flag]:
        for span in self._spans(speech):
            heard, entry = speech.heard(span), self.entry
            short = sum(len(token.text) for token in span) < len(entry.letters)
            reason = (
                f"“{heard}” is short for {entry.shown}."
                if short
                else f"{entry.shown} is short for “{heard}”."
            )
            yield speech.flag(Rule.ABBREVIATION, span, reason, entry.written)

    def _spans(self, speech: Speech) -> Iterator[Sequence[Token]]:
        for finder in self._listed:
            for kinship, span in finder.find(speech):
                everyday = len(span) == 1 and span[0].text.removesuffix("'s") in word_class("function")
                if kinship <= Kinship.INFLECTED and (not everyday or speech.is_capitals(span[0])):
                    yield span
        tokens = speech.tokens
        for at, token in enumerate(tokens):
            if self._is_clipping(token):
                yield [token]
            for initials in self._initials:
                span = tokens[at : at + len(initials)]
                if token.text.removesuffix("s") == initials or token.text == initials:
                    if not token.word.ordinary or speech.is_capitals(token):
                        yield [token]
                elif "".join(letter_of(each.text) or "-" for each in span) == initials and _are_spelled(span):
                    yield span
            if self._is_initials and self._spells_out(span := tokens[at : at + len(self.entry.letters)]):
                yield span

    def _is_clipping(self, token: Token) -> bool:
        """A start of the word that is no word itself, perhaps with a pet ending: "trampo", "sandy" not."""
        letters = self.entry.letters
        if token.word.ordinary or token.word.name or len(self.entry.tokens) > 1 or compound_parts(token.text):
            return False
        cuts = {token.text, *(token.text.removesuffix(ending) for ending in _PET_ENDINGS)}
        return any(4 <= len(cut) <= len(letters) - 3 and letters.startswith(cut) for cut in cuts)

    def _spells_out(self, span: Sequence[Token]) -> bool:
        """Three initials in a row are seldom chance. Two often are, so those need the table."""
        weighty = all(len(token.text) > 3 and token.text not in word_class("function") for token in span)
        return len(span) > 2 and weighty and "".join(token.text[0] for token in span) == self.entry.letters


def _are_spelled(span: Sequence[Token]) -> bool:
    """ "Tee vee" is; "you are" is not."""
    return any(token.text not in word_class("function") for token in span)
