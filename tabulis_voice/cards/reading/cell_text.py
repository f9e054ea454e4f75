"""A cell's value as a spreadsheet shows it: 007, 1/3, £2.50, 7:30 or 25-Dec."""

import re
from functools import lru_cache

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from xlfmt import format_value

# These two stand for the short date of the reader's own region, which the file does not name.
_REGIONAL = {BUILTIN_FORMATS[14]: "yyyy-mm-dd", BUILTIN_FORMATS[22]: "yyyy-mm-dd h:mm"}
_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]'
_NAMES_IN_A_LANGUAGE = re.compile(r"\[\$-(?!\w*09\]|en-)[^\]]*\].*(?:mmm|ddd)", re.IGNORECASE)


def shown(value: object, number_format: str, date1904: bool) -> str | None:
    """None where the spreadsheet too has only #### to show."""
    if number_format == "General" and type(value) is int:
        return str(value)  # Whether a long one is cut to 1.2E+12 depends on its column's width.
    try:
        text = format_value(value, _for_xlfmt(number_format), date1904)
    except (ArithmeticError, ValueError):
        return None
    return None if text.startswith("###") else " ".join(text.split())


def is_regional(number_format: str) -> bool:
    """Whether its author may see another order of day and month, or their names in another language."""
    return number_format in _REGIONAL or _NAMES_IN_A_LANGUAGE.match(number_format) is not None


@lru_cache(maxsize=256)
def _for_xlfmt(number_format: str) -> str:
    """It drops a date's full stops unless they are escaped."""
    if not is_date_format(number_format):
        return number_format
    code = _REGIONAL.get(number_format, number_format)
    return re.sub(rf"({_LITERAL})|\.(?!0)", lambda match: match[1] or r"\.", code)
