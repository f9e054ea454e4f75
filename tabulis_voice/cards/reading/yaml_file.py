"""Parses YAML into a tree."""

from typing import Any

import yaml

from tabulis_voice.cards.limits import check_depth, check_row_count, check_size, check_value_count
from tabulis_voice.cards.reading.documents import Branch, Node
from tabulis_voice.errors import UserError
from tabulis_voice.language import Text

_EXPANDED = Text("decks.place.expanded")


def parse_yaml(text: str) -> Branch:
    """A list of the file's documents. Nothing is converted, so No, Null and 007 stay as written."""
    builder = _YamlBuilder()
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.ScalarEvent):
                is_nothing = event.value == "~" and not event.style
                builder.add("" if is_nothing else event.value, event, 1, len(event.value))
            elif isinstance(event, yaml.CollectionStartEvent):
                builder.open(Branch([] if isinstance(event, yaml.MappingStartEvent) else None), event)
            elif isinstance(event, yaml.CollectionEndEvent):
                builder.close()
            elif isinstance(event, yaml.AliasEvent):
                builder.repeat(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(Text("decks.yaml.invalid", line=line, cause=error.problem)) from None
    except (yaml.YAMLError, UnicodeError):
        raise UserError(Text("decks.yaml.character")) from None
    return builder.root


class _YamlBuilder:
    """Builds from events, so that depth and what aliases expand to are bounded before they cost anything."""

    def __init__(self) -> None:
        self.root = self._branch = Branch()
        self._open: list[tuple[Branch, Any, int, int]] = []
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._count = self._letters = 0

    def add(self, node: Node, event: Any, size: int, letters: int) -> None:
        branch, line = self._branch, event.start_mark.line + 1
        if event.anchor:
            self._anchors[event.anchor] = (node, size, letters)
        self._count += size
        self._letters += letters
        if branch.keys is None:
            branch.lines.append(line)
            branch.values.append(node)
        elif len(branch.keys) > len(branch.values):
            branch.values.append(node)
        elif isinstance(node, str):
            branch.lines.append(line)
            branch.keys.append(node)
        else:
            raise UserError(Text("decks.yaml.key", line=line))

    def open(self, branch: Branch, event: Any) -> None:
        self._open.append((self._branch, event, self._count, self._letters))
        self._branch = branch
        check_depth(len(self._open))

    def close(self) -> None:
        branch = self._branch
        self._branch, event, before, letters_before = self._open.pop()
        size, self._count = self._count - before + 1, before
        letters, self._letters = self._letters - letters_before, letters_before
        self.add(branch, event, size, letters)
        check_row_count(len(self._branch.values))
        check_value_count(self._count)

    def repeat(self, event: Any) -> None:
        if event.anchor not in self._anchors:
            raise UserError(Text("decks.yaml.alias", line=event.start_mark.line + 1, name=event.anchor))
        node, size, letters = self._anchors[event.anchor]
        self.add(node, event, size, letters)
        check_value_count(self._count)
        check_size(self._letters, _EXPANDED)
