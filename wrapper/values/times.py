"""Read times of day, dates with times, and durations. What `3:45` is, only its whole column can tell."""

import re
from collections.abc import Collection, Container, Mapping, Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from wrapper.model.readings import Reading
from wrapper.model.text import normalised
from wrapper.values.dates import ASIDE, read_dates
from wrapper.values.words import Words

_LONGEST = 64
_CLOCK = r"""(?P<word>(?:kl\.?|klo|godz\.|ore)\ )? (?P<before>午前|午後|上午|下午|오전|오후)?\ ?
    (?P<hour>\d\d?) (?: (?:[:h]|\ h\ |[時时시]\ ?)(?P<minute>\d\d)(?:[分분]|min)?
                        (?::(?P<second>\d\d)(?P<fraction>\.\d{1,6})?)?
                      | (?:\.(?P<dotted>\d\d))?
                        (?(word)(?(dotted)|(?<=\d\d))|(?=\ ?(?:(?i:[ap]\.?m\b)|Uhr|WIB))) )
    \ ?(?P<after>(?i:[ap](?:\.\ ?)?m\b\.?)|(?<=:\d\d)[ap]\b|Uhr|h(?:r?s)?\b\.?)? \ ?
    (?: (?P<open>\((?=UTC|GMT|WIB|МСК|(?:[ECMP][SD]?|[CEW]ES?|[BIJK]S|AE[SD])T))?
        (?P<zone> Z | UTC | WIB | МСК | [A-Z]{1,3}T | (?:UTC|GMT)[-+]\d\d?
                | (?:(?:UTC|GMT)[-+] | \+ | (?(second)-|(?!))) \d\d:?\d\d )
        (?(open)\)) )?"""
_TIME = re.compile(_CLOCK, re.X)
_DAY_THEN_TIME = re.compile(
    rf"(?P<day>.{{6,40}}?)(?:T|,?\ (?:(?:[-–@|/]|at|um|às?|a\ las|alle|om|o|в)\ )?){_CLOCK}", re.X
)
_TIME_THEN_DAY = re.compile(rf"{_CLOCK},?\ (?:on\ )?(?P<day>.{{6,40}})", re.X)
_DOTTED_AFTER_DATE = re.compile(r"(?<=\d{4} )\d\d?\.\d\d(?:\.\d\d)?$")
_COULD_BE_TIME = re.compile(
    r"\d(?:[:：h]| h |[時时시] ?|\d{3} \d\d?\.)\d\d|\d ?(?:[apAP]\.?[mM]\b|Uhr|WIB)|(?:kl\.?|klo|godz\.|ore) \d"
)
_UNTIL = re.compile(r"(?i:(?<=[ap]m) ?[-–] ?\d\d?:\d\d ?[ap]m|(?<=(?:[01]\d|2[0-3]):\d\d) [-–] \d\d:\d\d)$")
"""The end of a meeting, after a start that is sure of its half of the day."""
_UNIX = re.compile(r"^(\w{3} \w{3} \d\d?) (\d\d:\d\d:\d\d(?: [A-Z]{3,4})?) (\d{4})$")
_COLONS = re.compile(r"(\d{1,4}):(\d\d)(?::(\d\d))?((?!,000)[.,]\d{1,6})?")  # `1:25,000` is a map's scale
_HOURS = re.compile(r"(\d{1,3})(?: ?h ?([0-5]\d)|:([0-5]\d) ?(?:h|hrs?|Std)\.?)")
_PRIMED = re.compile(r"(\d{1,3}) ?h ?([0-5]?\d) ?['′’] ?([0-5]?\d) ?(?:[\"″”]|'')")
_ANY_COLON = re.compile(r"\d+:\d+")
_DOTTED = re.compile(r"([01]?\d|2[0-3])\.([0-5]\d)(?: uur| hrs)?")
_UNDOTTED = re.compile(r"(?:[01]\d|2[0-3])[0-5]\d")
_DOTTED_SECONDS = re.compile(r"[0-2]?\d\.[0-5]\d\.[0-5]\d")
_AMOUNT_OF_TIME = re.compile(r"(\d{1,4}) ?([^\W\d_]{1,12})\.?,? ?(?:(?:and|und|et|y|e) (?=\d))?")
_AFTERNOON = ("p", "午後", "下午", "오후")
_FEWEST, _LONGEST_TRACK, _NEAR_YEARS = 3, 9, 10
_DAWN, _MORNING, _LATE_MORNING = 3, 6, 10


