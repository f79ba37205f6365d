"""Unite tables: step 6 of Suárez Barón's algorithm, also for those whose columns only overlap."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import TypeVar

from wrapper.combining.columns import ColumnKey, default_text, keys_of
from wrapper.combining.grouping import groups_of
from wrapper.model.budget import check_cells, check_text
from wrapper.model.changes import content_of
from wrapper.model.columns import (
    Column,
    Original,
    columns_of,
    language_of,
    originals_of,
    plain_column,
    stacked,
    text_column,
)
from wrapper.model.merger import ADDED, Member, Merger, merged_notes, notes_by_member
from wrapper.model.result import Content, made_of, origins_of
from wrapper.model.text import folded
from wrapper.names import unique_names
from wrapper.settings import Settings
from wrapper.table import Table

T = TypeVar("T")
_CHANGED = "the merged table was changed by hand, so the row numbers in its notes may be wrong"


def merge(tables: Sequence[Table], settings: Settings, *, union: bool, added: Collection[str]) -> list[Table]:
    """Return one table for each group, in the order first met. `added` names the columns that come before `source`."""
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


def agreed(values: Sequence[T], otherwise: T) -> T:
    return values[0] if len(set(values)) == 1 else otherwise


class _Stack:
    """Tables one under the other, with all their columns in the order first met."""

    def __init__(self, tables: Sequence[Table], added: Sequence[str], settings: Settings) -> None:
        self._tables, self._added, self._settings = tables, added, settings
        self._contents = list(map(content_of, tables))
        self._own = [dict(zip(keys_of(one.columns), one.columns, strict=True)) for one in self._contents]
        self._places = {key: at for at, key in enumerate(dict.fromkeys(key for own in self._own for key in own))}
        self._labels = [[_label(table, name, settings) for name in added] for table in tables]
        self._sizes = [content.height for content in self._contents]
        self.cell_count = sum(self._sizes) * (len(self._places) + len(added))
        self.repeated_characters = sum(
            size * sum(map(len, labels[:-1])) for size, labels in zip(self._sizes, self._labels, strict=True)
        )

    def table(self, index: int) -> Table:
        tables, members = self._tables, list(self._members())
        columns = list(map(self._column, self._places))
        added = unique_names(self._added, taken=[one.title for one in columns], key=folded)
        for name, labels in zip(added, zip(*self._labels, strict=True), strict=True):
            texts = (label for label, size in zip(labels, self._sizes, strict=True) for _ in range(size))
            columns.append(text_column(name, (name,), texts))
        title = agreed([table.title for table in tables], None)
        origins = dict.fromkeys(origin for own in map(origins_of, tables, self._contents) for origin in own)
        merger = Merger(dict(zip(self._added, added, strict=True)), members)
        with_titles = not title and "title" not in self._added
        return made_of(
            Table,
            Content(columns, self._contents[0].is_tidy, merger, tuple(origins)),
            title=title,
            row_paths=list(self._row_paths(members, columns[0].texts)),
            roles=[role for table in tables for role in table.roles],
            notes=list(merged_notes(members, [table.notes for table in tables], with_titles=with_titles)),
            warnings=[f"{_source(table)}: {warning}" for table in tables for warning in table.warnings],
            doubts=list(dict.fromkeys(f"{_source(table)}: {doubt}" for table in tables for doubt in table.doubts)),
            headings=[heading for heading in tables[0].headings if all(heading in table.headings for table in tables)],
            index=index,
        )

    def _column(self, key: ColumnKey) -> Column:
        """Return a united column, with the title from the first table that has it, and the type on which all agree."""
        present = [own[key] for own in self._own if key in own]
        # The tidy shape cannot type a column that has only dashes on its page.
        typed = [one for one in present if not (one.type == "text" and self._is_blank(one))] or present
        first, pieces, type = present[0], [], agreed([one.type for one in typed], "")
        for own, size in zip(self._own, self._sizes, strict=True):
            if key in own and type in ("", own[key].type):
                pieces.append(own[key])
            elif key not in own and (text := default_text(key.role, has_owner=key.owner in own)):
                filler = plain_column(first.title, first.path, [text] * size, first.type)
                pieces += columns_of(Original([filler], self._settings, is_plain=True))
            else:
                pieces.append(text_column("", (), [""] * size))
        whole = stacked(pieces)
        return first._replace(texts=whole.texts, runs=whole.runs, type=type)

    def _is_blank(self, column: Column) -> bool:
        return self._contents[0].is_tidy and {"", *self._settings.missing_marks}.issuperset(column.texts)

    def _row_paths(self, members: Sequence[Member], labels: Sequence[str]) -> Iterator[list[str]]:
        """Yield the levels of the value that comes first in each united row."""
        end = 0
        for table, member in zip(self._tables, members, strict=True):
            start, end = end, end + member.rows
            yield from table.row_paths if member.columns[0] == 0 else ([text] for text in labels[start:end])

    def _members(self) -> Iterator[Member]:
        for table, own, size in zip(self._tables, self._own, self._sizes, strict=True):
            places, about = [self._places[key] for key in own], (table.kind, table.title or "", table.headings)
            language = language_of(originals_of(own.values()))
            yield Member(_source(table), size, places, table.index, table.part, *about, language)


def _source(table: Table) -> str:
    return table.source or "-"


def _label(table: Table, name: str, settings: Settings) -> str:
    if name == "headings":
        return settings.separator.join(table.headings)
    return _source(table) if name == "source" else table.title or ""


def added_columns(tables: Iterable[Table]) -> set[str]:
    """Return the names of the columns that a merge has added to any of the tables."""
    return {name for table in tables if (merger := _merger(table)) for name in merger.added}


def taken_apart(tables: Iterable[Table], settings: Settings) -> list[Table]:
    """Return the tables, with each merged one replaced by the tables that it was made of."""
    parted: list[Table] = []
    for table in tables:
        merger = _merger(table)
        parted += _members(table, merger, settings) if merger else [table]
    return parted


def _merger(table: Table) -> Merger | None:
    """Return the record of a table's merge, or None, also if its added columns are gone or are all that is left."""
    merger = content_of(table).merger
    return merger if merger and table.columns[1:][-len(merger.added) :] == [*merger.added.values()] else None


