"""Which rows of a finished table are totals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from wrapper.values.reading import Reading, TableReader

_ROUNDED_FROM = 1000
_MOST_TERMS = 60


def roles_of(reader: TableReader) -> list[str]:
    rows, trace = reader.texts.rows, reader.provenance.trace
    totals = set(_parents(reader)) if trace and reader.provenance.settings.parent_totals else set()
    for number, row in enumerate(rows) if trace and (trace.totals or trace.is_turned) else ():
        assert trace
        places = [reader.places.place(number, at) for at in range(len(row))]
        # Its labels may reach down from rows above, but nothing comes from below.
        if max([place[0] for place in places if place], default=0) in trace.totals:
            totals.add(number)
        elif trace.is_turned:
            titles = [text for at, text in enumerate(row) if not at or not places[at]]
            totals.update([number] if any(reader.has_phrase["total_titles", text] for text in titles) else ())
    if trace and not trace.is_turned and reader.provenance.settings.parent_totals:
        totals = _checked(reader, totals)
    return ["total" if number in totals else "record" for number in range(len(rows))]


def _checked(reader: TableReader, totals: set[int]) -> set[int]:
    """With a first or last row such as `All regions` that adds up, and without a `Total Recall` that does not."""
    last, titled = len(reader.texts.rows) - 1, partial(reader.words.has, "total_titles")
    labels = {row: reader.texts.rows[row][0] for row in (0, last, *totals)} if last > 1 else {}
    if not totals:
        ends = [row for row, label in labels.items() if titled(label) or reader.words.has("whole_labels", label)]
        return {row for row in ends if _is_sum_of(reader, row, [other for other in range(last + 1) if other != row])}
    row = min(totals)
    is_name = (
        len(totals) == 1 and 0 < row < last and labels[row].istitle() and " " in labels[row] and titled(labels[row])
    )
    is_listed = is_name and len(set(map(len, reader.texts.row_paths))) == 1
    return set() if is_listed and not _is_sum_of(reader, row, range(row), in_any_column=True) else totals


def total_columns(reader: TableReader, valued: Sequence[int]) -> set[int]:
    """Those that are titled so, and those that are in every row the sum of the three or more before them."""
    titled = partial(reader.words.has, "total_titles")
    totals, run = set(), list[int]()
    for at in valued if len(valued) > 1 else ():
        if any(map(titled, reader.path(at))) or (2 < len(run) <= _MOST_TERMS and _is_sum_across(reader, at, run)):
            totals.add(at)
            run = []
        else:
            run.append(at)
    return totals


def _is_sum_across(reader: TableReader, at: int, terms: Sequence[int]) -> bool:
    columns, agreeing = [reader.column(one).readings for one in terms], 0
    for row, total in enumerate(reader.column(at).readings):
        agrees = _adds_up(total, [column[row] for column in columns])
        if agrees is False:
            return False
        agreeing += agrees is True
    return agreeing > 1


def _parents(reader: TableReader) -> Iterator[int]:
    """The rows whose numbers are the sums of the rows that stand right under them."""
    latest: dict[tuple[str, ...], int] = {}
    members = defaultdict(list)
    for number, path in enumerate(map(tuple, reader.texts.row_paths)):
        latest[(*path[:-1], path[-1].rstrip(":： "))] = number
        if (parent := latest.get(path[:-1])) is not None:
            members[parent].append(number)
    for parent, own in members.items():
        if len(own) > 1 and _is_sum_of(reader, parent, own):
            yield parent


def _is_sum_of(reader: TableReader, total: int, rows: Sequence[int], *, in_any_column: bool = False) -> bool:
    columns = (reader.column(at).readings for at in range(1, len(reader.texts.columns)))
    sums = [_adds_up(column[total], [column[row] for row in rows]) for column in columns]
    return True in sums and (in_any_column or sums.count(True) >= sums.count(False))  # some columns hold averages


def _adds_up(whole: Reading, parts: Sequence[Reading]) -> bool | None:
    terms = [one.value for one in parts if isinstance(one.value, Decimal)]
    if not isinstance(total := whole.value, Decimal) or not total or not terms:
        return None
    unit = Decimal(1).scaleb(int(total.as_tuple().exponent))
    may_be_rounded = abs(total) >= _ROUNDED_FROM * unit
    return abs(sum(terms) - total) <= (len(terms) * unit / 2 if may_be_rounded else 0)
