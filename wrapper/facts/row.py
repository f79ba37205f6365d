"""Facts about a row beside the others of its table, and with them all the facts of a row."""

from __future__ import annotations

from collections.abc import Callable

from wrapper.facts.content import HAS_DIGIT, NUMBER, SIGN, YEAR, text_marks
from wrapper.facts.registry import fact, fact_after, function, lazy
from wrapper.facts.row_content import RowContent
from wrapper.reading import cell as mark
from wrapper.reading.cell import Cell

RowTest = Callable[["RowFacts"], bool]
RowValue = Callable[["RowFacts"], object]

_ROWS_COMPARED = 6
_COLUMNS_COMPARED = 40
_FORM = NUMBER | YEAR | HAS_DIGIT


class RowFacts(RowContent):
    @fact
    def after_gap(self) -> bool:
        """A blank row stands right above."""
        return self.position > 0 and self.table.text_rows[self.position - 1].number < self.number - 1

    @fact
    def contrast(self) -> float:
        """Of the values that stand over digits, the share that are words instead, or no number over numbers."""
        pairs = [(own, below) for own, below in self._forms if below & HAS_DIGIT]
        unlike = [not own & HAS_DIGIT or (below & NUMBER and not own & NUMBER) for own, below in pairs]
        return sum(map(bool, unlike)) / len(pairs) if pairs else 0.0

    @fact
    def likeness(self) -> float:
        """Of the values that stand over digits, the share that have the same form as those below."""
        same = [own == below for own, below in self._forms if below & HAS_DIGIT]
        return sum(same) / len(same) if same else 0.0

    @fact
    def brevity(self) -> float:
        """The mean length of the values in the rows below, over that of this row's."""
        below = [len(cell.text) for row in self._below for cell in row.filled]
        own = sum([len(cell.text) for cell in self.filled]) / self.values
        return sum(below) / len(below) / own if below else 1.0

    @fact
    def recurs(self) -> bool:
        """One of the values stands again in its column below, in a row that is no copy of this one."""
        slots = self.source.slots
        return any(
            own.text and own.text == other.text and own is not other
            for row in self._below
            if row.text != self.text
            for own, other in zip(slots[:_COLUMNS_COMPARED], row.source.slots, strict=False)
        )

    @fact
    def subdivides(self) -> bool:
        """A value of the row above spans two or more of this row's values."""
        if not self.position:
            return False
        row_above = self.table.text_rows[self.position - 1]
        own, own_above, above = set(self.filled), set(row_above.filled), row_above.source.slots
        under = {(top, cell) for top, cell in zip(above, self.source.slots, strict=True) if top.text and cell in own}
        under = {pair for pair in under if pair[0] in own_above and not text_marks(pair[1].text) & SIGN}
        return len({top for top, _ in under}) < len(under)

    @fact
    def stands_out(self) -> bool:
        """The row's classes, colours or emphasis differ from those of each of the next three full rows."""
        return bool(self._below) and all(self._dress != row._dress for row in self._below[:3])

    @fact
    def is_shaded(self) -> bool:
        """The row or its last value has a background colour."""
        return bool(self._dress[0])

    @fact_after("header")
    def own_text(self) -> str:
        """The row's text without the values that only repeat the header."""
        own = [cell.line for cell in self.filled if cell.text not in self.table.header_texts]
        return " ".join(own) or self.text

    @fact_after("header")
    def is_plain(self) -> bool:
        """The row's last value is no `th`, not bold, and no text of the header. It is quick to ask."""
        last = self.filled[-1]
        return not last.marks & (mark.HEADER | mark.BOLD) and last.text not in self.table.header_texts

    @fact_after("header")
    def repeats_header(self) -> float:
        """The share of the values that are also texts of the header."""
        titles = self.table.header_texts
        return len([cell for cell in self.filled if cell.text in titles]) / self.values

    @function
    def above(self, value: RowValue) -> object:
        """The value for the row with text above this one."""
        return value(self.table.text_rows[self.position - 1]) if self.position else None

    @function
    def below(self, value: RowValue) -> object:
        """The value for the row with text below this one."""
        rows = self.table.text_rows
        return value(rows[self.position + 1]) if self.position + 1 < len(rows) else None

    @lazy
    def _below(self) -> list[RowFacts]:
        following = self.table.text_rows[self.position + 1 : self.position + 1 + 2 * _ROWS_COMPARED]
        return [row for row in following if row.values > 1 or self.table.most_values == 1][:_ROWS_COMPARED]

    @lazy
    def _forms(self) -> list[tuple[int, int]]:
        """For each value, its form and the commonest form below it."""
        below: dict[Cell, list[int]] = {cell: [] for cell in self.filled[:_COLUMNS_COMPARED]}
        for row in self._below:
            for cell, other in zip(self.source.slots[: 4 * _COLUMNS_COMPARED], row.source.slots, strict=False):
                if other.text and cell in below and other is not cell and not (marks := text_marks(other.text)) & SIGN:
                    below[cell].append(marks & _FORM)
        pairs = ((text_marks(cell.text), forms) for cell, forms in below.items() if forms)
        return [(own & _FORM, max(set(forms), key=forms.count)) for own, forms in pairs if not own & SIGN]

    @lazy
    def _dress(self) -> tuple[object, ...]:
        last, row = self.filled[-1], self.source.element
        element = last.element or row
        look = self.table.page.styles.boxes.of
        shade = element.attr("bgcolor") or look(element, element.tag).background
        shade = shade or row.attr("bgcolor") or look(row, row.tag).background
        emphasis = last.marks & (mark.HEADER | mark.BOLD | mark.ITALIC)
        return shade.lower().removeprefix("#ffffff"), emphasis, row.attr("class"), element.attr("class")
