"""Take a merged table apart, so that merging it again is merging its pages again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from wrapper.integration.columns import unsaid
from wrapper.model.changes import content_of
from wrapper.model.columns import Column
from wrapper.model.merger import Member, Merger, notes_by_member
from wrapper.model.result import Content, made_of
from wrapper.settings import Settings
from wrapper.table import Table

_CHANGED = "the merged table was changed by hand, so the row numbers in its notes may be wrong"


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
    merger = content_of(table).merger
    return merger if merger and table.columns[1:][-len(merger.added) :] == [*merger.added.values()] else None


def _members(table: Table, merger: Merger, settings: Settings) -> Iterator[Table]:
    content, warnings = content_of(table), table.warnings
    width = len(content.columns) - len(merger.added)
    if merger.fits([one.texts for one in content.columns]):
        members, notes = merger.members, notes_by_member(merger.members, table.notes)
    else:
        members, warnings = _told_by(content.columns[width:], table, merger), [*warnings, _CHANGED]
        notes = [table.notes] * len(members)
    own_warnings, own_doubts = _by_source(warnings, members), _by_source(table.doubts, members)
    sizes = [member.rows for member in members]
    pieces = zip(*(column.cut(sizes) for column in content.columns), strict=True)
    for member, end, columns, own_notes in zip(members, accumulate(sizes), pieces, notes, strict=True):
        span = slice(end - member.rows, end)
        # A value that was filled in later makes its column one of the member's.
        filled = (at for at, one in enumerate(columns[:width]) if {*one.texts} - {"", unsaid(one.role, has_owner=True)})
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


def _told_by(added: Sequence[Column], table: Table, merger: Merger) -> list[Member]:
    """Return the members as the added columns alone tell them."""
    kind, places = merger.members[0].kind if merger.members else table.kind, [*range(len(table.columns) - len(added))]
    return [
        Member(texts[-1], len(list(rows)), places, table.index, table.part, kind, "", table.headings)
        for texts, rows in groupby(zip(*(one.texts for one in added), strict=True))
    ]


def _by_source(texts: Iterable[str], members: Sequence[Member]) -> dict[str, list[str]]:
    """Without the name of the source that they start with. One that names none goes to the first."""
    own: dict[str, list[str]] = {member.source: [] for member in members}
    for text in texts if members else ():
        names = accumulate(text.split(": "), lambda name, more: f"{name}: {more}")
        source = next((name for name in names if name in own), members[0].source)
        own[source].append(text.removeprefix(f"{source}: "))
    return own
