"""From the elements of a table's rows and cells to a grid. A finder says which elements those are."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from turbohtml import Element

from wrapper.finders.cells import CellReader, ReadRow
from wrapper.finders.spans import Span, place
from wrapper.model.cell import BLANK, Cell
from wrapper.model.grid import Grid, Row
from wrapper.page.context import ElementContext
from wrapper.page.page import Page

RowGroup = tuple[str, list[Element]]
"""`thead`, `tbody` or `tfoot`, and its rows."""


class ElementTable(ABC):
    def __init__(self, page: Page, element: Element, index: int) -> None:
        self.page = page
        self.element = element
        self.context = ElementContext(page, element, index)

    @property
    @abstractmethod
    def written_rows(self) -> int: ...

    @abstractmethod
    def row_groups(self) -> list[RowGroup]:
        """In the order in which they are shown."""

    @abstractmethod
    def read_row(self, reader: CellReader, row: Element, marks: int, rows_left: int) -> ReadRow:
        """`marks` are those that the row gives its text, and `rows_left` counts to the end of its group."""

    def glance(self) -> Grid:
        style_of = self.page.styles.text_style
        groups = [(name, [(row, style_of(row, row.tag)) for row in rows]) for name, rows in self.row_groups()]
        # A table whose rows are all hidden is folded away as a whole, and is kept.
        folded = all(style.removed for _, rows in groups for _, style in rows)
        reader, read_row = CellReader(self.page), self.read_row
        rows: list[Row] = []
        for name, group in groups:
            shown = group if folded else [one for one in group if not one[1].removed]
            for position, (element, style) in enumerate(shown):
                cells, origins = read_row(reader, element, style.emphasis, len(shown) - position)
                rows.append(Row(cells, cells, name, element, origins))
        return Grid(self.context, self._placed(rows, reader.spans), bool(reader.spans), reader.is_whole)

    def _placed(self, rows: list[Row], spans: dict[Cell, Span]) -> list[Row]:
        if spans:
            placed = zip(rows, place([row.cells for row in rows], spans, self.page.budget), strict=True)
            return [_with_slots(row, slots) for row, slots in placed]
        width = max([len(row.cells) for row in rows], default=0)
        self.page.budget.spend_cells(width * len(rows))
        return [
            row if len(row.cells) == width else _with_slots(row, [*row.cells, *[BLANK] * (width - len(row.cells))])
            for row in rows
        ]


def _with_slots(row: Row, slots: Sequence[Cell]) -> Row:
    return Row(row.cells, slots, row.group, row.origin, row.cell_origins)
