"""Facts about a table's contents, measured on a bounded sample of its cells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise, zip_longest
from typing import NamedTuple

from wrapper.facts import content
from wrapper.facts.content import TextMarks, unit_of
from wrapper.facts.multivalued import MultivaluedFacts, first_and_last
from wrapper.facts.registry import FactSet, fact, feature, given
from wrapper.facts.row import RowFacts
from wrapper.facts.shares import Tally, tally
from wrapper.lazy import lazy
from wrapper.model import cell as mark
from wrapper.model.cell import EMPHASIS
from wrapper.model.grid import Grid

_FIRST_ROWS, _LATER_ROWS, _COLUMNS, _HEADING_ROWS = 6, 3, 7, 40
_FORM = content.HAS_DIGIT | content.NUMBER | content.DATED | content.FRACTION | content.LONG | mark.HAS_LINK
_STRAY_SIGNS = frozenset({"$", "%", ")", ")%"})  # in cells of their own they would only blur the columns

Value = tuple[int, int, str]
"""A cell's marks, length and text."""


class _Neighbours(NamedTuple):
    """How values compare with the next in their row or column."""

    likeness: float
    length_change: float
    same_unit: float
    same_text: float


def sample_rows(rows: list[RowFacts]) -> list[RowFacts]:
    # Lines of title could fill the whole sample, so only the last two of them are in it.
    start = max(0, next((row.position for row in rows[:_HEADING_ROWS] if row.values > 1), 0) - 2)
    later = rows[start + _FIRST_ROWS :]
    return rows[start : start + _FIRST_ROWS] + later[:: -(len(later) // _LATER_ROWS + 1)][::-1]


class Sample(FactSet):
    """It holds a few cells and nothing of the page, so a result can keep it until its traits are asked for."""

    scope, path = "table", "table.sample"
    filled_rows: int = given(int, "How many rows have text.")
    full_rows: int = given(int, "How many rows have two values or more.")

    def __init__(self, grid: Grid, rows: list[RowFacts], sampled: list[RowFacts], marks: TextMarks) -> None:
        self.filled_rows = len(rows)
        self.full_rows = len([row for row in rows if row.values > 1])
        self._marks = marks
        self._sampled = [row.filled for row in sampled]
        self._leading = [row.filled for row in rows[:_HEADING_ROWS]]
        self._ends = first_and_last(rows)
        sources = [row.source for row in sampled] or grid.rows[:_FIRST_ROWS]
        self._blanks = [cell.marks for row in sources for cell in row.cells[:_COLUMNS] if not cell.text]

    @lazy
    def multivalued(self) -> MultivaluedFacts:
        return MultivaluedFacts(self._ends, self.full_rows)

    @lazy
    def values(self) -> list[list[Value]]:
        rows, marks = [], self._marks
        for filled in self._sampled:
            cells = [cell for cell in filled[: 3 * _COLUMNS] if cell.text not in _STRAY_SIGNS] or [filled[0]]
            del cells[_COLUMNS - 2 : -2]
            rows.append([(cell.marks | marks[text := cell.text], len(text), text) for cell in cells])
        return rows

    @lazy
    def _all_values(self) -> list[Value]:
        return [one for row in self.values for one in row]

    @lazy
    def full(self) -> list[list[Value]]:
        return [row for row in self.values if len(row) > 1]

    @lazy
    def _top(self) -> list[Value]:
        return self.full[0] if self.full else []

    @lazy
    def _body(self) -> list[Value]:
        return [one for row in self.full[1:] for one in row[1:]]

    @lazy
    def _across(self) -> _Neighbours:
        return _compare(row[1:] for row in self.full[1:])

    @lazy
    def _down(self) -> _Neighbours:
        return _compare(filter(None, column) for column in list(zip_longest(*self.full[1:]))[1:])

    @lazy
    def _along_top(self) -> _Neighbours:
        return _compare([self._top[1:]])

    @lazy
    def tally(self) -> Tally:
        return tally(
            [one[0] for one in self._all_values] + self._blanks,
            [one[0] for one in self._top],
            [one[0] for row in self.full[1:2] for one in row],
            [row[0][0] for row in self.full[1:]],
            [one[0] for one in self._body],
            [row[0][0] for row in self.values if len(row) == 1],
        )

    @feature
    def longest_text(self) -> int:
        """The length of the longest sampled value."""
        return max([one[1] for one in self._all_values], default=0)

    @fact
    def mean_length(self) -> float:
        """The mean length of the sampled values."""
        return _mean([one[1] for one in self._all_values])

    @feature
    def length_variance(self) -> float:
        """The variance of their lengths."""
        return max(0.0, _mean([length * length for _, length, _ in self._all_values]) - self.mean_length**2)

    @feature
    def distinct_share(self) -> float:
        """The share of the sampled values that are distinct."""
        return _distinct(self._all_values)

    @feature
    def top_length(self) -> float:
        """The mean length of the values in the top row: the first that has two or more."""
        return _mean([one[1] for one in self._top])

    @fact
    def body_length(self) -> float:
        """The mean length of the values in the body: those below the top row, the first of each row aside."""
        return _mean([one[1] for one in self._body])

    @feature
    def left_distinct_share(self) -> float:
        """The share of the first values of the rows below the top one that are distinct."""
        return _distinct([row[0] for row in self.full[1:]])

    @fact
    def likeness_down(self) -> float:
        """How often a value in the body has the same form as the one below it."""
        return self._down.likeness

    @fact
    def likeness_across(self) -> float:
        """How often a value in the body has the same form as the one to its right."""
        return self._across.likeness

    @feature
    def top_likeness(self) -> float:
        """How often a value in the top row, the first aside, has the same form as the one to its right."""
        return self._along_top.likeness

    @feature
    def length_change_down(self) -> float:
        """How much the length of a value in the body differs from that of the one below, from 0 to 1."""
        return self._down.length_change

    @fact
    def length_change_across(self) -> float:
        """How much it differs from that of the one to its right."""
        return self._across.length_change

    @feature
    def top_length_change(self) -> float:
        """How much neighbours in the top row, the first aside, differ in length."""
        return self._along_top.length_change

    @fact
    def units_down(self) -> float:
        """How often a short body value with digits differs from the one below only in its numbers."""
        return self._down.same_unit

    @fact
    def units_across(self) -> float:
        """How often it differs from the one to its right only in its numbers."""
        return self._across.same_unit

    @feature
    def repeats_down(self) -> float:
        """How often a value in the body equals the one below it."""
        return self._down.same_text

    @feature
    def repeats_across(self) -> float:
        """How often a value in the body equals the one to its right."""
        return self._across.same_text

    @feature
    def top_contrast(self) -> float:
        """How often a value in the top row differs in form or emphasis from that of the last row in its place."""
        pairs = zip(self._top[::-1], self.full[-1][::-1], strict=False) if self.full else ()
        return _mean([(top[0] ^ last[0]) & (_FORM | EMPHASIS) != 0 for top, last in pairs])

    @feature
    def left_contrast(self) -> float:
        """How often a row's first value differs in emphasis, or by a closing colon, from its second."""
        differences = EMPHASIS | content.ENDS_WITH_COLON
        return _mean([(row[0][0] ^ row[1][0]) & differences != 0 for row in self.full])

    @fact
    def top_repeats(self) -> float:
        """The share of the values in the top row that repeat another of that row."""
        texts = next(([cell.text for cell in row] for row in self._sampled if len(row) > 1), [""])
        return 1 - len(set(texts)) / len(texts)

    @fact
    def named_top_share(self) -> float:
        """The share of the top row's values, the first aside, that hold a word such as name, price or weight."""
        return _mean([one[0] & content.ATTRIBUTE_WORD != 0 for one in self._top[1:]])

    @fact
    def usual_values(self) -> int:
        """The commonest number of values, up to 7, in a sampled row that has two or more."""
        counts = list(map(len, self.full))
        return max(counts, key=counts.count, default=0)

    @feature
    def pair_share(self) -> float:
        """The share of the sampled rows that have exactly two values."""
        return _mean([len(row) == 2 for row in self.values])

    @feature
    def lone_share(self) -> float:
        """The share of the sampled rows that have one value."""
        return _mean([len(row) == 1 for row in self.values])

    @fact
    def inner_headings(self) -> int:
        """How many of the first 40 rows hold one emphasised value between two rows of several."""
        rows = dropwhile(lambda row: len(row) == 1, self._leading)
        return len([row for row, after in pairwise(rows) if len(row) == 1 < len(after) and row[0].marks & EMPHASIS])

    @feature
    def inner_headers(self) -> int:
        """How many of the first 40 rows start and end with an emphasised value, below a full row that does not."""
        rows = [row for row in self._leading if len(row) > 1]
        marked = [bool(cells[-1].marks & EMPHASIS and cells[0].marks & EMPHASIS) for cells in rows[:-1]]
        return sum([this > above for above, this in pairwise(marked)])


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0.0


def _distinct(values: list[Value]) -> float:
    return len({one[2] for one in values}) / (len(values) or 1)


def _compare(runs: Iterable[Iterable[Value]]) -> _Neighbours:
    pairs = alike = equal = measures = same_unit = 0
    change = 0.0
    for run in runs:
        for (marks, length, text), (next_marks, next_length, next_text) in pairwise(run):
            pairs += 1
            alike += not (marks ^ next_marks) & _FORM
            equal += text == next_text
            change += abs(length - next_length) / (length + next_length)
            if marks & next_marks & content.HAS_DIGIT and length < 30 and next_length < 30:
                measures += 1
                same_unit += unit_of(text) == unit_of(next_text)
    pairs = pairs or 1
    return _Neighbours(alike / pairs, change / pairs, same_unit / (measures or 1), equal / pairs)
