"""Which columns of a table hold times, by their titles and by the columns beside them."""

import re
from collections.abc import Sequence
from datetime import time
from itertools import pairwise

from wrapper.lazy import lazy
from wrapper.model.columns import OriginalColumn
from wrapper.model.readings import Reading
from wrapper.values.dates import could_be_date
from wrapper.values.parsing import ParsedColumn
from wrapper.values.times import Hints, dotted_times, four_digit_times, is_timetable
from wrapper.values.words import Searches

_HOUR_AND_MINUTE, _DECIMAL = re.compile(r"\d\d?\.\d\d(?: uur| hrs)?"), re.compile(r"-?[\d.,]+(?: uur| hrs)?")
_FOUR_DIGITS, _PADDED = re.compile(r"\d{4}"), re.compile(r"0\d{3}")
_WHOLE_HOUR, _WITH_H = re.compile(r"(\d\d?) ?h"), re.compile(r"\d\d? ?h ?\d\d")
_WITH_COLON = re.compile(r"\d\d:\d\d")
_LATE_HOUR = re.compile(r"(?:1[3-9]|2[0-3]):\d\d")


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
        is_clock = type == "time" or (not is_duration and at in self._titled_as_clocks)
        is_clock = is_clock or (not is_duration and not type and at in self._runs)
        has_clocks = not is_clock and not type and len(self._titled_as_clocks) > 1
        is_afternoon = self._has_phrase["afternoon_titles", title]
        has_late_hours = is_clock and self._has_late_hours
        return Hints(is_clock, is_duration, self._has_dates, has_clocks, is_afternoon, has_late_hours)

    @lazy
    def _titled_as_clocks(self) -> set[int]:
        return {at for at, one in enumerate(self._columns) if self._has_phrase["clock_titles", one.title]}

    @lazy
    def _runs(self) -> set[int]:
        """The columns of a timetable such as `06:15`, `06:22`. The splits of a race lie further apart."""
        runs = {at: self._filled(at) for at, own in enumerate(self._parsed) if own.has_shape(_WITH_COLON.fullmatch)}
        dotted = [[text.replace(":", ".") for text in texts] for texts in runs.values()]
        if len(runs) < 3 or not is_timetable(dotted) or not dotted[0][0].startswith("0"):
            return set()
        starts = (float(texts[0]) for texts in dotted)
        return set(runs) if all(one < after < 1.5 * one for one, after in pairwise(starts)) else set()

    @lazy
    def _has_late_hours(self) -> bool:
        return any(_LATE_HOUR.fullmatch(text) for at in self._titled_as_clocks for text in self._parsed[at].texts)

    @lazy
    def _has_dates(self) -> bool:
        return any(could_be_date(text) for column in self._columns for text in column.texts[:2])

    def times_like_numbers(self, at: int) -> dict[str, Reading]:
        """Read a column of texts such as `10.30`, `1015`, or `16h` beside `18h30`, if they are times of day."""
        parsed = self._parsed[at]
        if parsed.has_shape(_WHOLE_HOUR.fullmatch) and parsed.has_shape(_WITH_H.fullmatch) and self.hints(at).is_clock:
            hours = (found for text in parsed.texts if (found := _WHOLE_HOUR.fullmatch(text)) and int(found[1]) < 24)
            return {found[0]: Reading("time", time(int(found[1]))) for found in hours}
        if not parsed.has_shape(_HOUR_AND_MINUTE.fullmatch):
            times = self._four_digit_times.get(at) if parsed.has_shape(_FOUR_DIGITS.fullmatch) else None
            return {text: times[bare] for text in parsed.texts if (bare := parsed.bare(text)) in times} if times else {}
        dotted = parsed.of_shapes(_DECIMAL.fullmatch)
        hints = self.hints(at)
        return dotted_times(dotted, parsed.texts, hints._replace(is_clock=hints.is_clock or self._is_timetable))

    @lazy
    def _four_digit_times(self) -> dict[int, dict[str, Reading]]:
        # Most such columns hold years or counts, and their shapes show that none has a leading zero.
        if not any(own.has_shape(_PADDED.match) for own in self._parsed):
            return {}
        columns = {at: self._filled(at) for at, own in enumerate(self._parsed) if own.has_shape(_FOUR_DIGITS.fullmatch)}
        return four_digit_times(columns, {at for at in columns if self.hints(at).is_clock})

    @lazy
    def _is_timetable(self) -> bool:
        return is_timetable([self._filled(at) for at, own in enumerate(self._parsed) if own.is_plain])

    def _filled(self, at: int) -> list[str]:
        parsed = self._parsed[at]
        return [parsed.bare(text) for text in self._columns[at].texts if text not in parsed.absent]
