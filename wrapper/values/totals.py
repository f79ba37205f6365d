"""Which rows of a finished table are totals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from wrapper.values.reading import TableReader

_ROUNDED_FROM = 1000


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
            totals.update([number] if any(map(reader.words.phrases("total_titles").search, titles)) else ())
    return ["total" if number in totals else "record" for number in range(len(rows))]


def _parents(reader: TableReader) -> Iterator[int]:
    """The rows whose numbers are the sums of the rows that stand right under them."""
    latest: dict[tuple[str, ...], int] = {}
    members = defaultdict(list)
    for number, path in enumerate(map(tuple, reader.texts.row_paths)):
        latest[(*path[:-1], path[-1].rstrip(":： "))] = number
        if (parent := latest.get(path[:-1])) is not None:
            members[parent].append(number)
    for parent, own in members.items():
        sums = [_adds_up(reader, parent, own, at) for at in range(1, len(reader.texts.columns))]
        if len(own) > 1 and True in sums and sums.count(True) >= sums.count(False):  # some columns hold averages
            yield parent


def _adds_up(reader: TableReader, parent: int, members: Sequence[int], at: int) -> bool | None:
    readings = reader.column(at).readings
    terms = [value for row in members if isinstance(value := readings[row].value, Decimal)]
    if not isinstance(total := readings[parent].value, Decimal) or not total or not terms:
        return None
    unit = Decimal(1).scaleb(int(total.as_tuple().exponent))
    may_be_rounded = abs(total) >= _ROUNDED_FROM * unit
    return abs(sum(terms) - total) <= (len(terms) * unit / 2 if may_be_rounded else 0)
