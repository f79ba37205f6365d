"""What a merged table remembers of the tables in it, so that it can be taken apart and merged again."""

from typing import NamedTuple

ADDED = ("title", "headings", "source")
"""The columns that a merge can add, in their order. It always adds the last."""


class Member(NamedTuple):
    """One of the tables. Its rows follow those of the member before it."""

    source: str
    rows: int
    columns: list[int]
    """The places of its columns in the merged table, from 0."""
    table: int
    part: int
    kind: str
    title: str
    headings: list[str]


class Merger(NamedTuple):
    added: dict[str, str]
    """The titles of the last columns, by their names in `ADDED`."""
    types: list[str]
    """Of the other columns of a tidy table, and else empty."""
    levels: list[list[str]]
    """The same for the levels of their titles."""
    members: list[Member]
