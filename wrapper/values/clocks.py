"""Which columns of a table hold times, by their titles and by the columns beside them."""

import re
from collections.abc import Sequence

from wrapper.lazy import lazy
from wrapper.model.columns import OriginalColumn
from wrapper.model.readings import Reading
from wrapper.values.dates import could_be_date
from wrapper.values.parsing import ParsedColumn
from wrapper.values.times import Hints, dotted_times, four_digit_times, is_timetable
from wrapper.values.words import Searches

_HOUR_AND_MINUTE, _DECIMAL = re.compile(r"\d\d?\.\d\d"), re.compile(r"-?[\d.,]+")
_FOUR_DIGITS, _LATE_HOUR = re.compile(r"\d{4}"), re.compile(r"(?:1[3-9]|2[0-3]):\d\d")


class Clocks:
    def __init__(
        self,
        columns: Sequence[OriginalColumn],
        parsed: Sequence[ParsedColumn],
        types: Sequence[str],
        has_phrase: Searches,
    ) -> None:
        self._columns, self._parsed, self._types, self._has_phrase = columns, parsed, types, has_phrase

    def hints(self, at: int) -> Hints:
        type, title = self._types[at], self._columns[at].title
        is_duration = type == "duration" or (type != "time" and self._has_phrase["duration_titles", title])
        is_clock = type == "time" or (not is_duration and self._has_phrase["clock_titles", title])
        clocks = (self._has_phrase["clock_titles", one.title] for one in self._columns)
        has_clocks = not is_clock and not type and sum(clocks) > 1
        is_afternoon = self._has_phrase["afternoon_titles", title]
        return Hints(
            is_clock, is_duration, self._has_dates, has_clocks, is_afternoon, is_clock and self._has_late_hours
        )

    @lazy
    def _has_late_hours(self) -> bool:
        pairs = zip(self._columns, self._parsed, strict=True)
        clocks = (parsed for column, parsed in pairs if self._has_phrase["clock_titles", column.title])
        return any(_LATE_HOUR.fullmatch(text) for parsed in clocks for text in parsed.texts)

    @lazy
    def _has_dates(self) -> bool:
        return any(could_be_date(text) for column in self._columns for text in column.texts[:2])

    def times_like_numbers(self, at: int) -> dict[str, Reading]:
        """Read a column of texts such as `10.30` or `1015`, if they are times of day."""
        parsed = self._parsed[at]
        if not parsed.has_shape(_HOUR_AND_MINUTE.fullmatch):
            return self._four_digit_times.get(at, {}) if parsed.has_shape(_FOUR_DIGITS.fullmatch) else {}
        dotted = parsed.of_shapes(_DECIMAL.fullmatch)
        hints = self.hints(at)
        return dotted_times(dotted, parsed.texts, hints._replace(is_clock=hints.is_clock or self._is_timetable))

    @lazy
    def _four_digit_times(self) -> dict[int, dict[str, Reading]]:
        columns = {
            at: [text for text in self._columns[at].texts if text not in own.absent]
            for at, own in enumerate(self._parsed)
            if own.has_shape(_FOUR_DIGITS.fullmatch)
        }
        return four_digit_times(columns, {at for at in columns if self.hints(at).is_clock})

    @lazy
    def _is_timetable(self) -> bool:
        pairs = zip(self._columns, self._parsed, strict=True)
        return is_timetable(
            [[text for text in one.texts if text not in own.absent] for one, own in pairs if own.is_plain]
        )
