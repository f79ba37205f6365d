"""Find the number in a text before its column is known, as the facts must.

This is quick and forgiving about what stands around the digits. The digits themselves are read by the same notations
as those of a finished column.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from wrapper.values.notation import PLAIN_FORMS, with_point

_LONGEST = 64
_ALONE = re.compile(
    r"""(?P<before>\W{0,6}? (?:[A-Z]{1,3}\$?\ ?)?) (?P<digits>\.?\d(?:\d|[.,'\ ]\d)*+) (?:[eE][-+]?\d+)?
    [.,]?\ ? (?P<after>[^\d\n]{0,12}?) (?:\^\S{1,8})?""",
    re.X,
)
_FIRST = re.compile(r"((?<!\w)[-−][^\w\s]?)?((?:(?<!\w)\.)?\d{1,30}(?:[.,']\d{1,30}|\s\d{3}(?!\d)){0,9})")
_MINUS = frozenset("(-–△▲")


class Figure(NamedTuple):
    """A text that is one number, perhaps with a sign, a currency or a unit."""

    by_point: dict[str, Decimal]
    """What it amounts to with a decimal `.` and with a decimal `,`, as far as it can be read so."""
    is_percent: bool

    def value(self, point: str) -> Decimal:
        """Without a point, `1.234` and `1,234` are both taken for whole numbers."""
        return (
            self.by_point[point] if point in self.by_point else max(self.by_point.values(), key=abs, default=Decimal(0))
        )


@lru_cache(maxsize=1 << 12)
def figure_in(text: str) -> Figure | None:
    if len(text) > _LONGEST or not (found := _ALONE.fullmatch(text if text.isascii() else text.translate(PLAIN_FORMS))):
        return None
    digits, sign = found["digits"], 1 if _MINUS.isdisjoint(found["before"]) else -1
    if digits.isdecimal():
        by_point = dict.fromkeys(".,", Decimal(digits) * sign)
    else:
        by_point = {point: value * sign for point in ".," if (value := with_point(point).read(digits)) is not None}
    return Figure(by_point, found["after"].lstrip(") ").startswith("%"))


def point_of(figures: Iterable[Figure]) -> str:
    """Return the decimal point that more of these figures need than the other, or nothing."""
    needs = Counter([point for one in figures if len(one.by_point) == 1 for point in one.by_point])
    return "" if needs["."] == needs[","] else max(needs, key=needs.__getitem__)


def first_number(text: str, usual_point: str = ".") -> float:
    """Return the first number in any text, or NaN. The usual point settles only what can be read in two ways."""
    if found := _FIRST.search(text):
        for point in ",." if usual_point == "," else ".,":
            if (value := with_point(point).read(" ".join(found[2].split()), has_codes=False)) is not None:
                return -float(value) if found[1] else float(value)
    return math.nan
