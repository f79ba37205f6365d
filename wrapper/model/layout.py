"""How a grid is to be read: the part of a table's plan that shapers follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wrapper.model.cell import Cell
from wrapper.model.grid import Grid, Row
from wrapper.model.text import without_colon


@dataclass(frozen=True, slots=True, eq=False)
class RowLabel:
    """A row's label, and the label that it is nested under."""

    cell: Cell
    text: str
    """The label without any leading marks that indent it."""
    parent: "RowLabel | None" = None
    depth: int = 0

    @property
    def name(self) -> str:
        """The text without a closing colon, as it appears in the paths of the rows under it."""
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
    """One of the tables that a grid is divided into. Most grids have a single part."""

    header: Sequence[Row]
    records: Sequence[Row]
    labels: Mapping[Row, RowLabel]
    """The labels of the rows that have a parent, or that are indented by leading marks."""
    sections: Mapping[Row, RowLabel]
    """The section rows."""
    memberships: Sequence[tuple[RowLabel, ...]]
    """For each record, the sections that it is in and that are not in its label. Empty if no record has any."""
    heading: str
    notes: Sequence[str]
    orders: Mapping[Row, Sequence[int]]
    """For each record under a repeated header whose titles have moved: the column that holds each title's value."""
    details: Mapping[Row, Sequence[Cell]]
    """For each record that continues in detail rows below it: the cells of those rows."""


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
    margin: int = 0
    """How many columns without any text stand before the others."""
    label_columns: int = 1
    name_columns: range = range(1)
    """The columns that name the attributes of a vertical table, from 0."""
    has_blocks: bool = False
    """Whether the table may consist of side-by-side blocks, which are to be stacked."""
    statement: str = ""
    """What a `measure` rule says of the scale and the unit, or `none`."""
    is_assumed: bool = False
    footnotes: Sequence[str] = ()
