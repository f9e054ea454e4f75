"""The rules about card words in Spanish, German and Turkish."""

import subprocess
import sys

import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.language import Language
from tabulis_voice.matcher import CardMatcher, count_words

KIN = {
    "es": {
        "comer": "comen cómelo comiéndoselo comida",
        "dormir": "duerme durmiendo dormitorio",
        "pez": "peces pececito",
        "pan": "panes panadero panecillo",
        "rápido": "rápidas rápidamente rapidísimo rapidez",
        "niño": "niña niñez",
        "sol": "solar solecito girasol",
        "ducharse": "duchó ducha",
    },
    "de": {
        "laufen": "läuft lief gelaufen Läufer weglaufen Laufschuhe",
        "Haus": "Häuser Häuschen Haustür Krankenhaus",
        "fliegen": "flog Flug Flugzeug",
        "anrufen": "angerufen anzurufen Anruf",
        "Fuß": "Füßen Fussball",
        "Pinguin": "Pinguinchen Pinguinkostümverleih",
        "gut": "besser",
    },
    "tr": {
        "kitap": "kitabı kitaplarımızdan kitapsız kitapçıdakiler",
        "ağız": "ağzı ağzımızdaki",
        "saat": "saati saatler",
        "su": "suyu susuz sulamak",
        "gitmek": "gidiyor gidemeyeceklermiş gitti",
        "beklemek": "bekliyor beklerken",
        "buzdolabı": "buzdolabında buzdolapları",
        "İSTANBUL": "İstanbul'daki istanbullu",
        "IŞIK": "ışığı Işıklar",
    },
}
STRANGERS = {
    "es": {
        "casa": "casado casino caso",
        "papá": "papa papel",
        "sábana": "sabana",
        "sal": "salir sale salud sala",
        "vino": "viene vinieron",
        "comer": "como comercio cometa",
        "sol": "soldado solo soltero",
    },
    "de": {
        "SCHÖN": "schon schonen",
        "Eis": "Eisen Reis Kreis",
        "Wein": "weinen Schwein",
        "Kuchen": "Küche",
        "fangen": "anfangen",
        "Tisch": "fantastisch",
        "Ente": "Studenten",
    },
    "tr": {
        "kale": "kalem kalemi",
        "bal": "balık balığı balon",
        "KIR": "kir",
        "DİŞ": "dış dışarı",
        "yaz": "yazmak yazıyor",
        "yazmak": "yaz yazık",
        "at": "attı ateş adı",
    },
}


def each_word(table):
    return [
        (code, entry, word)
        for code, entries in table.items()
        for entry in entries
        for word in entries[entry].split()
    ]


def flags(code, card, clue, mode="classic", **options):
    target, *taboo = card.split(", ")
    return CardMatcher(Card(target, tuple(taboo)), mode, language=Language(code)).check(
        clue.split(), **options
    )


@pytest.mark.parametrize(("code", "entry", "word"), each_word(KIN))
def test_a_form_is_flagged(code, entry, word):
    assert [(flag.rule, flag.card_word) for flag in flags(code, f"xylo, {entry}", word)] == [("form", entry)]


@pytest.mark.parametrize(("code", "entry", "word"), each_word(STRANGERS))
def test_a_look_alike_is_legal(code, entry, word):
    assert flags(code, f"xylo, {entry}", word) == []


@pytest.mark.parametrize(
    ("code", "card", "clue", "rule", "heard"),
    [
        ("es", "PINGUINO", "un pingüino", "word", "pingüino"),
        ("es", "cerveza", "una servesa fría", "word", "servesa"),
        ("es", "veintiuno", "tiene 21 puntos", "word", "21"),
        ("es", "euro", "cuesta 5 €", "form", "€"),
        ("es", "casar", "ella se casa mañana", "form", "casa"),
        ("es", "cepillo de dientes", "para cada diente", "part", "diente"),
        ("es", "girasol", "mira al sol", "part", "sol"),
        ("es", "perro", "los dogs ladran", "translation", "dogs"),
        ("es", "rojo", "en inglés es red", "translation", "red"),
        ("de", "Kaese", "mit Käse", "word", "Käse"),
        ("de", "STRASSE", "die Straße", "word", "Straße"),
        ("de", "Kühlschrank", "im Kühl Schrank", "word", "Kühl Schrank"),
        ("de", "tausend", "genau 1.000 Gramm", "word", "1.000"),
        ("de", "aufräumen", "du räumst dein Zimmer auf und gehst", "form", "räumst dein Zimmer auf"),
        ("de", "Rad fahren", "er fährt gern Rad", "form", "fährt gern Rad"),
        ("de", "suchen", "jemand, der sucht", "form", "sucht"),
        ("de", "Zahnbürste", "für die Zähne", "part", "Zähne"),
        ("de", "Hund", "so ein Dog halt", "translation", "Dog"),
        ("tr", "BILGISAYAR", "bir bilgisayar", "word", "bilgisayar"),
        ("tr", "yirmi bir", "21 yaşında", "word", "21"),
        ("tr", "beş", "saat 5'te", "form", "5'te"),
        ("tr", "diş fırçası", "diş fırçanı al", "form", "diş fırçanı"),
        ("tr", "ayakkabı", "ayağına giyersin", "part", "ayağına"),
        ("tr", "dondurma", "Ice cream", "translation", "Ice cream"),
        ("tr", "kitap", "book'lar", "translation", "book'lar"),
    ],
)
def test_a_foul_has_its_rule_and_its_words(code, card, clue, rule, heard):
    assert [(flag.rule, flag.heard) for flag in flags(code, card, clue)][:1] == [(rule, heard)]


