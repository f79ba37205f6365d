"""How digits are grouped and where the fraction starts, as a locale or as the numbers themselves show it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from wrapper.errors import OptionError

if TYPE_CHECKING:
    from babel import Locale

PLAIN_FORMS = str.maketrans("−﹣－‐‑’\u00a0\u2009\u202f٫٬，．％٪（）＋＄／˚", "-----'   .,,.%%()+$/°", "\u200e\u200f")
_ONES = str.maketrans("023456789", "1" * 9)
_ROUND_SUM = re.compile(r"[1-9]\d{0,2}\.\d00(?! ?[\d%])")
_THOUSANDS = re.compile(r"(?:\$ ?[1-9]\d?|[1-9]\d)\d,\d{3}")
_NEAR = 10
"""Numbers within this factor are of one size."""
_TRAILING_CURRENCIES = ("€", "zł", "kr", "Kč", "₽")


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


def find_locale(name: str) -> "Locale":
    """Return a locale's conventions, from the Unicode CLDR. `pt_BR`, `pt-BR` and `pt_BR.UTF-8` are the same."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(name.replace("-", "_"))
    except (AttributeError, TypeError, ValueError, UnknownLocaleError) as error:
        raise OptionError(f"unknown locale '{name}'; give a language, or one and a country: en, de, pt_BR") from error


@lru_cache(maxsize=64)
def locale_of(language: str) -> str:
    """The locale for a page's language tag, or nothing if none is known."""
    for name in (language, language.replace("_", "-").partition("-")[0]):
        try:
            return str(find_locale(name))
        except OptionError:
            continue
    return ""


@cache
def of_locale(name: str) -> Notation:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale = find_locale(name)
    point, group = (get(locale).translate(PLAIN_FORMS) for get in (get_decimal_symbol, get_group_symbol))
    return Notation(point, group, has_lakhs=locale.decimal_formats[None].grouping[1] == 2)


def points_in(numbers: Iterable[tuple[str, int]]) -> Counter[str]:
    """Count the numbers that can be read only with a decimal `.`, only with a `,`, or (under `?`) otherwise with each.

    Each comes with the number of times that it counts.
    """
    dot, comma = with_point(".").read, with_point(",").read
    points: Counter[str] = Counter()
    forms: Counter[str] = Counter()
    for digits, count in numbers:
        if not digits.isdecimal():
            forms[digits[0] + digits[1:].translate(_ONES)] += count
    for form, count in forms.items():
        if (one := dot(form)) != (other := comma(form)):
            points["," if one is None else "." if other is None else "?"] += count
    return points


def choose_notation(
    numbers: Mapping[str, str], points: Counter[str], table_points: Counter[str], locale: str
) -> tuple[Notation, list[str]]:
    """For a column, with what is ambiguous. `numbers` has the digits of each of its texts.

    The column's own numbers decide, then the table's, then the page's language.
    """
    usual = of_locale(locale).point if locale else ""
    own = _likelier(points)
    table_points = table_points if own or _likelier(table_points) else beside_whole_numbers(numbers, points)
    shared = _likelier(table_points)
    if locale == "es" and not (own or shared) and (text := next(filter(_THOUSANDS.fullmatch, numbers), "")):
        # Half of those who write Spanish group digits with a comma, and few numbers so large have three decimals.
        return with_point("."), [_unclear(text, with_point(".").read(numbers[text]))]
    notation = with_point(point := own or shared or usual or ".")
    if own:
        is_sure = points[",.".replace(own, "")] == 0 and not (own == "," and usual == ".")
    else:
        # Pages in English also write `€ 12.500` and `Rp 15.000`, and few sums have two needless decimals.
        are_round = not shared and any(_ROUND_SUM.search(text) for text, one in numbers.items() if text != one)
        is_guess = not usual and shared == "," and table_points[","] == table_points["far"]
        is_sure = (shared or usual) == (usual or shared) != "" and not (are_round and usual == ".") and not is_guess
    for text, digits in () if is_sure else numbers.items():
        # `1,234` is a thousand on nearly every page that names no language, unless a currency follows it.
        if digits.isdecimal() or (not (own or shared) and "," in digits and not text.endswith(_TRAILING_CURRENCIES)):
            continue
        kind = points_in([(digits, 1)])
        if kind["?"] or (kind[point] and not points["?"] and usual == "."):
            return notation, [_unclear(text, notation.read(digits))]
    return notation, []


def _unclear(text: str, value: Decimal | None) -> str:
    return f"'{text}' is read as {value}, but may be in another notation; give a locale"


def beside_whole_numbers(numbers: Mapping[str, str], points: Counter[str]) -> Counter[str]:
    """Vote for the point under which `2.233` is whole, if it stands among numbers such as 845 and no fraction.

    The vote also counts under `far` if the thousands are of quite another size than those numbers.
    `8.300` and `19.800` beside 16 show nothing: as padded fractions they lie around it, and as thousands far above it.
    """
    unclear = [digits for digits in numbers.values() if not digits.isdecimal() and len(digits) > 4]
    signs = {digits[-4] for digits in unclear}
    largest = max((int(digits) for digits in numbers.values() if digits.isdecimal() and len(digits) < 4), default=0)
    if len(signs) != 1 or largest < (10 if points["?"] > 1 else 100):
        return Counter()
    thousands = [int(digits[:-4]) for digits in unclear if digits[:-4].isdecimal()]
    is_near = any(1000 * one <= _NEAR * largest for one in thousands)
    round_thousands = sum(digits.endswith("000") for digits in unclear)
    are_padded = all(digits.endswith("0") for digits in unclear) and 2 * round_thousands <= len(unclear)
    are_bare = all(text.lstrip("-−") == digits for text, digits in numbers.items())  # round prices end in 0 too
    is_among = are_padded and are_bare and any(largest <= 2 * one for one in thousands)
    point = {".": ",", ",": "."}.get(signs.pop())
    return Counter({point: 1, "far": int(not is_near)}) if point and (is_near or not is_among) else Counter()


def _likelier(points: Counter[str]) -> str:
    return "." if points["."] > points[","] else "," if points[","] > points["."] else ""
