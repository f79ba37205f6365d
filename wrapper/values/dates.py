"""Read a column of dates: ISO 8601, the locale's own forms, and those that name the month."""

import re
from collections.abc import Collection
from datetime import date

from babel import Locale
from babel.dates import tokenize_pattern

_UNAMBIGUOUS = ("y-MM-dd", "d MMM y", "MMM d, y", "d-MMM-y")


class DateReader:
    def __init__(self, locale: Locale) -> None:
        self._months = {
            name.lower().rstrip("."): number
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in locale.months[context][width].items()
        }
        if locale.language == "en":
            self._months |= {"sep": 9, "sept": 9}  # the CLDR has one or the other, and pages have both
        patterns = [*_UNAMBIGUOUS, *(locale.date_formats[width].pattern for width in ("short", "medium", "long"))]
        self._forms = [re.compile("".join(map(self._part, tokenize_pattern(one))), re.I) for one in patterns]

    def read(self, texts: Collection[str]) -> dict[str, date] | None:
        """The value of each text, or None unless all are dates."""
        dates = {}
        for text in texts:
            if (found := self._date(text)) is None:
                return None
            dates[text] = found
        return dates

    def _date(self, text: str) -> date | None:
        for form in self._forms:
            if found := form.fullmatch(text):
                try:
                    month = self._months.get(found["month"].lower()) or int(found["month"])
                    return date(int(found["year"]), month, int(found["day"]))
                except ValueError:
                    continue
        return None

    def _part(self, token: tuple[str, str | tuple[str, int]]) -> str:
        """The regular expression for one token of a CLDR date pattern."""
        match token[1]:
            case str(literal):
                return re.sub(r"\\?\s", r"\\s", re.escape(literal)).replace(",", ",?")
            case "y", _:
                return r"(?P<year>[1-9]\d{3})"  # two digits would leave the century to a guess
            case "M" | "L", width if width > 2:
                return rf"(?P<month>{'|'.join(map(re.escape, self._months))})\.?"
            case "M" | "L", _:
                return r"(?P<month>\d\d?)"
            case "d", _:
                return r"(?P<day>\d\d?)"
        return "(?!)"  # an era or a weekday
