"""The function by which a rule finds a header row again from its titles."""

from __future__ import annotations

from wrapper.facts.content import folded
from wrapper.facts.registry import Subject, function
from wrapper.reading.cell import Cell


class RowTitles(Subject):
    scope = "row"
    filled: list[Cell]

    @function
    def title_share(self, texts: tuple[str, ...]) -> float:
        """The share of these texts that are values of the row, case and spacing aside."""
        own = {folded(cell.text) for cell in self.filled}
        return sum(folded(text) in own for text in texts) / (len(texts) or 1)
