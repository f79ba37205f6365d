"""Facts about a row beside its neighbours."""

from __future__ import annotations

from itertools import islice, pairwise

from wrapper.facts.content import HAS_DIGIT, NUMBER, SIGN, YEAR, TextMarks
from wrapper.facts.registry import FactSet, fact, feature, quick_fact
from wrapper.facts.row import RowFacts
from wrapper.lazy import lazy
from wrapper.model.cell import Cell

_ROWS_COMPARED = 6
_COLUMNS_COMPARED = 40
_FEWEST_SPACED, _MOST_SPACED = 4, 40
_FORM = NUMBER | YEAR | HAS_DIGIT


class RowComparison(FactSet):
    scope, finder = "row", "compare"

    def __init__(self, row: RowFacts, rows: list[RowFacts], most_values: int, marks: TextMarks) -> None:
        self._row = row
        self._rows = rows
        self._most_values = most_values
        self._marks = marks

    @quick_fact
    def after_gap(self) -> bool:
        """A blank row stands right above, in a table that does not part all its rows so."""
        row, rows = self._row, self._rows
        if not row.position or (step := row.number - rows[row.position - 1].number) == 1:
            return False
        steps = (lower.number - upper.number for upper, lower in pairwise(islice(rows, _MOST_SPACED)))
        return len(rows) < _FEWEST_SPACED or any(other < step for other in steps)

    @fact
    def contrast(self) -> float:
        """Of the values that stand over digits, the share that are words instead, or no number over numbers."""
        pairs = [(own, below) for own, below in self._forms if below & HAS_DIGIT]
        unlike = [not own & HAS_DIGIT or (below & NUMBER and not own & NUMBER) for own, below in pairs]
        return sum(map(bool, unlike)) / len(pairs) if pairs else 0.0

    @feature
    def likeness(self) -> float:
        """Of the values that stand over digits, the share that have the same form as those below."""
        same = [own == below for own, below in self._forms if below & HAS_DIGIT]
        return sum(same) / len(same) if same else 0.0

    @feature
    def brevity(self) -> float:
        """The mean length of the values in the rows below, over that of this row's."""
        below = [len(cell.text) for row in self._below for cell in row.filled]
        own = sum([len(cell.text) for cell in self._row.filled]) / self._row.values
        return sum(below) / len(below) / own if below else 1.0

    @fact
    def recurs(self) -> bool:
        """One of the values stands again in its column below, in a row that is no copy of this one."""
        slots, text = self._row.source.slots[:_COLUMNS_COMPARED], self._row.text
        for row in self._below:
            for own, other in zip(slots, row.source.slots, strict=False):
                if own.text == other.text and own.text and own is not other and row.text != text:
                    return True
        return False

    @fact
    def echoes(self) -> bool:
        """The nearest row above or below that has one value has the same text."""
        at = self._row.position
        sides = self._rows[max(0, at - _ROWS_COMPARED) : at][::-1], self._rows[at + 1 : at + 1 + _ROWS_COMPARED]
        return any(next((row.text for row in side if row.values == 1), "") == self._row.text for side in sides)

    @fact
    def subdivides(self) -> bool:
        """A value of the row above spans two or more of this row's values."""
        row = self._row
        if not row.position or not (above := self._rows[row.position - 1]).spans_columns:
            return False
        own, own_above = set(row.filled), set(above.filled)
        pairs = zip(above.source.slots, row.source.slots, strict=True)
        under = {(top, cell) for top, cell in pairs if top in own_above and cell in own}
        under = {pair for pair in under if not self._marks[pair[1].text] & SIGN}
        return len({top for top, _ in under}) < len(under)

    @fact
    def stands_out(self) -> bool:
        """The row's classes, colours or emphasis differ from those of each of the next three full rows."""
        return bool(self._below) and all(self._row.style != row.style for row in self._below[:3])

    @lazy
    def _below(self) -> list[RowFacts]:
        following = self._rows[self._row.position + 1 : self._row.position + 1 + 2 * _ROWS_COMPARED]
        return [row for row in following if row.values > 1 or self._most_values == 1][:_ROWS_COMPARED]

    @lazy
    def _forms(self) -> list[tuple[int, int]]:
        """For each value, its form and the commonest form below it."""
        marks_of, slots = self._marks, self._row.source.slots[: 4 * _COLUMNS_COMPARED]
        below: dict[Cell, list[int]] = {cell: [] for cell in self._row.filled[:_COLUMNS_COMPARED]}
        for row in self._below:
            for cell, other in zip(slots, row.source.slots, strict=False):
                if other.text and cell in below and other is not cell and not (marks := marks_of[other.text]) & SIGN:
                    below[cell].append(marks & _FORM)
        pairs = [(marks_of[cell.text], forms) for cell, forms in below.items() if forms]
        return [(own & _FORM, max(set(forms), key=forms.count)) for own, forms in pairs if not own & SIGN]
