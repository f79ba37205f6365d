"""What a rule is evaluated on."""

import re
from collections.abc import Container, Sequence
from dataclasses import fields
from typing import Any, NamedTuple, Self

from wrapper.facts.header import HeaderFacts
from wrapper.facts.registry import Fact, attribute_reader
from wrapper.facts.row import RowFacts
from wrapper.facts.seam import SeamFacts
from wrapper.facts.table import TableFacts
from wrapper.settings import Settings

_SETTING_TYPES = {bool: "truth", int: "number", float: "number", str: "text", tuple: "list", re.Pattern: "pattern"}


class Evidence(NamedTuple):
    """The facts of a table, and beside them the decisions of the stages so far. Each stage makes a new one."""

    table: TableFacts
    settings: Settings
    memo: dict[object, Any]
    """The values of defines. None can change, since no define is evaluated before all its facts are known."""
    header: HeaderFacts
    seam: SeamFacts
    shape: str = "flat"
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
