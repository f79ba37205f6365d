"""Read years, periods and dates: ISO 8601, a locale's own forms, and those that name the month."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from wrapper.values.notation import find_locale
from wrapper.values.words import Words

if TYPE_CHECKING:
    from babel import Locale

_YEAR = re.compile(r"(?:1[5-9]|2[01])[0-9][0-9]")
_HAS_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_HAS_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
YEAR_INSIDE = re.compile(r"(?<![\d.,])(?:1[5-9]|2[01])\d\d(?!\d|[.,]\d)")
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d{4}")
_DAY_FIRST = {"/": "en_GB", ".": "de", "-": "nl"}
_LONGEST_DATE = 40
_UNAMBIGUOUS = ("y-MM-dd", "y/MM/dd", "y.MM.dd", "d MMM y", "MMM d, y", "d-MMM-y", "y年M月d日")
_BUDDHIST_FROM, _BUDDHIST_LEAD = 2400, 543
_SOLAR_HIJRI_UNTIL = 1700


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


def is_period(text: str, locale: str, words: Words) -> bool:
    """`2031`, `2030/31`, `May`, `May 2031`, `Q1` or `Three months ended`."""
    if len(text) > 2 * _LONGEST_DATE:
        return False
    if words.has("period_words", text):
        return True
    rest = re.findall(r"[^\W\d_]+", text.lower())
    months = {month for forms in ("en", locale or "en") for month in date_reader(forms, locale).months}
    return months.issuperset(rest) if rest else YEAR_INSIDE.search(text) is not None


def could_be_date(text: str) -> bool:
    """A quick test for a year and a day, whose answer does not depend on which digits the text has."""
    return bool(_HAS_YEAR.search(text) and _HAS_DAY.search(text))


def read_dates(texts: Sequence[str], locale: str, *, is_given: bool) -> tuple[dict[str, date], list[str]]:
    """The dates among the texts of a column, and what is ambiguous about them.

    Unless the locale was given, a day past the twelfth shows the order, and English names of months are read too.
    """
    texts = [text for text in texts if 7 < len(text) <= _LONGEST_DATE and could_be_date(text)]
    if not texts:
        return {}, []

    def read(forms: str, some: Sequence[str]) -> dict[str, date]:
        return {text: day for text in some if (day := date_reader(forms, locale).read(text))}

    dates = read(locale or "en", texts)
    if is_given:
        return dates, []
    dates |= read("en", [text for text in texts if text not in dates and any(map(str.isalpha, text))])
    if not (numeric := [found for text in texts if (found := _NUMERIC_DATE.fullmatch(text))]):
        return dates, []
    orders = [locale or "en", _DAY_FIRST[numeric[0][2]], "en"]
    readings = [read(forms, [found[0] for found in numeric]) for forms in orders]
    best = max(readings, key=len)
    dates = {text: day for text, day in dates.items() if text not in readings[0]} | best
    rival = readings[1] if locale in ("", "en") and len(readings[1]) == len(best) else best
    unclear = [text for text, day in best.items() if rival.get(text) != day]
    return dates, [
        f"'{text}' is read as {best[text]}, but the day may come first; give a locale" for text in unclear[:1]
    ]


class DateReader:
    def __init__(self, locale: "Locale", language: str) -> None:
        """The page's `language` tells the calendar."""
        from babel.dates import tokenize_pattern

        self._language = language
        self.months = {
            name.lower().rstrip("."): number
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in locale.months[context][width].items()
        }
        if locale.language == "en":
            self.months |= {"sep": 9, "sept": 9}  # the CLDR has one or the other, and pages have both
        patterns = [*_UNAMBIGUOUS, *(locale.date_formats[width].pattern for width in ("short", "medium", "long"))]
        self._forms = [re.compile("".join(map(self._part, tokenize_pattern(one))), re.I) for one in patterns]

    def read(self, text: str) -> date | None:
        for form in self._forms:
            if (found := form.fullmatch(text)) and (year := self._gregorian(found["year"], text)):
                try:
                    return date(year, self.months.get(found["month"].lower()) or int(found["month"]), int(found["day"]))
                except ValueError:
                    continue
        return None

    def _gregorian(self, digits: str, text: str) -> int | None:
        """Thai years differ only in their number. Persian and Hijri months differ too, so those dates stay text."""
        year = int(digits)
        if year >= _BUDDHIST_FROM:
            return year - _BUDDHIST_LEAD if self._language == "th" else year if year == 9999 else None
        is_hijri = self._language in ("fa", "ps", "ar") or not digits.isascii() or text.startswith(f"{digits}/")
        return None if year < (_SOLAR_HIJRI_UNTIL if is_hijri else 1000) else year

    def _part(self, token: tuple[str, str | tuple[str, int]]) -> str:
        """The regular expression for one token of a CLDR date pattern."""
        match token[1]:
            case str(literal):
                return re.sub(r"\\?\s", r"\\s", re.escape(literal)).replace(",", ",?")
            case "y", _:
                return r"(?P<year>\d{4})"  # two digits would leave the century to a guess
            case "M" | "L", width if width > 2:
                return rf"(?P<month>{'|'.join(map(re.escape, self.months))})\.?"
            case "M" | "L", _:
                return r"(?P<month>\d\d?)"
            case "d", _:
                return r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
        return "(?!)"  # an era or a weekday


@cache
def date_reader(forms: str, locale: str) -> DateReader:
    """One for the forms of one locale on a page in another, or in none."""
    return DateReader(find_locale(forms), find_locale(locale or forms).language)
