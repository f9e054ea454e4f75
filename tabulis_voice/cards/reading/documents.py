"""Parses JSON and YAML into one kind of tree, in which every value is text and knows its line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any

from tabulis_voice.cards.limits import MAX_DEPTH, check_depth, check_row_count, check_value_count
from tabulis_voice.errors import UserError


@dataclass(slots=True)
class Branch:
    """A list, or a map if it has keys. Repeated keys are all kept."""

    keys: list[str] | None = None
    values: list["Node"] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


Node = str | Branch

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_JSON_VALUE = re.compile(_STRING + r'|[\[{]|[^\s,:\[\]{}"]+')
_SCRIPT_START = re.compile(
    r"(?:(?:export |const |let |var |window\.|module\.)[^\n=]{0,100}=|export default)\s*"
    r"|\w{1,100} = (?=[\[{] *+[\n({])"
)
_LOOSE_JSON = re.compile(
    rf"(?P<string>{_STRING})|'(?P<single>(?:[^'\\\n]|\\.)*+)'|(?P<comment>//[^\n]*|/\*[\s\S]*?(?:\*/|\Z))"
    r"|(?P<comma>,(?=\s*+[\]}])|;(?=\s*+\Z))|(?P<key>\b[^\W\d]\w*+(?=\s*+:))|(?P<unclosed>[\"'][^\n]*)"
    r"|(?P<tuple>[()])"
)
_LEADING_COMMENTS = re.compile(r"(?:\s+|//[^\n]*|/\*[\s\S]*?\*/)*+")


class _Pairs(list[tuple[str, Any]]):
    """A JSON object."""


def looks_like_json(text: str) -> bool:
    return text.startswith(("[", "{", '("', "('"), _json_start(text)[1])


def _json_start(text: str) -> tuple[int, int]:
    """Where `const cards =` starts, if the data was copied from a script, and where the data starts."""
    start = comments.end() if (comments := _LEADING_COMMENTS.match(text)) else 0
    return start, script.end() if (script := _SCRIPT_START.match(text, start)) else start


def parse_json(text: str) -> Branch:
    """A list of the file's documents: one, or one for each line of JSON Lines."""
    start = _json_start(text)[1]
    text = "\n" * text.count("\n", 0, start) + text[start:]
    check_value_count(text.count(","))
    try:
        documents = list(_json_documents(text))
    except json.JSONDecodeError:
        text = _LOOSE_JSON.sub(_tighten, _LOOSE_JSON.sub(_tighten, text))  # A comment can hide a last comma.
        try:
            documents = list(_json_documents(text))
        except json.JSONDecodeError as error:
            cause = (
                "it ends too soon"
                if error.pos >= len(text.rstrip())
                else error.msg.removesuffix(" at").lower()
            )
            raise UserError(f"line {error.lineno}, column {error.colno} is not valid JSON: {cause}") from None
    counts = (
        repeat(number, len(_JSON_VALUE.findall(line))) for number, line in enumerate(text.split("\n"), 1)
    )
    return _json_branch(documents, chain.from_iterable(counts), 0)


def _json_documents(text: str) -> Iterator[Any]:
    # Numbers stay as they are written.
    decoder = json.JSONDecoder(object_pairs_hook=_Pairs, parse_int=str, parse_float=str, parse_constant=str)
    gap = re.compile(r"[^\s,]")
    at = 0
    while start := gap.search(text, at):
        try:
            document, at = decoder.raw_decode(text, start.start())
        except RecursionError:
            check_depth(MAX_DEPTH + 1)
            raise
        yield document


def _tighten(match: re.Match[str]) -> str:
    """Strict JSON for what people type: comments, last commas, single quotes, bare keys and tuples."""
    match match.lastgroup:
        case "single":
            return '"' + re.sub(r'(?<!\\)"', r'\\"', match["single"].replace("\\'", "'")) + '"'
        case "tuple":
            return "[" if match[0] == "(" else "]"
        case "key":
            return f'"{match[0]}"'
        case "comment" | "comma":
            return "\n" * match[0].count("\n")
    return match[0]


def _json_branch(items: list[Any], lines: Iterator[int], depth: int) -> Branch:
    """`lines` gives the line of each key and value, in the order in which they are written."""
    check_depth(depth)
    check_row_count(len(items))
    keys: list[str] | None = [] if isinstance(items, _Pairs) else None
    values: list[Node] = []
    starts = []
    for item in items:
        starts.append(next(lines, 1))
        if keys is not None:
            key, item = item
            keys.append(key)
            next(lines, 1)
        if isinstance(item, list):
            item = _json_branch(item, lines, depth + 1)
        elif not isinstance(item, str):
            item = "" if item is None else json.dumps(item)
        values.append(item)
    return Branch(keys, values, starts)


def parse_yaml(text: str) -> Branch:
    """A list of the file's documents. Nothing is converted, so No, Null and 007 stay as written."""
    import yaml

    builder = _YamlBuilder()
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.ScalarEvent):
                is_nothing = event.value == "~" and not event.style
                builder.add("" if is_nothing else event.value, event, 1)
            elif isinstance(event, yaml.CollectionStartEvent):
                builder.open(Branch([] if isinstance(event, yaml.MappingStartEvent) else None), event)
            elif isinstance(event, yaml.CollectionEndEvent):
                builder.close()
            elif isinstance(event, yaml.AliasEvent):
                builder.repeat(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(f"line {line} is not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, UnicodeError):
        raise UserError("the file is not valid YAML: it holds a character that YAML forbids") from None
    return builder.root


class _YamlBuilder:
    """Builds from events, so that depth and what aliases expand to are bounded before they cost anything."""

    def __init__(self) -> None:
        self.root = self._branch = Branch()
        self._open: list[tuple[Branch, Any, int]] = []
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._count = 0

    def add(self, node: Node, event: Any, size: int) -> None:
        branch, line = self._branch, event.start_mark.line + 1
        if event.anchor:
            self._anchors[event.anchor] = (node, size)
        self._count += size
        if branch.keys is None:
            branch.lines.append(line)
            branch.values.append(node)
        elif len(branch.keys) > len(branch.values):
            branch.values.append(node)
        elif isinstance(node, str):
            branch.lines.append(line)
            branch.keys.append(node)
        else:
            raise UserError(f"line {line} has a list or map where a name should be")

    def open(self, branch: Branch, event: Any) -> None:
        self._open.append((self._branch, event, self._count))
        self._branch = branch
        check_depth(len(self._open))

    def close(self) -> None:
        branch = self._branch
        self._branch, event, before = self._open.pop()
        size, self._count = self._count - before + 1, before
        self.add(branch, event, size)
        check_row_count(len(self._branch.values))
        check_value_count(self._count)

    def repeat(self, event: Any) -> None:
        if event.anchor not in self._anchors:
            raise UserError(
                f"line {event.start_mark.line + 1} is not valid YAML: *{event.anchor} is not defined"
            )
        node, size = self._anchors[event.anchor]
        self.add(node, event, size)
        check_value_count(self._count)
