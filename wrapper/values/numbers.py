"""Read a column of numbers as a locale writes them, with signs, brackets, currencies and percents."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import NamedTuple

from babel import Locale
from babel.core import get_global
from babel.numbers import get_currency_symbol, get_decimal_symbol, get_group_symbol, get_territory_currencies

_PLAIN_FORMS = str.maketrans("−–’\u00a0\u2009\u202f", "--'   ", "\u200e\u200f")
_CURRENCY_SIGN = r"[A-Z]{0,3}[$¢-¥֏฿\u20a0-\u20c0￠￡￥]"
# What may stand around the digits, once spaces are gone and the unit is written as U.
_POSITIVE = re.compile(r"\+?U?#|U\+#|\+?#U")
_NEGATIVE = re.compile(r"-U?#|U-#|-#U|U\(#\)|\(U?#\)|\(#U\)|\(#\)U")
_BRACKETED_LABEL = re.compile(r"\(\d+\)")
_TELEPHONE = re.compile(r"\+\d{8,}")
_INT64_LIMIT = 2**63
_LONGEST = 64
_WORLD_CURRENCIES = ("USD", "EUR", "GBP")


class _Amount(NamedTuple):
    value: Decimal
    unit: str


class NumberReader:
    def __init__(self, locale: Locale) -> None:
        self._group = get_group_symbol(locale).translate(_PLAIN_FORMS)
        self._point = get_decimal_symbol(locale)
        group, point = re.escape(self._group), re.escape(self._point)
        # Threes are read everywhere, and beside them the locale's own groups, as in India's 12,34,567.
        sizes = {3, min(3, locale.decimal_formats[None].grouping[1])}
        whole = "|".join([*(rf"\d{{1,{size}}}(?:{group}\d{{{size}}})*{group}\d{{3}}" for size in sizes), r"\d+"])
        self._digits = re.compile(rf"(?P<whole>{whole}|(?={point}\d))(?!(?:{group})?\d)(?:{point}(?P<fraction>\d+))?")
        self._unit = re.compile("|".join([_CURRENCY_SIGN, "%", *map(re.escape, _currency_words(locale))]))

    def read(self, texts: Collection[str]) -> dict[str, int] | dict[str, float] | None:
        """The value of each text, or None unless all are numbers of one unit that can be held exactly."""
        amounts = {}
        for text in texts:
            if (amount := self._amount(text.translate(_PLAIN_FORMS))) is None:
                return None
            amounts[text] = amount
        # With no other sign of accounting, (1) and (1999) are ranks and years.
        if not _have_one_unit(amounts.values()) or all(map(_BRACKETED_LABEL.fullmatch, texts)):
            return None
        values = {text: amount.value for text, amount in amounts.items()}
        if all(value.as_tuple().exponent == 0 for value in values.values()):
            fit = all(-_INT64_LIMIT <= value < _INT64_LIMIT for value in values.values())
            return {text: int(value) for text, value in values.items()} if fit else None
        fit = all(Decimal(repr(float(value))) == value for value in values.values())
        return {text: float(value) for text, value in values.items()} if fit else None

    def _amount(self, text: str) -> _Amount | None:
        if len(text) > _LONGEST or not (digits := self._digits.search(text)) or _TELEPHONE.fullmatch(text):
            return None
        whole = digits["whole"].replace(self._group, "") or "0"
        if len(whole) > 1 and int(whole[0]) == 0:
            return None
        around = f"{text[: digits.start()]}#{text[digits.end() :]}".replace(" ", "")
        found = self._unit.search(around)
        unit = found[0] if found else ""
        form = around.replace(unit, "U") if unit else around
        is_negative = _NEGATIVE.fullmatch(form) is not None
        if not (is_negative or _POSITIVE.fullmatch(form)) or ("U" in form and not unit):
            return None
        return _Amount(Decimal(f"{'-' * is_negative}{whole}.{digits['fraction'] or ''}"), unit)


def _have_one_unit(amounts: Iterable[_Amount]) -> bool:
    """Statements print a currency sign on some rows only, but a percent among plain numbers is another measure."""
    units = {amount.unit for amount in amounts if amount.unit or amount.value}
    return len(units) < 2 or (len(units) == 2 and "" in units and "%" not in units)


def _currency_words(locale: Locale) -> list[str]:
    """Such as SEK and kr in Sweden. Not every code of ISO 4217, which would read TOP 10 as money."""
    territory = locale.territory or get_global("likely_subtags").get(locale.language, "").rpartition("_")[2]
    codes = [*get_territory_currencies(territory), *_WORLD_CURRENCIES]
    return [*codes, *(get_currency_symbol(code, locale) for code in codes)]
