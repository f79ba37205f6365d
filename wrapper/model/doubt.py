"""A decision that was close."""

from typing import NamedTuple


class Doubt(NamedTuple):
    table: int
    """The number of the table on its page."""
    text: str
    """A short sentence with the other reading."""
    suggestion: str = ""
    """A rule, on one line, that gives the other reading."""