@pytest.mark.parametrize(
    ("code", "card", "clue"),
    [
        ("es", "venir", "el vino tinto"),
        ("es", "casar", "mi casa es grande"),
        ("es", "rojo", "una red de pescar"),
        ("es", "xylo, cepillo de dientes", "para los dientes"),
        ("de", "suchen", "die Sucht nach Nikotin"),
        ("de", "Geschenk", "das ist Gift"),
        ("de", "xylo, Kühlschrank", "ein Schrank in der Küche"),
        ("de", "xylo, aufhören", "man hört auf den Vater"),
        ("tr", "yardım etmek", "dans ediyor"),
        ("tr", "üst", "top oynarız"),
    ],
)
def test_the_sentence_makes_it_legal(code, card, clue):
    assert flags(code, card, clue) == []


def test_a_particle_that_may_be_a_preposition_waits_for_the_next_word():
    assert flags("de", "xylo, aufhören", "man hört auf", finished=False) == []
    assert [flag.rule for flag in flags("de", "xylo, aufhören", "man hört auf")] == ["form"]


@pytest.mark.parametrize(
    ("code", "entry", "clue"),
    [
        ("es", "bicicleta", "la bici"),
        ("es", "tele", "la televisión"),
        ("es", "Estados Unidos", "en EEUU"),
        ("de", "Lastkraftwagen", "ein LKW"),
        ("de", "Uni", "an der Universität"),
        ("tr", "televizyon", "TV'de"),
    ],
)
def test_a_short_form_is_flagged_in_junior(code, entry, clue):
    assert [flag.rule for flag in flags(code, entry, clue, "junior")] == ["abbreviation"]


@pytest.mark.parametrize(
    ("code", "target", "right", "wrong"),
    [
        ("es", "lápiz", "¿Lápices?", "lapicero"),
        ("es", "papá", "¡Papá!", "papa"),
        ("de", "Haus", "Häuser!", "Haustür"),
        ("de", "schön", "Schön?", "schon"),
        ("tr", "kitap", "Kitaplar!", "kitapçı"),
    ],
)
def test_a_guess_may_differ_in_number_only(code, target, right, wrong):
    matcher = CardMatcher(Card(target), "classic", language=Language(code))
    assert (matcher.find_target([right]), matcher.find_target([wrong])) == ((0, 0), None)


@pytest.mark.parametrize(
    ("code", "clue", "count"),
    [
        ("es", "eh, este es un, em, animal", 4),
        ("de", "äh, er geht um ähm 21 Uhr", 5),
        ("tr", "ııı, Ankara'da, şey, 1984 yılı", 3),
    ],
)
def test_hesitations_are_the_languages_own(code, clue, count):
    assert count_words(clue.split(), Language(code)) == count


def test_a_reason_has_the_languages_capitals():
    [flag] = flags("tr", "bilgisayar", "bilgi verir")
    assert flag.reason == "BİLGİ is a part of BİLGİSAYAR."


def test_only_the_language_in_play_is_read():
    program = """
import sys
opened = []
sys.addaudithook(lambda event, details: opened.append(str(details[0])) if event == "open" else None)
from pathlib import Path
from tabulis_voice.cards.card import Card
from tabulis_voice.language import Language
from tabulis_voice.matcher import CardMatcher
CardMatcher(Card("kedi"), "classic", language=Language("tr")).check(["cat", "7", "kediler"])
print(*{Path(path).parts[-3] for path in opened if path.endswith(".tsv")})
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["tr"]
