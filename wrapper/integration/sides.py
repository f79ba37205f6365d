"""Find the table of a page that is to be joined, and its key columns."""

from collections.abc import Sequence

from wrapper.errors import ExpectationError
from wrapper.integration.join import Side
from wrapper.model.text import folded
from wrapper.names import unique_names
from wrapper.table import Table


def find_side(tables: Sequence[Table], keys: Sequence[str], name: str, option: str) -> Side:
    """The only table that has all the keys. For errors, `name` is the page and `option` is how to choose in it."""
    if not tables:
        raise ExpectationError(f"{name} has no data table; `wrapper explain` says why")
    places = [[_place(key, table) for key in keys] for table in tables]
    sides = [
        Side(table, [at for at in own if at is not None])
        for table, own in zip(tables, places, strict=True)
        if None not in own
    ]
    if len(sides) == 1:
        return sides[0]
    if sides:
        listed = "".join(f"\n  {_label(side.table, tables)}" for side in sides)
        raise ExpectationError(f"{len(sides)} tables of {name} have {_named(keys)}; choose one with {option}:{listed}")
    nowhere = [key for at, key in enumerate(keys) if all(own[at] is None for own in places)]
    listed = "".join(f"\n  {_label(table, tables)}: {', '.join(unique_names(table.columns))}" for table in tables)
    raise ExpectationError(f"no table of {name} has {_named(nowhere or keys)}; the columns are{listed}")


def _place(key: str, table: Table) -> int | None:
    """The title as it is written wins over one in another case or spacing. `Name_2` is the second `Name`."""
    names = unique_names(table.columns)
    if key in names:
        return names.index(key)
    return next((at for at, name in enumerate(names) if folded(name) == folded(key)), None)


def _named(keys: Sequence[str]) -> str:
    return f"the column{'s' * (len(keys) > 1)} " + " and ".join(f"'{key}'" for key in keys)


def _label(table: Table, tables: Sequence[Table]) -> str:
    has_parts = any(other.index == table.index and other.part > 1 for other in tables)
    return f"table {table.index}" + f".{table.part}" * has_parts + f" ({table.title})" * bool(table.title)
