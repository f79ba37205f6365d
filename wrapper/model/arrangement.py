"""What a `columns` rule makes of a finished table."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Arrangement(NamedTuple):
    columns: Sequence[tuple[int | None, str]]
    """For each column of the result, its place in the table, or None for a blank one, and its title."""
    warnings: Sequence[str] = ()
    failure: str = ""
    details: Collection[int] = ()
    """The columns of units, scales and notes that follow the column which they speak of."""
