"""Find the rows that are the sum of rows above them. Arithmetic tells a total in any language."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from wrapper.facts.row import RowFacts
from wrapper.values.figures import Figure, figure_in, point_of

_COLUMNS, _SLOTS, _MOST_TERMS, _FREELY_SIGNED, _AHEAD = 4, 40, 40, 4, 8
_ROUNDED_FROM = 1000
_SURE, _SURE_IF_SET_IN, _SURE_IF_MARKED = 3000, 100, 30
"""Terms make a total by chance about once in as many tries as it has units."""

Amounts = Mapping[int, tuple[float, float]]
"""By column: the value, and one unit of its last digit."""


class Sum(NamedTuple):
    start: int
    """The position of the first row that went into it, also by way of other sums."""
    terms: Sequence[int]
    signs: Sequence[int]


class _Term(NamedTuple):
    position: int
    start: int
    amounts: Amounts


def find_sums(rows: Sequence[RowFacts]) -> dict[int, Sum]:
    """By the position of the total. A total then stands for its terms, so that totals of totals are found too."""
    sums = {}
    terms: list[_Term] = []
    figures = {row: own for row in rows if (own := _figures(row))}
    point = point_of(figure for own in figures.values() for figure in own.values())
    every = [{column: _with_unit(figure.value(point)) for column, figure in own.items()} for own in figures.values()]
    for at, (row, amounts) in enumerate(zip(figures, every, strict=True)):
        start = row.position
        signs = _signs_of(row, rows, amounts, terms[-_MOST_TERMS:]) if len(terms) > 1 else ()
        if signs and not (-1 in signs and _is_last_part(row, rows, terms[-len(signs) :], every[at + 1 : at + _AHEAD])):
            count = len(signs)
            start = terms[-count].start
            sums[row.position] = Sum(start, [term.position for term in terms[-count:]], signs)
            del terms[-count:]
        terms.append(_Term(row.position, start, amounts))
    return sums


def _figures(row: RowFacts) -> dict[int, Figure]:
    """A number goes by the last of its columns, since a currency sign before it may or may not have a cell."""
    if row.values < 2 and (row.start < 2 or not row.number_share):
        return {}
    ends = {cell: column for column, cell in enumerate(row.source.slots[:_SLOTS]) if cell.text}
    figures = ((column, figure_in(cell.text)) for cell, column in ends.items() if column)
    return {column: figure for column, figure in figures if figure and figure.by_point}


def _with_unit(value: Decimal) -> tuple[float, float]:
    return float(value), 10.0 ** int(value.as_tuple().exponent)


def _signs_of(row: RowFacts, rows: Sequence[RowFacts], total: Amounts, terms: list[_Term]) -> Sequence[int]:
    """Return the signs with which the last terms make this total, if they do."""
    columns = [column for column, (value, _) in total.items() if value][:_COLUMNS]
    above = rows[terms[-1].position]
    for column in columns[:2]:
        values = [term.amounts[column][0] if column in term.amounts else 0 for term in reversed(terms)]
        for signs in _ways(*total[column], values):
            odds = _odds(total, columns, terms[-len(signs) :], signs)
            # The last part of a whole is a difference too, so a difference must look like a total.
            if odds >= _SURE and -1 not in signs:
                return signs
            if odds >= _SURE_IF_MARKED and _is_marked(row, above):
                return signs
            if odds >= _SURE_IF_SET_IN and _is_set_in(row, [above, *rows[row.position + 1 : row.position + 2]]):
                return signs
    return ()


def _is_last_part(row: RowFacts, rows: Sequence[RowFacts], terms: list[_Term], later: Sequence[Amounts]) -> bool:
    """Tell whether a difference is only the rest of a whole: of assets that liabilities and equity come to again, or of
    a row from which all its parts are set in.
    """
    whole, part = rows[terms[0].position], rows[terms[1].position]
    is_set_in = _is_set_in(part, [whole]) or whole.start < part.start == row.start
    is_rest = is_set_in and not _is_set_in(part, [row]) and not _is_set_in(row, [part])
    return (terms[0].start < whole.position and terms[0].amounts in later) or (
        is_rest and len(terms) > 1 and row.bold_share <= part.bold_share and not _is_ruled(row, rows)
    )


def _is_ruled(row: RowFacts, rows: Sequence[RowFacts]) -> bool:
    """A line below the last row may be the table's frame."""
    sides = 1 if row is rows[-1] and row.start > 1 else 2
    return row.borders[:sides] != rows[row.position - 1].borders[:sides]


def _is_marked(row: RowFacts, above: RowFacts) -> bool:
    return row.bold_share > above.bold_share or row.borders[0] or above.borders[1]


def _is_set_in(row: RowFacts, neighbours: list[RowFacts]) -> bool:
    return all(row.padding + 4 * row.spaces > other.padding + 4 * other.spaces + 2 for other in neighbours)


def _ways(total: float, unit: float, values: list[float]) -> Iterator[Sequence[int]]:
    """The signs, in the page's order, with which the nearest values make the total. `values` run upwards."""
    slack, below = _slack(total, unit), 0.0
    for count, first in enumerate(values, 1):
        if count > 1 and first:
            if abs(first + below - total) < slack:
                yield [1] * count
            if abs(first - below - total) < slack:
                yield [1, *[-1] * (count - 1)]
        below += first
    for count in range(3, min(_FREELY_SIGNED, len(values)) + 1):
        first, *rest = values[count - 1 :: -1]
        for terms in product(*[(value, -value) for value in rest]):
            if first and abs(first + sum(terms) - total) < slack:
                yield [1, *[1 if term == value else -1 for term, value in zip(terms, rest, strict=True)]]


def _odds(total: Amounts, columns: list[int], terms: list[_Term], signs: Sequence[int]) -> float:
    """Against chance. Only half of the columns need add up, since some hold averages."""
    odds, agreeing = 1.0, 0
    for column in columns:
        value, unit = total[column]
        own = [
            sign * term.amounts[column][0] for sign, term in zip(signs, terms, strict=True) if column in term.amounts
        ]
        if (error := abs(sum(own) - value)) < _slack(value, unit):
            agreeing += 1
            units = int(str(round(abs(value) / unit)).rstrip("0") or 1)  # round numbers agree easily
            # A term proves nothing if it is lost in the rounding, or if the like of it is taken away again.
            kept = [term for term in own if -term not in own] if -1 in signs else own
            is_one_term = len([term for term in kept if abs(term) > error + unit / 2]) < 2
            odds *= 1 if is_one_term else units / (1 if error < unit / 2 else 5)
    is_freely_signed = len(set(signs[1:])) > 1
    if 2 * agreeing < len(columns) + is_freely_signed:
        return 0
    return odds * 0.1 ** (len(columns) - agreeing + is_freely_signed)


def _slack(total: float, unit: float) -> float:
    """The terms of a large total may have been rounded."""
    return unit * (2.5 if abs(total) >= _ROUNDED_FROM * unit else 0.5)
