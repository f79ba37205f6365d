"""Whether some rows or columns of a table add up to another, or average to it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import combinations, islice

from wrapper.model.readings import Reading
from wrapper.values.reading import TableReader
from wrapper.values.rounding import size_of

_ROUNDED_FROM = 1000
FEWEST_TERMS, MOST_TERMS = 3, 60
MOST_ACROSS = 16
SURE_DIGITS = 4


def is_sum_of(reader: TableReader, total: int, rows: Sequence[int], *, in_any_column: bool = False) -> bool:
    sums = sums_by_column(reader, total, rows)
    return True in sums and (in_any_column or sums.count(True) >= sums.count(False))  # some columns hold averages


def is_sure_sum(reader: TableReader, row: int, terms: Sequence[int]) -> bool:
    """Tell whether a row is the sum of these in two columns, or in one of numbers too large for chance."""
    columns = (reader.column(at).readings for at in reader.amount_columns)
    # An opening balance equals the closing one wherever nothing has moved, and a payment its invoice.
    telling = (own for own in columns if any(own[one].value for one in terms[:-1]))
    summed = [own for own in telling if adds_up(own[row], [own[one] for one in terms])]
    if sum(any(own[one].value for own in summed) for one in terms) < 2:
        return False
    digits = count_digits(size_of(own[row]).normalize() for own in summed)
    return digits >= SURE_DIGITS and 2 * len(summed) >= len(reader.amount_columns) - 1


def sums_by_column(reader: TableReader, total: int, rows: Sequence[int]) -> list[bool | None]:
    """Return for each column after the first whether one row is the sum of these, or None if it lacks numbers."""
    columns = (reader.column(at).readings for at in range(1, len(reader.columns)))
    return [adds_up(column[total], [column[row] for row in rows]) for column in columns]


def is_sum_across(reader: TableReader, at: int, terms: Sequence[int]) -> bool:
    columns, agreeing = [reader.column(one).readings for one in terms], 0
    for row, total in enumerate(reader.column(at).readings):
        agrees = adds_up(total, [column[row] for column in columns])
        if agrees is False:
            return False
        agreeing += agrees is True
    return agreeing > 1


def is_mostly_sum_across(reader: TableReader, at: int, terms: Sequence[int]) -> bool:
    """Some rows may hold rates, or be out by their rounding."""
    columns = [reader.column(one).readings for one in terms]
    totals = enumerate(islice(reader.column(at).readings, MOST_TERMS))
    return is_mostly([adds_up(total, [column[row] for column in columns]) for row, total in totals])


def sums_down(reader: TableReader) -> Iterator[range]:
    """Yield the runs of rows in which the first or the last is the sum of the others."""
    for start, end in combinations(range(reader.height + 1), 2):
        run = range(start, end)
        if len(run) > 2 and (is_sum_of(reader, run[0], run[1:]) or is_sum_of(reader, run[-1], run[:-1])):
            yield run


def sums_across(reader: TableReader, valued: Sequence[int]) -> Iterator[Sequence[int]]:
    """Yield the runs of columns in which the first, the second or the last is, in most rows, the sum of the others."""
    for start, end in combinations(range(min(len(valued), MOST_ACROSS) + 1), 2):
        run = valued[start:end]
        wholes = (*run[:2], run[-1]) if len(run) > 2 and reader.height > 1 else ()
        if any(is_mostly_sum_across(reader, at, [one for one in run if one != at]) for at in wholes):
            yield run


def beside(reader: TableReader, row: int, rows: Sequence[int]) -> Iterator[tuple[Decimal, list[Decimal]]]:
    """Yield for each column that has both the number of one row, and the numbers of these rows."""
    for readings in (reader.column(at).readings for at in range(1, len(reader.columns))):
        others = [value for other in rows if isinstance(value := readings[other].value, Decimal)]
        if others and isinstance(own := readings[row].value, Decimal):
            yield own, others


def alike_runs(places: Iterable[int], keys: Iterable[Hashable]) -> list[list[int]]:
    """Return the runs of three or more rows or columns that have the same key."""
    runs = defaultdict(list)
    for place, key in zip(places, keys, strict=True):
        runs[key].append(place)
    return [run for run in runs.values() if run[2:]]


def adds_up(whole: Reading, parts: Sequence[Reading]) -> bool | None:
    terms = [one.value for one in parts if isinstance(one.value, Decimal)]
    if not isinstance(total := whole.value, Decimal) or not total or not terms:
        return None
    unit = Decimal(1).scaleb(int(total.as_tuple().exponent))
    may_be_rounded = abs(total) >= _ROUNDED_FROM * unit
    return abs(sum(terms) - total) <= (len(terms) * unit / 2 if may_be_rounded else 0)


def is_mean(mean: Decimal, terms: Sequence[Decimal]) -> bool:
    """The terms may be rounded too, so it may be out by one in its last digit."""
    unit = Decimal(1).scaleb(int(mean.as_tuple().exponent))
    return len(terms) > 1 and abs(sum(terms) - mean * len(terms)) < unit * len(terms)


def count_digits(numbers: Iterable[Decimal]) -> int:
    """The more digits fit a sum, the less likely it is chance."""
    return sum(len(one.as_tuple().digits) for one in numbers)


def is_mostly(answers: Sequence[bool | None]) -> bool:
    return answers.count(True) > answers.count(False)
