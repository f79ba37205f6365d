"""The choices that every writer is given, and a table's values under them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wrapper.table import Table, columns_of
from wrapper.values.columns import Column, Value, as_text


@dataclass(frozen=True, kw_only=True)
class FormatOptions:
    split: bool = False
    """One numbered file for each table."""
    annotate: bool = False
    formula_guard: bool = True
    types: bool = False
    locale: str = "en"
    missing_marks: tuple[str, ...] | None = None
    """Set this from the pipeline's settings. None stands for those of the default rules."""

    def columns(self, table: Table) -> list[Column]:
        return columns_of(table, self.types, self.locale, self.missing_marks)

    def rows(self, table: Table) -> Iterable[Sequence[Value]]:
        return zip(*(column.values for column in self.columns(table)), strict=True) if self.types else table.rows

    def text_rows(self, table: Table) -> Iterable[Sequence[str]]:
        return (list(map(as_text, row)) for row in self.rows(table)) if self.types else table.rows


def name_of(table: Table) -> str:
    """What a sheet or an SQL table is named after."""
    return table.title or f"table_{table.index}" + (f"_{table.part}" if table.part > 1 else "")
