"""Tables that are told by their roles: https://www.w3.org/TR/wai-aria-1.2/#table"""

from turbohtml import Element

from wrapper.finders.cells import CellMarkup, CellReader, ReadRow
from wrapper.finders.table import ElementTable, RowGroup
from wrapper.lazy import lazy
from wrapper.page.page import Page

_TABLES = "[role=table],[role=grid],[role=treegrid]"
_HEADERS = "[role=columnheader],[role=rowheader]"
_CELLS = f"[role=cell],[role=gridcell],{_HEADERS}"
_MARKUP = CellMarkup(None, _HEADERS, "[aria-colspan],[aria-rowspan]", "aria-colspan", "aria-rowspan")


def find_aria_tables(page: Page) -> list[Element]:
    tables = page.document.select(f"[role]:is({_TABLES})")
    commented = {table for holder in page.uncommented for table in holder.select(_TABLES)}
    return [
        table
        for table in tables
        if table.tag != "table" and table not in commented and table.select_one("[role=row]:not(tr)")
    ]


class AriaTable(ElementTable):
    @property
    def written_rows(self) -> int:
        return len(self._rows)

    def row_groups(self) -> list[RowGroup]:
        return [("tbody", self._rows)]

    def read_row(self, reader: CellReader, row: Element, marks: int, rows_left: int) -> ReadRow:
        cells = [cell for cell in row.select(_CELLS) if cell.closest("[role=row]") == row]
        return reader.read(cells, _MARKUP, marks, rows_left)

    @lazy
    def _rows(self) -> list[Element]:
        return [row for row in self.element.select("[role=row]") if row.closest(f"table,{_TABLES}") == self.element]
