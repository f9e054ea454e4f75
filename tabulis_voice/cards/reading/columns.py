"""Works out what each column holds, from its name, its values and its place."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabulis_voice.cards.entries import tidy
from tabulis_voice.cards.problems import Kind, Problem
from tabulis_voice.cards.reading.table import Role, Table, quote
from tabulis_voice.cards.reading.values import Values
from tabulis_voice.cards.reading.vocabulary import find_series, role_of, target_strength, tokens
from tabulis_voice.errors import UserError


@dataclass
class Column:
    index: int
    label: str
    values: Values
    role: Role | None = None

    @property
    def named(self) -> Role | None:
        return role_of(self.label)

    @property
    def title(self) -> str:
        return f"column {self.index + 1}" + (f" ({quote(self.label)})" if self.label else "")

    @property
    def left_out(self) -> str:
        return f"{self.title} was left out; it holds {quote(self.values.texts[0])}"

    @property
    def examples(self) -> list[str]:
        return [tidy(text)[:60] for text in self.values.texts[:3]]


def describe_columns(table: Table) -> list[Column]:
    labels = table.labels or []
    if find_series(labels) == [list(range(len(labels)))] and not role_of(labels[0]):
        labels = []  # "Column1, Column2" says nothing.
    return [
        Column(at, labels[at] if at < len(labels) else "", Values.of(table.rows, at))
        for at in range(table.width())
    ]


def parse_roles(text: str) -> tuple[Role, ...]:
    """From a list such as "ignore,target,taboo"."""
    names = [name.strip().lower() for name in text.split(",")]
    if unknown := [name for name in names if name not in list(Role)]:
        raise UserError(f"a column can be {', '.join(Role)}, but not {quote(unknown[0])}")
    return tuple(map(Role, names))


def apply_roles(columns: Sequence[Column], roles: Sequence[Role]) -> None:
    """Gives the columns the roles that the user named. A last `taboo` runs on to the end of the row."""
    if roles.count(Role.TARGET) != 1:
        raise UserError("exactly one column must be the target")
    if roles.index(Role.TARGET) >= len(columns):
        raise UserError(f"the target cannot be column {roles.index(Role.TARGET) + 1} of {len(columns)}")
    rest = Role.TABOO if roles[-1] is Role.TABOO else Role.IGNORE
    for column in columns:
        column.role = roles[column.index] if column.index < len(roles) else rest


def infer_roles(columns: Sequence[Column], problems: list[Problem]) -> None:
    """Sets every role, the surest first. No column becomes the target if none can be."""
    _find_taboo_by_shape(columns, problems)
    _find_details(columns)
    _find_target(columns, problems)
    for column in _having(columns, Role.IGNORE):
        if column.values.cells and not column.label and not column.values.count_up:
            problems.append(Problem(Kind.NOTE, column.left_out))
    _find_category(columns, problems)
    _settle_the_rest(columns, problems)


def _open(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.role is None]


def _having(columns: Sequence[Column], role: Role) -> list[Column]:
    return [column for column in columns if column.role is role]


def _find_taboo_by_shape(columns: Sequence[Column], problems: list[Problem]) -> None:
    """Taboo words come several to a card: as a run of columns named alike, or as a list in one."""
    details = (Role.CATEGORY, Role.DIFFICULTY)
    series = [[columns[at] for at in run] for run in find_series([column.label for column in columns])]
    in_series = {column.index for run in series for column in run}
    singles = [column for column in columns if column.index not in in_series]
    lists = [[column] for column in singles if column.values.are_lists and not _names_target(column, columns)]
    shaped = [run for run in series + lists if run[0].named not in details]
    named = [run for run in shaped if run[0].named is Role.TABOO]
    loose = [column for column in columns if column.named is Role.TABOO]
    # Some authors call the target "the taboo word", and its taboo words "hints".
    target_is_named = any(
        column.named is Role.TARGET and not any(column is other for run in shaped for other in run)
        for column in columns
    )
    if not named and loose and (len(loose) > 1 or target_is_named or not shaped):
        if len(loose) > 1 or sum(bool(column.values.cells) for column in columns) > 1:
            for column in loose:
                column.role = Role.TABOO
        return
    rivals = named or [run for run in shaped if run[0].named is not Role.IGNORE]
    rivals = rivals or [run for run in shaped if _may_be_taboo_despite_its_name(run)]
    if not rivals:
        return
    best = max(rivals, key=lambda run: (len(run), round(run[0].values.distinct / run[0].values.row_count)))
    filled = sum(len(run[0].values.cells) for run in rivals)
    # Keys that are spelled differently from card to card never meet on one card.
    chosen = rivals if filled <= best[0].values.row_count else [best]
    for run in rivals:
        for column in run:
            column.role = Role.TABOO if any(run is other for other in chosen) else column.role or Role.IGNORE
    if len(chosen) < len(rivals):
        other = next(run for run in rivals if run is not best)
        message = f"the taboo words were read from {best[0].title}, but could be in {other[0].title}"
        problems.append(Problem(Kind.UNCLEAR, message))


def _may_be_taboo_despite_its_name(run: Sequence[Column]) -> bool:
    words = tokens(run[0].label)
    values = run[0].values
    is_shaped = len(run) > 1 or values.are_marked_lists or values.are_long_lists
    return "hint" in words or ("tags" not in words and is_shaped)


def _names_target(column: Column, columns: Sequence[Column]) -> bool:
    """Targets such as "Lennon, John" look like lists."""
    if column.values.are_marked_lists or column.named is not Role.TARGET:
        return False
    return column is max(
        columns, key=lambda other: target_strength(other.label) * (other.named is Role.TARGET)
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
        if named is Role.TARGET and target_strength(column.label) == 3:
            continue
        if named in (Role.CATEGORY, Role.DIFFICULTY):
            column.role = Role.IGNORE if _having(columns, named) else named
        elif named is Role.IGNORE or not values.cells or values.are_marked_lists or (is_code and is_filled):
            column.role = Role.IGNORE
        elif values.are_difficulties and named is None and not _having(columns, Role.DIFFICULTY):
            column.role = Role.DIFFICULTY


def _find_target(columns: Sequence[Column], problems: list[Problem]) -> None:
    def strength(column: Column) -> int:
        return 2 if column.named is Role.TABOO else target_strength(column.label)

    def rank(column: Column) -> tuple[bool, ...]:
        values = column.values
        filled = len(values.cells) >= values.row_count / 2
        return (filled, not values.repeat or is_pair, not values.are_numbers, not values.are_prose)

    is_pair = len(_open(columns)) == 2 and not any(column.label for column in columns)
    is_pair &= not _having(columns, Role.TABOO)
    candidates = _open(columns)
    taboo = _having(columns, Role.TABOO)
    has_candidate = any(strength(column) or all(rank(column)) for column in candidates)
    if len(taboo) > 1 and taboo[0].named is not Role.TABOO and not has_candidate:
        candidates = taboo[:1]  # word1 to word6, and nothing else
    # A column that looked like a detail is the target after all if nothing else can be.
    candidates = candidates or _last_resort(columns, problems)
    if not candidates:
        return
    best = max(
        candidates,
        key=lambda column: (strength(column) > 1, strength(column) > 2, rank(column), strength(column)),
    )
    best.role = Role.TARGET
    rivals = [
        c for c in candidates if c is not best and strength(c) == strength(best) and rank(c) == rank(best)
    ]
    if rivals and (strength(best) or taboo):
        message = f"the target was read from {best.title}, but could be {rivals[0].title}"
        problems.append(Problem(Kind.UNCLEAR, message))
    elif best.values.are_numbers and not strength(best):
        problems.append(Problem(Kind.UNCLEAR, f"the targets in {best.title} are all numbers"))


def _last_resort(columns: Sequence[Column], problems: list[Problem]) -> list[Column]:
    unused = [column for column in columns if column.role is not Role.TABOO and column.values.cells]
    named = [column for column in unused if column.named is Role.TARGET]
    if named or not _having(columns, Role.TABOO):
        return named
    unused = [column for column in unused if not column.values.are_marked_lists]
    wordy = [c for c in unused if not (c.values.count_up or c.values.repeat or c.values.are_difficulties)]
    if not wordy and len(taboo := _having(columns, Role.TABOO)) > 1:
        wordy = taboo[:1]
    if wordy:
        problems.append(Problem(Kind.UNCLEAR, "no column is named as the target, so check the first cards"))
    return wordy


def _find_category(columns: Sequence[Column], problems: list[Problem]) -> None:
    """An unnamed category stands before the target or after the last taboo word, and repeats itself."""
    if _having(columns, Role.CATEGORY) or not (targets := _having(columns, Role.TARGET)):
        return
    rest = [column for column in _open(columns) if not column.values.are_numbers]
    taboo_is_known = bool(_having(columns, Role.TABOO))
    for column in rest:
        if not column.values.repeat or 2 * column.values.distinct > targets[0].values.distinct:
            continue
        if column.index < targets[0].index or (taboo_is_known and column.label):
            column.role = Role.CATEGORY
            return
        others = [other.values.distinct for other in rest if other is not column]
        at_an_end = column is rest[-1] or (column is rest[0] and len(rest) > 5)
        if at_an_end and all(distinct >= 2 * column.values.distinct for distinct in others):
            column.role = Role.CATEGORY
            message = (
                f"{column.title} repeats a few names, so it was read as the category, not as a taboo word"
            )
            problems.append(Problem(Kind.UNCLEAR, message))
            return


def _settle_the_rest(columns: Sequence[Column], problems: list[Problem]) -> None:
    targets = _having(columns, Role.TARGET)
    taboo_is_known = bool(_having(columns, Role.TABOO))
    previous: Role | None = None
    for column in columns:
        values = column.values
        if column.role is None:
            is_before_target = not targets or (column.index < targets[0].index and not column.label)
            is_detail = (values.are_prose and not values.are_spaced_lists) or (
                values.are_numbers and len(values.cells) > max(2, values.row_count / 2)
            )
            if taboo_is_known:
                is_taboo = column.named is Role.TABOO or (previous is Role.TABOO and not tokens(column.label))
            else:
                is_taboo = not is_before_target
            column.role = Role.TABOO if is_taboo and not is_detail else Role.IGNORE
            if column.role is Role.IGNORE and targets and values.cells:
                kind = Kind.NOTE if column.label else Kind.UNCLEAR
                problems.append(Problem(kind, column.left_out))
        if values.cells or column.label:
            previous = column.role
