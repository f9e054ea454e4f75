"""Finds a verb whose first part has moved to the end of its clause: "ruft dich morgen an" for ANRUFEN."""

from tabulis_voice.matcher.entries import Entry
from tabulis_voice.matcher.text import Span

_LONGEST_CLAUSE = 12


def split_verbs_of(entry: Entry) -> dict[str, str]:
    """From each bare verb to its particle, for the entry and for its kin that start as it does."""
    lexicon, found = entry.lexicon, {}
    if not lexicon.grammar.get("verbs_split"):
        return {}
    if len(entry.tokens) == 2 and "v" in entry.tokens[1].word.parts_of_speech:  # Rad fahren
        return {entry.tokens[1].word.us: entry.tokens[0].text}
    for word in map(lexicon.look_up, entry.family):
        if "v" in word.parts_of_speech and len(word.halves) > 1:
            (particle, _), (verb, _), *_ = word.halves
            if particle in lexicon.classes["verb_particles"] and entry.letters.startswith(particle):
                found[verb] = particle
    return found


def up_to_its_particle(verbs: dict[str, str], tokens: Span, start: int, finished: bool) -> Span:
    """Empty unless the particle ends the clause. In "er ruft an der Tür" it is a preposition."""
    word = tokens[start].word
    particles = {verbs[lemma] for lemma in word.lemmas | word.rare_lemmas if lemma in verbs}
    for end in range(start + 1, min(len(tokens), start + _LONGEST_CLAUSE)) if particles else ():
        if tokens[end - 1].pause or tokens[end].word.is_a("never_in_an_object"):
            break
        if tokens[end].text in particles:
            last = end + 1 == len(tokens)
            ends = finished if last else tokens[end].pause or tokens[end + 1].word.is_a("after_a_clause")
            if ends or not tokens[end].word.is_a("prepositions"):
                return tokens[start : end + 1]
    return ()
