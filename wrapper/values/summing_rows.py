"""The rows that are totals though no rule has said so: their numbers are the sums, or the averages, of other rows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, islice, takewhile

from wrapper.values.arithmetic import (
    FEWEST_TERMS,
    MOST_TERMS,
    SURE_DIGITS,
    adds_up,
    alike_runs,
    beside,
    count_digits,
    is_mean,
    is_mostly,
    is_sum_of,
    is_sure_sum,
    sums_by_column,
)
from wrapper.values.dates import is_year
from wrapper.values.reading import TableReader
from wrapper.values.rounding import size_of

_LONGEST_RANK = 3
_FEWEST_GROUPED, _MOST_REGIONS = 6, 9
_TELLING_DIGITS = 3
_NEARLY, _BEYOND = Decimal("0.995"), Decimal("1.1")
_CODE = re.compile(r"[A-Z]{0,3}\d[\d.]{0,20}(?= |$)")


def with_summing_rows(reader: TableReader, totals: set[int]) -> set[int]:
    """Return the totals with those that sums show among the other rows. Each search builds on the one before."""
    totals = set(totals)
    for find in (
        _amount_due,
        _summed_groups,
        _means,
        _first_sum,
        _counted_twice,
        _closing_sums,
        _sums_so_far,
        _last_sum,
    ):
        totals |= set(find(reader, totals))
    return totals


def parents(reader: TableReader) -> Iterator[int]:
    """The rows whose numbers are the sums of the rows that stand right under them, by their labels or their codes."""
    yield from (row for row, own in _members_by_label(reader).items() if own[1:] and is_sum_of(reader, row, own))
    for members in (_members_by_code(one.texts) for one in reader.columns[:2]):
        summed = [row for row, own in members.items() if is_mostly(sums_by_column(reader, row, own))]
        if 2 * len(summed) > len(members) and any(members[row][1:] for row in summed):  # or they are no such codes
            yield from summed


def _members_by_label(reader: TableReader) -> dict[int, list[int]]:
    latest: dict[tuple[str, ...], int] = {}
    members = defaultdict(list)
    for row, path in enumerate(map(tuple, map(reader.label, range(reader.height)))) if reader.columns[0].levels else ():
        latest[(*path[:-1], path[-1].rstrip(":： "))] = row
        if (parent := latest.get(path[:-1])) is not None:
            members[parent].append(row)
    return members


def _members_by_code(texts: Sequence[str]) -> dict[int, list[int]]:
    """A code stands under the one that it begins with: `1.2` under `1`, `CP011` under `CP01`, `1110` under `1100`."""
    members, above = defaultdict(list), list[tuple[str, int]]()
    for row, text in enumerate(texts) if any(map(_CODE.match, texts[:FEWEST_TERMS])) else ():
        if (found := _CODE.match(text)) and not is_year(code := found[0]):
            stem = code.rstrip(".0") if len(code) > _LONGEST_RANK else code.rstrip(".")  # `10` is a rank
            while above and not (stem.startswith(above[-1][0]) and stem != above[-1][0]):
                above.pop()
            if above:
                members[above[-1][1]].append(row)
            above.append((stem, row))
    return members


def subtotal_of_items(reader: TableReader) -> set[int]:
    """Return the row of an invoice that has only an amount, which is the exact sum of the items' above it."""
    if reader.height > MOST_TERMS or len(reader.amount_columns) < 2:
        return set()
    *others, amounts = ([one.value for one in reader.column(at).readings] for at in reader.amount_columns)
    rows = [row for row, amount in enumerate(amounts) if isinstance(amount, Decimal)]
    items = list(takewhile(lambda row: any(own[row] is not None for own in others), rows))
    terms = [amount for row in items if isinstance(amount := amounts[row], Decimal) and amount]
    if len(terms) < 2 or 2 * sum(terms) in amounts:  # a charge that happens to be as large is summed with them
        return set()
    return {row for row in rows[len(items) : len(items) + 1] if amounts[row] == sum(terms)}


