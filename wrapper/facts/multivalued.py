"""Facts about values that hold several values, counted in the first and last rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from wrapper.facts.content import are_alike
from wrapper.facts.registry import FactSet, feature
from wrapper.facts.row import RowFacts
from wrapper.lazy import lazy
from wrapper.model import cell as mark
from wrapper.model.cell import Cell

_FIRST_ROWS, _LAST_ROWS, _COLUMNS, _LENGTH = 12, 3, 12, 160
_has_separator = re.compile(r"[;\n/|±、，（·•–—]|,(?!\d{3})|.\(| (?:-|to|and) ").search
_GROUPED_NUMBER = re.compile(r"\W*\d{1,3}(?:,\d{3})+(?:\.\d+)?\W*|\W*\d+,\d+\W*")
_ASIDE = re.compile(r" ?[(（][^()（）]*[)）]")
_DATE = re.compile(r" \d\d?, \d{4}|^[^\W\d]{3,9}, (?=\d|\w+ \d)")
_ITEM_END = re.compile(r"[,;] (?:and )?|(?<=\d),(?=\d\d?\b)|[、，·•]| and ")
_JOINED_NUMBERS = re.compile(r"\d.{0,12}(?:\(\W?\d|[±|] ?\d| / \d)|\d{4}\W{1,3}\d\d?:\d\d|\w [-–—] [^\W\d]")
_RANGE = re.compile(r"\d\S{0,3}(?: ?[–—] ?| - | to )\W?\w")


class MultivaluedFacts(FactSet):
    scope, path = "table", "table.sample.multivalued"

    def __init__(self, rows: list[Sequence[Cell]], full_rows: int) -> None:
        """`rows` are the values of the rows that `first_and_last` picks."""
        self._rows = rows
        self._full_rows = full_rows

    @lazy
    def _patterns(self) -> Counter[tuple[str, int]]:
        """How often each pattern is found in each place of a row."""
        found: list[tuple[str, int]] = []
        for row in self._rows:
            for place, cell in enumerate(row[:_COLUMNS] if len(row) > 1 else ()):
                if len(cell.text) > 4 and not cell.marks & mark.HEADER and _has_separator(text := cell.text[:_LENGTH]):
                    found += [(pattern, place) for pattern in _patterns_in(text)]
                    if cell.marks & (mark.HAS_ORDERED_LIST | mark.HAS_UNORDERED_LIST):
                        found.append(("marked list", place))
                    if cell.marks & mark.SEVERAL_LINKS and cell.marks & mark.MOSTLY_LINKED:
                        found.append(("link list", place))
        return Counter(found)

    @lazy
    def _totals(self) -> dict[str, int]:
        return Counter([pattern for pattern, _ in self._patterns.elements()]) if self._patterns else {}

    def _count(self, pattern: str) -> int:
        return self._totals.get(pattern, 0)

    def _column_share(self, *patterns: str) -> float:
        most = max([count for (found, _), count in self._patterns.items() if found in patterns], default=0)
        return min(1.0, most / max(1, min(self._full_rows - 1, _FIRST_ROWS + _LAST_ROWS)))

    @feature
    def long_item_lists(self) -> int:
        """How many values list four short items or more between commas."""
        return self._count("long list")

    @feature
    def item_lists(self) -> int:
        """How many values list three short items or more between commas."""
        return self._count("list")

    @feature
    def item_pairs(self) -> int:
        """How many values are two short items with a comma or `and` between them."""
        return self._count("pair")

    @feature
    def line_lists(self) -> int:
        """How many values have three lines or more that look alike."""
        return self._count("line list")

    @feature
    def line_pairs(self) -> int:
        """How many values have two lines that look alike."""
        return self._count("line pair")

    @feature
    def unlike_lines(self) -> int:
        """How many values have lines that look unlike each other."""
        return self._count("unlike lines")

    @feature
    def link_lists(self) -> int:
        """How many values are mostly three links or more."""
        return self._count("link list")

    @feature
    def marked_lists(self) -> int:
        """How many values are a `ul` or an `ol`."""
        return self._count("marked list")

    @feature
    def asides(self) -> int:
        """How many short values add something in parentheses."""
        return self._count("aside")

    @feature
    def joined_numbers(self) -> int:
        """How many values join two things, as `12 (40%)`, `5 ± 1` or a date with a time do."""
        return self._count("joined")

    @feature
    def ranges(self) -> int:
        """How many values are a range."""
        return self._count("range")

    @feature
    def list_lengths(self) -> int:
        """The most different numbers of items, or of like lines, in one column. Lists vary; composed values do not."""
        sizes = Counter((found.split()[1], place) for found, place in self._patterns if found[0].isdigit())
        return max(sizes.values(), default=0)

    @feature
    def parallel_lists(self) -> int:
        """How many values have three items or lines, or more, that all start with the same sort of character."""
        return self._count("parallel")

    @feature
    def list_column_share(self) -> float:
        """The highest share of lists of one sort in one column."""
        return self._column_share("list", "line list", "marked list", "link list")

    @feature
    def composed_column_share(self) -> float:
        """The highest share of composed values of one sort in one column."""
        return self._column_share("aside", "joined", "unlike lines", "line pair")


def first_and_last(rows: list[RowFacts]) -> list[Sequence[Cell]]:
    return [row.filled for row in rows[:_FIRST_ROWS] + rows[max(_FIRST_ROWS, len(rows) - _LAST_ROWS) :]]


@lru_cache(maxsize=1 << 12)
def _patterns_in(text: str) -> list[str]:
    if _GROUPED_NUMBER.fullmatch(text):
        return []
    bare = _ASIDE.sub("", text) if "(" in text or "（" in text else text
    found = ["aside"] if bare != text and 0 < len(bare) < 60 else []
    if len(text) < 80:
        found += [name for name, pattern in (("joined", _JOINED_NUMBERS), ("range", _RANGE)) if pattern.search(text)]
    lines = text.split("\n")
    if len(lines) > 1:
        alike = are_alike(lines) and len({": " in line for line in lines}) == 1
        found.append("unlike lines" if not alike else "line list" if len(lines) > 2 else "line pair")
        found += _list_patterns(lines, "lines") if alike else []
    if bare.endswith(".") or not _ITEM_END.search(bare):
        return found
    items = max(map(_ITEM_END.split, _DATE.sub("0", bare).split("\n")), key=len)
    if len(items) > 1 and "".join(items).count(" ") < 3 * len(items):
        found += ["pair"] if len(items) == 2 else ["list"] if len(items) == 3 else ["list", "long list"]
        found += _list_patterns(items, "items")
    return found


def _list_patterns(pieces: list[str], sort: str) -> list[str]:
    starts = {(piece[:1].isdigit(), piece[:1].isupper(), piece[:1].isalpha()) for piece in pieces[1:]}
    lengths = sorted(map(len, pieces))
    is_parallel = len(pieces) > 2 and len(starts) == 1 and lengths[-1] <= 4 * lengths[0] + 4
    return [f"{len(pieces)} {sort}", "parallel"] if is_parallel else [f"{len(pieces)} {sort}"]
