"""What a merged table remembers of the tables in it, and its notes, which say what rows they are about."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

ADDED = ("title", "headings", "source")
"""The columns that a merge can add, in their order. It always adds the last."""
_OF_ROWS = re.compile(r"(rows? \d+(?:-\d+)?): (.*)", re.DOTALL)


class Member(NamedTuple):
    """One of the tables in a merged one. Its rows follow those of the member before it."""

    source: str
    rows: int
    columns: list[int]
    """The places of its columns in the merged table, from 0."""
    table: int
    part: int
    kind: str
    title: str
    headings: list[str]
    language: str = ""


class Merger(NamedTuple):
    """A record of how a table was merged, by which it can be taken apart and merged again."""

    added: dict[str, str]
    """The titles of the last columns, by their names in `ADDED`."""
    members: list[Member]

    def fits(self, columns: Sequence[Sequence[str]]) -> bool:
        """Tell whether a table with these columns of texts still has the rows and columns recorded here."""
        width = len(columns) - len(self.added)
        if width < 1 or sum(member.rows for member in self.members) != len(columns[0]):
            return False
        end = 0
        for member in self.members:
            start, end = end, end + member.rows
            added = set(zip(*(texts[start:end] for texts in columns[width:]), strict=True))
            if len(added) > 1 or any(texts[-1] != member.source for texts in added):
                return False
        return all(member.columns and max(member.columns) < width for member in self.members)


def merged_notes(members: Sequence[Member], notes: Sequence[Sequence[str]], *, with_titles: bool) -> Iterator[str]:
    """Yield the notes that all members share, then the titles and notes that hold for some rows only."""
    common = set.intersection(*map(set, notes))
    shared = [note for note in notes[0] if note in common and not _OF_ROWS.match(note)]
    yield from shared
    for member, own, where in zip(members, notes, _ranges(members), strict=True):
        texts = dict.fromkeys([member.title if with_titles else "", *own])
        yield from (f"{where}: {text}" for text in texts if text and text not in shared and member.rows)


def notes_by_member(members: Sequence[Member], notes: Iterable[str]) -> list[list[str]]:
    """Undo `merged_notes`. The members' titles stay among the notes."""
    own: dict[str, list[str]] = {where: [] for where in _ranges(members)}
    shared = []
    for note in notes:
        if (found := _OF_ROWS.match(note)) and found[1] in own:
            own[found[1]].append(found[2])
        else:
            shared.append(note)
    return [[*shared, *own[where]] for where in _ranges(members)]


def _ranges(members: Iterable[Member]) -> Iterator[str]:
    end = 0
    for member in members:
        start, end = end + 1, end + member.rows
        yield f"row {start}" if start == end else f"rows {start}-{end}"
