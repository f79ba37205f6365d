"""Find the tables of a page. Each finder knows one kind of markup, and all give the same grids."""

from wrapper.finders.aria import AriaTable, find_aria_tables
from wrapper.finders.html import HtmlTable
from wrapper.model.grid import Candidate
from wrapper.page.page import Page


def find_tables(page: Page) -> list[Candidate]:
    """In the order of their numbers, which users store: a new finder goes last."""
    finders = (
        (HtmlTable, page.html_tables),
        (AriaTable, find_aria_tables(page)),
        (HtmlTable, [table for holder in page.uncommented for table in holder.select("table")]),
    )
    found = [(rank, table, element) for rank, (table, elements) in enumerate(finders) for element in elements]
    if (written := page.written) is not None:  # the tables of frames and shadow trees come after the page's own
        found.sort(key=lambda one: (one[2] not in written, one[0], written.get(one[2], 0)))
    return [table(page, element, index) for index, (_, table, element) in enumerate(found, 1)]
