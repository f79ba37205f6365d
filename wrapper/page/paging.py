"""Find the signs that a table goes on beyond the rows on the page."""

from turbohtml import Element

from wrapper.model.paging import Paging
from wrapper.page.page import Page


def paging_of(page: Page, table: Element) -> Paging:
    stated = table.attr("aria-rowcount") or ""
    return Paging(int(stated) if stated.isdecimal() and len(stated) < 10 else 0)
