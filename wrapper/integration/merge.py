"""Unite tables: step 6 of Suárez Barón's algorithm, also for those whose columns only overlap."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeVar

from wrapper.integration.columns import Key, keys_of, unsaid_values
from wrapper.integration.grouping import groups_of
from wrapper.integration.members import added_columns, taken_apart
from wrapper.integration.notes import merged_notes
from wrapper.integration.provenance import agreed, shared_provenance, types_of
from wrapper.model.budget import check_cells, check_text
from wrapper.model.merger import ADDED, Member, Merger
from wrapper.model.text import folded
from wrapper.names import unique_names
from wrapper.settings import Settings
from wrapper.table import Table, is_tidy, origins_of, provenance_of
from wrapper.values.cell import Cell

T = TypeVar("T")


def merge(tables: Sequence[Table], settings: Settings, *, union: bool, added: Collection[str]) -> list[Table]:
    """One table for each group, in the order first met. `added` names the columns that come before `source`."""
    wanted = {"source", *added, *added_columns(tables)}
    names = [name for name in ADDED if name in wanted]
    groups = groups_of(taken_apart(tables, settings), settings.union_overlap if union else None)
    stacks = [_Stack(members, names, settings) for members in groups]
    # These two are the ways in which a result can be far larger than the tables that it is made of.
    if union:
        cells = sum(stack.cell_count for stack in stacks)
        check_cells(cells, f"the number of cells in the union, {cells:,},", settings)
    characters = sum(stack.repeated_characters for stack in stacks)
    check_text(characters, "the number of characters in the added columns", settings)
    return [stack.table(index) for index, stack in enumerate(stacks, 1)]


def asked_columns(title: bool, headings: bool) -> set[str]:
    return {name for name, is_asked in (("title", title), ("headings", headings)) if is_asked}


class _Stack:
    """Tables one under the other, with all their columns in the order first met."""

    def __init__(self, members: Sequence[Table], added: Sequence[str], settings: Settings) -> None:
        self._members, self._added, self._settings = members, added, settings
        places: dict[Key, int] = {}
        self._places = [[places.setdefault(key, len(places)) for key in keys_of(table)] for table in members]
        self._keys = list(places)
        self._labels = [[_label(table, name, settings) for name in added] for table in members]
        sizes = [len(table.rows) for table in members]
        self.cell_count = sum(sizes) * (len(places) + len(added))
        self.repeated_characters = sum(
            size * sum(map(len, labels[:-1])) for size, labels in zip(sizes, self._labels, strict=True)
        )

    def table(self, index: int) -> Table:
        members, first = self._members, self._members[0]
        columns, paths, types = self._columns()
        added = unique_names(self._added, taken=columns, key=folded)
        rows = list(self._rows())
        title = agreed([table.title for table in members], None)
        tidy = (types, paths) if is_tidy(first) else ([], [])
        origins = dict.fromkeys(origin for table in members for origin in origins_of(table))
        return Table(
            title=title,
            columns=[*columns, *added],
            rows=rows,
            column_paths=[*paths, *([name] for name in added)],
            row_paths=list(self._row_paths(rows)),
            roles=[role for table in members for role in table.roles],
            notes=list(merged_notes(members, with_titles=not title and "title" not in self._added)),
            warnings=[f"{_source(table)}: {warning}" for table in members for warning in table.warnings],
            doubts=list(dict.fromkeys(f"{_source(table)}: {doubt}" for table in members for doubt in table.doubts)),
            headings=[heading for heading in first.headings if all(heading in table.headings for table in members)],
            index=index,
            _provenance=shared_provenance(
                members, types + ["text"] * len(added), rows, self._cells(), self._settings, origins
            ),
            _merger=Merger(dict(zip(self._added, added, strict=True)), *tidy, list(self._records())),
        )

    def _placed(self) -> Iterator[tuple[Table, list[int]]]:
        return zip(self._members, self._places, strict=True)

    def _columns(self) -> tuple[list[str], list[list[str]], list[str]]:
        """Their titles and levels as the first table to have them spells them, and their types."""
        titles, paths = [], []
        types: list[list[str]] = [[] for _ in self._keys]
        for table, places in self._placed():
            for at, title, path, type in zip(places, table.columns, table.column_paths, types_of(table), strict=True):
                if not types[at]:
                    titles.append(title)
                    paths.append(path)
                types[at].append(type)
        return titles, paths, [agreed(own, "") for own in types]

    def _rows(self) -> Iterator[list[str]]:
        for (table, places), labels in zip(self._placed(), self._labels, strict=True):
            blank = [*unsaid_values(table, self._keys), *labels]
            yield from (_spread(row, places, blank) for row in table.rows)

    def _cells(self) -> Iterator[list[Cell | None]]:
        blank: list[Cell | None] = [None] * (len(self._keys) + len(self._added))
        for table, places in self._placed():
            yield from (_spread(row, places, blank) for row in table.cells)

    def _row_paths(self, rows: list[list[str]]) -> Iterator[list[str]]:
        """The levels of the value that comes first in the united row."""
        end = 0
        for table, places in self._placed():
            start, end = end, end + len(table.rows)
            yield from table.row_paths if places[0] == 0 else (row[:1] for row in rows[start:end])

    def _records(self) -> Iterator[Member]:
        for one, places in self._placed():
            yield Member(
                _source(one), len(one.rows), places, one.index, one.part, one.kind, one.title or "", one.headings
            )


def _spread(values: Iterable[T], places: Sequence[int], blank: list[T]) -> list[T]:
    row = blank.copy()
    for at, value in zip(places, values, strict=True):
        row[at] = value
    return row


def _source(table: Table) -> str:
    return table.source or "-"


def _label(table: Table, name: str, settings: Settings) -> str:
    if name == "headings":
        return settings.separator.join(table.headings)
    return _source(table) if name == "source" else table.title or ""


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
        scales.setdefault(table.rows[position // provenance.trace.values.width][-1], set()).add(measure.scale)
    return len(set(map(max, scales.values()))) > 1
