"""From a file's bytes to its text."""

import chardet

from tabulis_voice.cards.limits import MAX_BYTES
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.errors import UserError
from tabulis_voice.language import Text

# Among all that chardet knows, a short Western deck often fits another Latin encoding best.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac_roman"),
    *("cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"),
)
# In these "crème" is "crčme" or "crÞme", so it takes more than a few loanwords' accents to tell.
_LOOKALIKES = ("cp1250", "cp850")
_ENOUGH_ACCENTS, _ENOUGH_SHARE = 12, 0.005


def decode(data: bytes, named: str | None, problems: list[Problem]) -> str:
    """The text, with every line ending as a line feed. `named` is the encoding that the user gave."""
    accents = len(data) - len(data.decode("ascii", "ignore"))
    candidates = _ENCODINGS + (
        _LOOKALIKES if accents >= max(_ENOUGH_ACCENTS, _ENOUGH_SHARE * len(data)) else ()
    )
    # All of the file is looked at, as its only accent may be on the last card.
    encoding = named or chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=candidates)["encoding"]
    if encoding is None:
        raise UserError(Text("decks.file.not_text"))
    if not named and not encoding.lower().startswith(("ascii", "utf-8")):
        message = Text("decks.encoding.guessed", encoding=encoding)
        problems.append(Problem(Kind.NOTE, message))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(Text("decks.encoding.invalid", line=line, encoding=encoding)) from None
    except (LookupError, ValueError):
        raise UserError(Text("decks.encoding.unknown", encoding=encoding)) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
