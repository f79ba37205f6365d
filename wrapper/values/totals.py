"""Which rows of a finished table are totals."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import accumulate, islice, takewhile

from wrapper.values.arithmetic import (
    FEWEST_TERMS,
    MOST_TERMS,
    SURE_DIGITS,
    adds_up,
    alike_runs,
    beside,
    is_mean,
    is_mostly,
    is_sum_of,
    is_sure_sum,
    sums_by_column,
)
from wrapper.values.dates import could_be_date, is_year
from wrapper.values.headings import row_headings
from wrapper.values.reading import TableReader
from wrapper.values.rounding import size_of

_LONGEST_RANK = 3
_MOST_LABELS = 1000
_FEWEST_GROUPED = 6
_SURE_WHOLE = 200
"""Two runs add up to a smaller number by chance."""
_NEARLY = Decimal("0.995")
_DIGIT = re.compile(r"\d")
_CODE = re.compile(r"[A-Z]{0,3}\d[\d.]{0,20}(?= |$)")
_ASIDE = re.compile(r" ?[(（][^()]{0,30}[)）]$|[*:：]+$")


def total_rows(reader: TableReader) -> set[int]:
    """Return those that the `row` rules have made totals, checked and completed by their titles and their sums."""
    original, totals = reader.original, set(reader.original.totals)
    if not original.may_have_totals:
        return totals
    if reader.settings.parent_totals:
        totals.update(_parents(reader))
    if not original.is_turned:
        if reader.settings.parent_totals:
            totals = _checked(reader, totals) | _subtotal_of_items(reader)
            finders = _summed_groups, _means, _first_sum, _broken_down, _counted_twice
            for find in finders if reader.height < _MOST_LABELS else ():
                totals |= set(find(reader, totals))
        return totals - original.records
    for at, column in enumerate(reader.columns):
        titles = {row: text for row, text in enumerate(column.texts) if not at or not column.places[row]}
        if len(set(titles.values())) > 2:  # `Total` beside `Today` sums nothing
            totals.update(row for row, text in titles.items() if reader.has_phrase["total_titles", text])
        if not at:
            totals -= original.records
    return totals


def _checked(reader: TableReader, totals: set[int]) -> set[int]:
    """Add the rows that add up, and take away a `Total Recall` or `Total fat` that does not."""
    last, titled = reader.height - 1, partial(reader.words.has, "total_titles")
    if last < 2:
        return totals
    labels = {row: reader.columns[0].texts[row] for row in (0, last, *totals)}
    if not any(column.has_shape(_DIGIT.search) for column in reader.parsed[1:]):  # `Total freedom` among other claims
        return {row for row in totals if " " not in labels[row] or row == last}
    if not totals:
        ends = [row for row, label in labels.items() if titled(label) or reader.words.has("whole_labels", label)]
        totals = {row for row in ends if _is_whole(reader, row)}
        totals = totals or (
            {last} if FEWEST_TERMS <= last <= MOST_TERMS and is_sure_sum(reader, last, range(last)) else set()
        )
    elif len({len(reader.label(one)) for one in range(reader.height)}) == 1:
        # A label that says what it totals may as well name one item among others.
        named = {row for row in totals if " " in labels[row] and titled(labels[row]) and row < last}
        row = min(totals)
        is_amid = len(totals) == 1 and 0 < row < last and titled(labels[row])
        is_name = is_amid and ((row in named and labels[row].istitle()) or _is_outgrown(reader, row, totals))
        starts = {0, *range(max(0, row - MOST_TERMS), row - 1)} if is_name else ()
        if is_name and not any(is_sum_of(reader, row, range(start, row), in_any_column=True) for start in starts):
            return set()
        if named == totals and len(named) > 1 and _are_statistics(reader, totals):
            return set()
        totals = totals - (named if 0 in named and _is_outgrown(reader, 0, totals) else set())
        if last > 2 and (
            (totals == {0} and _is_least(reader, 0))
            or (totals == {last} and (_is_described(reader, last) or _is_lesser_count(reader, last)))
        ):
            totals = set()
    if last >= _MOST_LABELS:
        return totals
    totals = _with_subtotals(reader, totals)
    totals |= _leading_sums(reader, totals)
    # `Amount due` after a subtotal and its tax.
    if totals and 1 < last - max(totals) <= MOST_TERMS and _is_running_sum(reader, last, max(totals)):
        totals.add(last)
    return totals - _quantities(reader, totals)


def _is_running_sum(reader: TableReader, row: int, subtotal: int) -> bool:
    """Tell whether a row adds the records after a subtotal to it."""
    moved = [own for own, [before] in beside(reader, row, [subtotal]) if own != before]
    is_telling = sum(len(one.as_tuple().digits) for one in moved) >= FEWEST_TERMS
    return subtotal > 0 and is_telling and is_sum_of(reader, row, range(subtotal, row))


def _is_described(reader: TableReader, row: int) -> bool:
    """Tell whether a row such as `Total Eclipse` sums nothing, and has a name or a date of its own as the others do."""
    label, others = reader.columns[0].texts[row], [other for other in range(reader.height) if other != row]
    columns = [one.texts for one, own in zip(reader.columns[1:], reader.parsed[1:], strict=True) if not own.amounts]
    own = (texts[row] for texts in columns if len(set(texts)) == len(texts) and texts[row] != label)
    has_text = any(text[:1].isalpha() or could_be_date(text) for text in own)
    is_name = " " in bare_label(label) and label.split()[-1].istitle() and not reader.has_phrase["money_labels", label]
    return has_text and is_name and not is_sum_of(reader, row, others, in_any_column=True)


def _is_lesser_count(reader: TableReader, row: int) -> bool:
    """Tell whether a row such as `Total deaths` is less than every other, and no difference or amount of money."""
    labels, others = reader.columns[0].texts, range(row)
    columns = list(beside(reader, row, others)) if row <= MOST_TERMS else []
    if " " not in bare_label(labels[row]) or not columns or not all(0 < own < min(terms) for own, terms in columns):
        return False
    is_rest = any(own == abs(sum(terms) - 2 * one) for own, terms in columns for one in terms)
    return not (is_rest or _is_of_money(reader) or reader.has_phrase["change_labels", labels[row]])


def _is_of_money(reader: TableReader) -> bool:
    """An extract from accounts has totals without their terms."""
    readings = (one for at in reader.amount_columns for one in reader.column(at).readings)
    return (
        any(reader.has_phrase["money_labels", label] for label in reader.columns[0].texts)
        or any(one.has_scale for one in reader.statements)
        or any(reader.words.is_currency(one.unit) for one in readings)
    )


def _are_statistics(reader: TableReader, totals: set[int]) -> bool:
    """Tell whether rows such as `Total shots` and `Total passes` sum nothing, and one is less than the row above."""
    if reader.height > MOST_TERMS or _is_of_money(reader):
        return False
    pairs = (list(beside(reader, row, [row - 1])) for row in totals if row and row - 1 not in totals)
    if not any(own and all(0 <= total < above for total, [above] in own) for own in pairs):
        return False
    sides = ((row, side) for row in totals for side in (range(row - 1, -1, -1), range(row + 1, reader.height)))
    return not any(is_sum_of(reader, row, side[:end]) for row, side in sides for end in range(1, len(side) + 1))


def _leading_sums(reader: TableReader, totals: set[int]) -> set[int]:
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


def _quantities(reader: TableReader, totals: set[int]) -> set[int]:
    """Return the rows such as `Total protein` that are one measurement among others in unlike units, and sum none."""
    labels, is_money = reader.columns[0].texts, reader.words.is_currency
    last_record = max(set(range(reader.height)) - totals, default=0)
    named = {row for row in totals if row < last_record and " " in bare_label(labels[row])}
    named = {row for row in named if reader.has_phrase["total_titles", labels[row]]}
    if not named or not reader.amount_columns or reader.columns[0].levels or reader.height > MOST_TERMS:
        return set()
    readings = reader.column(reader.amount_columns[0]).readings
    units = [one.unit or row.unit for one, row in zip(readings, row_headings(reader), strict=True)]
    are_unlike = len(set(units)) > 1 and not all(unit in ("", "%") or is_money(unit) for unit in set(units))
    if not are_unlike or any(is_money(one.unit) for one in readings):
        return set()

    def adds_up(row: int) -> bool:
        sides = (range(row - 1, -1, -1), range(row + 1, reader.height))
        runs = ([one for one in side if one not in totals and units[one] in (units[row], "")] for side in sides)
        return any(is_sum_of(reader, row, run[:end]) for run in runs for end in range(2, len(run) + 1))

    return {row for row in named if readings[row].value and not is_money(units[row]) and not adds_up(row)}


def _is_whole(reader: TableReader, row: int) -> bool:
    """`All farms` may count more than the rows that are shown, but no fewer than any of them."""
    others = [other for other in range(reader.height) if other != row]
    label = reader.columns[0].texts[row]
    is_general = any(reader.has_phrase[name, label] for name in ("whole_labels", "total_labels")) or " " not in label
    may_exceed = row == 0 and reader.height > FEWEST_TERMS and is_general  # not `Gesamtschule Nord`
    return is_sum_of(reader, row, others) or (may_exceed and _exceeds_sum(reader, others))


def _broken_down(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the first row if several runs of records each sum to it: the same people by sex, and then by age."""
    if not reader.amount_columns:
        return
    whole, *values = (size_of(one) for one in reader.column(reader.amount_columns[0]).readings)
    records = [row for row in range(1, reader.height) if row not in totals]
    sums = list(accumulate((values[row - 1] for row in records), initial=Decimal(0)))
    # From both ends, since a breakdown in the middle may be incomplete.
    end = next((at for at, own in enumerate(sums) if own >= whole * _NEARLY), 0)
    start = next((at for at, own in reversed(list(enumerate(sums))) if sums[-1] - own >= whole * _NEARLY), 0)
    runs = records[:end], records[start:]
    if end <= start and all(run[1:] and is_sum_of(reader, 0, run) for run in runs):
        label = reader.columns[0].texts[0]
        is_named = any(reader.has_phrase[name, label] for name in ("whole_labels", "total_titles"))
        yield from [0] if is_named or (whole >= _SURE_WHOLE and not _is_of_money(reader)) else []


