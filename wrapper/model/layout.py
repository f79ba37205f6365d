"""How a grid is to be read: the part of a table's plan that shapers follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wrapper.model.cell import Cell
from wrapper.model.grid import Grid, Row
from wrapper.model.text import without_colon


@dataclass(frozen=True, slots=True, eq=False)
class RowLabel:
    """What a row is called, and what it stands under."""

    cell: Cell
    text: str
    """Without any marks that indent it."""
    parent: "RowLabel | None" = None
    depth: int = 0

    @property
    def name(self) -> str:
        """What it is called in the labels of its members."""
        return without_colon(self.text)

    @property
    def levels(self) -> tuple[str, ...]:
        levels, label = [self.text], self.parent
        while label:
            levels.append(label.name)
            label = label.parent
        return tuple(reversed(levels))


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """One of the tables that a grid is made of. Most grids are one."""

    header: Sequence[Row]
    records: Sequence[Row]
    labels: Mapping[Row, RowLabel]
    """Of the rows that have a parent, or that are indented by leading marks."""
    sections: Mapping[Row, RowLabel]
    """The section rows."""
    memberships: Sequence[tuple[RowLabel, ...]]
    """For each record, the sections that it is in and that are not in its label. Empty if no record has any."""
    heading: str
    notes: Sequence[str]
    orders: Mapping[Row, Sequence[int]]
    """Of the records under a header that has shifted: the column that holds the value for each title."""
    details: Mapping[Row, Sequence[Cell]]
    """Of the records that go on in the rows below them: the values of those rows."""


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    grid: Grid
    kind: str
    title: str | None
    notes: Sequence[str]
    """The lines from around the table, and a caption that is not its title."""
    header: range = range(0)
    """The places of the header's rows in the grid, from 0."""
    title_rows: frozenset[Row] = frozenset()
    """The rows whose text became the title."""
    parts: Sequence[Part] = ()
    label_columns: int = 1
    name_columns: range = range(1)
    """The columns that name the attributes of a vertical table, from 0."""
    has_blocks: bool = False
    """Blocks may stand side by side, to be stacked."""
    statement: str = ""
    """What a `measure` rule says of the scale and the unit, or `none`."""
    is_assumed: bool = False
    footnotes: Sequence[str] = ()
