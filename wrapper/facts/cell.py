"""Facts about one value of a shaped table, and about the markup that it came from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wrapper.facts.evidence import Evidence
from wrapper.facts.functions import at_row
from wrapper.facts.registry import FactSet, RowValue, Selector, derived_function, fact, function, given
from wrapper.lazy import lazy
from wrapper.model.cell import Cell
from wrapper.model.draft import DerivedCell, PathCell
from wrapper.model.grid import Context, Grid, Origin, Row


class Home(NamedTuple):
    """Where a cell stands on the page."""

    context: Context
    number: int
    row: Row
    cell: Cell
    origin: Origin


class Homes:
    """Those of a grid's cells. They are listed only if a rule asks about the markup."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def of(self, cell: Cell) -> Home | None:
        return self._homes.get(cell.source if isinstance(cell, DerivedCell) else cell)

    @lazy
    def _homes(self) -> dict[Cell, Home]:
        return {
            cell: Home(self._grid.context.of_row(row), number, row, cell, origin)
            for number, row in enumerate(self._grid.rows, 1)
            for cell, origin in zip(row.cells, row.cell_origins, strict=True)
        }


class Surroundings(NamedTuple):
    """What the cells of one column share."""

    homes: Homes
    title: str
    part_title: str
    separator: str
    place_of: Callable[[str], int | None]
    """The column with a title."""


class CellFacts(FactSet):
    scope = "cell"
    text: str = given(str, "The value. Of an indented label, only its own text.")
    number: int = given(int, "The place of its record, from 1.")

    def __init__(self, record: Sequence[Cell], number: int, column: int, around: Surroundings) -> None:
        self._record, self._cell, self._around = record, record[column], around
        self.text = self._cell.text
        self.number = number

    @lazy
    def home(self) -> Home | None:
        """None for a value that no cell of the page gives."""
        return self._around.homes.of(self._cell)

    @fact
    def title(self) -> str:
        """The title of its column."""
        return self._around.title

    @fact
    def part_title(self) -> str:
        """The title of its table."""
        return self._around.part_title

    @fact
    def full_text(self) -> str:
        """The value as the flat shape gives it, after any ancestors."""
        return self._around.separator.join(self._cell.levels) if isinstance(self._cell, PathCell) else self.text

    @fact
    def background(self) -> str:
        """The colour behind it or its row, as the page writes it, in lower case. Nothing for white."""
        return home.context.row_style(home.row, home.cell).background if (home := self.home) else ""

    @function
    def under(self, title: str) -> str:
        """The value that its record has in the column with this title."""
        place = self._around.place_of(title)
        return "" if place is None else self._record[place].text

    @function
    def attribute(self, name: str) -> str:
        """An attribute of the cell, or else of the first element in it that has it. `href` and `src` are made whole."""
        return home.context.origin_attribute(home.origin, name) if (home := self.home) else ""

    @function
    def attribute_at(self, selector: Selector, name: str) -> str:
        """An attribute of the first match of the CSS selector in the cell, or else of the nearest one around it."""
        return home.context.origin_attribute(home.origin, name, selector) if (home := self.home) else ""

    @function
    def text_at(self, selector: Selector) -> str:
        """The text of the first match of the CSS selector in the cell, even if that is hidden."""
        return home.context.origin_text_at(home.origin, selector) if (home := self.home) else ""

    @function
    def matches(self, selector: Selector) -> bool:
        """The cell, or an element in it, matches the CSS selector."""
        if (home := self.home) is None:
            return False
        return home.context.origin_matches(home.origin, selector) or home.context.origin_contains(home.origin, selector)


@derived_function("cell")
def row(evidence: Evidence, cell: CellFacts, value: RowValue) -> object:
    """The value for the row of the page in which the cell starts."""
    return at_row(evidence, None, cell.home.number, value) if cell.home else None
