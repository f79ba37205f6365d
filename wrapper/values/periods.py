"""Years, months, quarters and dates."""

import re
from collections.abc import Sequence
from datetime import date

from wrapper.values.words import Words

_YEAR = re.compile(r"(?:1[5-9]|2[01])[0-9][0-9]")
_HAS_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
YEAR_INSIDE = re.compile(r"(?<![\d.,])(?:1[5-9]|2[01])\d\d(?!\d|[.,]\d)")
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d{4}")
_DAY_FIRST = {"/": "en_GB", ".": "de", "-": "nl"}
_LONGEST_DATE = 40


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


def is_period(text: str, locale: str, words: Words) -> bool:
    """`2031`, `2030/31`, `May`, `May 2031`, `Q1` or `Three months ended`."""
    if len(text) > 2 * _LONGEST_DATE:
        return False
    if words.has("period_words", text):
        return True
    from wrapper.values.dates import date_reader

    rest = re.findall(r"[^\W\d_]+", text.lower())
    months = {month for forms in ("en", locale or "en") for month in date_reader(forms, locale).months}
    return months.issuperset(rest) if rest else YEAR_INSIDE.search(text) is not None


def read_dates(texts: Sequence[str], locale: str, *, is_given: bool) -> tuple[dict[str, date], list[str]]:
    """The dates among the texts of a column, and what is ambiguous about them.

    Unless the locale was given, a day past the twelfth shows the order, and English names of months are read too.
    """
    texts = [text for text in texts if 7 < len(text) <= _LONGEST_DATE and _HAS_YEAR.search(text)]
    if not texts:
        return {}, []
    from wrapper.values.dates import date_reader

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
