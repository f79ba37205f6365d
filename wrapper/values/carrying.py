"""The `$` or `%` that a bare number takes from higher up. Accounts write a sign only on the first row of a run."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile

from wrapper.model.columns import ROW_STEP
from wrapper.model.readings import Reading
from wrapper.values.arithmetic import FEWEST_TERMS, MOST_TERMS
from wrapper.values.headings import Heading
from wrapper.values.reading import TableReader
from wrapper.values.rounding import LARGEST_PERCENT, USUAL_PERCENT, decimals_of, size_of

_LONG_WORD = re.compile(r"[^\W\d]{5,}")
_WHOLE = 100


class Signs:
    """What was met so far in a column of the page."""

    def __init__(self) -> None:
        self.currency = ""
        self.percent: Reading | None = None
        """The last, unless its run has ended or a currency has followed it."""
        self.percent_end = 0
        """The last row that it reaches."""
        self.is_own_percent = False
        """Its row is labelled as one of percents, and so starts no run."""
        self.percent_group: Sequence[str] = ()
        """The last group of rows that opened with a percent."""
        self.is_own_sign = False
        """The last sign is in a row such as `Price` of a table whose rows are unlike things."""
        self.counts: list[Decimal] = []
        """The last counts, unless a row of another sort has followed them."""


class Carrier:
    """Goes down one column that has numbers, a row at a time."""

    def __init__(
        self,
        reader: TableReader,
        at: int,
        rows: Sequence[Heading],
        *,
        has_currency: bool,
        is_stated: bool,
        is_rounded: bool,
        are_alike: bool,
    ) -> None:
        """The table may have one currency, a statement for this column, sums without cents, and rows of one sort."""
        self._reader, self._rows, self._has_currency, self._are_alike = reader, rows, has_currency, are_alike
        self._readings = readings = reader.column(at).readings
        self._places = reader.columns[at].places if reader.original.is_turned else ()
        self._above = defaultdict[int, Signs](Signs)
        numbers = [one for one in readings if one.kind == "number"]
        self._first = numbers[0]
        self._opens_with_percent = next(one for one in readings if one.unit or one is self._first).unit == "%"
        # Outside accounts, a sign that the page repeats in the middle of a column is meant only where it stands.
        self._carries_percent = is_stated or has_currency or not any(one.unit == "%" for one in readings[1:-1])
        others = {one.unit for one in numbers} - {"", "%"}
        is_headed = bool(self._first.unit) and all(map(reader.words.is_currency, others))
        self._carries_currency = is_stated or is_headed or is_rounded

    def above(self, row: int) -> Signs:
        """Move on to a row, and return the signs of its column of the page, since un-pivoting mixes those."""
        signs = self._above[self._places[row] % ROW_STEP if self._places else 0]
        if row > signs.percent_end:
            signs.percent = None
        return signs

    def unit(self, row: int, sort: str) -> str:
        """Return the sign that reaches the number in a row, if any."""
        reader, reading, signs = self._reader, self._readings[row], self.above(row)
        is_apart = signs.is_own_sign or (self._rows[row].is_own_label and not reader.original.is_turned)
        if is_apart and sort not in ("money", "price"):
            return ""
        is_large = reading.scale > 1 or abs(size_of(reading)) >= LARGEST_PERCENT
        if (percent := signs.percent) is None or sort == "price" or is_large:
            return signs.currency
        is_alike = percent.value is None or decimals_of(percent) == decimals_of(reading)
        if not self._has_currency:
            return "%" if (is_alike and not signs.is_own_percent) or decimals_of(reading) else ""
        is_in_group = bool(signs.percent_group) and reader.label(row)[:-1] == signs.percent_group
        is_run = not signs.is_own_percent and is_alike and (not sort or decimals_of(reading) > 0 or is_in_group)
        return "%" if is_run or not signs.currency else signs.currency

    def take_up(self, row: int) -> None:
        """Remember the unit that is written in a row."""
        reader, reading, signs = self._reader, self._readings[row], self.above(row)
        if not self._are_alike:
            signs.is_own_sign = bool(self._rows[row].sort) or self._is_rate(row)
        if reading.unit == "%" and self._carries_percent:
            if not signs.percent or row == signs.percent_end:
                signs.percent_end = self._run_end(row)
            signs.percent, signs.is_own_percent = reading, self._rows[row].sort == "percent"
            group = reader.label(row)[:-1]
            signs.percent_group = group if not row or reader.label(row - 1)[:-1] != group else signs.percent_group
        elif self._carries_currency and reader.words.is_currency(reading.unit):
            signs.currency, signs.percent = reading.unit, None

    def _run_end(self, start: int) -> int:
        """Return the last row for which a percent holds. One among sums holds for the next rows only on evidence."""
        reader, readings = self._reader, self._readings
        group = reader.label(start)[:-1]
        opens_group = bool(group) and reader.label(max(start - 1, 0))[: len(group)] != group
        if opens_group or self._opens_with_percent or reader.original.is_turned or readings[start].value is None:
            return len(readings)
        below = (row for row in range(start, len(readings))[:MOST_TERMS] if readings[row].kind == "number")
        among = (row for row in below if self._is_like_sum(readings[start]) or not self._is_among_rates(row, start))
        run = list(takewhile(lambda row: self._could_follow(readings[row], readings[start]), among))
        sizes = [size_of(readings[row]) for row in run]
        # A statutory rate and its adjustments add up. Two terms do so by chance, unless they are all.
        ends = [end for end in range(2, len(run)) if end >= FEWEST_TERMS or end == len(run) - 1]
        if sum(sizes) != _WHOLE and (totals := [end for end in ends if sum(sizes[:end]) == sizes[end]]):
            return next((row for row in run[totals[0] :] if readings[row].unit), run[totals[0]])
        is_bare = not all(readings[row].unit for row in run)
        return run[-1] if is_bare and self._are_percents(run) else start

    def _is_among_rates(self, row: int, start: int) -> bool:
        """Tell whether a row is a count or a sum amid finer percents, which may go on after it."""
        reading, *below = self._readings[row : row + 2]
        if not below or reading.unit or below[0].unit or below[0].kind != "number" or not self._is_like_sum(reading):
            return False
        if self._rows[row].sort in ("count", "tally"):
            return decimals_of(below[0]) > 1
        return self._is_rate(row + 1) and bool(self._shared_words(start, row + 1))

    def _shared_words(self, row: int, other: int) -> list[str]:
        """Return the words, such as `margin`, that two labels share and that name no sum."""
        reader = self._reader
        ours, theirs = (set(_LONG_WORD.findall(reader.label(one)[-1].lower())) for one in (row, other))
        return [word for word in ours & theirs if not reader.has_phrase["money_labels", word]]

    def _is_rate(self, row: int) -> bool:
        return self._reader.has_phrase["change_labels", self._reader.label(row)[-1]]

    def _could_follow(self, reading: Reading, percent: Reading) -> bool:
        """The fewer decimals a number has, the smaller it must be to pass for a percent."""
        is_like_sum, decimals = self._is_like_sum(percent), decimals_of(reading)
        largest = USUAL_PERCENT if decimals or abs(size_of(percent)) > _WHOLE else _WHOLE
        largest = LARGEST_PERCENT if decimals > 1 and not is_like_sum else largest
        is_small = reading.unit == "%" or (not reading.unit and abs(size_of(reading)) <= largest)
        return is_small and self._is_like_sum(reading) == is_like_sum

    def _is_like_sum(self, reading: Reading) -> bool:
        """Accounts round all their sums alike."""
        return decimals_of(reading) == decimals_of(self._first)

    def _are_percents(self, run: Sequence[int]) -> bool:
        """Judge the rows of a percent and the alike numbers after it by their labels and their look."""
        readings = self._readings
        bare = next(row for row in run if not readings[row].unit)
        # A growth or a margin speaks of the sum above it, and the next sum follows.
        is_aside = self._is_rate(run[0]) and not self._is_rate(bare)
        if len(self._shared_words(run[0], bare)) >= (2 if is_aside else 1):
            return True
        if not self._is_like_sum(readings[bare]):
            is_finer = self._has_currency and (self._rows[bare].sort != "money" or decimals_of(readings[bare]) > 1)
            return readings[run[-1]].unit == "%" or is_finer or not is_aside
        # Accounts that write their currency write it again where the sums resume.
        is_whole = sum(size_of(readings[row]) for row in run) == _WHOLE
        return not is_aside and (self._has_currency or is_whole)
