"""From the elements of a table's rows and cells to a grid. A finder says which elements those are."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from turbohtml import Element

from wrapper.finders.cells import CellReader, ReadRow
from wrapper.finders.spans import place
from wrapper.model import regrid
from wrapper.model.cell import BOLD, ITALIC
from wrapper.model.grid import Grid, Row
from wrapper.page.context import ElementContext
from wrapper.page.page import Page

WrittenRow = TypeVar("WrittenRow")
RowGroup = tuple[str, list[tuple[Element, WrittenRow]]]
"""`thead`, `tbody` or `tfoot`, and for each of its rows the element and what the finder knows of it."""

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
        groups = [
            (name, [(row, style_of(row, row.tag), written) for row, written in rows])
            for name, rows in self.row_groups()
        ]
        # A table whose rows are all hidden is folded away as a whole, and is kept.
        folded = all(style.removed or style.visibility in _INVISIBLE for _, rows in groups for _, style, _ in rows)
        reader, read_row = CellReader(self.page), self.read_row
        read, invisible = [], set()
        for name, group in groups:
            shown = group if folded else [one for one in group if not one[1].removed]
            for position, (element, style, written) in enumerate(shown):
                marks = style.emphasis & (BOLD | ITALIC)
                read.append((name, element, *read_row(reader, written, marks, len(shown) - position)))
                if style.visibility in _INVISIBLE and not folded:
                    invisible.add(element)
        placed = zip(read, place([row[2] for row in read], reader.spans, self.page.budget), strict=True)
        rows = [Row(cells, slots, name, element, origins) for (name, element, cells, origins), slots in placed]
        if invisible:  # they go only now, since spans count them
            rows = [row for row in rows if row.origin not in invisible]
        grid = Grid(self.context, rows, bool(reader.spans), reader.is_whole, self.markup)
        if collapsed := self.collapsed_columns():
            return regrid.crop(grid, range(len(rows)), [at for at in range(grid.width) if at not in collapsed])
        return grid
