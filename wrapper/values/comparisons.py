"""Which numbers compare two others of their row. Arithmetic shows that in any language, with no need of a title."""

from collections.abc import Sequence
from itertools import combinations, islice
from typing import NamedTuple

from wrapper.model.readings import Reading
from wrapper.values.arithmetic import MOST_ACROSS, MOST_TERMS
from wrapper.values.reading import TableReader
from wrapper.values.rounding import decimals_of, size_of

_NEAREST = 4
_FEWEST_ROWS, _SURE_DIGITS = 3, 4
_DIFFERENCE, _GROWTHS, _SHARES = "difference", ("growth", "back"), ("share", "inverse")


class Comparison(NamedTuple):
    terms: tuple[int, int]
    """The two columns that are compared."""
    differences: Sequence[int]
    """The rows in which the number is their difference."""
    percents: Sequence[int]
    """Those in which it is one's growth over the other, or its share of it, in percent."""


def comparison(reader: TableReader, at: int) -> Comparison | None:
    """Return how a column follows from two of those before it, if it does in most of its first rows."""
    valued = reader.amount_columns[:MOST_ACROSS]
    if at not in valued[2:] or reader.original.is_turned:
        return None
    own = reader.column(at).readings
    for terms in combinations(valued[: valued.index(at)][::-1][:_NEAREST], 2):
        rows = enumerate(islice(zip(own, *(reader.column(one).readings for one in terms), strict=True), MOST_TERMS))
        ways = {row: _ways(*three) for row, three in rows if all(map(size_of, three))}
        differences = [row for row in ways if _DIFFERENCE in ways[row]]
        percents = max(([row for row in ways if way in ways[row]] for way in (*_GROWTHS, *_SHARES)), key=len)
        fitting = {*differences, *percents}
        distinct = {size_of(own[row]) for row in fitting}  # a balance that is carried on is no further evidence
        digits = sum(len(one.as_tuple().digits) for one in distinct)
        if len(distinct) < _FEWEST_ROWS or digits < _SURE_DIGITS or 3 * len(fitting) < 2 * len(ways):
            continue
        if len(percents) < _FEWEST_ROWS or len(differences) == len(fitting):  # beside 100, the two are the same
            return Comparison(terms, differences, ())
        # Small terms are too coarse to give their percent, so the column speaks for them.
        differences = [row for row in differences if row not in percents]
        return Comparison(terms, differences, [row for row in range(len(own)) if row not in differences])
    return None


def _ways(result: Reading, first: Reading, second: Reading) -> list[str]:
    """Return the ways in which two numbers give the result, but for its sign and for rounding in its last digit."""
    one, other = float(size_of(first)), float(size_of(second))
    if not one or not other:  # too small for a float
        return []
    sizes = (one - other, 100 * (one / other - 1), 100 * (other / one - 1), 100 * one / other, 100 * other / one)
    size, slack = abs(float(size_of(result))), 0.1 ** max(decimals_of(result), 0)
    named = zip((_DIFFERENCE, *_GROWTHS, *_SHARES), sizes, strict=True)
    return [way for way, own in named if abs(abs(own) - size) < slack * (1.01 if size >= 100 * slack else 0.6)]
