"""Tells a program from a deck, whatever its file is called."""

import re

from tabulis_voice.cards.reading.table import share

CODE_SUFFIXES = (
    *(".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".py", ".java", ".kt"),
    *(".swift", ".dart", ".cs", ".php", ".rb", ".go", ".rs", ".sql"),
)

_OPENING = re.compile(
    r"(?:\s+|//[^\n]*)*+(?:(?:export |const |let |var |window\.|module\.)[^\n=,]{0,100}=\s*[\[{]"
    r"|export default|\w{1,100} = [\[{] *+[\n({]|\([\"'])"
)
_DECLARATION = re.compile(
    r"^[ \t]*+(?:(?:export|const|let|var|val|final|static) [^\n=,]{1,100}= *+[\[{] *+[\[{\"']"
    r"|import [\w{}*, ]{1,200} from [\"'])",
    re.MULTILINE,
)
_OPENS_BLOCK = re.compile(r"[\w=:)] ?[\[{(]$", re.MULTILINE)
_CLOSES_BLOCK = re.compile(r"^[ \t]*+[\]})]++[;,]?$", re.MULTILINE)
_CALL = re.compile(r"\w\((?:\w+[:=] ?)?[\"'].*\)[;,]?$|[\"'\]}]\)+;$")
_LINES_JUDGED = 200


def opens_as_code(text: str) -> bool:
    return _OPENING.match(text) is not None


def is_source_code(text: str) -> bool:
    """For text that is not JSON or YAML: it declares a list, holds a block, or is mostly calls."""
    if _DECLARATION.search(text):
        return True
    if _OPENS_BLOCK.search(text) and _CLOSES_BLOCK.search(text):
        return True
    lines = [line.strip()[:1000] for line in text.split("\n", _LINES_JUDGED)[:_LINES_JUDGED] if line.strip()]
    return share([_CALL.search(line) for line in lines]) >= 0.5