def _counted_twice(reader: TableReader, totals: set[int]) -> Iterator[int]:
    """Yield the records that sum those above them, if the table's only total adds up once they are left out."""
    last = reader.height - 1
    if totals != {last} or last > MOST_TERMS or is_sum_of(reader, last, range(last)):
        return
    subtotals, start = list[int](), 0
    for row in range(2, last):
        if any(is_sum_of(reader, row, range(first, row)) for first in range(start, row - 1)):
            subtotals.append(row)
            start = row + 1
    if is_sum_of(reader, last, [row for row in range(last) if row not in subtotals]):
        yield from subtotals


def _exceeds_sum(reader: TableReader, rows: Sequence[int]) -> bool:
    """Tell whether in every column the first row is at least the sum of these, and not ten times that."""
    sums = [(own, sum(others)) for own, others in beside(reader, 0, rows)]
    fits = [0 < total <= own < 10 * total for own, total in sums if total]
    return bool(fits) and all(fits)


def _with_subtotals(reader: TableReader, totals: set[int]) -> set[int]:
    """Add each row that has a word for a total in any of its labels, and is the sum of records right above it."""
    names = [one for one, own in zip(reader.columns[:3], reader.parsed, strict=False) if not own.is_plain]
    totals = set(totals)
    for row in range(2, reader.height):
        labels = (one.levels.get(row, (one.texts[row],))[-1] for one in names)
        if row in totals or not any(reader.has_phrase["total_titles", bare_label(text)] for text in labels):
            continue
        if row - 1 in totals and reader.label(row) == reader.label(row - 1):  # one label over several rows
            totals.add(row)
            continue
        records = [other for other in range(max(0, row - MOST_TERMS), row) if other not in totals]
        is_last = row == reader.height - 1 and len(records) > 1 and _exceeds_all(reader, row, records)
        if is_last or any(is_sum_of(reader, row, records[start:]) for start in range(len(records) - 1)):
            totals.add(row)
    return totals


