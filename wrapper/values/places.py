"""Look up what a table's trace says of each value."""

from collections.abc import Sequence

from wrapper.lazy import lazy
from wrapper.model.provenance import Measure, Reference, Texts, Trace


class Places:
    """Rows and columns of the table count from 0, and those of the grid from 1."""

    def __init__(self, trace: Trace | None, texts: Texts) -> None:
        self._trace = trace if trace and len(trace.columns) == len(texts.columns) else None
        self._rows = texts.rows

    def place(self, row: int, column: int) -> tuple[int, int] | None:
        if not self._trace or (position := self._position(row, column)) < 0:
            return None
        cell = self._trace.values.cells[position]
        if cell == self._trace.blank or (slot := self._trace.grid.firsts.get(cell)) is None:
            return None
        return slot // self._trace.grid.width + 1, slot % self._trace.grid.width + 1

    def references(self, row: int, column: int) -> Sequence[Reference]:
        references = self._trace and self._trace.references
        return references.get(self._position(row, column), ()) if references else ()

    def measure(self, row: int, column: int) -> Measure | None:
        return self._trace.measures.get(self._position(row, column)) if self._trace else None

    def _position(self, row: int, column: int) -> int:
        assert self._trace
        number, at = self._numbers.get(id(self._rows[row])), self._trace.columns[column]
        return -1 if number is None or at < 0 else number * self._trace.values.width + at

    @lazy
    def _numbers(self) -> dict[int, int]:
        return {id(row): number for number, row in enumerate(self._trace.rows if self._trace else ())}
