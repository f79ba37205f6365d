"""The choices that every writer is given, and a table's values under them."""

from dataclasses import dataclass, field

from wrapper.table import Table, Types, view_of
from wrapper.values.view import View


@dataclass(frozen=True, kw_only=True)
class FormatOptions:
    split: bool = False
    """One numbered file for each table."""
    annotate: bool = False
    doctype: bool = False
    """XML carries its DTD."""
    formula_guard: bool = True
    types: Types = None
    locale: str | None = None
    _views: dict[int, tuple[Table, View]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def typing(self) -> Types:
        return self.types

    def view(self, table: Table) -> View:
        """Kept, since what it has to say is asked before it is written."""
        if id(table) not in self._views:
            self._views[id(table)] = table, view_of(table, self.typing(), self.locale)
        return self._views[id(table)][1]


def name_of(table: Table) -> str:
    """What a sheet or an SQL table is named after."""
    return table.title or f"table_{table.index}" + (f"_{table.part}" if table.part > 1 else "")
