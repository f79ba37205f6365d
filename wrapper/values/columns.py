"""Give a column a type, if all of it has that type."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wrapper.values.dates import DateReader
    from wrapper.values.numbers import NumberReader

Value = str | int | float | date | None


class Column(NamedTuple):
    type: type
    """str, int, float or date. Only a column that is not text has None, for its missing values."""
    values: Sequence[Value]


def convert(texts: Sequence[str], locale: str, missing_marks: Iterable[str]) -> Column:
    """A blank is always missing."""
    present = set(texts).difference([""], missing_marks)
    for reader in _readers(locale):
        if values := reader.read(present):
            return Column(type(next(iter(values.values()))), [values.get(text) for text in texts])
    return Column(str, texts)


def as_text(value: Value) -> str:
    """A value for a format that has no types: `-3975`, `0.00001`, `2031-05-04`, or nothing."""
    if isinstance(value, float):
        return format(Decimal(repr(value)), "f")
    return "" if value is None else str(value)


@cache
def _readers(name: str) -> "tuple[NumberReader, DateReader]":
    from wrapper.values.dates import DateReader
    from wrapper.values.locales import find_locale
    from wrapper.values.numbers import NumberReader

    locale = find_locale(name)
    return NumberReader(locale), DateReader(locale)
