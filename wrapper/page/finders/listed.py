"""A table whose finder has listed its rows and cells, since their tags do not say what they are."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from turbohtml import Element, Node

from wrapper.lazy import lazy
from wrapper.page.finders.cells import CellReader, ReadRow
from wrapper.page.finders.spans import Span
from wrapper.page.finders.table import ElementTable, RowGroup


class ListedCell(NamedTuple):
    element: Element
    nodes: Sequence[Node] | None = None
    """Its content, if that is not just the element's."""
    marks: int = 0
    """Such as HEADER."""
    span: Span = (1, 1)


class ListedRow(NamedTuple):
    element: Element
    cells: Sequence[ListedCell]


class ListedTable(ElementTable[ListedRow]):
    @abstractmethod
    def list_rows(self) -> Iterable[ListedRow]: ...

    @property
    def written_rows(self) -> int:
        return len(self._rows)

    @property
    def row_elements(self) -> list[Element]:
        return [row.element for row in self._rows]

    def row_groups(self) -> list[RowGroup[ListedRow]]:
        return [("tbody", self.row_elements, self._rows)]

    def read_row(self, reader: CellReader, row: ListedRow, marks: int, rows_left: int) -> ReadRow:
        cells, elements = [], []
        for element, nodes, own, (width, height) in row.cells:
            span = width, min(height or rows_left, rows_left)
            if cell := reader.read_listed(element, nodes, marks, own, span):
                cells.append(cell)
                elements.append(element)
        return cells, elements

    @lazy
    def _rows(self) -> list[ListedRow]:
        return list(self.list_rows())
