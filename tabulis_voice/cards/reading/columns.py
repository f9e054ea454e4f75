"""Works out what each column holds, from its name, its values and its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tabulis_voice.cards.entries import tidy
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.table import ColumnRole, Table, quote
from tabulis_voice.cards.reading.values import Values
from tabulis_voice.cards.reading.vocabulary import WORDS, find_series, role_of, target_strength, tokens
from tabulis_voice.errors import UserError
from tabulis_voice.language import Text


@dataclass
class Column:
    index: int
    label: str
    values: Values
    role: ColumnRole | None = None
    is_margin: bool = False
    """It lies beyond the header and an empty column, where people jot remarks."""

    @property
    def named(self) -> ColumnRole | None:
        return role_of(self.label)

    @property
    def title(self) -> str:
        if self.label:
            return Text("decks.place.named_column", number=self.index + 1, label=quote(self.label))
        return Text("decks.place.column", number=self.index + 1)

    @property
    def left_out(self) -> str:
        return Text("decks.column.left_out", column=self.title, value=quote(self.values.texts[0]))

    @property
    def examples(self) -> list[str]:
        return [tidy(text)[:60] for text in self.values.texts[:3]]


def describe_columns(table: Table) -> list[Column]:
    labels = table.labels or []
    if find_series(labels) == [list(range(len(labels)))] and not role_of(labels[0]):
        labels = []  # "Column1, Column2" says nothing.
    columns = [
        Column(at, labels[at] if at < len(labels) else "", Values.of(table.rows, at))
        for at in range(table.width())
    ]
    for before, column in pairwise(columns[len(labels) :] if labels else ()):
        column.is_margin = before.is_margin or not before.values.cells
    return columns


def parse_roles(text: str) -> tuple[ColumnRole, ...]:
    """From a list such as "ignore,target,taboo"."""
    names = [name.strip().lower() for name in text.split(",")]
    if unknown := [name for name in names if name not in list(ColumnRole)]:
        raise UserError(
            Text("decks.column.unknown_role", roles=", ".join(ColumnRole), role=quote(unknown[0]))
        )
    return tuple(map(ColumnRole, names))


def apply_roles(columns: Sequence[Column], roles: Sequence[ColumnRole]) -> None:
    """Gives the columns the roles that the user named. A last `taboo` runs on to the end of the row."""
    if roles.count(ColumnRole.TARGET) != 1:
        raise UserError(Text("decks.column.one_target"))
    if (number := roles.index(ColumnRole.TARGET) + 1) > len(columns):
        raise UserError(Text("decks.column.beyond", number=number, count=len(columns)))
    rest = ColumnRole.TABOO if roles[-1] is ColumnRole.TABOO else ColumnRole.IGNORE
    for column in columns:
        unnamed = ColumnRole.IGNORE if column.is_margin else rest
        column.role = roles[column.index] if column.index < len(roles) else unnamed


def copy_roles(columns: Sequence[Column], model: Sequence[Column], problems: list[Problem]) -> bool:
    """Gives another table the roles that the user named, if its header has their target too."""
    roles = {tokens(column.label): column.role for column in model if tokens(column.label)}
    if [roles.get(tokens(column.label)) for column in columns].count(ColumnRole.TARGET) != 1:
        return False
    for column in columns:
        column.role = ColumnRole.IGNORE if column.is_margin else roles.get(tokens(column.label))
    for column in _open(columns):
        if column.named in (ColumnRole.CATEGORY, ColumnRole.DIFFICULTY) and not _having(
            columns, column.named
        ):
            column.role = column.named
    _settle_the_rest(columns, problems)
    return True


def infer_roles(columns: Sequence[Column], problems: list[Problem]) -> None:
    """Sets every role, the surest first. No column becomes the target if none can be."""
    _find_taboo_by_shape([column for column in columns if not column.is_margin], problems)
    _find_details(columns)
    _find_target(columns, problems)
    for column in _having(columns, ColumnRole.IGNORE):
        if column.values.cells and not column.label and not column.values.count_up:
            problems.append(Problem(Kind.NOTE, column.left_out))
    _find_category(columns, problems)
    _settle_the_rest(columns, problems)


def _open(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.role is None]


def _having(columns: Sequence[Column], role: ColumnRole) -> list[Column]:
    return [column for column in columns if column.role is role]


def _find_taboo_by_shape(columns: Sequence[Column], problems: list[Problem]) -> None:
    """Taboo words come several to a card: as a run of columns named alike, or as a list in one."""
    details = (ColumnRole.CATEGORY, ColumnRole.DIFFICULTY)
    series = [[columns[at] for at in run] for run in find_series([column.label for column in columns])]
    in_series = {column.index for run in series for column in run}
    singles = [column for column in columns if column.index not in in_series]
    lists = [[column] for column in singles if column.values.are_lists and not _names_target(column, columns)]
    shaped = [run for run in series + lists if run[0].named not in details]
    named = [run for run in shaped if run[0].named is ColumnRole.TABOO]
    loose = [column for column in columns if column.named is ColumnRole.TABOO]
    # Some authors call the target "the taboo word", and its taboo words "hints".
    target_is_named = any(
        column.named is ColumnRole.TARGET and not any(column is other for run in shaped for other in run)
        for column in columns
    )
    if not named and loose and (len(loose) > 1 or target_is_named or not shaped):
        if len(loose) > 1 or sum(bool(column.values.cells) for column in columns) > 1:
            for column in loose:
                column.role = ColumnRole.TABOO
        return
    rivals = named or [run for run in shaped if run[0].named is not ColumnRole.IGNORE]
    rivals = rivals or [run for run in shaped if _may_be_taboo_despite_its_name(run)]
    if not rivals:
        return
    best = max(rivals, key=lambda run: (len(run), round(run[0].values.distinct / run[0].values.row_count)))
    filled = sum(len(run[0].values.cells) for run in rivals)
    # Keys that are spelled differently from card to card never meet on one card.
    chosen = rivals if filled <= best[0].values.row_count else [best]
    for run in rivals:
        is_chosen = any(run is other for other in chosen)
        for column in run:
            column.role = ColumnRole.TABOO if is_chosen else column.role or ColumnRole.IGNORE
    if len(chosen) < len(rivals):
        other = next(run for run in rivals if run is not best)
        message = Text("decks.column.rival_taboo", column=best[0].title, other=other[0].title)
        problems.append(Problem(Kind.UNCLEAR, message))


def _may_be_taboo_despite_its_name(run: Sequence[Column]) -> bool:
    words = set(tokens(run[0].label))
    values = run[0].values
    is_shaped = len(run) > 1 or values.are_marked_lists or values.are_long_lists
    return bool(words & WORDS["hint"]) or (not words & WORDS["tags"] and is_shaped)


def _names_target(column: Column, columns: Sequence[Column]) -> bool:
    """Targets such as "Lennon, John" look like lists."""
    if column.values.are_marked_lists or column.named is not ColumnRole.TARGET:
        return False
    return column is max(
        columns, key=lambda other: target_strength(other.label) * (other.named is ColumnRole.TARGET)
    )


def _find_details(columns: Sequence[Column]) -> None:
    # "card 1, card 2" are ids beside a column of words, but the targets where there is none.
    has_words = any(column.values.are_varied_words for column in _open(columns))
    for column in _open(columns):
        named, values = column.named, column.values
        is_filled = len(values.cells) > max(1, values.row_count / 2)
        is_code = values.count_up or (
            values.are_technical and has_words and target_strength(column.label) < 2
        )
        is_no_word = not values.cells or values.are_marked_lists or (is_code and is_filled)
        if named is ColumnRole.TARGET and target_strength(column.label) == 3:
            continue
        if named in (ColumnRole.CATEGORY, ColumnRole.DIFFICULTY):
            column.role = ColumnRole.IGNORE if _having(columns, named) else named
        elif named is ColumnRole.IGNORE or is_no_word or column.is_margin:
            column.role = ColumnRole.IGNORE
        elif values.are_difficulties and named is None and not _having(columns, ColumnRole.DIFFICULTY):
            column.role = ColumnRole.DIFFICULTY


def _find_target(columns: Sequence[Column], problems: list[Problem]) -> None:
    def strength(column: Column) -> int:
        return 2 if column.named is ColumnRole.TABOO else target_strength(column.label)

    def rank(column: Column) -> tuple[bool, ...]:
        values = column.values
        filled = len(values.cells) >= values.row_count / 2
        return (filled, not values.repeat or is_pair, not values.are_numbers, not values.are_prose)

    is_pair = len(_open(columns)) == 2 and not any(column.label for column in columns)
    is_pair &= not _having(columns, ColumnRole.TABOO)
    candidates = _open(columns)
    taboo = _having(columns, ColumnRole.TABOO)
    has_candidate = any(strength(column) or all(rank(column)) for column in candidates)
    if len(taboo) > 1 and taboo[0].named is not ColumnRole.TABOO and not has_candidate:
        candidates = taboo[:1]  # word1 to word6, and nothing else
    # A column that looked like a detail is the target after all if nothing else can be.
    candidates = candidates or _last_resort(columns, problems)
    if not candidates:
        return
    best = max(
        candidates,
        key=lambda column: (strength(column) > 1, strength(column) > 2, rank(column), strength(column)),
    )
    best.role = ColumnRole.TARGET
    rivals = [
        c for c in candidates if c is not best and strength(c) == strength(best) and rank(c) == rank(best)
    ]
    if rivals and (strength(best) or taboo):
        message = Text("decks.column.rival_target", column=best.title, other=rivals[0].title)
        problems.append(Problem(Kind.UNCLEAR, message))
    elif best.values.are_numbers and not strength(best):
        problems.append(Problem(Kind.UNCLEAR, Text("decks.column.numbers", column=best.title)))


def _last_resort(columns: Sequence[Column], problems: list[Problem]) -> list[Column]:
    unused = [column for column in columns if column.role is not ColumnRole.TABOO and column.values.cells]
    named = [column for column in unused if column.named is ColumnRole.TARGET]
    if named or not _having(columns, ColumnRole.TABOO):
        return named
    unused = [column for column in unused if not column.values.are_marked_lists]
    wordy = [c for c in unused if not (c.values.count_up or c.values.repeat or c.values.are_difficulties)]
    if not wordy and len(taboo := _having(columns, ColumnRole.TABOO)) > 1:
        wordy = taboo[:1]
    if wordy:
        problems.append(Problem(Kind.UNCLEAR, Text("decks.column.unnamed_target")))
    return wordy


def _find_category(columns: Sequence[Column], problems: list[Problem]) -> None:
    """An unnamed category stands before the target or after the last taboo word, and repeats itself."""
    if _having(columns, ColumnRole.CATEGORY) or not (targets := _having(columns, ColumnRole.TARGET)):
        return
    rest = [column for column in _open(columns) if not column.values.are_numbers]
    taboo_is_known = bool(_having(columns, ColumnRole.TABOO))
    for column in rest:
        if not column.values.repeat or 2 * column.values.distinct > targets[0].values.distinct:
            continue
        if column.index < targets[0].index or (taboo_is_known and column.label):
            column.role = ColumnRole.CATEGORY
            return
        others = [other.values.distinct for other in rest if other is not column]
        at_an_end = column is rest[-1] or (column is rest[0] and len(rest) > 5)
        if at_an_end and all(distinct >= 2 * column.values.distinct for distinct in others):
            column.role = ColumnRole.CATEGORY
            message = Text("decks.column.category", column=column.title)
            problems.append(Problem(Kind.UNCLEAR, message))
            return


def _settle_the_rest(columns: Sequence[Column], problems: list[Problem]) -> None:
    targets = _having(columns, ColumnRole.TARGET)
    taboo_is_known = bool(_having(columns, ColumnRole.TABOO))
    previous: ColumnRole | None = None
    for column in columns:
        values = column.values
        if column.role is None:
            is_before_target = not targets or (column.index < targets[0].index and not column.label)
            is_detail = (values.are_prose and not values.are_spaced_lists) or (
                values.are_numbers and len(values.cells) > max(2, values.row_count / 2)
            )
            if taboo_is_known:
                runs_on = previous is ColumnRole.TABOO and not tokens(column.label)
                is_taboo = column.named is ColumnRole.TABOO or runs_on
            else:
                is_taboo = not is_before_target
            column.role = ColumnRole.TABOO if is_taboo and not is_detail else ColumnRole.IGNORE
            if column.role is ColumnRole.IGNORE and targets and values.cells:
                kind = Kind.NOTE if column.label else Kind.UNCLEAR
                problems.append(Problem(kind, column.left_out))
        if values.cells or column.label:
            previous = column.role
