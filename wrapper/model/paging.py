"""What a page says of the rows of a table that it does not show."""

from typing import NamedTuple


class Paging(NamedTuple):
    stated_rows: int = 0
    """How many rows the whole table is said to have, or 0."""
    has_next: bool = False
