"""What the texts of a column are read as: numbers, dates and times, with their units, scales and footnotes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from wrapper.lazy import lazy

TIME_TYPES: dict[str, type] = {"date": date, "datetime": datetime, "time": time, "duration": timedelta}
COLUMN_TYPES = ("number", *TIME_TYPES, "text")
"""What a rule or an option can make a column. The tidy shape also has `flag`."""

LONGEST_FOOTNOTE = 1000
"""A footnote is repeated for every cell that has its mark."""

_ISO_DURATION = re.compile(r"PT([0-9]{1,9})H([0-9]{1,2})M([0-9]{1,2}(?:\.[0-9]{1,6})?)S")

Time = date | time | timedelta


class Reading(NamedTuple):
    """What one text says by itself, in the notation of its column."""

    kind: str
    """One of the `COLUMN_TYPES`, or missing."""
    value: Decimal | Time | None = None
    unit: str = ""
    """For a time, this is its zone."""
    scale: int = 1
    parts: Mapping[str, Decimal | str] = {}
    """What a number has beside its value or in its place: low, high, error, percent, bracketed and bound."""
    marks: tuple[str, ...] = ()
    is_aside: bool = False
    """Whether it stands in brackets that do not mean a negative number."""


class Measure(NamedTuple):
    """The unit and the scale of a number, wherever the page states them."""

    unit: str = ""
    scale: int = 1


TEXT, MISSING, NO_MEASURE = Reading("text"), Reading("missing"), Measure()


class PlainNumbers(Sequence[Reading]):
    """The readings of a column that holds only bare numbers. Most callers need no more than their digits."""

    def __init__(self, digits: Sequence[str]) -> None:
        self.digits = digits
        """As `-1234.50`, or nothing for a missing value."""

    def __len__(self) -> int:
        return len(self.digits)

    def __getitem__(self, row: Any) -> Any:
        return self._readings[row]

    def __iter__(self) -> Iterator[Reading]:
        return iter(self._readings)

    @lazy
    def _readings(self) -> list[Reading]:
        return [Reading("number", Decimal(text)) if text else MISSING for text in self.digits]


class Values(NamedTuple):
    """All that is known of the values of a column."""

    readings: Sequence[Reading]
    measures: Sequence[Measure]
    notes: Mapping[int, Sequence[str]] = {}
    """The footnotes, by row."""
    ambiguities: Sequence[str] = ()
    """Sentences about texts that could be read in another way."""


def first_readings(readings: Sequence[Reading], count: int) -> Sequence[Reading]:
    """Return the first of a column's readings, without making the others."""
    return list(PlainNumbers(readings.digits[:count]) if isinstance(readings, PlainNumbers) else readings[:count])


def with_unit_or_mark(readings: Sequence[Reading]) -> Iterator[tuple[int, Reading]]:
    """Yield the readings that have a unit, a scale or a mark of their own, each with its row."""
    for row, one in () if isinstance(readings, PlainNumbers) else enumerate(readings):
        if one is not TEXT and (one.unit or one.marks or one.scale > 1):
            yield row, one


def plain_text(value: Decimal | Time | str | None) -> str:
    """Return a value in a locale-free form: `-1234.50`, or ISO 8601 as in `2031-05-04T18:30:00` and `PT1H20M0S`."""
    if isinstance(value, timedelta):
        minutes, micro = divmod(value // timedelta(microseconds=1), 60 * 10**6)
        return f"PT{minutes // 60}H{minutes % 60}M{Decimal(micro).scaleb(-6).normalize():f}S"
    if isinstance(value, date | time):
        return value.isoformat()
    if value is None:
        return ""
    return format(value, "f") if isinstance(value, Decimal) else value


def plain_duration(text: str) -> timedelta | None:
    found = _ISO_DURATION.fullmatch(text)
    return timedelta(hours=int(found[1]), minutes=int(found[2]), seconds=float(found[3])) if found else None


def plain_time(text: str, type: str) -> Time:
    """Read a text that `plain_text` has written for a value of one of the `TIME_TYPES`, or raise ValueError."""
    readers: dict[str, Callable[[str], Time | None]] = {
        "date": date.fromisoformat,
        "datetime": datetime.fromisoformat,
        "time": time.fromisoformat,
        "duration": plain_duration,
    }
    if (value := readers[type](text)) is None or getattr(value, "tzinfo", None):
        raise ValueError(text)
    return value


def plain_readings(texts: Sequence[str], type: str) -> Sequence[Reading]:
    """Read texts that `plain_text` has written."""
    if type in TIME_TYPES:
        return [Reading(type, plain_time(text, type)) if text else MISSING for text in texts]
    return PlainNumbers(texts) if type == "number" else [TEXT] * len(texts)


def as_type(readings: Sequence[Reading], type: str) -> Sequence[Reading]:
    """Return the readings for a column of this type. In a `datetime` column, a date becomes the start of its day."""
    if type != "datetime":
        return readings
    return [
        Reading(type, datetime.combine(one.value, time()), marks=one.marks)
        if one.kind == "date" and isinstance(one.value, date)
        else one
        for one in readings
    ]


def usual_kind(readings: Sequence[Reading]) -> str:
    """Return the commonest type of the readings, other than text. If any is a `datetime`, dates count as such too."""
    kinds = Counter([one.kind for one in readings])
    if kinds["datetime"]:
        kinds["datetime"] += kinds["date"]
    return max(COLUMN_TYPES[:-1], key=kinds.__getitem__)


def rescaled(
    readings: Sequence[Reading], measures: Sequence[Measure], scale: int
) -> tuple[Sequence[Reading], Sequence[Measure]]:
    """Return a column with all its numbers on one scale, or with `scale` 1 at their true size."""
    if all(measure.scale == scale for measure in measures):
        return readings, measures

    def moved(number: Any, factor: Decimal) -> Any:
        return (number * factor).normalize() + 0 if isinstance(number, Decimal) and factor != 1 else number

    factors = [Decimal(measure.scale) / scale for measure in measures]
    new_readings = [
        one._replace(
            value=moved(one.value, factor),
            scale=1,
            parts={name: part if name == "percent" else moved(part, factor) for name, part in one.parts.items()},
        )
        for one, factor in zip(readings, factors, strict=True)
    ]
    new_measures = [
        measure._replace(scale=scale) if one.kind == "number" else measure
        for one, measure in zip(readings, measures, strict=True)
    ]
    return new_readings, new_measures