def bare_label(label: str) -> str:
    """Return a label without an aside, and without the spaces that stretch `合 計`."""
    label = _ASIDE.sub("", label)
    return label.replace(" ", "") if label[:1] > "\u2e80" else label


def _exceeds_all(reader: TableReader, row: int, records: Sequence[int]) -> bool:
    """Tell whether a row is larger than each record in most columns, as a total is even if some records are hidden."""
    larger = [own > max(others) for own, others in beside(reader, row, records)]
    return 2 * sum(larger) > len(larger)


def _is_outgrown(reader: TableReader, row: int, totals: set[int]) -> bool:
    """Tell whether in most columns some record is larger than this row, which then sums none of them."""
    records = [other for other in range(reader.height) if other not in totals]
    outgrown = [min(others) >= 0 and own < max(others) for own, others in beside(reader, row, records)]
    return 2 * sum(outgrown) > len(outgrown)


def _is_least(reader: TableReader, row: int) -> bool:
    """Tell whether a row has the smallest number in each of several columns, as no sum or mean has."""
    records = [other for other in range(reader.height) if other != row]
    least = [0 <= own < min(others) for own, others in beside(reader, row, records)]
    return len(least) > 1 and all(least)


def _subtotal_of_items(reader: TableReader) -> set[int]:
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


def _parents(reader: TableReader) -> Iterator[int]:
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
    return 2 * len(means) > len(columns) and sum(len(one.as_tuple().digits) for one in means) >= FEWEST_TERMS
