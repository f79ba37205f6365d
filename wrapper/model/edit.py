"""What one line of an `edit` rule does to a draft. Columns and records count from 0."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Change(NamedTuple):
    texts: Mapping[int, Sequence[str]]
    """By column, all its values."""


class Cut(NamedTuple):
    column: int
    pattern: re.Pattern[str]
    titles: Sequence[str]


class Addition(NamedTuple):
    title: str
    texts: Sequence[str]
    source: int | None
    """The column that the values come from."""
    is_label: bool
    """Of a matrix: it belongs to every value of its row."""


class Filter(NamedTuple):
    records: Sequence[int]
    """Those that stay."""


Edit = Change | Cut | Addition | Filter
