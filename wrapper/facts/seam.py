"""Facts about a table beside the one before it, for the rules that make one table of several elements."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from wrapper.facts.content import HAS_DIGIT, NUMBER
from wrapper.facts.registry import FactSet, Selector, fact, function
from wrapper.facts.row import RowFacts
from wrapper.facts.table import TableFacts
from wrapper.lazy import lazy
from wrapper.model.cell import EMPHASIS
from wrapper.model.grid import Gap

_ROWS_COMPARED = 3


class SeamFacts(FactSet):
    scope, path, prefix, after = "table", "seam", "seam.", "grid"

    def __init__(self, table: TableFacts, earlier: Sequence[TableFacts] = (), *, are_widened: bool = False) -> None:
        """`earlier` are the elements of the earlier table."""
        self._table = table
        self._are_widened = are_widened
        self._first = earlier[0] if earlier else None
        self._last = earlier[-1] if earlier else None

    @fact
    def rows(self) -> int:
        """How many rows the markup of the earlier table has, or of its last element. 0 if there is none."""
        return self._last.written_rows if self._last else 0

    @fact
    def body_rows(self) -> int:
        """How many rows with text the earlier table has outside its `thead`, or its last element has."""
        return sum([not row.in_head for row in self._last.text_rows]) if self._last else 0

    @fact
    def columns(self) -> int:
        """How many columns the earlier table has."""
        return self._last.columns if self._last else 0

    @fact
    def heading(self) -> str:
        """The heading that the earlier table stands under."""
        return self._first.context.heading if self._first else ""

    @fact
    def are_widened(self) -> bool:
        """Each of the two has been joined from elements that stand side by side."""
        return self._are_widened

    @fact
    def is_near(self) -> bool:
        """No more than a few lines lie between the two."""
        return self._gap is not None

    @fact
    def text(self) -> str:
        """The text between the two, if they are near."""
        return self._gap.text if self._gap else ""

    @fact
    def is_blank(self) -> bool:
        """The two are near, with no text between them."""
        return self._gap is not None and not self._gap.text

    @fact
    def has_page_break(self) -> bool:
        """A printed page ends between the two."""
        return self._gap is not None and self._gap.has_page_break

    @fact
    def is_upright(self) -> bool:
        """The earlier table stands beside this one, or is laid over it."""
        return self._gap is not None and self._gap.is_upright

    @fact
    def same_attributes(self) -> bool:
        """The two elements have the same width, border and first class. Later classes often only stripe the rows."""
        own, last = self._table.context, self._last
        return last is not None and all(
            (own.attribute(name) or "").split()[:1] == (last.context.attribute(name) or "").split()[:1]
            for name in ("class", "width", "border")
        )

    @fact
    def repeats_header(self) -> bool:
        """This table begins with the same row as the earlier one."""
        return len(self._new_rows) < len(self._table.text_rows)

    @fact
    def likeness(self) -> float:
        """The share of the columns in which this table goes on as the earlier one ends: in words, numbers or bold."""
        own = next((row for row in self._new_rows if row.values > 1), None)
        others = self._last.text_rows[-_ROWS_COMPARED:] if self._last else []
        return max([self._likeness(own, other) for other in others]) if own and others else 0.0

    @fact
    def same_labels(self) -> float:
        """The share of this table's row labels that the earlier one has too, as one for another period would."""
        labels = {row.label for row in self._last.text_rows} if self._last else set()
        return sum([row.label in labels for row in self._new_rows]) / (len(self._new_rows) or 1)

    @fact
    def is_repeat(self) -> bool:
        """Every value of this table stands in the same place of the earlier one, counted from either side."""
        return any(self._repeats(earlier) for earlier in {self._first, self._last} if earlier)

    @fact
    def fills_blanks(self) -> bool:
        """The two are of one size, and this one has its values in columns that the earlier one leaves blank."""
        own, last = self._table, self._last
        if last is None or (own.rows, own.columns) != (last.rows, last.columns) or not own.text_rows:
            return False
        return bool(last.text_rows) and set(own.used_columns).isdisjoint(last.used_columns)

    @function
    def matches(self, selector: Selector) -> bool:
        """The earlier table matches the CSS selector."""
        return self._last is not None and self._last.context.matches(selector)

    def opening_texts(self) -> list[str]:
        """Return the first rows of the earlier table, and the two lines above it."""
        if not (earlier := self._first):
            return []
        lines = filter(None, map(earlier.place.before.at, range(2)))
        return [*(row.text for row in earlier.text_rows[:2]), *(line.text for line in lines)]

    @lazy
    def _gap(self) -> Gap | None:
        return self._table.context.gap_after(self._last.context) if self._last else None

    @lazy
    def _new_rows(self) -> list[RowFacts]:
        """Those after any that repeat the first rows of the earlier table."""
        rows = self._table.text_rows
        pairs = zip(rows, self._first.text_rows if self._first else (), strict=False)
        return rows[len(list(takewhile(lambda pair: pair[0].text == pair[1].text, pairs))) :]

    def _repeats(self, earlier: TableFacts) -> bool:
        table = self._table
        if not 0 < table.written_rows <= earlier.written_rows or not table.text_rows:
            return False
        return (table.rows <= earlier.rows and table.columns <= earlier.columns) and any(
            all(
                own.text in ("", other.text)
                for row, earlier_row in zip(table.grid.rows, earlier.grid.rows, strict=False)
                for own, other in zip(row.slots, earlier_row.slots[start:], strict=False)
            )
            for start in {0, earlier.columns - table.columns}
        )

    def _likeness(self, row: RowFacts, other: RowFacts) -> float:
        marks = self._table.marks
        forms = [
            [(bool(cell.text), marks[cell.text] & (HAS_DIGIT | NUMBER), cell.marks & EMPHASIS) for cell in pair]
            for pair in zip(row.source.slots, other.source.slots, strict=False)
            if pair[0].text or pair[1].text
        ]
        return sum([own == earlier for own, earlier in forms]) / len(forms) if forms else 0.0
