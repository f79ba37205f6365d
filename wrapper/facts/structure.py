"""Facts about a table's rows and columns."""

from __future__ import annotations

from bisect import bisect_left
from itertools import pairwise
from string import ascii_uppercase
from typing import TYPE_CHECKING, cast

from wrapper.facts.content import NUMBER, SIGN, folded, share_among, text_marks
from wrapper.facts.registry import Subject, fact, fact_after, function, given, lazy
from wrapper.facts.row import RowFacts, RowTest, RowValue
from wrapper.reading import cell as mark
from wrapper.reading.grid import Grid, count_rows, read_grid
from wrapper.reading.indentation import could_indent
from wrapper.reading.page import Page
from wrapper.reading.queries import Element
from wrapper.reading.regrid import paragraphs_in
from wrapper.reading.surroundings import lines_around

if TYPE_CHECKING:
    from wrapper.facts.table import TableFacts

_HEADER_MARKUP = "th, thead, td + td b, td + td strong, [role=columnheader]"
_LABEL_ROWS, _LABEL_SEARCH = 12, 400


class StructureFacts(Subject):
    scope = "table"
    index: int = given(int, "The table's place among those of the page, from 1.")
    kind: str = given(str, "The table's kind.", after="kind")
    header_start: int = given(int, "The number of the first header row, or 0.", after="header")
    header_end: int = given(int, "The number of the last header row, or 0.", after="header")

    def __init__(self, page: Page, index: int, previous: TableFacts | None = None, grid: Grid | None = None) -> None:
        self.page = page
        self.index = index
        self.element: Element = page.tables[index - 1]
        self.previous = previous
        self._grid = grid

    @lazy
    def grid(self) -> Grid:
        return self._grid or read_grid(self.page, self.element)

    @lazy
    def text_rows(self) -> list[RowFacts]:
        rows: list[RowFacts] = []
        table = cast("TableFacts", self)
        for number, row in enumerate(self.grid.rows, 1):
            if filled := [cell for cell in row.cells if cell.text]:
                filled = row.cells if len(filled) == len(row.cells) else filled  # one list less to keep
                rows.append(RowFacts(table, row, number, len(rows), filled))
        return rows

    def forget_rows(self) -> None:
        """Have the rows measured again, after their cells were read further."""
        for name in ("text_rows", "used_columns"):
            vars(self).pop(name, None)

    @lazy
    def used_columns(self) -> list[int]:
        """The columns in which a text starts, from 0."""
        unused = set(range(self.grid.width))
        for row in self.text_rows:
            slots = row.source.slots
            unused -= {at for at in unused if slots[at].text and (not at or slots[at - 1] is not slots[at])}
            if not unused:
                break
        return [column for column in range(self.grid.width) if column not in unused] or [0]

    @lazy
    def header_rows(self) -> list[RowFacts]:
        return self.text_rows[self._position(self.header_start) : self._position(self.header_end + 1)]

    @lazy
    def header_texts(self) -> set[str]:
        return {cell.text for row in self.header_rows for cell in row.filled}

    @fact
    def written_rows(self) -> int:
        """How many rows the markup has, hidden ones too. It is known without reading a cell, so it is quick to ask."""
        return len(self._grid.rows) if self._grid else count_rows(self.element)

    @fact
    def rows(self) -> int:
        """How many rows are visible."""
        return len(self.grid.rows)

    @fact
    def columns(self) -> int:
        """How many columns there are after spans are expanded."""
        return self.grid.width

    @fact
    def filled_rows(self) -> int:
        """How many rows have text."""
        return len(self.text_rows)

    @fact
    def most_values(self) -> int:
        """The most cells with text that start in one row."""
        return max([row.values for row in self.text_rows], default=0)

    @fact
    def full_rows(self) -> int:
        """How many rows have two values or more."""
        return len([row for row in self.text_rows if row.values > 1])

    @fact
    def merged_cells(self) -> int:
        """How many cells with text span rows or columns."""
        spans = mark.SPANS_COLUMNS | mark.SPANS_ROWS
        rows = self.text_rows if self.grid.has_spans else []
        return len([cell for row in rows for cell in row.filled if cell.marks & spans])

    @fact
    def paragraphs(self) -> int:
        """In a table of one column, the most paragraphs in a cell that holds nothing else."""
        cells = [cell for row in self.grid.rows for cell in row.cells] if self.grid.width == 1 else []
        return max([len(paragraphs_in(cell)) for cell in cells], default=0)

    @fact
    def has_gutters(self) -> bool:
        """The first row reads A, B, C and the first column 1, 2, 3, as in a spreadsheet."""
        if self.columns < 2 or self.rows < 2 or self.grid.rows[0].slots[1].text not in ("A", ""):
            return False
        letters = "".join([cell.text for cell in self.grid.rows[0].cells[:20]])
        numbers = [row.slots[0].text for row in self.grid.rows[1:5] if row.slots[0].text]
        counted = bool(numbers) and numbers == [str(number + 1) for number in range(len(numbers))]
        return counted and ascii_uppercase.startswith(letters) and (len(letters) > 1 or len(numbers) > 2)

    @fact
    def follows_bare_header(self) -> bool:
        """The table before this one is as wide, holds only header or bold rows, and no text lies between the two."""
        before = self.previous
        if before is None or before.written_rows > 3 or not before.contains(_HEADER_MARKUP):
            return False
        nearest = next(lines_around(self.page, self.element, before=True), None)
        if nearest is None or nearest.block != before.element or before.most_values < 2:
            return False
        return before.columns == self.columns and all(row.in_head or row.bold_share == 1 for row in before.text_rows)

    @fact
    def is_flush(self) -> bool:
        """All rows start in the first column, with a letter or a digit, and are set in alike."""
        rows = self.text_rows
        if not all(row.filled[0] is row.source.slots[0] and row.filled[0].text[0].isalnum() for row in rows):
            return False
        if not could_indent(self.page, self.element):
            return True
        return all(above.indentation[:3] == row.indentation[:3] for above, row in pairwise(rows))

    @fact_after("header")
    def label_columns(self) -> int:
        """How many leading columns hold the rows' labels: one label a row, under one title."""
        header = [row.source.slots for row in self.header_rows]
        body = [row.source.slots for row in self.text_rows[self._position(self.header_end + 1) :] if row.values > 1]
        width = 1
        while width < min(self.columns - 1, _LABEL_ROWS):
            if any(len({cell for cell in slots[: width + 1] if cell.text}) > 1 for slots in (*header, *body)):
                break
            fresh = [slots[width] for slots in body if slots[width].text and slots[width] is not slots[width - 1]]
            titled_apart = any(slots[width].text and slots[width] is not slots[width - 1] for slots in header)
            has_labels = any(cell.text for slots in body for cell in slots[:width])
            if any(text_marks(cell.text) & (NUMBER | SIGN) for cell in fresh) or (titled_apart and has_labels):
                break
            width += 1
        return width

    @fact_after("header")
    def blocks(self) -> int:
        """How many times the same column titles, two or more, stand side by side in the header."""
        titles = list(zip(*(row.source.slots for row in self.header_rows), strict=True))
        names = [tuple(folded(cell.text) for cell in cells) for cells in dict.fromkeys(titles)]
        names = [name for name in names if any(name)]
        period = names.index(names[0], 1) if names and names[0] in names[1:] else len(names)
        repeats = len(names) // period if period > 1 else 1
        return repeats if names == names[:period] * repeats else 1

    @fact
    def label_pairs(self) -> int:
        """How many pairs of a marked label and a plain value stand side by side in most full rows."""
        rows = [row for row in self.text_rows[:_LABEL_ROWS] if row.values > 1] if self.most_values > 2 else []
        counts = []
        for row in rows:
            cells = [cell for cell in row.source.cells if cell.text]
            labels = [bool(cell.marks & (mark.HEADER | mark.BOLD)) or cell.text[-1] in ":：" for cell in cells]
            counts.append(len(cells) // 2 if labels == [True, False] * (len(cells) // 2) else 0)
        most = max(counts, default=0)
        return most if counts.count(0) * 3 <= len(counts) and counts.count(most) * 3 >= len(counts) else 0

    @function
    def first_row(self, test: RowTest) -> int:
        """The number of the first row with text that passes the test, or 0."""
        return next((row.number for row in self.text_rows if test(row)), 0)

    @function
    def last_row(self, test: RowTest) -> int:
        """The number of the last row with text that passes the test, or 0."""
        return next((row.number for row in reversed(self.text_rows) if test(row)), 0)

    @function
    def run_end(self, after: float, test: RowTest) -> int:
        """The number of the last row in the unbroken run that passes the test after row `after`, or `after`."""
        rows, end = self.text_rows, after
        for position in range(self._position(after + 1), len(rows)):
            if not test(rows[position]):
                break
            end = rows[position].number
        return cast(int, end)

    @function
    def count_rows(self, test: RowTest) -> int:
        """How many rows with text pass the test."""
        return len([row for row in self.text_rows if test(row)])

    @function
    def at_row(self, number: float, value: RowValue) -> object:
        """The value for the row with that number; false, 0 or nothing if that row has no text."""
        position = self._position(number)
        found = position < len(self.text_rows) and self.text_rows[position].number == number
        return value(self.text_rows[position]) if found else None

    @function
    def cell(self, row: float, column: float) -> str:
        """The text in that row and column, both from 1."""
        inside = 1 <= row <= self.rows and 1 <= column <= self.columns
        return self.grid.rows[int(row) - 1].slots[int(column) - 1].line if inside else ""

    @function
    def title_share(self, texts: tuple[str, ...]) -> float:
        """The share of these texts that are cells of the first rows or labels of rows, case and spacing aside."""
        return share_among(texts, self._titles)

    @lazy
    def _titles(self) -> set[str]:
        top = [cell for row in self.text_rows[:_LABEL_ROWS] for cell in row.filled]
        return {folded(cell.text) for cell in top + [row.filled[0] for row in self.text_rows[:_LABEL_SEARCH]]}

    def _position(self, number: float) -> int:
        return bisect_left(self.text_rows, number, key=lambda row: row.number)
