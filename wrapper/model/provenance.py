"""What a finished table remembers of its page and its rules, to read its values by when they are asked for."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

from wrapper.lazy import lazy
from wrapper.settings import Settings

LONGEST_FOOTNOTE = 1000
"""A footnote is repeated for every cell that has its mark."""
COLUMN_TYPES = ("number", "date", "text")
"""What a rule or an option can make a column. The tidy shape also has `flag`."""


class Texts(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    column_paths: list[list[str]]
    row_paths: Sequence[list[str]]


class Measure(NamedTuple):
    unit: str = ""
    scale: int = 1


class Reference(NamedTuple):
    """A mark that is not in a cell's text, and the footnote that it links to, if any."""

    mark: str
    text: str


@dataclass
class Slots:
    """The identities of some rows of cells. All parts of a grid share those of its rows."""

    width: int
    listed: "array[int]"
    are_runs: bytes = b""
    """For each row, whether its identities count up from the first, which alone is listed."""

    @lazy
    def cells(self) -> "array[int]":
        """Row after row."""
        if not any(self.are_runs):
            return self.listed
        cells, listed = array("Q"), iter(self.listed)
        for is_run in self.are_runs:
            cells.extend(islice(count(next(listed)) if is_run else listed, self.width))
        return cells

    @lazy
    def firsts(self) -> dict[int, int]:
        """A merged cell has its first slot."""
        return dict(zip(reversed(self.cells), reversed(range(len(self.cells))), strict=True))


class Trace(NamedTuple):
    """Where the values of a table came from.

    Cells are named by the `identity` that they had while both the grid and the result were alive. So no cell is
    kept, and none is looked for until a place is asked.
    """

    grid: Slots
    values: Slots
    rows: Sequence[list[str]]
    """The table's own, by which they are known again if they are sorted or filtered."""
    columns: Sequence[int]
    """Those that the table still has, and -1 for a blank one that it has gained."""
    references: Mapping[int, Sequence[Reference]]
    """By the position among the cells of `values`."""
    measures: Mapping[int, Measure]
    """The same, of a tidy table."""
    totals: frozenset[int]
    """The grid's total rows, from 1."""
    is_turned: bool
    """Titles have become values, by transposing or un-pivoting."""
    blank: int
    """The cell that fills what no cell of the page covers."""


class Provenance(NamedTuple):
    settings: Settings
    language: str = ""
    statement: str = ""
    """What a `measure` rule says of the scale and the unit. After `none`, only a cell's own word gives a scale."""
    is_assumed: bool = False
    """The statement holds only if the table itself has none."""
    footnotes: Sequence[str] = ()
    types: Sequence[str] = ()
    """For each column, its type if that is fixed."""
    is_tidy: bool = False
    trace: Trace | None = None
    is_measured: bool = False
    """The trace has the units, scales and footnotes of all values, so none is to be read from the texts."""
    origins: tuple[str, ...] = ()
    """Of a merged or joined table: what it was made of."""

    def of_columns(self, kept: Sequence[int | None], rows: Sequence[list[str]]) -> "Provenance":
        """For a table that has only these columns, in these new rows. None stands for a blank column."""
        if trace := self.trace:
            trace = trace._replace(columns=[-1 if at is None else trace.columns[at] for at in kept], rows=list(rows))
        return self._replace(types=self.types and ["" if at is None else self.types[at] for at in kept], trace=trace)
