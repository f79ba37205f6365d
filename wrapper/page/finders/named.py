"""Tables that a rule names by selectors for their rows and cells."""

from collections.abc import Iterator

from turbohtml import Element

from wrapper.model.cell import HEADER
from wrapper.model.grid import Selectors
from wrapper.page.finders.blocks import BlockRun
from wrapper.page.finders.listed import ListedCell, ListedRow
from wrapper.page.page import Page
from wrapper.page.queries import common_ancestor, outermost

_HEADERS = "th,dt,[role=columnheader],[role=rowheader]"


def find_named(page: Page, selectors: Selectors) -> Iterator[BlockRun]:
    """One table for each match of the table's selector, or without one a single table of all the rows."""
    for scope in page.document.select(selectors.table) if selectors.table else [page.document]:
        elements = outermost(scope.select(selectors.rows))
        rows = [ListedRow(row, cells) for row in elements if (cells := _cells(row, selectors.cells))]
        if rows:
            holder = scope if isinstance(scope, Element) else common_ancestor(rows[0].element, rows[-1].element)
            yield BlockRun(holder, f"find {selectors.name}", rows)


def _cells(row: Element, selector: str) -> list[ListedCell]:
    return [ListedCell(cell, None, HEADER if cell.matches(_HEADERS) else 0) for cell in outermost(row.select(selector))]
