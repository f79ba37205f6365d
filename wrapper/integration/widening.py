"""Tidy tables have some columns only where a value needs them. Here they all get the same."""

from collections.abc import Sequence
from dataclasses import replace

from wrapper.integration.provenance import is_tidy, types_of
from wrapper.model.text import folded
from wrapper.shaping.undressing import DRESS
from wrapper.table import Table, provenance_of

_UNSAID = {"scale": "1", "total": "false"}


def steady_titles(table: Table) -> list[str]:
    """Without the columns that come and go."""
    if not is_tidy(table):
        return table.columns
    pairs = zip(table.columns, table.column_paths, types_of(table), strict=True)
    is_long = table.kind == "matrix" and "value" in table.columns
    return [
        title for title, path, type in pairs if not (type == "flag" or (path[-1] in DRESS and (is_long or path[1:])))
    ]


def widened(tables: Sequence[Table]) -> Sequence[Table]:
    if not all(map(is_tidy, tables)):
        return tables
    columns = {folded(title): (title, path, type) for table in tables for title, path, type in _columns(table)}
    return [_with_columns(table, columns) for table in tables]


def _columns(table: Table) -> list[tuple[str, list[str], str]]:
    return list(zip(table.columns, table.column_paths, types_of(table), strict=True))


def _with_columns(table: Table, columns: dict[str, tuple[str, list[str], str]]) -> Table:
    own, provenance = set(map(folded, table.columns)), provenance_of(table)
    if not (lacking := [column for key, column in columns.items() if key not in own]) or not provenance:
        return table
    titles, paths, types = map(list, zip(*_columns(table), *lacking, strict=True))
    blanks = [_UNSAID.get(path[-1], "") for _, path, _ in lacking]
    rows = [[*row, *blanks] for row in table.rows]
    return replace(
        table, columns=titles, column_paths=paths, rows=rows, _provenance=provenance._replace(types=types, trace=None)
    )
