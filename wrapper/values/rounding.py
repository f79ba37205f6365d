"""What the sizes and the decimals of a table's numbers tell: accounts round all their sums alike."""

from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

from wrapper.lazy import lazy
from wrapper.model.readings import Reading
from wrapper.values.dates import is_year

LARGEST_PERCENT = LARGEST_PRICE = 1000
LARGEST_RATIO = 100
USUAL_PERCENT = 200
"""Debts and rates of enrolment pass 100%, but few whole columns pass this."""
_FEWEST_SUMS = 6


class Rounding:
    def __init__(self, numbers: list[dict[int, Reading]], totals: Collection[int]) -> None:
        """`numbers` has the amounts other than 0, by column and row."""
        self._numbers, self._totals = numbers, totals

    @lazy
    def coarser_rows(self) -> list[int]:
        """Those of bare whole numbers, in a table all of whose other numbers have decimals."""
        rows = defaultdict[int, list[Reading]](list)
        for column in self._numbers:
            for row, one in column.items():
                rows[row] += [] if one.unit == "%" else [one]
        whole = [row for row, own in rows.items() if own[1:] and not any(one.unit or decimals_of(one) for one in own)]
        others = [one for row in rows.keys() - whole for one in rows[row]]
        are_padded = all(map(decimals_of, others)) and any(one.value == int(size_of(one)) for one in others)  # `452.0`
        are_sums = len(others) >= _FEWEST_SUMS and any(abs(size_of(one)) >= LARGEST_RATIO for one in others)
        is_summed = any(row > min(whole, default=0) for row in self._totals)
        return whole if are_padded and are_sums and 2 * len(whole) < len(rows) and not is_summed else []

    @lazy
    def finer(self) -> list[dict[int, bool]]:
        """By column and row, whether each number has more decimals than any in the thousands."""
        numbers = self._numbers
        sums = (one for own in numbers for one in own.values() if abs(size_of(one)) >= LARGEST_PRICE)
        large = [decimals_of(one) for one in sums if not is_year(str(one.value))]
        usual = max(large, default=0)
        return [{row: decimals_of(one) > usual for row, one in own.items()} for own in numbers] if large[1:] else []

    @lazy
    def finer_rows(self) -> set[int]:
        coarse = {row for own in self.finer for row, is_finer in own.items() if not is_finer}
        return set().union(*self.finer) - coarse


def size_of(reading: Reading) -> Decimal:
    return reading.value if isinstance(reading.value, Decimal) else Decimal(0)


def decimals_of(reading: Reading) -> int:
    return -int(size_of(reading).as_tuple().exponent)
