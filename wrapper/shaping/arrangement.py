"""Keep, order, rename and drop the columns of a finished table."""

from collections.abc import Iterator
from dataclasses import replace

from wrapper.errors import ExpectationError
from wrapper.model.arrangement import Arrangement
from wrapper.table import Table, provenance_of


def arrange(table: Table, arrangement: Arrangement) -> list[Table]:
    """The table as it is wanted, or none if nothing is left of it."""
    if arrangement.failure:
        raise ExpectationError(arrangement.failure)
    if not arrangement.columns:
        return []
    places, provenance = [at for at, _ in arrangement.columns], provenance_of(table)
    rows = [["" if at is None else row[at] for at in places] for row in table.rows]
    arranged = replace(
        table,
        columns=[title for _, title in arrangement.columns],
        column_paths=list(_paths(table, arrangement)),
        rows=rows,
        warnings=[*table.warnings, *arrangement.warnings],
        _provenance=provenance and provenance.of_columns(places, rows),
    )
    return [arranged]


def _paths(table: Table, arrangement: Arrangement) -> Iterator[list[str]]:
    last: list[str] = []
    for at, title in arrangement.columns:
        if at is not None and at in arrangement.dress:
            yield [*last, table.column_paths[at][-1]]
        else:
            yield (last := [title] if at is None or title != table.columns[at] else table.column_paths[at])
