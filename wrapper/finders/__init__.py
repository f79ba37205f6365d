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
    found = [(table, element) for table, elements in finders for element in elements]
    return [table(page, element, index) for index, (table, element) in enumerate(found, 1)]
