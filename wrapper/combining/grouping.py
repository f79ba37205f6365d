"""Decide which tables become one, by how far their columns overlap."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import ceil, sqrt

from wrapper.combining.columns import ColumnKey, keys_of
from wrapper.model.changes import content_of
from wrapper.model.columns import Column
from wrapper.model.draft import generated_title
from wrapper.model.result import Content
from wrapper.table import Table
from wrapper.values.dates import is_year

# A generated title, or that of its column of addresses under --links.
_GENERATED = re.compile(generated_title(0).replace("0", r"\d+(?:.{0,8}(?:link|image))?"))
# The titles that the tidy shape makes up for a matrix.
_UNNAMED = re.compile(r"(?:item|column|value)(?:_\d+)?")
_PERIOD = ColumnKey("date")
_ROUNDING = 1e-9


def groups_of(tables: Sequence[Table], overlap: float | None) -> list[list[Table]]:
    """Group the tables that have the same columns, or this overlap of their titles, in the order first met."""
    alike: dict[Hashable, list[int]] = {}
    titles: list[frozenset[Hashable]] = []
    for place, content in enumerate(map(content_of, tables)):
        keys = _compared_keys(content, is_union=overlap is not None)
        likeness = (content.is_tidy, content.is_long, keys) if any(map(_is_titled, keys)) else place
        if likeness not in alike:
            titles.append(_own_titles(content, keys))
        alike.setdefault(likeness, []).append(place)
    groups = list(alike.values())
    if overlap is not None:
        groups = [sorted(place for at in group for place in groups[at]) for group in _overlapping(titles, overlap)]
    return [[tables[place] for place in group] for group in groups]


def _compared_keys(content: Content, *, is_union: bool) -> frozenset[ColumnKey]:
    """Return the keys that tables are compared by. A union ignores group columns, and the title of periods."""
    steady = (pair for pair in zip(keys_of(content.columns), content.columns, strict=True) if pair[0].is_steady)
    if not is_union:
        return frozenset(key for key, _ in steady)
    return frozenset(
        _PERIOD if content.is_long and _holds_periods(column) else key for key, column in steady if key.role != "group"
    )


def _holds_periods(column: Column) -> bool:
    return not column.role and (column.type == "date" or all(map(is_year, set(column.texts))))


def _is_titled(key: ColumnKey) -> bool:
    return bool(key.title) and not _GENERATED.fullmatch(key.title)


def _own_titles(content: Content, keys: frozenset[ColumnKey]) -> frozenset[Hashable]:
    """Return the titles that come from the page, tagged so that tables of different shapes share none."""
    tidy, long = content.is_tidy, content.is_long
    return frozenset(
        (tidy, long, key.title) for key in keys if _is_titled(key) and not (long and _UNNAMED.fullmatch(key.title))
    )


def _overlapping(sets: Sequence[frozenset[Hashable]], share: float) -> Iterator[list[int]]:
    """The places of the sets in each group. A set is in the group of every set that it overlaps by `share`.

    Two sets that share enough also share two of their rarest elements, so only those are indexed and compared.
    """
    ranks = _rarest_first(sets)
    ranked = [sorted(map(ranks.__getitem__, one)) for one in sets]
    # Of two that overlap, the smaller shares at least `share` of its elements, and the larger the square of that.
    as_smaller, as_larger = _PrefixIndex(ranked, share), _PrefixIndex(ranked, share * share)
    unplaced = set(range(len(sets)))

    def placed(at: int) -> int:
        unplaced.remove(at)
        as_smaller.remove(at)
        as_larger.remove(at)
        return at

    for first in range(len(sets)):
        if first not in unplaced:
            continue
        group = [placed(first)]
        for at in group:
            near = as_smaller.holding(as_larger.heads[at]) | as_larger.holding(as_smaller.heads[at])
            group += [placed(other) for other in near if _overlap(sets[at], sets[other], share)]
        yield group


def _overlap(one: frozenset[Hashable], other: frozenset[Hashable], share: float) -> bool:
    """Tell whether two sets overlap by `share`. One element is never enough: many unlike tables have a `Size`."""
    shared = len(one & other)
    return shared > 1 and shared + _ROUNDING >= share * sqrt(len(one) * len(other))


def _rarest_first(sets: Sequence[frozenset[Hashable]]) -> dict[Hashable, int]:
    counts = Counter(element for one in sets for element in one)
    return {element: rank for rank, element in enumerate(sorted(counts, key=counts.__getitem__))}


class _PrefixIndex:
    """Lists each set under its first elements: so many that any subset with `share` of the set has two of them."""

    def __init__(self, sets: Sequence[list[int]], share: float) -> None:
        self.heads = [one[: len(one) + 2 - max(2, ceil(share * len(one) - _ROUNDING))] for one in sets]
        self._places: defaultdict[int, set[int]] = defaultdict(set)
        for at, head in enumerate(self.heads):
            for element in head:
                self._places[element].add(at)

    def holding(self, elements: list[int]) -> set[int]:
        """Return the sets that are listed under at least two of these elements."""
        once: set[int] = set()
        twice: set[int] = set()
        for places in filter(None, map(self._places.get, elements)):
            twice |= once & places
            once |= places
        return twice

    def remove(self, at: int) -> None:
        for element in self.heads[at]:
            self._places[element].remove(at)
            if not self._places[element]:  # an emptied set is as slow to go through as it was when full
                del self._places[element]
