"""The choices that every writer is given."""

from dataclasses import dataclass

from wrapper.model.result import Result


@dataclass(frozen=True, kw_only=True)
class FormatOptions:
    split: bool = False
    """One numbered file for each table."""
    annotate: bool = False
    doctype: bool = False
    """XML carries its DTD."""
    formula_guard: bool = True


def name_of(table: Result) -> str:
    """Return what a sheet or an SQL table is named after."""
    return table.title or f"table_{table.index}" + (f"_{table.part}" if table.part > 1 else "")
