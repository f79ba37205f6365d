"""Years, months, quarters and dates."""

import re
from collections.abc import Sequence
from datetime import date

from wrapper.values.words import Words

_YEAR = re.compile(r"(?:1[5-9]|2[01])[0-9][0-9]")
_HAS_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_IN_PERIOD = re.compile(r"(?<![\d.,])(?:1[5-9]|2[01])\d\d(?!\d|[.,]\d)")
_NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d{4}")
_DAY_FIRST = {"/": "en_GB", ".": "de", "-": "nl"}
_LONGEST_DATE = 40


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


def is_period(text: str, locale: str, words: Words) -> bool:
    """`2031`, `2030/31`, `May`, `May 2031`, `Q1` or `Three months ended`."""
    if len(text) > 2 * _LONGEST_DATE:
        return False
    if words.phrases("period_words").search(text):
        return True
    from wrapper.values.dates import date_reader

    rest = re.findall(r"[^\W\d_]+", text.lower())
    months = date_reader("en").months.keys() | date_reader(locale or "en").months.keys()
    return months.issuperset(rest) if rest else _IN_PERIOD.search(text) is not None


def read_dates(texts: Sequence[str], locale: str, *, is_given: bool) -> tuple[dict[str, date], list[str]]:
    """The dates among the texts of a column, and what is ambiguous about them.

    Unless the locale was given, a day past the twelfth shows the order, and English names of months are read too.
    """
    texts = [text for text in texts if 7 < len(text) <= _LONGEST_DATE and _HAS_YEAR.search(text)]
    if not texts:
        return {}, []
    from wrapper.values.dates import date_reader

    readers, ambiguities = [date_reader(locale or "en")], []
    numeric = [] if is_given else [found for text in texts if (found := _NUMERIC_DATE.fullmatch(text))]
    is_day_first, is_month_first = (any(int(found[at]) > 12 for found in numeric) for at in (1, 3))
    if numeric and not is_month_first and (is_day_first or numeric[0][2] == "."):
        readers.insert(0, date_reader(_DAY_FIRST[numeric[0][2]]))
    elif is_month_first and not is_day_first:
        readers.insert(0, date_reader("en"))
    elif locale in ("", "en") and not is_day_first:
        unclear = [(one[0], day) for one in numeric if int(one[1]) != int(one[3]) and (day := readers[0].read(one[0]))]
        ambiguities = [
            f"'{text}' is read as {day}, but the day may come first; give a locale" for text, day in unclear[:1]
        ]
    dates = {}
    for text in texts:
        is_numeric = _NUMERIC_DATE.fullmatch(text)
        day = readers[0].read(text) or (None if is_numeric else readers[-1].read(text))
        if not day and not is_given and not is_numeric and any(map(str.isalpha, text)):
            day = date_reader("en").read(text)
        if day:
            dates[text] = day
    return dates, ambiguities
