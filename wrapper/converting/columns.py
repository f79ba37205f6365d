"""Give a column a type, if all of it has that type."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wrapper.converting.dates import DateReader
    from wrapper.converting.numbers import NumberReader

Value = str | int | float | date | None


class Column(NamedTuple):
    type: type
    """str, int, float or date. Only a column that is not text has None, for its missing values."""
    values: Sequence[Value]


def convert(texts: Sequence[str], locale: str, missing_marks: Iterable[str] | None) -> Column:
    """`missing_marks` of None stands for those of the default rules. A blank is always missing."""
    present = set(texts).difference([""], _default_marks() if missing_marks is None else missing_marks)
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
    from wrapper.converting.dates import DateReader
    from wrapper.converting.locales import find_locale
    from wrapper.converting.numbers import NumberReader

    locale = find_locale(name)
    return NumberReader(locale), DateReader(locale)


@cache
def _default_marks() -> tuple[str, ...]:
    from wrapper.language import load_rules

    return load_rules("default").settings.missing_marks
