"""The sides of a join. Plain XML has one list of notes, so it must say which values each side's notes are about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from wrapper.model.columns import Column, Original, OriginalColumn, columns_of, language_of, originals_of, stacked
from wrapper.model.result import Content

Stretch = tuple[int, int]
"""A first row, from 0, and the row after the last."""
_Owner = tuple[tuple[str, ...], str]
"""Notes with the title, and a language."""


class SideInstruction(NamedTuple):
    """A `side` instruction: the cells that one table gave, and what their values are read by."""

    columns: list[int]
    titles: list[str]
    about: list[str]
    language: str
    rows: list[list[int]] = []  # noqa: RUF012
    """The side's ranges of rows, each a start and a stop. With none, the side has all rows."""
    height: int = 0
    """How many rows the table had. The ranges apply only while it has as many."""

    def stretches(self, height: int) -> list[Stretch]:
        return [(start, stop) for start, stop in self.rows] or [(0, height)]


def sides_of(content: Content) -> Iterator[SideInstruction]:
    """Yield the sides of the table, or of each table merged into it, unless all values share notes and language."""
    merger, height = content.merger, content.height
    is_parted = merger and merger.fits([one.texts for one in content.columns])
    sizes = [member.rows for member in merger.members] if merger and is_parted else [height]
    members = zip(*(column.cut(sizes) for column in content.columns), strict=True)
    for columns, start in zip(members, accumulate(sizes, initial=0), strict=False):
        places = defaultdict[tuple[_Owner, tuple[Stretch, ...]], list[int]](list)
        for at, column in enumerate(columns):
            for owner, own in _owners(column, start).items():
                places[owner, tuple(own)].append(at)
        if len({owner for owner, _ in places}) > 1:
            for ((about, language), stretches), ats in places.items():
                side = SideInstruction(ats, [columns[at].title for at in ats], list(about), language)
                is_whole = stretches == ((0, height),)
                yield side if is_whole else side._replace(rows=list(map(list, stretches)), height=height)


def _owners(column: Column, first: int) -> dict[_Owner, list[Stretch]]:
    """Return the column's ranges of rows by their notes and language. Blanks go with the rows before them."""
    owners = {one: (tuple(one.about), language_of([one])) for one in originals_of([column])}
    stretches, before = defaultdict[_Owner, list[Stretch]](list), next(iter(owners.values()), None)
    for original, _, rows in column.runs:
        if before := owners[original] if original else before:
            own = stretches[before]
            start = own.pop()[0] if own and own[-1][1] == first else first
            own.append((start, first := first + len(rows)))
    return stretches


def with_sides(columns: Sequence[Column], sides: Sequence[SideInstruction], whole: Original) -> list[Column]:
    """Return the columns with each side's cells in an original of their own. Raise a `ValueError` if sides overlap."""
    height, patches = len(columns[0].texts), defaultdict(list)
    for side in _fitting(sides, [one.title for one in columns], height):
        rows = [row for stretch in side.stretches(height) for row in range(*stretch)]
        places = sorted({0, *side.columns})  # the labels of the rows bear on both sides
        given = (columns[at] for at in places)
        own = [OriginalColumn(one.title, one.path, [one.texts[row] for row in rows], one.type) for one in given]
        original = replace(whole, columns=own, about=side.about, language=side.language)
        by_place = dict(zip(places, columns_of(original), strict=True))
        for at in side.columns:
            patches[at].append((rows, by_place[at]))
    return [_patched(column, patches[at]) if at in patches else column for at, column in enumerate(columns)]


def _fitting(sides: Sequence[SideInstruction], titles: Sequence[str], height: int) -> list[SideInstruction]:
    """Return the sides that still fit a table which may have been edited."""
    claims = defaultdict[int, list[Stretch]](list)
    for side in sides:
        if not all(start < stop <= side.height for start, stop in side.rows):
            raise ValueError(side)
    sides = [side for side in sides if side.columns and side.height in (0, height)]
    for side in sides:
        for at in side.columns:
            claims[at] += side.stretches(height)
    if any(one[1] > other[0] for own in claims.values() for one, other in pairwise(sorted(own))):
        raise ValueError(sides)
    title_at = dict(enumerate(titles))
    return [side for side in sides if side.titles == list(map(title_at.get, side.columns))]


def _patched(column: Column, patches: Sequence[tuple[Sequence[int], Column]]) -> Column:
    """Return the column with the values of each patch in that patch's rows."""
    order, patched_rows = list(range(len(column.texts))), (row for rows, _ in patches for row in rows)
    for place, row in enumerate(patched_rows, len(order)):
        order[row] = place
    return stacked([column, *(patch for _, patch in patches)]).take(order)
