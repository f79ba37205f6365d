"""Find the tables of a page. Each finder knows one kind of markup, and all give the same grids."""

from collections.abc import Callable, Sequence
from typing import Any

from turbohtml import Element

from wrapper.model.grid import Candidate, Selectors
from wrapper.page.finders.aria import AriaTable, find_aria_tables
from wrapper.page.finders.blocks import BlockTable, find_runs
from wrapper.page.finders.html import HtmlTable
from wrapper.page.finders.listed import ListedTable
from wrapper.page.finders.named import find_named
from wrapper.page.finders.table import ElementTable
from wrapper.page.page import Page


def find_tables(page: Page, named: Sequence[Selectors] = ()) -> list[ElementTable[Any]]:
    """In the order of their numbers, which users store: a new finder goes last."""
    finders: tuple[tuple[Callable[[Page, Element, int], ElementTable[Any]], list[Element]], ...] = (
        (HtmlTable, page.html_tables),
        (AriaTable, find_aria_tables(page)),
        (HtmlTable, [table for holder in page.uncommented for table in holder.select("table")]),
    )
    found = [(rank, table, element) for rank, (table, elements) in enumerate(finders) for element in elements]
    if (written := page.written) is not None:  # the tables of frames and shadow trees come after the page's own
        found.sort(key=lambda one: (one[2] not in written, one[0], written.get(one[2], 0)))
    tables = [table(page, element, at) for at, (_, table, element) in enumerate(found, 1)]
    runs = [run for selectors in named for run in find_named(page, selectors)]
    return tables + [BlockTable(page, run, index) for index, run in enumerate(runs, len(tables) + 1)]


def find_blocks(page: Page, tables: Sequence[Candidate]) -> list[BlockTable]:
    """The tables that only their regularity tells, numbered after the others."""
    taken = {row for table in tables if isinstance(table, ListedTable) for row in table.row_elements}
    return [BlockTable(page, run, index) for index, run in enumerate(find_runs(page, taken), len(tables) + 1)]
