"""Find the sets that overlap, without comparing each with every other.

Two sets that share enough also share two of their rarest elements. So only those are indexed, and a set
leaves the index when its group is found.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import ceil, sqrt

_ROUNDING = 1e-9


def overlapping(sets: Sequence[frozenset[Hashable]], share: float) -> Iterator[list[int]]:
    """The places of the sets in each group. A set is in the group of every set that it overlaps by `share`."""
    ranks = _rarest_first(sets)
    ranked = [sorted(map(ranks.__getitem__, one)) for one in sets]
    # Of two that overlap, the smaller shares at least `share` of its elements, and the larger the square of that.
    as_smaller, as_larger = _Index(ranked, share), _Index(ranked, share * share)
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
    """One element is never enough: a size chart and a spec sheet both have a `Size`."""
    shared = len(one & other)
    return shared > 1 and shared + _ROUNDING >= share * sqrt(len(one) * len(other))


def _rarest_first(sets: Sequence[frozenset[Hashable]]) -> dict[Hashable, int]:
    counts = Counter(element for one in sets for element in one)
    return {element: rank for rank, element in enumerate(sorted(counts, key=counts.__getitem__))}


class _Index:
    """Each set under so many of its first elements that any such share of it has two of them."""

    def __init__(self, sets: Sequence[list[int]], share: float) -> None:
        self.heads = [one[: len(one) + 2 - max(2, ceil(share * len(one) - _ROUNDING))] for one in sets]
        self._places: defaultdict[int, set[int]] = defaultdict(set)
        for at, head in enumerate(self.heads):
            for element in head:
                self._places[element].add(at)

    def holding(self, elements: list[int]) -> set[int]:
        """The sets that are listed under two of these."""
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
