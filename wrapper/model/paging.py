"""What a page says of the rows of a table that it does not show."""

from collections.abc import Collection
from typing import NamedTuple

RENDERED = "data-wrapper-rendered"
"""The attribute on the root of a page that comes from the browser."""
CONTROL = "data-wrapper-control"
"""The attribute by which the browser finds an element of such a page again, to click it."""


class Counter(NamedTuple):
    """A text such as `1–10 of 200` or `Page 1 of 20`."""

    first: int = 0
    last: int = 0
    total: int = 0


class Pager(NamedTuple):
    """The link or button that leads to the next page."""

    address: str
    """Empty if the next page is reached only by a script."""
    control: str
    """Its value of `CONTROL`."""
    later_pages: int
    """How many later page numbers stand beside it."""
    is_marked: bool
    """Whether its markup or its address shows that it is a pager."""


class Paging(NamedTuple):
    row_count: int = 0
    """The `aria-rowcount`, which counts header rows too, and is -1 for an unknown number."""
    rows: Counter = Counter()
    pages: Counter = Counter()
    pager: Pager | None = None
    share: float = 0.0
    """The table's share of the text in the smallest element that also holds the counter or the pager."""
    edges: Collection[object] = ()
    """The origins of the table's own rows that look like a counter or a pager."""
    is_rendered: bool = False
    pages_read: int = 1
    is_cut_short: bool = False
    """Whether a later page was wanted but could not be read."""


NO_PAGING = Paging()
