"""Unite the tables that have the same columns: step 6 of Suárez Barón's algorithm."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence

from wrapper.integration.provenance import agreed, is_tidy, shared_provenance, types_of
from wrapper.integration.widening import steady_titles, widened
from wrapper.model.draft import generated_title
from wrapper.model.text import folded
from wrapper.names import unique_names
from wrapper.settings import Settings
from wrapper.table import Table, provenance_of

SOURCE_TITLE = "source"

# A generated title, or that of its column of addresses under --links.
_GENERATED = re.compile(generated_title(0).replace("0", r"\d+(?:.{0,8}(?:link|image))?"))


def merge(tables: Iterable[Table], settings: Settings) -> list[Table]:
    """One table for each set of columns, in the order first met, with a last column that names each row's source."""
    groups: dict[Hashable, list[Table]] = {}
    for place, table in enumerate(tables):
        titles = sorted(map(folded, steady_titles(table)))
        is_titled = any(title and not _GENERATED.fullmatch(title) for title in titles)
        groups.setdefault((is_tidy(table), *titles) if is_titled else place, []).append(table)
    return [_united(widened(members), index, settings) for index, members in enumerate(groups.values(), 1)]


def _united(members: Sequence[Table], index: int, settings: Settings) -> Table:
    first = members[0]
    (source_title,) = unique_names([SOURCE_TITLE], taken=first.columns, key=folded)
    first_order = _by_title(first)
    orders = [[own for _, own in sorted(zip(first_order, _by_title(table), strict=True))] for table in members]
    placed = list(zip(members, orders, strict=True))
    rows = [[*map(row.__getitem__, order), table.source or "-"] for table, order in placed for row in table.rows]
    cells = ([*map(row.__getitem__, order), None] for table, order in placed for row in table.cells)
    types = zip(*(map(types_of(table).__getitem__, order) for table, order in placed), strict=True)
    title = first.title if all(table.title == first.title for table in members) else None
    return Table(
        title=title,
        columns=[*first.columns, source_title],
        rows=rows,
        column_paths=[*first.column_paths, [source_title]],
        row_paths=[path for table in members for path in _row_paths(table, first)],
        roles=[role for table in members for role in table.roles],
        notes=list(_notes(members, title)),
        warnings=[f"{table.source or '-'}: {warning}" for table in members for warning in table.warnings],
        doubts=list(dict.fromkeys(f"{table.source or '-'}: {doubt}" for table in members for doubt in table.doubts)),
        headings=[heading for heading in first.headings if all(heading in table.headings for table in members)],
        index=index,
        _provenance=shared_provenance(members, [*(agreed(own, "") for own in types), "text"], rows, cells, settings),
    )


def _by_title(table: Table) -> list[int]:
    """The places of the columns in the order of their titles. The sort is stable, so equal titles pair in turn."""
    return sorted(range(len(table.columns)), key=lambda at: folded(table.columns[at]))


def _row_paths(table: Table, first: Table) -> list[list[str]]:
    """The levels of the value that comes first in the united row."""
    at = list(map(folded, table.columns)).index(folded(first.columns[0]))
    return table.row_paths if at == 0 else [[row[at]] for row in table.rows]


def _notes(members: Sequence[Table], title: str | None) -> Iterator[str]:
    """The notes that all members share, then the titles and notes that hold for some rows only."""
    shared = set.intersection(*(set(table.notes) for table in members))
    yield from (note for note in members[0].notes if note in shared)
    end = 0
    for table in members:
        start, end = end + 1, end + len(table.rows)
        where = f"row {start}" if start == end else f"rows {start}-{end}"
        yield from (
            f"{where}: {text}" for text in [table.title, *table.notes] if text and text != title and text not in shared
        )


def scale_warnings(merged: Iterable[Table]) -> list[str]:
    """For the tables that stack the numbers of several scales in one column, with nothing in the rows to tell."""
    return [
        f"table {table.index} has rows of different scales; --shape tidy gives each row its own"
        for table in merged
        if _has_several_scales(table)
    ]


def _has_several_scales(table: Table) -> bool:
    provenance = provenance_of(table)
    if not provenance or not provenance.trace:
        return False
    scales: dict[str, set[int]] = {}
    for position, measure in provenance.trace.measures.items():
        scales.setdefault(table.rows[position // provenance.trace.width][-1], set()).add(measure.scale)
    return len(set(map(max, scales.values()))) > 1
