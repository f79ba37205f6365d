"""Read years, periods and dates: ISO 8601, a locale's own forms, and those that name the month."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from wrapper.model.text import normalised
from wrapper.values.cldr import COMMON_LANGUAGES
from wrapper.values.notation import find_locale
from wrapper.values.words import Words

if TYPE_CHECKING:
    from babel import Locale

_YEAR = re.compile(r"(?:1[5-9]|2[01])[0-9][0-9]")
_HAS_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)|\d([/. -])\w{1,9}\1'?\d\d|\d,? '\d\d|[a-z]-\d\d-\d\d|年")
_HAS_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
YEAR_INSIDE = re.compile(r"(?<![\d.,])(?:1[5-9]|2[01])\d\d(?!\d|[.,]\d)")
_NUMERIC = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?")
_SHORT_YEAR = re.compile(
    r"(\d\d?[-/][^\W\d_]{3,9}[-/]|\d\d? [^\W\d_]{3} |[^\W\d_]{3}(?:-\d\d-| \d\d?,? (?=')))'?(\d\d)"
)
_NAMES_MONTH = re.compile(r"\d\d?\.? (?:de )?[^\W\d_]{3,12}\.? (?:de )?\d{4}(?: \w{1,4}\.?)?")
_WEEKDAY = re.compile(r"^([^\W\d_][^\s\d,.]{0,14})\.?,? |,? ?\(([^\d()]{1,12})\)$|(?:,? |(?<=日))([^\W\d_]{2,14})\.?$")
ASIDE = re.compile(r"(?<=[\d日일]) ?[(（](\D{0,8}\d{1,3}\D{0,10}|[^\d()]{3,20}|[^\d()\0-\u2e80]{2,3})[)）]$")
"""An age or a remark after a date."""
COMPACT_DATE = re.compile("[0-9]{8}")
_REPEATED = re.compile(r" ?\(\d{4}-\d\d-\d\d\) ?|(?<=年)\(\D\D(?:\d\d?|元)年\)")
"""What an encyclopedia repeats of a date: a copy for machines, or the year in its era."""
_AGO = re.compile(r"(?<=\d); \d{1,3}(?: [^\W\d]+){1,3}$")
_FILLERS = re.compile(r"\b(?:the|day|of|del?|den|le|el|ngày|năm|года|року)\b|(?<=\d{4}) ?(?:r|г|р)\.?$|[«»]", re.I)
_PIECES = re.compile(
    r"(?P<year>\d{4})|(?P<day>\d\d?)(?:st|nd|rd|th)?|(?P<month>[^\W\d_]{3,})|[-,./ ]|(?P<other>.)", re.I
)
_JOINED = re.compile(r"\d{4}[-/]\d")
_YEAR_FIRST = re.compile(r"(\d{4})([.–]) ?(\d\d?)\2 ?(\d\d?)\.?")
_CJK = re.compile(r"(?:([^\d\s]{2}) ?(\d{1,3}|元)|(\d{4})) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018, "民國": 1911, "民国": 1911}
_PLAIN_SIGNS = str.maketrans("‐‑،", "--,", "\u200e\u200f")
_LONGEST_DATE = 44
_UNAMBIGUOUS = ("y-M-d", "y/M/d", "y.M.d", "d MMM y", "d MMM, y", "MMM d, y", "d-MMM-y", "d/MMM/y", "y-MMM-d")
_BUDDHIST_FROM, _BUDDHIST_LEAD = 2400, 543
_SOLAR_HIJRI_UNTIL, _BIKRAM_FROM = 1700, 2050
_FORMAT = re.compile(r"\b(dd|mm|tt|yy(?:yy)?)[-./](dd|mm)[-./](dd|yy(?:yy)?|aa(?:aa)?|jj(?:jj)?)\b", re.I)
_FIELD_LETTERS = str.maketrans("taj", "dyy")
_THIS_CENTURY_UNTIL, _LAST_CENTURY_FROM = 40, 60


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


def is_period(text: str, locale: str, words: Words) -> bool:
    """Tell whether a text is like `2031`, `2030/31`, `May`, `May 2031`, `Q1` or `Three months ended`."""
    if len(text) > 2 * _LONGEST_DATE:
        return False
    if words.has("period_words", text):
        return True
    rest = re.findall(r"[^\W\d_]+", text.lower())
    return months_of(locale).issuperset(rest) if rest else YEAR_INSIDE.search(text) is not None


@cache
def months_of(locale: str) -> frozenset[str]:
    """Return the names of the months in a locale and in English."""
    return frozenset(month for forms in ("en", locale or "en") for month in _reader(forms, locale).months)


def is_month(word: str, locale: str) -> bool:
    """Tell whether a word names a month, in any common language if the page names none."""
    return any(word.lower().rstrip(".") in months_of(one) for one in ([locale] if locale else COMMON_LANGUAGES))


def could_be_date(text: str) -> bool:
    """A quick test for a year and a day, whose answer does not depend on which digits the text has."""
    return bool(_HAS_YEAR.search(text) and _HAS_DAY.search(text))


def compact_dates(texts: Collection[str]) -> dict[str, date]:
    """Read texts such as `20310504`, if all are days of these two centuries, and not a year with a counter."""
    try:
        days = {text: date.fromisoformat(text) for text in texts if COMPACT_DATE.fullmatch(text)}
    except ValueError:
        return {}
    are_days = len(days) == len(texts) and all(1900 <= day.year < 2100 for day in days.values())
    return days if are_days and any(day.month > 1 for day in days.values()) and len(days) > 1 else {}


def order_in_title(title: str) -> str:
    """Return `dmy` for `Date (DD/MM/YYYY)`, or nothing."""
    found = _FORMAT.search(title)
    order = "".join([part[0] for part in found.groups()]).lower().translate(_FIELD_LETTERS) if found else ""
    return order if sorted(order) == sorted("dmy") else ""


def shown_order(texts: Iterable[str]) -> str:
    """Return the order of day and month that dates such as `25/04/2031` show, if none shows the other."""
    found = (one for text in texts if (one := _NUMERIC.fullmatch(text)) and is_year(one[4]))
    pairs = ((int(one[1]), int(one[3])) for one in found)
    orders = {"dmy" if one > two else "mdy" for one, two in pairs if 0 < min(one, two) <= 12 < max(one, two) <= 31}
    return orders.pop() if len(orders) == 1 else ""


def read_dates(
    texts: Collection[str], locale: str, *, is_given: bool, order: str = ""
) -> tuple[dict[str, date], list[str]]:
    """Return the dates among the texts of a column, and what is ambiguous about them.

    Unless the locale was given, the whole column shows the order of day and month, or else `order` does, and
    other languages are tried.
    """
    dates, numeric, short = {}, {}, {}
    for text in (text for text in texts if 5 < len(text) <= _LONGEST_DATE and could_be_date(text)):
        for form in _forms(text, locale):
            if found := _NUMERIC.fullmatch(form):
                numeric[text] = found
            elif found := _SHORT_YEAR.fullmatch(form):
                short[text] = found
            elif day := _named(form, locale, is_given=is_given):
                dates[text] = day
            else:
                continue
            break
    years = _full_years([found[2] for found in short.values()])
    whole = {text: found[1] + years.get(found[2], "") for text, found in short.items()}
    named = {text: _named(_in_usual_order(one) or one, locale, is_given=False) for text, one in whole.items()}
    ordered, unclear = _in_order(numeric, locale, "" if is_given else order, is_given=is_given) if numeric else ({}, [])
    return dates | {text: day for text, day in named.items() if day} | ordered, unclear


def _forms(text: str, locale: str) -> Iterator[str]:
    """Yield the text, then the text without an aside, a filler or a weekday, and then each in the usual order."""
    text = normalised(text).translate(_PLAIN_SIGNS)
    text = _REPEATED.sub(" ", text).strip() or text
    yield (text := text[1:-1] if text[0] + text[-1] in ("()", "[]") else text)
    forms = [ASIDE.sub("", text), _AGO.sub("", text), " ".join(_FILLERS.sub("", text).split())]
    for found in _WEEKDAY.finditer(text):
        languages = (locale, "en") if locale else ("en", *COMMON_LANGUAGES)
        if any(found[found.lastindex or 0].lower() in _reader(one, locale).weekdays for one in languages):
            forms.append(text[: found.start()] + text[found.end() :])
    yield from (form for form in forms if form != text)
    yield from filter(None, map(_in_usual_order, dict.fromkeys(forms)))


def _in_usual_order(text: str) -> str:
    """Return `14 May 2031` for a day, a word and a year in any order and with any separators."""
    if found := _YEAR_FIRST.fullmatch(text):
        return "-".join(found.group(1, 3, 4))
    pieces = [(one.lastgroup, one[one.lastgroup]) for one in _PIECES.finditer(_FILLERS.sub("", text)) if one.lastgroup]
    named = dict(pieces)
    if len(pieces) != 3 or named.keys() != {"day", "month", "year"} or _JOINED.search(text):  # `June 2030-31`
        return ""
    return "{day} {month} {year}".format_map(named) if is_year(named["year"]) else ""


def _named(text: str, locale: str, *, is_given: bool) -> date | None:
    """Read a date that leaves no doubt about which number is the month."""
    if found := _CJK.fullmatch(text):
        era, count, year, month, day = found.groups()
        if era in _ERAS:
            year = str(_ERAS[era] + (1 if count == "元" else int(count)))
        return _reader("en", locale).date(year, month, day) if year else None
    others = COMMON_LANGUAGES if not locale and _NAMES_MONTH.fullmatch(text) else ()
    languages = [locale] if is_given else [locale or "en", "en", *others]
    return next(filter(None, (_reader(forms, locale).read(text) for forms in languages)), None)


def _in_order(
    numeric: Mapping[str, re.Match[str]], locale: str, shown: str, *, is_given: bool
) -> tuple[dict[str, date], list[str]]:
    """Read dates such as `05/04/2031` in the order that explains most of them; of equals, the `shown` or usual."""
    reader, separator = _reader(locale or "en", locale), next(iter(numeric.values()))[2]
    is_plain_english = locale in ("", "en") and not shown
    usual = shown or ("dmy" if is_plain_english and separator == "." and not is_given else reader.order)
    short = {text: found for text, found in numeric.items() if len(found[4]) == 2}

    def read(order: str, some: Mapping[str, re.Match[str]]) -> dict[str, date]:
        fields = {text: dict(zip(order, found.group(1, 3, 4), strict=True)) for text, found in some.items()}
        years = _full_years([one["y"] for one in fields.values()])
        days = {text: reader.date(years.get(one["y"], one["y"]), one["m"], one["d"]) for text, one in fields.items()}
        return {text: day for text, day in days.items() if day}

    if is_given and separator not in reader.short_pattern:
        return {}, []
    orders = [usual] if is_given else [usual, "dmy", "mdy"]
    whole = [read(order, {text: found for text, found in numeric.items() if text not in short}) for order in orders]
    best = max(whole, key=len)
    is_unclear = is_plain_english and separator != "." and not is_given and len(whole[1]) == len(best)
    unclear = [text for text, day in best.items() if is_unclear and whole[1].get(text) != day]
    # `1.2.13` is a version and `9-2-11` a team's record. With a short year, one misfit or a second reading is too much.
    if short and all(len(text) > 7 or found[2] == "/" for text, found in short.items()):
        tried = ["ymd"] if reader.starts_with_year and not shown else orders
        fitting = [days for order in tried if len(days := read(order, short)) == len(short)]
        if fitting and (not is_plain_english or separator == "." or all(days == fitting[0] for days in fitting)):
            best |= fitting[0]
    return best, [
        f"'{text}' is read as {best[text]}, but the day may come first; give a locale" for text in unclear[:1]
    ]


def _full_years(years: Sequence[str]) -> dict[str, str]:
    """Give years of two digits their century. A column with one such as `52` may be of either, and gets none."""
    short = {year: int(year) for year in years if len(year) == 2}
    if any(_THIS_CENTURY_UNTIL <= year < _LAST_CENTURY_FROM for year in short.values()):
        return {}
    full = {text: year + (2000 if year < _THIS_CENTURY_UNTIL else 1900) for text, year in short.items()}
    if short and max(short.values()) - min(short.values()) < max(full.values()) - min(full.values()):
        return {}  # `35` is nearer to `72` in the same century
    return {text: str(year) for text, year in full.items()}


class _DateReader:
    def __init__(self, locale: "Locale", language: str) -> None:
        """The page's `language` tells the calendar."""
        from babel.dates import tokenize_pattern

        self._language = language
        contexts = ("format", "stand-alone")
        self.months = {
            name.lower().rstrip("."): number
            for context in contexts
            for width in ("wide", "abbreviated")
            for number, name in locale.months[context][width].items()
        }
        # Pages cut any name to three letters, where the CLDR has more.
        cut = {(name[:3], number) for name, number in self.months.items() if name[:3].isalpha()}
        counts = Counter(name for name, _ in cut)
        self.months = {name: number for name, number in sorted(cut) if counts[name] == 1} | self.months
        widths = ("wide", "abbreviated", "short")
        self.weekdays = {
            name.lower().rstrip(".")
            for one in contexts
            for width in widths
            for name in locale.days[one][width].values()
        }
        if locale.language == "en":
            self.months |= {"sep": 9, "sept": 9}  # the CLDR has one or the other, and pages have both
            self.weekdays |= {"tues", "thur", "thurs", *"月火水木金土日월화수목금토일"}
        day_and_month = locale.datetime_skeletons["Md"].pattern
        self.order = "dmy" if day_and_month.index("d") < day_and_month.index("M") else "mdy"
        self.short_pattern = locale.date_formats["short"].pattern
        self.starts_with_year = self.short_pattern.startswith("y") and locale.language != "en"
        patterns = [*_UNAMBIGUOUS, *(locale.date_formats[width].pattern for width in ("short", "medium", "long"))]
        self._forms = [re.compile("".join(map(self._part, tokenize_pattern(one))), re.I) for one in patterns]

    def read(self, text: str) -> date | None:
        found = filter(None, (form.fullmatch(text) for form in self._forms))
        days = (self.date(*one.group("year", "month", "day"), leads=one.start("year") == 0) for one in found)
        return next(filter(None, days), None)

    def date(self, year: str, month: str, day: str, *, leads: bool = False) -> date | None:
        """Thai years differ only in their number. Persian, Hijri and Nepali months differ too, and are not read."""
        number = int(year)
        is_hijri = self._language in ("fa", "ps", "ar") or not year.isascii() or leads
        end = _BIKRAM_FROM if self._language == "ne" else _BUDDHIST_FROM
        if number >= _BUDDHIST_FROM and self._language == "th":
            number -= _BUDDHIST_LEAD
        elif number != 9999 and not (_SOLAR_HIJRI_UNTIL if is_hijri else 1000) <= number < end:
            return None
        try:
            return date(number, self.months.get(month.lower()) or int(month), int(day))
        except ValueError:
            return None

    def _part(self, token: tuple[str, str | tuple[str, int]]) -> str:
        """Return the regular expression for one token of a CLDR date pattern."""
        match token[1]:
            case str(literal):
                return re.sub(r"\\?\s", r"\\s", re.escape(literal.replace("\u200f", ""))).replace(",", ",?")
            case "y", _:
                return r"(?P<year>\d{4})"
            case "M" | "L", width if width > 2:
                return rf"(?P<month>{'|'.join(map(re.escape, self.months))})\.?"
            case "M" | "L", _:
                return r"(?P<month>\d\d?)"
            case "d", _:
                return r"(?P<day>\d\d?)(?:st|nd|rd|th|er|[º°])?"
        return "(?!)"  # an era or a weekday


@cache
def _reader(forms: str, locale: str) -> _DateReader:
    """Return a reader for the forms of one locale on a page in another, or in none."""
    return _DateReader(find_locale(forms), find_locale(locale or forms).language)