class Hints(NamedTuple):
    """What the titles say of a column."""

    is_clock: bool
    is_duration: bool
    has_date: bool
    """Another column of its table holds dates."""
    has_clocks: bool
    """Two other columns are titled as times of day, between which this one may count the hours."""
    is_afternoon: bool
    """Its title says so, as `Departs (PM)` does."""
    has_late_hours: bool
    """It is titled as times of day, and another such column has one past 12:59."""


def could_be_time(text: str) -> bool:
    """A quick test, whose answer does not depend on which digits the text has."""
    return len(text) <= _LONGEST and _COULD_BE_TIME.search(text) is not None


def read_moments(
    texts: Collection[str], locale: str, *, is_given: bool, order: str = ""
) -> tuple[dict[str, Reading], list[str]]:
    """Return the dates among a column's texts, with any times of day, and what is ambiguous about them."""
    timed = {
        text: found
        for text in texts
        if could_be_time(text) and (found := _with_time(_UNTIL.sub("", _in_usual_form(text))))
    }
    days = {text: timed[text]["day"] if text in timed else text for text in texts}
    dates, unclear = read_dates(dict.fromkeys(days.values()), locale, is_given=is_given, order=order)
    readings = {}
    for text, day in days.items():
        if day in dates and text not in timed:
            aside = ASIDE.search(text)
            readings[text] = Reading("date", dates[day], marks=(aside[1],) if aside else ())
        elif day in dates and (clock := _clock(timed[text])) is not None:
            end = (found[0].strip(),) if (found := _UNTIL.search(normalised(text))) else ()
            moment = datetime.combine(dates[day], clock)
            readings[text] = Reading("datetime", moment, timed[text]["zone"] or "", marks=end)
    return readings, unclear


def _with_time(text: str) -> re.Match[str] | None:
    return _DAY_THEN_TIME.fullmatch(text) or _TIME_THEN_DAY.fullmatch(text)


def _in_usual_form(text: str) -> str:
    """Move the year of `Thu Nov 08 00:23:44 GMT 2031` before the time, and give `4.5.2031 18.45` a colon."""
    text = _UNIX.sub(r"\1, \3 \2", normalised(text))
    return _DOTTED_AFTER_DATE.sub(lambda clock: clock[0].replace(".", ":"), text)


def read_times(texts: Sequence[str], hints: Hints) -> dict[str, Reading]:
    """Return the times of day and the durations with colons among a column's texts, which are in the page's order."""
    clocks = {text: found for text in texts if (found := _TIME.fullmatch(normalised(text)))}
    if not hints.is_clock:  # `7 h 30` may be hours worked, and `3:16a` beside `4:12` is half of a verse
        are_halved = all(text in clocks and clocks[text]["after"] for text in texts if ":" in text)
        unsure = () if are_halved else ("a", "p")
        clocks = {text: one for text, one in clocks.items() if " h " not in one[0] and one["after"] not in unsure}
    spans = {text: found for text in texts if (found := _COLONS.fullmatch(normalised(text)))}
    marked = {
        text: one
        for text, one in clocks.items()
        if one["word"] or one["before"] or one["zone"] or (one["after"] or "h")[0] != "h"
    }
    if not marked and any(_ANY_COLON.fullmatch(text) and text not in spans for text in texts):
        return {}  # scores, such as `21:19` beside `21:8`
    if not marked and spans and not hints.is_clock and (durations := _durations(spans, hints)):
        return durations
    times = {text: _clock(found) for text, found in clocks.items()}
    is_half_day = any(one["before"] or (one["after"] or "h")[0] in "apAP" for one in marked.values())
    if is_half_day or not (marked or _are_clocks(list(times.values()), spans, hints)):
        times = {text: times[text] for text in marked}  # `1:30` below `12:45 pm` is not at night
    elif not marked and hints.is_afternoon and all(0 < one.hour <= 12 for one in filter(None, times.values())):
        times = {text: one.replace(hour=one.hour % 12 + 12) for text, one in times.items() if one}
    elif not (marked or hints.has_late_hours) and _have_afternoon(known := list(filter(None, times.values())), spans):
        earliest = max(_MORNING, known[0].hour - 1) if known[0].hour >= _MORNING else 13
        times = {text: one for text, one in times.items() if one and one.hour >= earliest}
    return {text: Reading("time", one, clocks[text]["zone"] or "") for text, one in times.items() if one is not None}


