"""Hears a guesser say the target."""

from tabulis_voice.matcher.card_words import EntryFinder, Kinship
from tabulis_voice.matcher.lexicon import look_up, word_class
from tabulis_voice.matcher.text import Speech, Token

_LONGEST_SPAN = 4


def find_guess(finder: EntryFinder, speech: Speech) -> tuple[int, int] | None:
    """The target in any spelling, singular or plural, or words that sound exactly like it."""
    target = finder.entry
    spans = [
        (span[0].at, span[-1].at)
        for kinship, span in finder.find(speech)
        if kinship == Kinship.SAME
        or (kinship == Kinship.INFLECTED and _differs_in_number(span[-1], target.tokens[-1]))
    ]
    wanted = set(look_up(target.letters).sounds) | _sounds_of(list(target.tokens))
    tokens = speech.tokens
    for start in range(len(tokens)):
        for end in range(start + 1, min(len(tokens), start + _LONGEST_SPAN) + 1):
            span = tokens[start:end]
            # "I" and "would" are said all the time, and seldom as a guess at eye or wood.
            chatter = len(tokens) > len(span) and all(token.text in word_class("function") for token in span)
            if not chatter and not wanted.isdisjoint(_sounds_of(span)):
                spans.append((span[0].at, span[-1].at))
    return min(spans, default=None)


def _differs_in_number(heard: Token, target: Token) -> bool:
    shorter, longer = (heard, target) if heard.word.us in target.word.lemmas else (target, heard)
    if longer.text.endswith("s"):
        return True
    # An irregular plural (mice), and not a tense or a comparison (ran, running, faster).
    is_noun = "n" in shorter.word.parts_of_speech
    return (
        is_noun
        and (
            longer.text.endswith(tuple(word_class("plural_endings")))
            or "v" not in shorter.word.parts_of_speech
        )
        and not longer.text.endswith(("er", "est", "ed", "ing"))
    )


def _sounds_of(tokens: list[Token]) -> set[str]:
    sounds = {""}
    for token in tokens[: 2 * _LONGEST_SPAN]:
        own = look_up(token.text.replace("'s", "s")).sounds[:2]
        sounds = {before + after.removeprefix(before[-1:]) for before in sounds for after in own}
    return sounds if len(tokens) <= 2 * _LONGEST_SPAN else set()
