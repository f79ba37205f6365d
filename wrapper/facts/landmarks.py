"""The functions by which a wrapper finds its table and its header again, wherever they have moved."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from wrapper.facts.content import folded
from wrapper.facts.line import LineFacts, LineTest
from wrapper.facts.registry import Subject, function
from wrapper.reading.cell import Cell
from wrapper.reading.surroundings import lines_around

if TYPE_CHECKING:
    from wrapper.facts.table import TableFacts

_MOST_LINES = 16


class TableLandmarks(Subject):
    scope = "table"

    @function
    def text_before(self, test: LineTest) -> str:
        """The text of the nearest of 16 lines before the table that passes the test. Other tables are passed over."""
        return _nearest(cast("TableFacts", self), test, before=True)

    @function
    def text_after(self, test: LineTest) -> str:
        """The text of the nearest of 16 lines after the table that passes the test. Other tables are passed over."""
        return _nearest(cast("TableFacts", self), test, before=False)


class RowLandmarks(Subject):
    scope = "row"
    filled: list[Cell]

    @function
    def title_share(self, texts: tuple[str, ...]) -> float:
        """The share of these texts that are values of the row, case and spacing aside."""
        own = {folded(cell.text) for cell in self.filled}
        return sum(folded(text) in own for text in texts) / (len(texts) or 1)


def _nearest(table: TableFacts, test: LineTest, *, before: bool) -> str:
    lines, nearer = lines_around(table.page, table.element, before=before), None
    for _ in range(_MOST_LINES):
        if (line := next(lines, None)) is None:
            break
        if line.block.tag == "table":
            lines = lines_around(table.page, line.block, before=before)
        elif test(nearer := LineFacts(table, line, nearer)):
            return nearer.text
    return ""
