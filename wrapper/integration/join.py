"""The merge join of chapter 3 of Lautert's thesis: sort both tables by their keys, then walk them side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, product
from typing import Literal

from wrapper.integration.provenance import shared_provenance, types_of
from wrapper.model.budget import FEW_CELLS, FEW_CHARACTERS, check_cells, check_growth, check_text
from wrapper.model.text import normalised
from wrapper.names import short_digest
from wrapper.settings import Settings
from wrapper.table import Table, origins_of
from wrapper.values.cell import Cell

How = Literal["inner", "left", "outer"]
Row = list[str]
Run = tuple[list[Row], list[Row]]
"""The rows of the left and of the right table that have one key."""


@dataclass(frozen=True)
class Side:
    table: Table
    key_columns: Sequence[int]

    def key(self, row: Row) -> list[str]:
        return [normalised(row[at]) for at in self.key_columns]

    def has_key(self, row: Row) -> bool:
        return all(text.strip() for text in self.key(row))


def join(left: Side, right: Side, how: How, settings: Settings) -> Table:
    """The left table's columns, then the right one's but for its keys. Rows are in the order of their keys."""
    runs = [
        (ours, theirs) for ours, theirs in _runs(left, right) if how == "outer" or (ours and (theirs or how == "left"))
    ]
    added = [at for at in range(len(right.table.columns)) if at not in right.key_columns]
    columns = [*left.table.columns, *(right.table.columns[at] for at in added)]
    _check_size(runs, left, right, added, settings)
    blank = [""] * len(right.table.columns)
    both = (left.table, right.table)
    totals = {id(row) for one in both for row, role in zip(one.rows, one.roles, strict=True) if role == "total"}
    pairs = [pair for ours, theirs in runs for pair in product(ours or [[]], theirs or [blank])]
    rows = [[*(one or _keys_alone(left, right, other)), *(other[at] for at in added)] for one, other in pairs]
    roles = ["total" if id(one) in totals or id(other) in totals else "record" for one, other in pairs]
    types = [*types_of(left.table), *map(types_of(right.table).__getitem__, added)]
    origin = short_digest([how, *((origins_of(side.table), list(side.key_columns)) for side in (left, right))])
    return Table(
        title=" + ".join(dict.fromkeys(table.title for table in both if table.title)) or None,
        columns=columns,
        rows=rows,
        column_paths=[*left.table.column_paths, *(right.table.column_paths[at] for at in added)],
        row_paths=[row[:1] for row in rows],
        roles=roles,
        notes=list(dict.fromkeys(note for table in both for note in table.notes)),
        warnings=[warning for table in both for warning in table.warnings],
        doubts=list(dict.fromkeys(doubt for table in both for doubt in table.doubts)),
        headings=[heading for heading in left.table.headings if heading in right.table.headings],
        _provenance=shared_provenance(both, types, rows, _cells(both, pairs, added), settings, [origin]),
    )


def _check_size(runs: Sequence[Run], left: Side, right: Side, added: Sequence[int], settings: Settings) -> None:
    """Before any row is made. Only keys that repeat on both sides count as growth, since a look-up is no mistake."""
    width = len(left.table.columns) + len(added)
    cells = characters = multiplied_cells = multiplied_characters = 0
    for ours, theirs in runs:
        own_cells = width * max(1, len(ours)) * max(1, len(theirs))
        own_characters = max(1, len(theirs)) * _length(ours)
        own_characters += max(1, len(ours)) * sum([len(row[at]) for row in theirs for at in added])
        cells += own_cells
        characters += own_characters
        if len(ours) > 1 and len(theirs) > 1:
            multiplied_cells += own_cells
            multiplied_characters += own_characters
    check_cells(cells, f"the number of cells in the join, {cells:,},", settings)
    check_text(characters, f"the number of characters in the join, {characters:,},", settings)
    rows = [*left.table.rows, *right.table.rows]
    if multiplied_cells > FEW_CELLS:
        check_growth(multiplied_cells, sum(map(len, rows)), "repeated keys multiply the cells", settings)
    if multiplied_characters > FEW_CHARACTERS:
        check_growth(multiplied_characters, _length(rows), "repeated keys multiply the characters", settings)


def _length(rows: Sequence[Row]) -> int:
    return sum(map(len, chain.from_iterable(rows)))


def _cells(
    both: Sequence[Table], pairs: Sequence[tuple[Row, Row]], added: Sequence[int]
) -> Iterator[list[Cell | None]]:
    cells = {id(row): own for table in both for row, own in zip(table.rows, table.cells, strict=True)}
    for one, other in pairs:
        ours, theirs = cells.get(id(one)), cells.get(id(other))
        yield [
            *(ours[at] if ours else None for at in range(len(both[0].columns))),
            *(theirs[at] if theirs else None for at in added),
        ]


def _runs(left: Side, right: Side) -> Iterator[Run]:
    lefts, rights = _groups(left), _groups(right)
    ours, theirs = next(lefts, None), next(rights, None)
    while ours or theirs:
        key = min(group[0] for group in (ours, theirs) if group)
        run: Run = ([], [])
        if ours and ours[0] == key:
            run[0].extend(ours[1])
            ours = next(lefts, None)
        if theirs and theirs[0] == key:
            run[1].extend(theirs[1])
            theirs = next(rights, None)
        yield run
    # A blank key matches nothing, as NULL does in SQL.
    yield from (([row], []) for row in left.table.rows if not left.has_key(row))
    yield from (([], [row]) for row in right.table.rows if not right.has_key(row))


def _groups(side: Side) -> Iterator[tuple[list[str], Iterator[Row]]]:
    return groupby(sorted(filter(side.has_key, side.table.rows), key=side.key), side.key)


def _keys_alone(left: Side, right: Side, right_row: Row) -> Row:
    """Make the left half of a right row that has no partner."""
    row = [""] * len(left.table.columns)
    for ours, theirs in zip(left.key_columns, right.key_columns, strict=True):
        row[ours] = right_row[theirs]
    return row