def leading_sums(reader: TableReader, totals: set[int]) -> set[int]:
    """Return the rows that head groups which nothing marks, since each is the sum of the rows that follow it.

    Sales are also the sum of costs and profit. So there must be several groups with other names, not all of two
    rows, and little else.
    """
    is_plain_list = not reader.columns[0].levels and totals <= {0, reader.height - 1}
    if not is_plain_list or reader.height < _FEWEST_GROUPED or not reader.amount_columns:
        return set()
    values = [one.value for one in reader.column(reader.amount_columns[0]).readings]
    outer, members = list[int](), dict[int, list[int]]()
    for row in (row for row in reversed(range(reader.height)) if row not in totals):
        if isinstance(total := values[row], Decimal) and total > 0:
            below = outer[: -MOST_TERMS - 1 : -1]
            sums = accumulate(value if isinstance(value := values[one], Decimal) else 0 for one in below)
            count = next((count for count, own in enumerate(sums, 1) if own >= total * _NEARLY), 0)
            if count > 1 and is_sum_of(reader, row, below[:count]):
                members[row], outer = below[:count], outer[:-count]
        outer.append(row)
    has_siblings = any(len(members.keys() & rows) > 1 for rows in (outer, *members.values()))
    are_named_apart = len({reader.columns[0].texts[row] for row in members}) == len(members)
    is_covered = _FEWEST_GROUPED * len(set(outer) - members.keys()) <= reader.height
    if not (has_siblings and are_named_apart and is_covered and any(own[2:] for own in members.values())):
        return set()
    return set(members) if _digits_summed(reader, members) > SURE_DIGITS else set()


def _digits_summed(reader: TableReader, members: Mapping[int, Sequence[int]]) -> int:
    """Count the digits after the first in the rows that add up, since small or round numbers do so by chance."""
    columns = [reader.column(at).readings for at in reader.amount_columns]
    summed = [own[row] for own in columns for row in members if adds_up(own[row], [own[one] for one in members[row]])]
    return sum(max(0, len(str(one.value).replace(".", "").strip("0")) - 1) for one in summed)


