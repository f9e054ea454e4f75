"""Builds the tables of a language that has an affixes.toml, from the sources that its sources.toml names."""

from collections.abc import Iterable, Iterator, Sequence

from building.affixed.compounds import find_compounds
from building.affixed.families import Stems, find_families, part_from_their_halves
from building.affixed.meanings import Meanings
from building.affixed.short_forms import find_short_forms
from building.affixed.sources import Sources
from building.affixed.words import Words
from building.spoken_forms import find_spoken_forms


def tables(sources: Sources) -> Iterator[tuple[str, Iterable[Sequence[str]]]]:
    words = Words(sources)
    yield "words", words.rows()
    yield "accented", words.accented().items()
    yield "inflections", words.inflections()
    yield "names", ((name, "") for name in sources.long_names)
    meanings, stems = Meanings(sources, words), Stems(sources)
    families = find_families(words, meanings, stems)
    compounds = find_compounds(words, meanings, families)
    part_from_their_halves(families, compounds, words)
    yield "families", ((word, " ".join(words.by_use(kin))) for word, kin in families.items() if kin)
    yield "compounds", ((word, " ".join(parts)) for word, parts in compounds.items())
    yield "short_forms", ((key, *sorted(others)) for key, others in find_short_forms(words, stems).items())
    spoken = find_spoken_forms(sources.share, sources.code)
    yield "spoken_forms", ((sources.fold(key), *map(sources.fold, ways)) for key, ways in spoken.items())
    yield "translations", meanings.translations()
