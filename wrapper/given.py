"""Check the tables that a caller hands to the library, who may have built or changed them."""

from collections.abc import Iterable
from dataclasses import replace

from wrapper.errors import OptionError
from wrapper.table import Table

Tables = Table | Iterable[Table]


def checked_tables(tables: Tables, name: str = "tables") -> list[Table]:
    """`name` is that of the argument."""
    is_several = isinstance(tables, Iterable) and not isinstance(tables, str | bytes)
    given = list(tables) if is_several else [tables]  # type: ignore[arg-type]
    checked = []
    for table in given:
        if not isinstance(table, Table):
            raise OptionError(f"{name} takes a Table or several, as `extract` gives them, not {type(table).__name__}")
        _check_shape(table)
        checked.append(_with_levels(table))
    return checked


def _check_shape(table: Table) -> None:
    if not table.columns or not all(isinstance(title, str) for title in table.columns):
        raise OptionError(f"table {table.index} needs one column at least, and a str as the title of each")
    for number, row in enumerate(table.rows, 1):
        if len(row) != len(table.columns) or not all(isinstance(text, str) for text in row):
            raise OptionError(f"row {number} of table {table.index} needs a str for each of its columns")


def _with_levels(table: Table) -> Table:
    """A table that was built or cut by hand has none, or those of other rows."""
    if len(table.column_paths) != len(table.columns):
        table = replace(table, column_paths=[[title] for title in table.columns])
    if len(table.row_paths) != len(table.rows):
        table = replace(table, row_paths=[[row[0]] for row in table.rows])
    return table
