"""What a `columns` rule wants of a finished table."""

from typing import NamedTuple


class ColumnAction(NamedTuple):
    verb: str
    """keep, rename, drop or skip."""
    title: str = ""
    new_title: str | None = None


class Arrangement(NamedTuple):
    actions: tuple[ColumnAction, ...]
    place: str
    """The file and line of the rule, for messages."""
