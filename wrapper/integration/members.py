"""Take a merged table apart, so that merging it again is merging its pages again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from wrapper.integration.notes import notes_by_member
from wrapper.integration.provenance import types_of, with_measures
from wrapper.model.merger import Member, Merger
from wrapper.model.provenance import Provenance
from wrapper.settings import Settings
from wrapper.table import Table, merger_of, provenance_of

_CHANGED = "the merged table was changed by hand, so the row numbers in its notes may be wrong"
_UNSAID = {("number", "scale", "1"), ("flag", "total", "false")}


def added_columns(tables: Iterable[Table]) -> set[str]:
    """Those that a merge has given to any of the tables."""
    return {name for table in tables if (merger := _merger(table)) for name in merger.added}


def taken_apart(tables: Iterable[Table], settings: Settings) -> list[Table]:
    """Each merged table gives way to the tables that it was made of."""
    parted: list[Table] = []
    for table in tables:
        merger = _merger(table)
        parted += _members(table, merger, settings) if merger else [table]
    return parted


def _merger(table: Table) -> Merger | None:
    """None too if the added columns are gone, or are all that is left."""
    merger = merger_of(table)
    return merger if merger and table.columns[1:][-len(merger.added) :] == [*merger.added.values()] else None


def _members(table: Table, merger: Merger, settings: Settings) -> Iterator[Table]:
    width = len(table.columns) - len(merger.added)
    warnings = table.warnings
    if _fits(merger, table, width):
        members = merger.members
        notes = notes_by_member(table.notes, [member.rows for member in members])
    else:
        members, warnings = _runs(table, merger, width), [*warnings, _CHANGED]
        notes = [table.notes] * len(members)
    is_tidy = len(merger.types) == width
    types, paths = (merger.types, merger.levels) if is_tidy else (types_of(table), table.column_paths)
    whole = provenance_of(table) or Provenance(settings, is_tidy=is_tidy, is_measured=is_tidy)
    own_warnings, own_doubts = _by_source(warnings, members), _by_source(table.doubts, members)
    ends = accumulate(member.rows for member in members)
    for member, end, own_notes in zip(members, ends, notes, strict=True):
        span = slice(end - member.rows, end)
        wide = table.rows[span]
        # A value that was filled in later makes its column one of the member's.
        filled = (
            at
            for row in wide
            for at, text in enumerate(row[:width])
            if text and not (is_tidy and (types[at], paths[at][-1], text) in _UNSAID)
        )
        kept = list(dict.fromkeys([*member.columns, *filled]))
        rows = [[row[at] for at in kept] for row in wide]
        provenance = whole._replace(types=[types[at] for at in kept], origins=())
        if whole.trace:
            provenance = with_measures(provenance, rows, ([row[at] for at in kept] for row in table.cells[span]))
        added = dict(zip(merger.added, wide[0][width:], strict=True)) if wide else {}
        title = added.get("title", table.title or member.title)
        headings = settings.separator.join(member.headings)
        yield Table(
            title=title or None,
            columns=[table.columns[at] for at in kept],
            rows=rows,
            column_paths=[paths[at] for at in kept],
            row_paths=table.row_paths[span] if kept[0] == 0 else [row[:1] for row in rows],
            roles=table.roles[span],
            notes=[note for note in own_notes if note != title],
            warnings=own_warnings.pop(member.source, []),
            doubts=own_doubts.pop(member.source, []),
            headings=member.headings if added.get("headings", headings) == headings else [added["headings"]],
            kind=member.kind,
            source=member.source,
            index=member.table,
            part=member.part,
            _provenance=provenance,
        )


def _fits(merger: Merger, table: Table, width: int) -> bool:
    """Whether the rows are still those of the record."""
    if sum(member.rows for member in merger.members) != len(table.rows):
        return False
    end = 0
    for member in merger.members:
        start, end = end, end + member.rows
        added = {tuple(row[width:]) for row in table.rows[start:end]}
        if len(added) > 1 or any(texts[-1] != member.source for texts in added):
            return False
    return all(member.columns and max(member.columns) < width for member in merger.members)


def _runs(table: Table, merger: Merger, width: int) -> list[Member]:
    """The members as the added columns alone tell them."""
    kind = merger.members[0].kind if merger.members else table.kind
    return [
        Member(added[-1], len(list(rows)), list(range(width)), table.index, table.part, kind, "", table.headings)
        for added, rows in groupby(table.rows, lambda row: row[width:])
    ]


def _by_source(texts: Iterable[str], members: Sequence[Member]) -> dict[str, list[str]]:
    """Without the name of the source that they start with. One that names none goes to the first."""
    own: dict[str, list[str]] = {member.source: [] for member in members}
    for text in texts if members else ():
        names = accumulate(text.split(": "), lambda name, more: f"{name}: {more}")
        source = next((name for name in names if name in own), members[0].source)
        own[source].append(text.removeprefix(f"{source}: "))
    return own
