"""Which rows of a finished table are totals."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from itertools import accumulate, islice, pairwise, takewhile

from wrapper.values.arithmetic import FEWEST_TERMS, MOST_ACROSS, MOST_TERMS, beside, is_sum_of
from wrapper.values.dates import could_be_date
from wrapper.values.headings import column_heading, row_headings
from wrapper.values.reading import TableReader
from wrapper.values.summing_rows import leading_sums, parents, subtotal_of_items, with_summing_rows

_MOST_LABELS = 1000
_NEARLY, _ROUNDING = Decimal("0.95"), Decimal("0.002")
_DIGIT = re.compile(r"\d")
_ASIDE = re.compile(r" ?[(（][^()]{0,30}[)）]$|[*:：]+$")


def total_rows(reader: TableReader) -> set[int]:
    """Return those that the `row` rules have made totals, checked and completed by their titles and their sums."""
    original, totals = reader.original, set(reader.original.totals)
    if not original.may_have_totals:
        return totals
    if reader.settings.parent_totals:
        totals.update(parents(reader))
    if not original.is_turned:
        if reader.settings.parent_totals:
            totals = _checked(reader, totals) | subtotal_of_items(reader)
            totals = with_summing_rows(reader, totals) if reader.height < _MOST_LABELS else totals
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
    elif len({len(reader.label(one)) for one in range(reader.height)}) == 1:
        # A label that says what it totals may as well name one item among others.
        named = {row for row in totals if " " in labels[row] and titled(labels[row]) and row < last}
        row = min(totals)
        is_amid = len(totals) == 1 and 0 < row < last and titled(labels[row])
        is_name = is_amid and ((row in named and labels[row].istitle()) or _is_outgrown(reader, row, totals))
        starts = {0, *range(max(0, row - MOST_TERMS), row - 1)} if is_name else ()
        if is_name and not any(is_sum_of(reader, row, range(start, row), in_any_column=True) for start in starts):
            return set()
        totals = totals - (named if 0 in named and _is_outgrown(reader, 0, totals) else set())
        if last > 2 and (
            (totals == {0} and _is_least(reader, 0)) or (totals == {last} and _is_described(reader, last))
        ):
            totals = set()
        if last <= MOST_TERMS and not _is_of_money(reader):
            worded = {row for row in totals if " " in bare_label(labels[row]) and titled(labels[row])}
            worded = {row for row in worded if not reader.has_phrase["change_labels", labels[row]]}
            if not _close_groups(totals, last):
                totals -= {row for row in worded if _sums_nothing(reader, row, totals)}
    if last >= _MOST_LABELS:
        return totals
    totals = _with_subtotals(reader, totals)
    totals |= leading_sums(reader, totals)
    return totals - _quantities(reader, totals)


def _is_described(reader: TableReader, row: int) -> bool:
    """Tell whether a row such as `Total Eclipse` sums nothing, and has a name or a date of its own as the others do."""
    label, others = reader.columns[0].texts[row], [other for other in range(reader.height) if other != row]
    columns = [one.texts for one, own in zip(reader.columns[1:], reader.parsed[1:], strict=True) if not own.amounts]
    own = (texts[row] for texts in columns if len(set(texts)) == len(texts) and texts[row] != label)
    has_text = any(text[:1].isalpha() or could_be_date(text) for text in own)
    is_name = " " in bare_label(label) and label.split()[-1].istitle() and not reader.has_phrase["money_labels", label]
    return has_text and is_name and not is_sum_of(reader, row, others, in_any_column=True)


def _sums_nothing(reader: TableReader, row: int, totals: set[int]) -> bool:
    """Tell whether a row such as `Total yards` or `Total protein` is one figure among others."""
    sides = (range(row - 1, -1, -1), range(row + 1, reader.height))
    records, others = ([[one for one in side if (one in totals) == sort] for side in sides] for sort in (False, True))
    columns = (
        column for run in (*sides, *records, *others) for column in islice(beside(reader, row, run), MOST_ACROSS)
    )
    if any(abs(part - own) <= abs(own) * _ROUNDING for own, terms in columns for part in accumulate(terms)):
        return False
    if not (all_records := list(beside(reader, row, [*records[0], *records[1]]))):
        return False
    if row == reader.height - 1:  # it may be their mean, or what is left of one after the others
        is_rest = any(own == abs(sum(terms) - 2 * one) for own, terms in all_records for one in terms)
        return not is_rest and all(0 < own < min(terms) for own, terms in all_records)
    if not row and len(totals) == 1 and all(own > max(terms) for own, terms in all_records):  # above some of its parts
        return False
    # Some of its terms may not be shown.
    runs = (list(takewhile(lambda one: one not in totals, side)) for side in sides)
    firsts = (column for run in runs for column in islice(beside(reader, row, run), 1))
    return not any(terms[1:] and _NEARLY * sum(terms) <= own < 2 * sum(terms) for own, terms in firsts)


def _close_groups(totals: set[int], last: int) -> bool:
    """Tell whether several totals each close a group of records, above one for all. Those of rates are no sums."""
    ends = [-1, *sorted(totals - {last})]
    return {last - 1, last} <= totals and len(ends) > 2 and all(end - start > 2 for start, end in pairwise(ends))


def _is_of_money(reader: TableReader) -> bool:
    """An extract from accounts has totals without their terms."""
    readings = (one for at in reader.amount_columns for one in reader.column(at).readings)
    return (
        any(reader.has_phrase["money_labels", label] for label in reader.columns[0].texts)
        or any(one.has_scale for one in reader.statements)
        or any(reader.words.is_currency(one.unit) for one in readings)
    )


def _quantities(reader: TableReader, totals: set[int]) -> set[int]:
    """Return the rows such as `Total protein` that sum none of the others, which are in unlike units or in `mg/L`."""
    labels, is_money = reader.columns[0].texts, reader.words.is_currency
    last_record = max(set(range(reader.height)) - totals, default=0)
    named = {row for row in totals if row < last_record and " " in bare_label(labels[row])}
    named = {row for row in named if reader.has_phrase["total_titles", labels[row]]}
    if not named or not reader.amount_columns or reader.columns[0].levels or reader.height > MOST_TERMS:
        return set()
    readings, units = reader.column(reader.amount_columns[0]).readings, _units(reader, reader.amount_columns[0])
    are_unlike = len(set(units)) > 1 and not all(unit in ("", "%") or is_money(unit) for unit in set(units))
    are_contents = all("/" in unit and not is_money(unit.partition("/")[0]) for unit in units)
    if not (are_unlike or are_contents) or any(is_money(one.unit) for one in readings):
        return set()

    def adds_up(row: int) -> bool:
        sides = (range(row - 1, -1, -1), range(row + 1, reader.height))
        runs = ([one for one in side if one not in totals and units[one] in (units[row], "")] for side in sides)
        return any(is_sum_of(reader, row, run[:end]) for run in runs for end in range(2, len(run) + 1))

    return {row for row in named if readings[row].value and not is_money(units[row]) and not adds_up(row)}


def _units(reader: TableReader, at: int) -> list[str]:
    """Return the unit that each row of a column states, or else its title."""
    titled, readings = column_heading(at, reader).unit, reader.column(at).readings
    return [one.unit or row.unit or titled for one, row in zip(readings, row_headings(reader), strict=True)]


def _is_overall_rate(reader: TableReader, row: int, others: Sequence[int]) -> bool:
    """The rate for all lies among those of the groups. An overall length does so by chance."""
    among = [min(terms) < own < max(terms) for own, terms in beside(reader, row, others)]
    return bool(among) and all(among) and all(_units(reader, at)[row] in ("", "%") for at in reader.amount_columns)


def _is_whole(reader: TableReader, row: int) -> bool:
    """`All farms` may count more than the rows that are shown, but no fewer than any of them."""
    others = [other for other in range(reader.height) if other != row]
    label = reader.columns[0].texts[row]
    is_general = any(reader.has_phrase[name, label] for name in ("whole_labels", "total_labels")) or " " not in label
    may_exceed = row == 0 and reader.height > FEWEST_TERMS and is_general  # not `Gesamtschule Nord`
    if is_sum_of(reader, row, others) or (may_exceed and _exceeds_sum(reader, others)):
        return True
    if reader.words.phrases("overall_labels").fullmatch(label) and _is_overall_rate(reader, row, others):
        return True
    # The same people by sex at the top, and by age at the bottom.
    sizes = range(2, min(len(others), MOST_TERMS + 1)) if may_exceed else ()
    top, bottom = (
        next((size for size in sizes if is_sum_of(reader, row, side[:size])), len(others))
        for side in (others, others[::-1])
    )
    return top + bottom <= len(others)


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
