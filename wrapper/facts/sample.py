"""Facts about a table's contents, measured on a bounded sample of its cells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from wrapper.facts import content
from wrapper.facts.content import text_marks, unit_of
from wrapper.facts.registry import fact, lazy
from wrapper.facts.row import RowFacts
from wrapper.facts.shares import MOST_CELLS, count_marks
from wrapper.facts.structure import StructureFacts
from wrapper.reading import cell as mark

_FIRST_ROWS, _LATER_ROWS, _COLUMNS = 8, 6, 10
_FORM = content.HAS_DIGIT | content.NUMBER | content.DATED | content.FRACTION | content.LONG | mark.HAS_LINK
_EMPHASIS = mark.HEADER | mark.BOLD

_Value = tuple[int, int, str]
"""A cell's marks, length and text."""


class SampleFacts(StructureFacts):
    @lazy
    def _sampled_rows(self) -> list[RowFacts]:
        later = self.text_rows[_FIRST_ROWS:]
        return self.text_rows[:_FIRST_ROWS] + later[:: -(len(later) // _LATER_ROWS + 1)][::-1]

    @lazy
    def _values(self) -> list[list[_Value]]:
        """The sampled rows' values. Signs that stand in cells of their own would only blur the columns."""
        rows = []
        for row in self._sampled_rows:
            filled = row.filled if row.values <= _COLUMNS else row.filled[: _COLUMNS - 2] + row.filled[-2:]
            rows.append([(cell.marks | text_marks(cell.text), len(cell.text), cell.text) for cell in filled])
        return rows

    @lazy
    def _full(self) -> list[list[_Value]]:
        rows = [[one for one in row if one[2] not in ("$", "%", ")", ")%")] for row in self._values if len(row) > 1]
        return [row for row in rows if row]

    @lazy
    def _body_rows(self) -> list[list[_Value]]:
        return [row[1:] for row in self._full[1:]]

    @lazy
    def _columns(self) -> list[list[_Value]]:
        """The values below the top row by their place in the row."""
        return [[one for one in column if one] for column in zip_longest(*self._full[1:])]

    @lazy
    def _lengths(self) -> list[int]:
        return [length for row in self._values for _, length, _ in row]

    @lazy
    def shares(self) -> list[float]:
        sampled = [row.source for row in self._sampled_rows] or self.grid.rows[:_FIRST_ROWS]
        blanks = [cell.marks for row in sampled for cell in row.cells[:_COLUMNS] if not cell.text]
        full = self._full
        regions = (
            [one[0] for row in self._values for one in row] + blanks,
            [one[0] for row in full[:1] for one in row],
            [one[0] for row in full[1:2] for one in row],
            [row[0][0] for row in full[1:]],
            [one[0] for row in self._body_rows for one in row],
            [row[0][0] for row in self._values if len(row) == 1],
        )
        shares: list[float] = []
        for marks in regions:
            size = min(len(marks), MOST_CELLS) or 1
            shares += [count / size for count in count_marks(marks[:MOST_CELLS])]
        return shares

    @fact
    def longest_text(self) -> int:
        """The length of the longest sampled value."""
        return max(self._lengths, default=0)

    @fact
    def mean_length(self) -> float:
        """The mean length of the sampled values."""
        return _mean(self._lengths)

    @fact
    def length_variance(self) -> float:
        """The variance of their lengths."""
        return max(0.0, _mean([length * length for length in self._lengths]) - self.mean_length**2)

    @fact
    def distinct_share(self) -> float:
        """The share of the sampled values that are distinct."""
        return _distinct([one for row in self._values for one in row])

    @fact
    def inner_table_position(self) -> int:
        """The place, in reading order from 1, of the first cell of the first rows that holds a table, or 0."""
        cells = (cell for row in self.grid.rows[:_FIRST_ROWS] for cell in row.cells[:_COLUMNS])
        return next((place for place, cell in enumerate(cells, 1) if cell.marks & mark.HAS_TABLE), 0)

    @fact
    def top_length(self) -> float:
        """The mean length of the values in the first row that has two or more."""
        return _mean([length for row in self._full[:1] for _, length, _ in row])

    @fact
    def left_length(self) -> float:
        """The mean length of the first values of the rows below that one."""
        return _mean([row[0][1] for row in self._full[1:]])

    @fact
    def body_length(self) -> float:
        """The mean length of the other values of those rows."""
        return _mean([length for row in self._body_rows for _, length, _ in row])

    @fact
    def left_distinct_share(self) -> float:
        """The share of those rows' first values that are distinct."""
        return _distinct([row[0] for row in self._full[1:]])

    @fact
    def body_distinct_share(self) -> float:
        """The share of their other values that are distinct."""
        return _distinct([one for row in self._body_rows for one in row])

    @fact
    def likeness_down(self) -> float:
        """How often a value in the body has the same form as the one below it."""
        return _likeness(self._columns[1:])

    @fact
    def likeness_across(self) -> float:
        """How often a value in the body has the same form as the one to its right."""
        return _likeness(self._body_rows)

    @fact
    def left_likeness(self) -> float:
        """How often a row's first value has the same form as the next row's."""
        return _likeness(self._columns[:1])

    @fact
    def top_likeness(self) -> float:
        """How often a value in the top row, the first aside, has the same form as the one to its right."""
        return _likeness([row[1:] for row in self._full[:1]])

    @fact
    def length_change_down(self) -> float:
        """How much the length of a value in the body differs from that of the one below, from 0 to 1."""
        return _length_change(self._columns[1:])

    @fact
    def length_change_across(self) -> float:
        """How much it differs from that of the one to its right."""
        return _length_change(self._body_rows)

    @fact
    def top_length_change(self) -> float:
        """How much neighbours in the top row, the first aside, differ in length."""
        return _length_change([row[1:] for row in self._full[:1]])

    @fact
    def top_contrast(self) -> float:
        """How often a value in the top row differs in form or emphasis from that of the last row in its place."""
        pairs = zip(self._full[0][::-1], self._full[-1][::-1], strict=False) if self._full else ()
        return _mean([(top[0] ^ last[0]) & (_FORM | _EMPHASIS) != 0 for top, last in pairs])

    @fact
    def left_contrast(self) -> float:
        """How often a row's first value differs in emphasis, or by a closing colon, from its second."""
        differences = _EMPHASIS | content.ENDS_WITH_COLON
        return _mean([(row[0][0] ^ row[1][0]) & differences != 0 for row in self._full if len(row) > 1])

    @fact
    def top_stands_out(self) -> bool:
        """The first row with two values differs in class, colour or emphasis from the rows after it."""
        return next((row.stands_out for row in self._sampled_rows if row.values > 1), False)

    @fact
    def blank_corner(self) -> bool:
        """The first row with two values starts further right than the last such row."""
        starts = [row.start for row in self._sampled_rows if row.values > 1]
        return bool(starts) and starts[0] > starts[-1]

    @fact
    def usual_values(self) -> int:
        """The commonest number of values in a sampled row that has two or more."""
        counts = [len(row) for row in self._full]
        return max(counts, key=counts.count, default=0)

    @fact
    def regular_share(self) -> float:
        """The share of the sampled rows that have that many values."""
        return sum([len(row) == self.usual_values for row in self._full]) / (len(self._values) or 1)

    @fact
    def pair_share(self) -> float:
        """The share of the sampled rows that have exactly two values."""
        return _mean([len(row) == 2 for row in self._values])

    @fact
    def lone_share(self) -> float:
        """The share of the sampled rows that have one value."""
        return _mean([len(row) == 1 for row in self._values])

    @fact
    def inner_headings(self) -> int:
        """How many of the first 60 rows hold one emphasised value between two rows of several."""
        rows = self.text_rows[:60]
        return sum(
            row.values == 1 and row.filled[0].marks & _EMPHASIS != 0 and after.values > 1
            for row, after in pairwise(rows[next((row.position for row in rows if row.values > 1), 60) :])
        )

    @fact
    def inner_headers(self) -> int:
        """How many of the first 60 rows have several values, all emphasised, below a row that has not."""
        marked = [all(cell.marks & _EMPHASIS for cell in row.filled) for row in self.text_rows[:60] if row.values > 1]
        return sum([this and not above for above, this in pairwise(marked[:-1])])

    @fact
    def top_repeats(self) -> float:
        """The share of the values in the top row that repeat another of that row."""
        return 1 - _distinct(self._full[0]) if self._full else 0.0

    @fact
    def named_top_share(self) -> float:
        """The share of the top row's values, the first aside, that hold a word such as name, price or weight."""
        return _mean([one[0] & content.ATTRIBUTE_WORD != 0 for row in self._full[:1] for one in row[1:]])

    @fact
    def top_word_share(self) -> float:
        """How often neighbours in the top row have a word in common, as `Phase 1` and `Phase 2` have."""
        words = [set(text.split()[:6]) for row in self._full[:1] for _, _, text in row]
        return _mean([not a.isdisjoint(b) for a, b in pairwise(words)])

    @fact
    def units_down(self) -> float:
        """How often a short body value with digits differs from the one below only in its numbers."""
        return _same_units(self._columns[1:])

    @fact
    def units_across(self) -> float:
        """How often it differs from the one to its right only in its numbers."""
        return _same_units(self._body_rows)

    @fact
    def repeats_down(self) -> float:
        """How often a value in the body equals the one below it."""
        return _mean([a[2] == b[2] for run in self._columns[1:] for a, b in pairwise(run)])

    @fact
    def repeats_across(self) -> float:
        """How often a value in the body equals the one to its right."""
        return _mean([a[2] == b[2] for run in self._body_rows for a, b in pairwise(run)])


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0.0


def _distinct(values: list[_Value]) -> float:
    return len({one[2] for one in values}) / (len(values) or 1)


def _likeness(runs: Iterable[list[_Value]]) -> float:
    return _mean([not (a[0] ^ b[0]) & _FORM for run in runs for a, b in pairwise(run)])


def _length_change(runs: Iterable[list[_Value]]) -> float:
    return _mean([abs(a[1] - b[1]) / (a[1] + b[1]) for run in runs for a, b in pairwise(run)])


def _same_units(runs: Iterable[list[_Value]]) -> float:
    units = (
        [unit_of(text) for marks, length, text in run if marks & content.HAS_DIGIT and length < 30] for run in runs
    )
    return _mean([a == b for run in units for a, b in pairwise(run)])
