"""Facts about a table's rows and columns, and the way to its other measurements."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from itertools import dropwhile
from operator import attrgetter
from string import ascii_uppercase

from wrapper.facts.comparison import RowComparison
from wrapper.facts.content import share_among, text_marks
from wrapper.facts.place import PlaceFacts
from wrapper.facts.registry import FactSet, fact, feature, function
from wrapper.facts.row import RowFacts, rows_with_text
from wrapper.facts.sample import Sample, sample_rows
from wrapper.facts.sums import Sum, find_sums
from wrapper.lazy import lazy
from wrapper.model.cell import EMPHASIS, HAS_TABLE, SPANS, SPANS_ROWS, STAND_IN, Cell
from wrapper.model.grid import Candidate, Grid
from wrapper.model.plain import TextRow, texts_of
from wrapper.model.text import folded
from wrapper.settings import Settings

_HEADER_MARKUP = "th, thead, td + td b, td + td strong, [role=columnheader]"
_LABEL_ROWS, _LABEL_SEARCH = 12, 400
_FIRST_ROWS, _FIRST_COLUMNS = 6, 7
_NUMBER = attrgetter("number")


class TableFacts(FactSet):
    scope, path = "table", "table"

    def __init__(
        self,
        candidate: Candidate,
        settings: Settings,
        previous: Candidate | None = None,
        place: PlaceFacts | None = None,
    ) -> None:
        self.candidate = candidate
        self._comparisons: dict[RowFacts, RowComparison] = {}
        self.context = candidate.context
        self.settings = settings
        self.previous = previous
        self.place = place or PlaceFacts(self.context)
        self.marks = text_marks(settings)

    def of_grid(self, grid: Grid) -> TableFacts:
        """The facts of the same table with other cells."""
        return TableFacts(grid, self.settings, self.previous)

    @lazy
    def grid(self) -> Grid:
        return self.candidate.glance()

    @lazy
    def text_rows(self) -> list[RowFacts]:
        return rows_with_text(self.grid, self.settings, self.marks)

    @lazy
    def sample(self) -> Sample:
        return Sample(self.grid, self.text_rows, self._sampled_rows, self.marks)

    @lazy
    def used_columns(self) -> list[int]:
        """The columns in which a text starts, from 0."""
        unused = set(range(self.columns))
        for row in self.text_rows:
            slots = row.source.slots
            unused -= {at for at in unused if slots[at].text and (not at or slots[at - 1] is not slots[at])}
            if not unused:
                break
        return [column for column in range(self.columns) if column not in unused] or [0]

    @lazy
    def margin(self) -> int:
        """How many columns without any text stand before the others."""
        return self.used_columns[0]

    @lazy
    def sums(self) -> dict[int, Sum]:
        return find_sums(self.text_rows)

    @lazy
    def totals_by_term(self) -> dict[int, int]:
        return {term: total for total, found in self.sums.items() for term in found.terms}

    @lazy
    def lone_looks(self) -> Counter[object]:
        return Counter([(row.look, row.spans_columns, row.start) for row in self.text_rows if row.values == 1])

    def compare(self, row: RowFacts) -> RowComparison:
        if row not in self._comparisons:
            self._comparisons[row] = RowComparison(row, self.text_rows, self.most_values, self.marks)
        return self._comparisons[row]

    def skips(self, row: RowFacts) -> int:
        """Return how many of the columns with text lie before the row's first value."""
        return bisect_left(self.used_columns, row.start - 1) if row.start > 1 else 0

    def position_of(self, number: float) -> int:
        """The place in `text_rows` of the first row with this number or a higher one."""
        return bisect_left(self.text_rows, number, key=_NUMBER)

    @fact
    def markup(self) -> str:
        """How it is written: table, aria, css (`display: table`), dl, blocks, lines, or `find` and that rule's name."""
        return self.candidate.markup

    @fact
    def written_rows(self) -> int:
        """How many rows the markup has, hidden ones too. It is known without reading a cell, so it is quick to ask."""
        return self.candidate.written_rows

    @fact
    def rows(self) -> int:
        """How many rows are visible."""
        return len(self.grid.rows)

    @fact
    def columns(self) -> int:
        """How many columns there are after spans are expanded."""
        return self.grid.width

    @fact
    def filled_columns(self) -> int:
        """In how many columns a text starts."""
        return len(self.used_columns) if self.text_rows else 0

    @fact
    def most_values(self) -> int:
        """The most cells with text that start in one row."""
        return max([row.values for row in self.text_rows], default=0)

    @fact
    def lone_rows(self) -> int:
        """How many rows have one value, below the first row that has more."""
        return [row.values for row in dropwhile(lambda row: row.values == 1, self.text_rows)].count(1)

    @fact
    def merged_cells(self) -> int:
        """How many cells with text span rows or columns."""
        rows = self.text_rows if self.grid.has_spans else []
        return len([cell for row in rows for cell in row.filled if cell.marks & SPANS])

    @fact
    def paragraphs(self) -> int:
        """In a table of one column, the most paragraphs in a cell that holds nothing else."""
        rows = self.grid.rows if self.columns == 1 else []
        return max([len(self.context.paragraphs(row, cell)) for row in rows for cell in row.cells], default=0)

    @fact
    def has_head(self) -> bool:
        """The table has a `thead` with text."""
        return bool(self.text_rows) and self.text_rows[0].in_head

    @fact
    def has_gutters(self) -> bool:
        """The first row reads A, B, C and the first column 1, 2, 3, as in a spreadsheet."""
        if self.columns < 2 or self.rows < 2 or self.grid.rows[0].slots[1].text not in ("A", ""):
            return False
        letters = "".join([cell.text for cell in self.grid.rows[0].cells[:20]])
        numbers = [row.slots[0].text for row in self.grid.rows[1:5] if row.slots[0].text]
        counted = bool(numbers) and numbers == [str(number + 1) for number in range(len(numbers))]
        numbers_every_row = len(numbers) > 2 and self.grid.rows[1].slots[0].text == "1"  # ranks skip the header
        return counted and ascii_uppercase.startswith(letters) and (len(letters) > 1 or numbers_every_row)

    @fact
    def has_paired_rows(self) -> bool:
        """Each two rows, from the header's on, have their cells and spans where the first two do, and share some."""
        rows = self.grid.rows
        if (
            len(rows) % 2
            or len(rows) < _FIRST_ROWS
            or not self.grid.has_spans
            or rows[0].slots[0] is not rows[1].slots[0]
        ):
            return False
        pairs = (_pattern([*one.slots, *other.slots]) for one, other in zip(rows[::2], rows[1::2], strict=True))
        first = next(pairs)
        return len(rows[0].cells) > len(rows[1].cells) > 0 and all(one == first for one in pairs)

    @fact
    def has_bullets(self) -> bool:
        """The first column with text holds only one picture in each row with text, or a blank in the first."""
        if self.columns < 2 or not self.text_rows or not self.text_rows[-1].filled[0].marks & STAND_IN:
            return False
        cells = [row.source.slots[self.margin] for row in self.text_rows]
        cells = cells[not cells[0].text :]
        return all(cell.marks & STAND_IN and cell.text == cells[0].text for cell in cells)

    @fact
    def follows_bare_header(self) -> bool:
        """The table before this one is as wide, holds only header or bold rows, and no text lies between the two."""
        previous = self.previous
        if previous is None or previous.written_rows > 3 or not previous.context.contains(_HEADER_MARKUP):
            return False
        before = TableFacts(previous, self.settings)
        if not self.context.follows(before.context) or (before.most_values < 2 and not before.has_head):
            return False
        return before.columns == self.columns and all(row.in_head or row.bold_share == 1 for row in before.text_rows)

    @fact
    def is_flush(self) -> bool:
        """All rows start in the first column, with a letter or a digit, and are set in alike."""
        rows = self.text_rows
        for row in rows:
            slots = row.source.slots
            is_first = slots.texts[0] if type(slots) is TextRow else row.filled[0] is slots[0]
            if not is_first or not row.label[0].isalnum():
                return False
        unlike = {id(getattr(row.source.slots, "pattern", None) or row): row for row in rows}
        # A search of the table is quicker than measuring its rows, unless nearly all are alike.
        if len(rows) < 2 or (100 * len(unlike) > len(rows) and not self.context.could_indent()):
            return True
        first = rows[0].indentation[:3]
        return all(row.indentation[:3] == first for row in unlike.values())

    @fact
    def blank_corner(self) -> bool:
        """The top row starts further right than the last row that has two values or more."""
        rows = [row for row in self._sampled_rows if row.values > 1]
        return bool(rows) and rows[0].start > rows[-1].start

    @feature
    def inner_table_position(self) -> int:
        """The place, in reading order from 1, of the first cell of the first rows that holds a table, or 0."""
        cells = [cell for row in self.grid.rows[:_FIRST_ROWS] for cell in row.cells[:_FIRST_COLUMNS]]
        return next(iter([place for place, cell in enumerate(cells, 1) if cell.marks & HAS_TABLE]), 0)

    @fact
    def label_pairs(self) -> int:
        """How many pairs of a marked label and a plain value stand side by side in most full rows."""
        rows = [row for row in self.text_rows[:_LABEL_ROWS] if row.values > 1] if self.most_values > 2 else []
        counts = []
        for row in rows:
            labels = [bool(cell.marks & EMPHASIS) or cell.text[-1] in ":：" for cell in row.filled]
            counts.append(row.values // 2 if labels == [True, False] * (row.values // 2) else 0)
        most = max(counts, default=0)
        return most if counts.count(0) * 3 <= len(counts) and counts.count(most) * 3 >= len(counts) else 0

    @fact
    def has_grouped_labels(self) -> bool:
        """Some labels span rows, with a second label beside them, and all others cover the first two columns."""
        rows = [row.source.slots for row in self.text_rows] if self.grid.has_spans and self.columns > 2 else []
        grouped = [slots for slots in rows if slots[0] is not slots[1]]
        return 0 < len(grouped) < len(rows) and all(
            first.marks & SPANS_ROWS and second is not third for first, second, third, *_ in grouped
        )

    @function
    def cell(self, row: float, column: float) -> str:
        """The text in that row and column, both from 1."""
        inside = 1 <= row <= self.rows and 1 <= column <= self.columns
        return self.grid.rows[int(row) - 1].slots[int(column) - 1].line if inside else ""

    @function
    def holds(self, text: str) -> bool:
        """A value of the table has this text in it."""
        return text in self._all_text

    @function
    def title_share(self, texts: tuple[str, ...]) -> float:
        """The share of these texts that are cells of the first rows or labels of rows, case and spacing aside."""
        return share_among(texts, self._titles)

    @lazy
    def _all_text(self) -> str:
        return "\n".join(["\n".join(texts_of(row.filled)) for row in self.text_rows])

    @lazy
    def _sampled_rows(self) -> list[RowFacts]:
        return sample_rows(self.text_rows)

    @lazy
    def _titles(self) -> set[str]:
        top = [cell for row in self.text_rows[:_LABEL_ROWS] for cell in row.filled]
        return {folded(cell.text) for cell in top + [row.filled[0] for row in self.text_rows[:_LABEL_SEARCH]]}


def _pattern(slots: list[Cell]) -> list[int]:
    """Number the cells in the order in which they first stand."""
    numbers: dict[Cell, int] = {}
    return [numbers.setdefault(cell, len(numbers)) for cell in slots]
