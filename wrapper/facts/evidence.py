"""What a rule is evaluated on: the facts of a table, and what has been decided of it so far."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from dataclasses import fields
from typing import Any, NamedTuple, Self

from wrapper.facts.content import NUMBER, SIGN
from wrapper.facts.registry import Fact, FactSet, attribute_reader, fact, given
from wrapper.facts.row import RowFacts
from wrapper.facts.seam import SeamFacts
from wrapper.facts.table import TableFacts
from wrapper.lazy import lazy
from wrapper.model.text import folded
from wrapper.settings import Settings

_MOST_LABEL_COLUMNS = 12
_SETTING_TYPES = {bool: "truth", int: "number", float: "number", str: "text", tuple: "list", re.Pattern: "pattern"}


class HeaderFacts(FactSet):
    scope, path, after = "table", "header", "header"
    header_start: int = given(int, "The number of the first header row, or 0.")
    header_end: int = given(int, "The number of the last header row, or 0.")

    def __init__(self, table: TableFacts, span: range) -> None:
        """`span` has the places of the header's rows in the grid, from 0."""
        self._table = table
        self.span = span
        self.header_start, self.header_end = (span.start + 1, span.stop) if span else (0, 0)

    @lazy
    def rows(self) -> list[RowFacts]:
        table = self._table
        return table.text_rows[table.position_of(self.header_start) : table.position_of(self.header_end + 1)]

    @lazy
    def texts(self) -> set[str]:
        return {cell.text for row in self.rows for cell in row.filled}

    @fact
    def label_columns(self) -> int:
        """How many leading columns hold the rows' labels: one label a row, under one title."""
        table = self._table
        header = [row.source.slots for row in self.rows]
        body = [row.source.slots for row in table.text_rows[table.position_of(self.header_end + 1) :] if row.values > 1]
        width = 1
        while width < min(table.columns - 1, _MOST_LABEL_COLUMNS):
            if any(len({cell for cell in slots[: width + 1] if cell.text}) > 1 for slots in (*header, *body)):
                break
            fresh = [slots[width] for slots in body if slots[width].text and slots[width] is not slots[width - 1]]
            titled_apart = any(slots[width].text and slots[width] is not slots[width - 1] for slots in header)
            has_labels = any(cell.text for slots in body for cell in slots[:width])
            if any(table.marks[cell.text] & (NUMBER | SIGN) for cell in fresh) or (titled_apart and has_labels):
                break
            width += 1
        return width

    @fact
    def blocks(self) -> int:
        """How many times the same column titles, two or more, stand side by side in the header."""
        titles = dict.fromkeys(zip(*[row.source.slots for row in self.rows], strict=True))
        if len(titles) < 4:
            return 1
        names = [name for cells in titles if any(name := [folded(cell.text) for cell in cells])]
        period = names.index(names[0], 1) if names and names[0] in names[1:] else len(names)
        repeats = len(names) // period if period > 1 else 1
        return repeats if names == names[:period] * repeats else 1


class Evidence(NamedTuple):
    """The facts of a table, and beside them the decisions of the stages so far. Each stage makes a new one."""

    table: TableFacts
    settings: Settings
    memo: dict[object, Any]
    """The values of defines. None can change, since no define is evaluated before all its facts are known."""
    header: HeaderFacts
    seam: SeamFacts
    shape: str = "flat"
    is_pinned: bool = False
    kind: str = ""
    indents: Sequence[float] = ()
    """For each row with text, or empty if none is indented."""
    roles: Sequence[str] = ()
    """For each row with text."""
    captions: Sequence[str] = ()
    """The title, and the notes from around the table."""
    assumption: str = ""
    """What a `measure` rule has assumed."""
    settled: Container[str] = ()
    """The stages in which a user's own rule decided."""

    @classmethod
    def of(cls, table: TableFacts, shape: str = "flat") -> Self:
        """Before any decision."""
        return cls(table, table.settings, {}, HeaderFacts(table, range(0)), SeamFacts(table), shape)

    def rows_of(self, *roles: str) -> list[RowFacts]:
        """Those that have one of these roles."""
        if not any(role in self.roles for role in roles):
            return []
        return [row for row, role in zip(self.table.text_rows, self.roles, strict=True) if role in roles]


def _setting_fact(name: str, default: object, meaning: str) -> Fact:
    path = f"settings.{name}"
    return Fact(
        f"setting.{name}", _SETTING_TYPES[type(default)], "table", meaning, attribute_reader("table", path), path
    )


SETTING_FACTS = {
    f"setting.{one.name}": _setting_fact(one.name, one.default, one.metadata["meaning"]) for one in fields(Settings)
}
