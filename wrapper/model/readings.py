"""What the texts of a column are read as: numbers and dates, with their units, scales and footnotes."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from wrapper.lazy import lazy

COLUMN_TYPES = ("number", "date", "text")
"""What a rule or an option can make a column. The tidy shape also has `flag`."""

LONGEST_FOOTNOTE = 1000
"""A footnote is repeated for every cell that has its mark."""


class Reading(NamedTuple):
    """What one text says by itself, in the notation of its column."""

    kind: str
    """number, date, missing or text."""
    value: Decimal | date | None = None
    unit: str = ""
    scale: int = 1
    parts: Mapping[str, Decimal | str] = {}
    """What a number has beside its value or in its place: low, high, error, percent, bracketed and bound."""
    marks: tuple[str, ...] = ()
    is_aside: bool = False
    """It stands in brackets that are no minus sign."""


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


def adorned(readings: Sequence[Reading]) -> Iterator[tuple[int, Reading]]:
    """Yield the readings that have a unit, a scale or a mark of their own, each with its row."""
    for row, one in () if isinstance(readings, PlainNumbers) else enumerate(readings):
        if one is not TEXT and (one.unit or one.marks or one.scale > 1):
            yield row, one


def plain_text(value: Decimal | date | str | None) -> str:
    """Write a value in no locale's way: `-1234.50` or `2031-05-04`."""
    return "" if value is None else format(value, "f") if isinstance(value, Decimal) else str(value)


def plain_readings(texts: Sequence[str], type: str) -> Sequence[Reading]:
    """Read texts that `plain_text` has written."""
    if type == "date":
        return [Reading("date", date.fromisoformat(text)) if text else MISSING for text in texts]
    return PlainNumbers(texts) if type == "number" else [TEXT] * len(texts)
