"""Which numbers compare others. Arithmetic shows that in any language, with no need of a title."""

from collections.abc import Sequence
from itertools import combinations, islice
from math import nan
from typing import NamedTuple

from wrapper.model.readings import Reading
from wrapper.values.arithmetic import MOST_TERMS, SURE_DIGITS, count_digits
from wrapper.values.reading import TableReader
from wrapper.values.rounding import USUAL_PERCENT, decimals_of, size_of

_NEAREST, _FEWEST_ROWS = 4, 3
_DIFFERENCE, _PERCENTS = "difference", ("growth", "growth backwards", "share", "share backwards")


class Comparison(NamedTuple):
    terms: tuple[int, ...]
    """The columns that it is worked out from."""
    differences: Sequence[int]
    """The rows in which the number is the difference of those two."""
    percents: Sequence[int]
    """Those in which it is a growth or a share, in percent."""


def comparison(reader: TableReader, at: int) -> Comparison | None:
    """Return how a column of amounts follows from one or two before it, if it does in most of its first rows."""
    valued = reader.amount_columns
    own, near = reader.column(at).readings, valued[: valued.index(at)][::-1][:_NEAREST]
    for terms in combinations(near, 2):
        if found := _of_pair(own, *(reader.column(one).readings for one in terms)):
            return Comparison(terms, *found)
    wholes = (one for one in near if _are_shares(own, reader.column(one).readings))
    return next((Comparison((one,), (), range(len(own))) for one in wholes), None)


def _of_pair(
    own: Sequence[Reading], first: Sequence[Reading], second: Sequence[Reading]
) -> tuple[list[int], list[int]] | None:
    """Return the rows with differences, and those with percents."""
    rows = enumerate(islice(zip(own, first, second, strict=True), MOST_TERMS))
    ways = {row: _ways(*three) for row, three in rows if all(map(size_of, three))}
    differences = [row for row in ways if _DIFFERENCE in ways[row]]
    percents = max(([row for row in ways if way in ways[row]] for way in _PERCENTS), key=len)
    if len(percents) < _FEWEST_ROWS:
        percents = []
    fitting = {*differences, *percents}
    if not _are_telling([own[row] for row in fitting]) or 3 * len(fitting) < 2 * len(ways):
        return None
    if len(differences) == len(fitting):  # beside 100, a growth is a difference too
        return differences, []
    # Small terms are too coarse to give their percent, so the column speaks for them.
    differences = [row for row in differences if row not in percents]
    full = (row for row in range(len(own)) if size_of(first[row]) and size_of(second[row]))
    return differences, [row for row in full if row not in differences]


def _ways(result: Reading, first: Reading, second: Reading) -> list[str]:
    """Return the ways in which two numbers give the result, but for its sign."""
    one, other = float(size_of(first)), float(size_of(second))
    if not one or not other:  # too small for a float
        return []
    # 40 is 50% of 80, but also 80% of 50. So a whole must be too large to be a percent itself.
    shares = (100 * part / whole if whole > USUAL_PERCENT else nan for part, whole in ((one, other), (other, one)))
    sizes = (one - other, 100 * (one / other - 1), 100 * (other / one - 1), *shares)
    return [way for way, size in zip((_DIFFERENCE, *_PERCENTS), sizes, strict=True) if _rounds_to(size, result)]


def _are_shares(own: Sequence[Reading], amounts: Sequence[Reading]) -> bool:
    """Tell whether the numbers are the amounts' shares of their sum, or of the one that stands beside 100."""
    rows = islice(zip(own, amounts, strict=True), MOST_TERMS)
    pairs = [(share, float(size_of(amount))) for share, amount in rows if size_of(share) and size_of(amount)]
    whole = next((amount for share, amount in pairs if share.value == 100), sum(amount for _, amount in pairs))
    fitting = [share for share, amount in pairs if whole and _rounds_to(100 * amount / whole, share)]
    return len(fitting) == len(pairs) and _are_telling(fitting) and any(one.value != amount for one, amount in pairs)


def _rounds_to(size: float, result: Reading) -> bool:
    """A result of three digits or more may be out by one in the last, since its terms are rounded too."""
    written, step = abs(float(size_of(result))), 0.1 ** max(decimals_of(result), 0)
    return abs(abs(size) - written) < step * (1.01 if written >= 100 * step else 0.6)


def _are_telling(results: Sequence[Reading]) -> bool:
    """Few or small numbers fit by chance, and a balance that is carried on is no further evidence."""
    distinct = set(map(size_of, results))
    return len(distinct) >= _FEWEST_ROWS and count_digits(distinct) >= SURE_DIGITS
