"""The notes of a merged table, which say what rows they are about."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wrapper.table import Table

_OF_ROWS = re.compile(r"(rows? \d+(?:-\d+)?): (.*)", re.DOTALL)


def merged_notes(members: Sequence[Table], *, with_titles: bool) -> Iterator[str]:
    """The notes that all members share, then the titles and notes that hold for some rows only."""
    common = set.intersection(*(set(table.notes) for table in members))
    shared = [note for note in members[0].notes if note in common and not _OF_ROWS.match(note)]
    yield from shared
    for table, where in zip(members, _ranges(len(table.rows) for table in members), strict=True):
        texts = dict.fromkeys([table.title if with_titles else None, *table.notes])
        yield from (f"{where}: {text}" for text in texts if text and text not in shared and table.rows)


def notes_by_member(notes: Iterable[str], sizes: Sequence[int]) -> list[list[str]]:
    """The reverse, for members with these numbers of rows. Their titles stay among the notes."""
    own: dict[str, list[str]] = {where: [] for where in _ranges(sizes)}
    shared = []
    for note in notes:
        if (found := _OF_ROWS.match(note)) and found[1] in own:
            own[found[1]].append(found[2])
        else:
            shared.append(note)
    return [[*shared, *own[where]] for where in _ranges(sizes)]


def _ranges(sizes: Iterable[int]) -> Iterator[str]:
    end = 0
    for size in sizes:
        start, end = end + 1, end + size
        yield f"row {start}" if start == end else f"rows {start}-{end}"
