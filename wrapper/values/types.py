"""Give a column a type if all of it has that type, or if the type is fixed, and say what stood in the way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from wrapper.model.columns import Column
from wrapper.model.readings import TIME_TYPES, PlainNumbers, Reading, Time, as_type, plain_text, usual_kind
from wrapper.model.text import shortened
from wrapper.values.words import Words

Value = str | int | float | Time | bool | None

_INT64_LIMIT = 2**63
_CELLS_NAMED = 3
_EXACT_LENGTH = 15
"""A float holds any number of so many characters exactly."""


class Typed(NamedTuple):
    """The values of a column as Python has them."""

    type: type
    """str, int, float, bool or one of the `TIME_TYPES`. Missing values are None, except in a column of text."""
    values: Sequence[Value]
    warnings: Sequence[str] = ()
    remarks: Sequence[str] = ()


def typed(column: Column, readings: Sequence[Reading], ambiguities: Sequence[str], words: Words) -> Typed:
    texts, fixed, name = column.texts, column.type, f"column '{column.title}'"
    if fixed == "flag":
        return Typed(bool, [text == "true" for text in texts])
    if fixed == "text":
        return Typed(str, texts)
    warnings = [f"{name}: {text}" for text in ambiguities]
    if isinstance(readings, PlainNumbers) and 0 < max(map(len, digits := readings.digits), default=0) <= _EXACT_LENGTH:
        type = float if "." in "".join(digits) else int
        return Typed(
            type, list(map(type, digits)) if all(digits) else [type(one) if one else None for one in digits], warnings
        )
    present = [row for row, reading in enumerate(readings) if reading.kind != "missing"]
    kind = fixed or usual_kind(readings)
    readings = as_type(readings, kind)
    kinds = Counter(readings[row].kind for row in present)
    odd = [row for row in present if readings[row].kind != kind or readings[row].parts]
    if fixed or not odd:
        odd = sorted([*odd, *_in_other_units(readings, sorted({*present} - {*odd}), words)])
    # With no other sign of accounting, (1) and (1999) are ranks and years.
    if not fixed and all(readings[row].is_aside and not readings[row].unit for row in present):
        return Typed(str, texts)
    if odd and not fixed and not ends_in_total(texts, odd, kind, words):
        is_near = 2 * kinds[kind] > len(present) and any(readings[row].value is not None for row in present)
        advice = f"give it the type {kind} to make {'them' if odd[1:] else 'that'} null, or take the tidy shape"
        return Typed(str, texts, [f"{name} stays text because of {_named(odd, texts)}; {advice}"] if is_near else [])
    nulled = set(odd)
    kept = [None if row in nulled else reading for row, reading in enumerate(readings)]
    times = (one.value if one and not isinstance(one.value, Decimal) else None for one in kept)
    converted = Typed(TIME_TYPES[kind], list(times)) if kind in TIME_TYPES else _numbers(kept)
    if converted is None:
        return Typed(str, texts, [f"{name} stays text, since its numbers have too many digits to be held exactly"])
    remarks = [f"{name}: {len(odd)} of {len(present)} values do not fit and become null: {_named(odd, texts)}"]
    return converted._replace(warnings=warnings, remarks=remarks if odd else [])


def ends_in_total(texts: Sequence[str], odd: Sequence[int], kind: str, words: Words) -> bool:
    """Tell whether all that is no date or time in a column is the label of a last row of totals."""
    return kind in TIME_TYPES and len(texts) > 2 and odd == [len(texts) - 1] and words.has("total_titles", texts[-1])


def as_text(value: Value) -> str:
    """A value for a format that has no types: `-3975`, `0.00001`, `2031-05-04`, `true`, or nothing."""
    if isinstance(value, float):
        return format(Decimal(repr(value)), "f")
    if isinstance(value, date | time | timedelta):
        return plain_text(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _in_other_units(readings: Sequence[Reading], present: Sequence[int], words: Words) -> list[int]:
    """Statements print a currency sign on some rows only, but a percent among plain numbers is another measure."""
    units = {row: readings[row].unit for row in present if readings[row].unit or readings[row].value}
    distinct = dict.fromkeys(units.values())
    if len(distinct) < 2:
        return []
    currency = next(filter(words.is_currency, distinct), "")
    usual = Counter(unit or currency for unit in units.values()).most_common(1)[0][0]
    return [row for row, unit in units.items() if (unit or currency) != usual]


def _numbers(readings: Iterable[Reading | None]) -> Typed | None:
    """A word of scale in a cell is multiplied in. None if a number cannot be held exactly."""
    exact = [_scaled(one.value, one.scale) if one and isinstance(one.value, Decimal) else None for one in readings]
    known = {value for value in exact if value is not None}
    is_whole = all(int(value.as_tuple().exponent) >= 0 for value in exact if value is not None)
    if is_whole and all(-_INT64_LIMIT <= value < _INT64_LIMIT for value in known):
        return Typed(int, [None if value is None else int(value) for value in exact])
    if all(Decimal(repr(float(value))) == value for value in known):
        return Typed(float, [None if value is None else float(value) for value in exact])
    return None


def _scaled(value: Decimal, scale: int) -> Decimal:
    return value if scale == 1 else (value * scale).normalize()


def _named(rows: Sequence[int], texts: Sequence[str]) -> str:
    named = ", ".join([f"'{shortened(texts[row], 30)}' in row {row + 1}" for row in rows[:_CELLS_NAMED]])
    return named + (f" and {len(rows) - _CELLS_NAMED} more" if rows[_CELLS_NAMED:] else "")
