"""The index of a report: the tables in their order, under the page's headings."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from wrapper.errors import counted
from wrapper.explaining import explanation
from wrapper.explaining.inspection import Account
from wrapper.model.text import shortened
from wrapper.reporting.elements import Content, Element, tag
from wrapper.table import Table

_LONGEST_HEADING = 300
"""One that is never closed can hold the rest of the page."""
_COLUMNS_NAMED = 6


def draw_index(accounts: Sequence[Account]) -> Element:
    content: list[Content] = []
    above: list[str] = []
    for headings, group in groupby(accounts, lambda account: account.plan.facts.context.headings):
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(above, headings, strict=False))))
        # A table that follows a subsection has its own heading said again.
        for depth in range(max(0, min(shared, len(headings) - 1)), len(headings)):
            heading = shortened(headings[depth], _LONGEST_HEADING)
            content.append(tag("h2", heading, aria_level=depth + 2, style=f"--depth:{depth}"))
        content.append(tag("ul", _entries(list(group)), style=f"--depth:{max(0, len(headings) - 1)}"))
        above = headings
    return tag("nav", content, aria_label="Tables")


def _entries(accounts: Sequence[Account]) -> Iterator[Element]:
    for account in accounts:
        if account.plan.kept:
            yield from _kept(account)
    if rejected := [_link(one, f"table {one.plan.index}") for one in accounts if not one.plan.kept]:
        links = ([", " if position else None, link] for position, link in enumerate(rejected))
        yield tag("li", tag("span", "rejected"), tag("span.name", links))


def _kept(account: Account) -> Iterator[Element]:
    plan, tables = account.plan, account.tables
    is_whole = len(tables) == 1 and tables[0].part == 1
    if is_whole:
        size = explanation.size(tables[0])
    else:
        size = counted(len(tables), "part") if tables else explanation.fate(account)
    title = (tables[0].title if is_whole else plan.title) or _untitled(tables)
    yield _entry("li", str(plan.index), _link(account, title), size)
    for table in () if is_whole else tables:
        number = f"{plan.index}.{table.part}"
        link = tag("a", table.title or _untitled([table]), href=f"#table-{number}")
        yield _entry("li.part", number, link, explanation.size(table))


def _entry(name: str, number: str, link: Content, size: str) -> Element:
    return tag(name, tag("code", f"--table {number}"), tag("span.size", size), tag("span.name", link))


def _link(account: Account, text: str) -> Content:
    index = account.plan.index
    doubted = tag("span.doubted", "in doubt") if account.plan.doubts else None
    return tag("a", text, href=f"#table-{index}", id=f"entry-{index}"), doubted


def _untitled(tables: Sequence[Table]) -> str:
    titles = [shortened(title, 40) for table in tables[:1] for title in table.columns[:_COLUMNS_NAMED]]
    return f"Untitled: {' | '.join(titles)}" if titles else "Untitled"