def _summed_groups(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the rows of a first or last group, each of which sums the rows with its label in the other groups."""
    names = [one for one, own in zip(reader.columns, reader.parsed, strict=True) if not own.amounts][:FEWEST_TERMS]

    def is_named(row: int) -> bool:
        texts = (text for one in names for text in one.levels.get(row, (one.texts[row],)))
        return any(reader.has_phrase[name, text] for text in texts for name in ("total_titles", "whole_labels"))

    for column in names:
        runs = alike_runs(
            range(reader.height), [column.levels.get(row, (one,))[-1] for row, one in enumerate(column.texts)]
        )
        for ends in (runs, [run[::-1] for run in runs]) if runs[1:] else ():
            # Two terms may as well be a difference, so they need a word.
            likely = (run for run in ends if run[FEWEST_TERMS:] or is_named(run[0]))
            summed = [row for row, *terms in likely if is_sure_sum(reader, row, terms)]
            yield from summed if 2 * len(summed) > len(runs) else ()


def _means(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the rows that are titled as an average, and are that of the records since the last such row, or of all."""
    records, start = list[int](), 0
    for row, label in enumerate(reader.columns[0].texts):
        own = reader.label(row)[-1] if label else ""
        is_titled, is_late = reader.has_phrase["mean_labels", own], row + MOST_TERMS > reader.height
        runs = [records[start:][-MOST_TERMS:], records if is_late else []] if is_titled else []
        fewest = 2 if row - 1 in totals else FEWEST_TERMS  # a size called `Mittel` may lie midway between two
        if any(_are_means(list(beside(reader, row, run))) for run in runs if len(run) >= fewest):
            start = len(records)
            yield row
        elif row not in totals:
            records.append(row)


def _are_means(columns: Sequence[tuple[Decimal, list[Decimal]]]) -> bool:
    """One small number may be that by chance, as the votes for `Average` between `Good` and `Poor`."""
    means = [mean for mean, terms in columns if is_mean(mean, terms) and min(terms) < max(terms)]
    return 2 * len(means) > len(columns) and count_digits(means) >= _TELLING_DIGITS


def _first_sum(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the first row if it sums all other records, as a country does its regions."""
    records = [row for row in range(1, reader.height) if row not in totals]
    if len(records) < FEWEST_TERMS or not is_sure_sum(reader, 0, records):
        return
    # Sales are the sum of costs and profit too, and an opening balance that of the movements and the closing one.
    label, last = reader.label(0)[-1], reader.label(records[-1])[-1]
    is_account = reader.has_phrase["money_labels", label] or reader.has_phrase["money_labels", last]
    has_losses = any(min(terms) < 0 for _, terms in islice(beside(reader, 0, records), 1))
    # A first prize or a stake is often half of the whole, and then round.
    columns = sums_by_column(reader, 0, records).count(True)
    may_be_half = columns < FEWEST_TERMS and _digits_summed(reader, {0: records}) < SURE_DIGITS
    if reader.has_phrase["total_titles", label] or not (is_account or has_losses or may_be_half):
        yield 0


def _counted_twice(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the records that sum those above them, if the table's only total adds up once they are left out."""
    last = reader.height - 1
    if totals != {last} or last > MOST_TERMS or not reader.amount_columns or is_sum_of(reader, last, range(last)):
        return
    values = [size_of(one) for one in reader.column(reader.amount_columns[0]).readings]
    subtotals, run = list[int](), list[int]()
    for row in range(last):
        sums = enumerate(accumulate(values[one] for one in reversed(run)), 1)
        if any(count > 1 and own == values[row] and is_sum_of(reader, row, run[-count:]) for count, own in sums):
            subtotals, run = [*subtotals, row], []
        else:
            run.append(row)
    if is_sum_of(reader, last, [row for row in range(last) if row not in subtotals]):
        yield from subtotals


def _sums_so_far(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the rows that surely sum the rows since the last total, with or without it, or else all the records."""
    start, records = 0, list[int]()
    for row in range(reader.height if reader.height <= MOST_TERMS else 0):
        runs = (range(start, row), range(max(0, start - 1), row), records) if start else (records,)
        is_sum = row not in totals and any(_is_new_sum(reader, row, run) for run in runs)
        if is_sum and (end := min([total for total in totals if total > row], default=0)):
            is_sum = not is_sum_of(reader, end, range(start, end))  # or it is a term of the next total
        if row in totals or is_sum:
            start = row + 1
            yield row
        else:
            records.append(row)


def _last_sum(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the last row if it alone sums all. Less is asked of it, and one for all may hold a hidden remainder."""
    last = reader.height - 1
    if totals or not FEWEST_TERMS - 1 <= last <= MOST_TERMS:
        return
    label, columns = reader.label(last)[-1], list(beside(reader, last, range(last)))
    summed = [own.normalize() for own, terms in columns if own == sum(terms) and len(set(terms) - {0}) >= FEWEST_TERMS]
    # Round prices often add up by chance.
    are_round = all(float(term) % 5 == 0 for _, terms in columns for term in terms)
    is_exact = not are_round and count_digits(summed) >= _TELLING_DIGITS and 2 * len(summed) >= len(columns)
    is_exact = is_exact or (last >= FEWEST_TERMS and is_sure_sum(reader, last, range(last)))
    is_for_all = reader.has_phrase["whole_labels", label] if label else all(reader.columns[0].texts[:last])
    near = [own for own, terms in columns if 0 < min(terms) < max(terms) and sum(terms) <= own <= _BEYOND * sum(terms)]
    if is_exact or (is_for_all and 2 * len(near) > len(columns) and (near[1:] or not label)):  # not `All Access`
        yield last


def _is_new_sum(reader: TableReader, row: int, terms: Sequence[int]) -> bool:
    """A row that repeats one above it adds up with small others by its rounding, and a steady series by chance."""
    columns = [(own, others) for own, others in beside(reader, row, terms) if others[1:]]
    if all(own in (2 * others[-1], 2 * others[-1] - others[-2]) for own, others in columns):
        return False
    if len(terms) < FEWEST_TERMS and all(own != sum(others) for own, others in columns):  # 9.99, 19.99 and 29.99
        return False
    if len(terms) < FEWEST_TERMS and len({others[0] / own for own, others in columns if own}) == 1 < len(columns):
        return False  # grams and their calories are one coincidence, not two
    above = islice(beside(reader, row, range(row)), 1)
    return is_sure_sum(reader, row, terms) and all(own not in others for own, others in above)


def _closing_sums(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the last rows if each sums the next run of those above, as regions do provinces, and then the whole."""
    last = reader.height - 1
    if last > MOST_TERMS or totals - {last}:
        return
    for start in range(last - 2, max(last // 2, last - _MOST_REGIONS), -1):
        if is_sure_sum(reader, last, range(start, last)) and _sum_runs(reader, range(start, last)):
            yield from range(start, reader.height)


def _sum_runs(reader: TableReader, sums: range) -> bool:
    """Tell whether these rows sum the rows above them, a run each and in order."""
    at = 0
    for row in sums:
        ends = (end for end in range(at + 1, sums.start + 1) if is_sum_of(reader, row, range(at, end)))
        if not (at := next(ends, 0)):
            return False
    return at == sums.start


def _amount_due(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the last row if it adds the records after the last total to it, or takes the one payment from it."""
    last, subtotal = reader.height - 1, max(totals, default=0)
    if not subtotal or not 1 < last - subtotal <= MOST_TERMS:
        return
    moved = [own for own, [before] in beside(reader, last, [subtotal]) if own != before]
    is_rest = last - subtotal == 2 and reader.has_phrase["due_labels", reader.label(last)[-1]]
    is_rest = is_rest and reader.has_phrase["payment_labels", reader.label(last - 1)[-1]]
    is_rest = is_rest and is_sum_of(reader, subtotal, [last - 1, last])
    if count_digits(moved) >= _TELLING_DIGITS and (is_rest or is_sum_of(reader, last, range(subtotal, last))):
        yield last