def hours_and_minutes(texts: Collection[str]) -> dict[str, Reading]:
    """Read texts such as `1h56` and `3:15 h` as durations, which they are only if their title says so."""
    found = (one for text in texts if (one := _HOURS.fullmatch(text)))
    return {one[0]: Reading("duration", timedelta(hours=int(one[1]), minutes=int(one[2] or one[3]))) for one in found}


def _have_afternoon(times: Sequence[time], spans: Collection[str]) -> bool:
    """Tell whether times are of a 12-hour clock, as `2:30` is where none is past 12, and `5:15` after `11:25`."""
    is_short = all(0 < one.hour <= 12 for one in times) and not any(text[0] == "0" for text in spans)
    pass_noon = any(after.hour < _MORNING and before.hour >= _LATE_MORNING for before, after in pairwise(times))
    return is_short and (pass_noon or any(one.hour < _DAWN for one in times))


def dotted_times(texts: Collection[str], others: Collection[str], hints: Hints) -> dict[str, Reading]:
    """Read a column's numbers such as `6.50` as times, if all fit and a title, `07.00` or a `7:30` says so."""
    found = [_DOTTED.fullmatch(text) for text in texts]
    may_be_days = all(one and 0 < int(one[2]) <= 31 for one in found)  # `05.15`
    is_told = hints.is_clock or (not may_be_days and any(text[0] == "0" and text[1:2].isdecimal() for text in texts))
    if not all(found) or not (is_told or len(list(filter(_TIME.fullmatch, others))) > len(texts)):
        return {}
    return {one[0]: Reading("time", time(int(one[1]), int(one[2]))) for one in found if one}


def four_digit_times(columns: Mapping[int, Sequence[str]], clocks: Container[int]) -> dict[int, dict[str, Reading]]:
    """Read the columns such as `0915`, `1015` that are titled as times of day, or that make a timetable.

    `Arrivals` also titles counts and `Start` years, so some time must have a leading zero.
    """
    dotted = {
        at: [f"{text[:2]}.{text[2:]}" for text in texts]
        for at, texts in columns.items()
        if texts and all(map(_UNDOTTED.fullmatch, texts))
    }
    if not any(text[0] == "0" for at in dotted for text in columns[at]):
        return {}
    are_runs = len({texts[0] for texts in dotted.values()}) == len(dotted) and is_timetable(list(dotted.values()))
    told = [at for at in dotted if are_runs or at in clocks]
    return {at: {text: Reading("time", time(int(text[:2]), int(text[2:]))) for text in columns[at]} for at in told}


def may_be_dotted_times(texts: Sequence[str], hints: Hints) -> bool:
    """`02.05.30` is no date under the title of a time, or in a ranking where the hours rise and the years do not."""
    if not all(map(_DOTTED_SECONDS.fullmatch, texts)):
        return False
    years, hours = [text[-2:] for text in texts], {int(text[:-6]) for text in texts}
    is_ranked = len(texts) >= _FEWEST and list(texts) == sorted(texts) and years != sorted(years) and max(hours) < 10
    are_no_years = int(max(years)) - int(min(years)) > _NEAR_YEARS or max(years) == "00"  # `Start` titles days too
    are_no_years = are_no_years or (len(hours) == 1 and len(set(years)) >= _FEWEST and "01" not in texts[0][:2])
    return (hints.is_clock and are_no_years) or hints.is_duration or (is_ranked and len(set(years)) > len(hours) + 1)


def is_timetable(columns: Sequence[Sequence[str]]) -> bool:
    """Tell whether columns of numbers such as `6.50` move on by minutes, and never have a fraction past 59."""
    found = [[_DOTTED.fullmatch(text) for text in column] for column in columns]
    if len(columns) < 2 or not all(map(all, found)):
        return False
    minutes = [[60 * int(one[1]) + int(one[2]) for one in column if one] for column in found]
    steps = [after - before for column in minutes for before, after in pairwise(column)]
    is_varied = len({one % 60 for column in minutes for one in column}) > 8  # prices seldom are, and stay under 60
    return is_varied and min(map(min, minutes)) >= 4 * 60 and all(0 < step < 60 for step in steps)


def primed_durations(texts: Collection[str]) -> dict[str, Reading]:
    """Read the times of races such as `4h 22' 13"`. Without the hours, `5'11"` is as likely a height."""
    found = (one for text in texts if (one := _PRIMED.fullmatch(text)))
    return {
        one[0]: Reading("duration", timedelta(hours=int(one[1]), minutes=int(one[2]), seconds=int(one[3])))
        for one in found
    }


