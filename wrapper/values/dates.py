"""Read dates: ISO 8601, a locale's own forms, and those that name the month."""

import re
from datetime import date
from functools import cache

from babel import Locale
from babel.dates import tokenize_pattern

from wrapper.values.locales import find_locale

_UNAMBIGUOUS = ("y-MM-dd", "y/MM/dd", "y.MM.dd", "d MMM y", "MMM d, y", "d-MMM-y", "y年M月d日")
_BUDDHIST_FROM, _BUDDHIST_LEAD = 2400, 543
_SOLAR_HIJRI_UNTIL = 1700


class DateReader:
    def __init__(self, locale: Locale, language: str) -> None:
        """The page's `language` tells the calendar."""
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