def _members(table: Table, merger: Merger, settings: Settings) -> Iterator[Table]:
    content, warnings = content_of(table), table.warnings
    width = len(content.columns) - len(merger.added)
    if merger.fits([one.texts for one in content.columns]):
        members, notes = merger.members, notes_by_member(merger.members, table.notes)
    else:
        members, warnings = _inferred_members(content.columns[width:], table, merger), [*warnings, _CHANGED]
        notes = [table.notes] * len(members)
    own_warnings, own_doubts = _by_source(warnings, members), _by_source(table.doubts, members)
    sizes = [member.rows for member in members]
    pieces = zip(*(column.cut(sizes) for column in content.columns), strict=True)
    for member, end, columns, own_notes in zip(members, accumulate(sizes), pieces, notes, strict=True):
        span = slice(end - member.rows, end)
        # A value that was filled in later makes its column one of the member's.
        texts = ({*one.texts} - {"", default_text(one.role, has_owner=True)} for one in columns[:width])
        filled = (at for at, own in enumerate(texts) if own)
        kept = list(dict.fromkeys([*member.columns, *filled]))
        added = {name: one.texts[0] for name, one in zip(merger.added, columns[width:], strict=True) if one.texts}
        title = added.get("title", table.title or member.title)
        headings = settings.separator.join(member.headings)
        yield made_of(
            Table,
            Content([columns[at] for at in kept], content.is_tidy),
            title=title or None,
            row_paths=table.row_paths[span] if kept[0] == 0 else [[text] for text in columns[kept[0]].texts],
            roles=table.roles[span],
            notes=[note for note in own_notes if note != title],
            warnings=own_warnings.pop(member.source, []),
            doubts=own_doubts.pop(member.source, []),
            headings=member.headings if added.get("headings", headings) == headings else [added["headings"]],
            kind=member.kind,
            source=member.source,
            index=member.table,
            part=member.part,
        )


def _inferred_members(added: Sequence[Column], table: Table, merger: Merger) -> list[Member]:
    """Infer the members from the added columns, for a merged table that was edited by hand."""
    kind, places = merger.members[0].kind if merger.members else table.kind, [*range(len(table.columns) - len(added))]
    return [
        Member(texts[-1], len(list(rows)), places, table.index, table.part, kind, "", table.headings)
        for texts, rows in groupby(zip(*(one.texts for one in added), strict=True))
    ]


def _by_source(texts: Iterable[str], members: Sequence[Member]) -> dict[str, list[str]]:
    """Group messages by the source that they start with, and drop that prefix. One with none goes to the first."""
    own: dict[str, list[str]] = {member.source: [] for member in members}
    for text in texts if members else ():
        names = accumulate(text.split(": "), lambda name, more: f"{name}: {more}")
        source = next((name for name in names if name in own), members[0].source)
        own[source].append(text.removeprefix(f"{source}: "))
    return own