def worded_durations(texts: Collection[str], words: Words) -> dict[str, Reading]:
    """Read texts such as `1 h 20 min`. One such as `45 min` is a number with a unit, unless it stands among those."""
    readings, is_compound = {}, False
    for text in texts:
        pieces = _AMOUNT_OF_TIME.findall(text) if len(text) <= _LONGEST and not _AMOUNT_OF_TIME.sub("", text) else []
        sizes = [words.seconds.get(word.lower(), 0) for _, word in pieces]
        if pieces and all(larger > smaller for larger, smaller in pairwise([*sizes, 0])):
            seconds = sum(int(count) * size for (count, _), size in zip(pieces, sizes, strict=True))
            readings[text], is_compound = (
                Reading("duration", timedelta(seconds=seconds)),
                is_compound or bool(sizes[1:]),
            )
    return readings if is_compound else {}


def _clock(found: re.Match[str]) -> time | None:
    hour, half = int(found["hour"]), found["before"] or (found["after"] or "h")[0].lower().strip("hu")
    if half and hour > 12:
        return None
    hour = hour % 12 + 12 * (half in _AFTERNOON) if half else hour
    micro = int(Decimal(found["fraction"] or 0) * 10**6)
    try:
        return time(hour, int(found["minute"] or found["dotted"] or 0), int(found["second"] or 0), micro)
    except ValueError:
        return None


def _are_clocks(times: Sequence[time | None], spans: Mapping[str, re.Match[str]], hints: Hints) -> bool:
    """Times of a race ascend and are not round. Those of a schedule are round, and those of a log descend."""
    known = [one for one in times if one is not None]
    if not known or any(int(one[1]) > 24 or int(one[2]) > 59 for one in spans.values()):
        return False
    if hints.is_clock or hints.is_duration:
        return hints.is_clock
    if max(known).hour < _MORNING:
        return False
    are_round = sum(one.minute % 5 == 0 and not one.second for one in known) >= 0.8 * len(known)
    is_padded = any(text[0] == "0" for text in spans) and max(known).hour > 12
    falls = sum(after < before for before, after in pairwise(known))
    is_aligned = hints.has_date or len(set(map(len, spans))) < 2  # scores descend too
    descend = len(known) >= _FEWEST and known == sorted(known, reverse=True) and is_aligned
    # A schedule may pass midnight, and a log with dates does so again and again.
    return (
        are_round or descend or (is_padded and (falls <= len(known) / 10 or falls == 1 or hints.has_date) and falls > 0)
    )


def _durations(spans: Mapping[str, re.Match[str]], hints: Hints) -> dict[str, Reading]:
    """Read `2:03:45`, `1:23.4` and `3:53` as durations. Round ones such as `2:35` may be hours, and are left."""
    found = list(spans.values())
    if any(int(one[2]) > 59 or int(one[3] or 0) > 59 for one in found):
        return {}
    longest = max(int(one[1]) for one in found)
    has_hours, has_fraction = (
        any(one[3] for one in found),
        any(one[4] and (not one[3] or (longest < _MORNING and len(one[1]) == 1)) for one in found),
    )
    are_round = all(int(one[2]) % 5 == 0 and not int(one[3] or 0) for one in found)
    is_padded = any(one[1][0] == "0" and one[1][1:] for one in found)
    are_short = longest < (_MORNING if has_hours else _LONGEST_TRACK) and len(found) >= _FEWEST and not is_padded
    ascend = found == sorted(found, key=lambda one: (int(one[1]), one[0]))
    are_likely = are_short and not are_round and not hints.has_date and (has_hours or not ascend)
    are_like_films = {one[1] for one in found} in ({"1"}, {"1", "2"})
    may_be_hours = not has_hours and (hints.has_clocks or are_like_films)
    is_titled = hints.is_duration and (has_hours or not are_round)
    is_mixed = has_hours and not all(one[3] for one in found)  # `58:12` beside `1:02:33`
    if not (has_fraction or ((are_likely or is_titled) and not may_be_hours) or (is_mixed and longest > 24)):
        return {}
    return {text: Reading("duration", _length(one)) for text, one in spans.items()}


def _length(found: re.Match[str]) -> timedelta:
    *_, hours, minutes, seconds = 0, *map(int, filter(None, found.group(1, 2, 3)))
    fraction = Decimal((found[4] or "0").replace(",", "."))
    return timedelta(hours=hours, minutes=minutes, seconds=seconds, microseconds=int(fraction * 10**6))
