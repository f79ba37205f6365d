"""How digits are grouped and where the fraction starts, as a locale or as the numbers themselves show it."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

PLAIN_FORMS = str.maketrans("−﹣－’\u00a0\u2009\u202f٫٬，．％٪（）＋＄", "---'   .,,.%%()+$", "\u200e\u200f")


class Notation:
    def __init__(self, point: str, groups: str, *, has_lakhs: bool = True) -> None:
        """`has_lakhs` allows India's 12,34,567."""
        self.point = point
        sizes = (3, 2) if has_lakhs and "," in groups else (3,)
        grouped = [
            rf"\d{{1,{size}}}(?:{group}\d{{{size}}})*{group}\d{{3}}"
            for group in map(re.escape, groups)
            for size in sizes
            if size == 3 or group == ","
        ]
        self._digits = re.compile(rf"(\d*|{'|'.join(grouped)})(?:{re.escape(point)}(\d+))?")
        self._ungrouped = str.maketrans("", "", groups)

    def read(self, digits: str, *, has_codes: bool = True) -> Decimal | None:
        """With `has_codes`, `007` is no number."""
        if not (found := self._digits.fullmatch(digits)):
            return None
        whole = found[1].translate(self._ungrouped) or "0"
        return None if has_codes and len(whole) > 1 and int(whole[0]) == 0 else Decimal(f"{whole}.{found[2] or ''}")


@cache
def with_point(point: str) -> Notation:
    """Any other sign may then group digits."""
    return Notation(point, ".,' ".replace(point, ""))


@cache
def of_locale(name: str) -> Notation:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    from wrapper.values.locales import find_locale

    locale = find_locale(name)
    point, group = (get(locale).translate(PLAIN_FORMS) for get in (get_decimal_symbol, get_group_symbol))
    return Notation(point, group, has_lakhs=locale.decimal_formats[None].grouping[1] == 2)


def points_in(numbers: Iterable[str]) -> Counter[str]:
    """How many can be read only with a decimal `.`, only with a `,`, or (under `?`) differently with each."""
    dot, comma = with_point(".").read, with_point(",").read
    points: Counter[str] = Counter()
    for digits in numbers:
        if ("." in digits or "," in digits) and (one := dot(digits)) != (other := comma(digits)):
            points["," if one is None else "." if other is None else "?"] += 1
    return points
