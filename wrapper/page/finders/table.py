"""From the elements of a table's rows and cells to a grid. A finder says which elements those are."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from turbohtml import Element

from wrapper.model import regrid
from wrapper.model.cell import BOLD, ITALIC
from wrapper.model.grid import Grid, Row
from wrapper.page.context import ElementContext
from wrapper.page.finders.cells import CellReader, ReadRow
from wrapper.page.finders.spans import place
from wrapper.page.page import Page

WrittenRow = TypeVar("WrittenRow")
RowGroup = tuple[str, Sequence[Element], Sequence[WrittenRow]]
"""`thead`, `tbody` or `tfoot`, the elements of its rows, and what the finder knows of each."""

_INVISIBLE = ("hidden", "collapse")


class ElementTable(ABC, Generic[WrittenRow]):
    markup = "table"

    def __init__(self, page: Page, element: Element, index: int) -> None:
        self.page = page
        self.element = element
        self.context = ElementContext(page, element, index)

    @property
    @abstractmethod
    def written_rows(self) -> int: ...

    @abstractmethod
    def row_groups(self) -> list[RowGroup[WrittenRow]]:
        """In the order in which they are shown."""

    @abstractmethod
    def read_row(self, reader: CellReader, row: WrittenRow, marks: int, rows_left: int) -> ReadRow:
        """`marks` are those that the row gives its text, and `rows_left` counts to the end of its group."""

    def collapsed_columns(self) -> set[int]:
        """Those that the page folds away, from 0."""
        return set()

    def glance(self) -> Grid:
        style_of = self.page.styles.text_style
        groups = [(*group, [style_of(row, row.tag) for row in group[1]]) for group in self.row_groups()]
        # A table whose rows are all hidden is folded away as a whole, and is kept.
        folded = all(style.removed or style.visibility in _INVISIBLE for *_, styles in groups for style in styles)
        reader, read_row = CellReader(self.page), self.read_row
        rows, invisible = [], set()
        for name, elements, group, styles in groups:
            rows_left = len(group) if folded else len([style for style in styles if not style.removed])
            for element, written, style in zip(elements, group, styles, strict=True):
                if style.removed and not folded:
                    continue
                cells, origins = read_row(reader, written, style.emphasis & (BOLD | ITALIC), rows_left)
                rows.append(Row(cells, cells, name, element, origins))
                rows_left -= 1
                if style.visibility in _INVISIBLE and not folded:
                    invisible.add(element)
        for at, slots in enumerate(place([row.cells for row in rows], reader.spans, self.page.budget)):
            if slots is not (row := rows[at]).cells:
                rows[at] = row.with_slots(slots)
        if invisible:  # they go only now, since spans count them
            rows = [row for row in rows if row.origin not in invisible]
        grid = Grid(self.context, rows, bool(reader.spans), reader.is_whole, self.markup)
        if collapsed := self.collapsed_columns():
            return regrid.crop(grid, range(len(rows)), [at for at in range(grid.width) if at not in collapsed])
        return grid
