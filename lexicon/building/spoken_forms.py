"""What is said for a sign, a unit or a title: CLDR's units and currencies, and a curated list."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from building.curated import groups
from building.vocabulary import zipf

_ONE_LETTER_UNITS = ("length-meter", "mass-gram", "volume-liter", "electric-volt", "power-watt")
_PLAIN_UNITS = ("length-kilometer", "length-centimeter", "mass-kilogram", "volume-milliliter", "mass-pound")
_EVERYDAY = 5
"""So that "5 in a row" holds no inches."""


def find_spoken_forms(share: Path, language: str = "en") -> dict[str, list[str]]:
    locale = ElementTree.parse(share / "unicode" / "cldr" / "common" / "main" / f"{language}.xml")
    curated = ((written, said) for written, *ways in groups("spoken_forms", language) for said in ways)
    table = defaultdict(list)
    for written, said in dict.fromkeys(
        (*_units(locale, language), *(_currencies(locale) if language == "en" else ()), *curated)
    ):
        table[written.replace("_", " ")].append(said.replace("_", " "))
    return table


def _units(locale: ElementTree.ElementTree, language: str) -> Iterator[tuple[str, str]]:
    def plurals(length: str) -> dict[str, str]:
        units = locale.iterfind(f".//unitLength[@type='{length}']/unit")
        patterns = {unit.get("type", ""): unit.findtext("unitPattern[@count='other']", "") for unit in units}
        return {unit: text.replace("{0}", "").strip().lower() for unit, text in patterns.items()}

    names = plurals("long")
    signs = [(unit, sign) for unit, sign in plurals("narrow").items() if unit == "angle-degree"]
    for unit, short in (*plurals("short").items(), *signs):
        name = names.get(unit, "").replace("-", " ")
        if short in ("%", "°"):
            yield short, name
        is_clear = unit in _ONE_LETTER_UNITS if len(short) == 1 else zipf(short, language) < _EVERYDAY
        if (
            is_clear
            and short.isalpha()
            and short.isascii()
            and name.replace(" ", "").isalpha()
            and short != name
        ):
            yield f"0_{short}", name.replace(" ", "_")
            # "Km" is a unit with or without a number. "MB" and "HP" may be anything.
            if unit in _PLAIN_UNITS:
                yield short, name.replace(" ", "_")


def _currencies(locale: ElementTree.ElementTree) -> Iterator[tuple[str, str]]:
    for code, sign in {
        "USD": "$",
        "GBP": "£",
        "EUR": "€",
        "JPY": "¥",
        "INR": "₹",
        "KRW": "₩",
        "PHP": "₱",
    }.items():
        name = locale.findtext(f".//currency[@type='{code}']/displayName[@count='other']", "")
        yield sign, name.split()[-1].lower()
