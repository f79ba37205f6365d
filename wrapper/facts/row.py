"""Facts about what one row holds."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wrapper.facts.content import ATTRIBUTE_WORD, DATED, HAS_DIGIT, NUMBER, SIGN, TextMarks, share_among
from wrapper.facts.registry import FactSet, Selector, fact, function, given, quick_fact
from wrapper.lazy import lazy
from wrapper.model import cell as mark
from wrapper.model.cell import BLANK, Cell
from wrapper.model.grid import Context, Grid, Indentation, Row, RowStyle
from wrapper.model.plain import TextRow, with_text
from wrapper.model.text import folded
from wrapper.settings import Settings

_VALUES_MEASURED = 40


class _Shared(NamedTuple):
    context: Context
    has_spans: bool
    settings: Settings
    marks: TextMarks


def rows_with_text(grid: Grid, settings: Settings, marks: TextMarks) -> list[RowFacts]:
    rows: list[RowFacts] = []
    shared = _Shared(grid.context, grid.has_spans, settings, marks)
    for number, row in enumerate(grid.rows, 1):
        if filled := with_text(row.cells):
            rows.append(RowFacts(shared, row, number, len(rows), filled))
    return rows


class RowFacts(FactSet):
    """A row with text. Its values are the cells with text that start in it."""

    scope = "row"
    number: int = given(int, "The row's place in the grid, from 1. Blank rows count, hidden ones do not.")
    values: int = given(int, "How many cells with text start in the row.")
    label: str = given(str, "The row's first value.")

    def __init__(self, shared: _Shared, row: Row, number: int, position: int, filled: Sequence[Cell]) -> None:
        self._shared = shared
        self.source = row
        self.number = number
        self.position = position
        """Its place among the rows with text."""
        self.filled = filled
        self.values = len(filled)
        self.label = filled.texts[0] if type(filled) is TextRow else filled[0].text.replace("\n", " ")

    @quick_fact
    def cells(self) -> int:
        """How many cells start in the row."""
        return len(self.source.cells)

    @fact
    def text(self) -> str:
        """The row's values, joined by spaces."""
        return " ".join([cell.line for cell in self.filled])

    @fact
    def longest(self) -> int:
        """The length of the longest value."""
        return max([len(cell.text) for cell in self.filled])

    @fact
    def start(self) -> int:
        """The column of the first value, from 1."""
        return self.source.slots.index(self.filled[0]) + 1 if self.filled[0] in self.source.slots else 1

    @fact
    def inherited(self) -> int:
        """How many cells with text reach down into the row from above."""
        if not self._shared.has_spans:
            return 0
        return len({cell for cell in self.source.slots if cell.text}.difference(self.filled))

    @fact
    def spans_columns(self) -> bool:
        """A value has a colspan."""
        return any(cell.marks & mark.SPANS_COLUMNS for cell in self.filled)

    @fact
    def rowspans(self) -> int:
        """How many cells with a rowspan start in the row."""
        return sum([cell.marks & mark.SPANS_ROWS != 0 for cell in self.source.cells])

    @quick_fact
    def is_short(self) -> bool:
        """The row's cells end before the last column."""
        return self.source.slots[-1] is BLANK

    @quick_fact
    def in_head(self) -> bool:
        """The row is in a `thead`."""
        return self.source.group == "thead"

    @quick_fact
    def in_foot(self) -> bool:
        """The row is in a `tfoot`."""
        return self.source.group == "tfoot"

    @fact
    def th_share(self) -> float:
        """The share of the values that are `th` cells or ARIA headers."""
        return self._markup_share(mark.HEADER)

    @fact
    def bold_share(self) -> float:
        """The share of the values that are `th` cells or wholly bold."""
        return self._markup_share(mark.HEADER | mark.BOLD)

    @quick_fact
    def has_bold_label(self) -> bool:
        """The first value is a `th` cell or wholly bold."""
        return self.filled[0].marks & mark.EMPHASIS != 0

    @quick_fact
    def italic_share(self) -> float:
        """The share of the values that are wholly italic."""
        return self._markup_share(mark.ITALIC)

    @quick_fact
    def link_share(self) -> float:
        """The share of the values that are wholly links."""
        return self._markup_share(mark.LINKED)

    @quick_fact
    def has_image(self) -> bool:
        """A cell holds a picture."""
        return any(cell.marks & mark.HAS_IMAGE for cell in self.source.cells)

    @quick_fact
    def picture_share(self) -> float:
        """The share of the values that are only a picture's `alt` or a tick box."""
        return self._markup_share(mark.STAND_IN)

    @quick_fact
    def has_control(self) -> bool:
        """A cell holds a form control."""
        return any(cell.marks & (mark.HAS_INPUT | mark.HAS_SELECT) for cell in self.source.cells)

    @quick_fact
    def has_table(self) -> bool:
        """A cell holds a table."""
        return any(cell.marks & mark.HAS_TABLE for cell in self.source.cells)

    @quick_fact
    def number_share(self) -> float:
        """The share of the values, bare signs aside, that are numbers other than years."""
        return self._text_share(NUMBER)

    @quick_fact
    def date_share(self) -> float:
        """The share of the values, bare signs aside, that hold a year or a date."""
        return self._text_share(DATED)

    @fact
    def digit_share(self) -> float:
        """The share of the values, bare signs aside, that hold a digit."""
        return self._text_share(HAS_DIGIT)

    @quick_fact
    def named_share(self) -> float:
        """The share of the values, bare signs aside, that are short and hold a word such as name, price or weight."""
        return self._text_share(ATTRIBUTE_WORD)

    @quick_fact
    def is_sequence(self) -> bool:
        """The row's numbers are three or more integers that rise or fall by one step, as in 1, 2, 3."""
        numbers = [int(cell.text) for cell in self.filled if cell.text.isdecimal() and len(cell.text) < 6]
        steps = {b - a for a, b in pairwise(numbers)}
        return len(numbers) > 2 and len(steps) == 1 and steps != {0}

    @quick_fact
    def has_repeats(self) -> bool:
        """Two of the values are the same text."""
        return len({cell.text for cell in self.filled}) < self.values

    @quick_fact
    def centered(self) -> bool:
        """The first value is centred or set to the right."""
        return self.indentation.aligned

    @quick_fact
    def padding(self) -> float:
        """The padding, margin and text-indent before the first value, in pixels."""
        return self.indentation.pixels

    @quick_fact
    def spaces(self) -> int:
        """The width of the no-break and wide spaces before the first value, in spaces."""
        return self.indentation.spaces

    @quick_fact
    def level(self) -> int:
        """The level in `aria-level`, or in a class name that the setting `level_class` matches."""
        return self.indentation.level

    @fact
    def dashes(self) -> int:
        """How many leading characters of the first value the setting `indent_marks` matches."""
        match = self._shared.settings.indent_marks.match(self.filled[0].text)
        return len(match[0].replace(" ", "")) if match else 0

    @quick_fact
    def is_shaded(self) -> bool:
        """The row or its last value has a background colour."""
        return bool(self.style[0].background)

    @function
    def matches(self, selector: Selector) -> bool:
        """The `tr` matches the CSS selector."""
        return self._shared.context.origin_matches(self.source.origin, selector)

    @function
    def contains(self, selector: Selector) -> bool:
        """An element in the row matches the CSS selector."""
        return self._shared.context.origin_contains(self.source.origin, selector)

    @function
    def title_share(self, texts: tuple[str, ...]) -> float:
        """The share of these texts that are values of the row, case and spacing aside."""
        return share_among(texts, {folded(cell.text) for cell in self.filled})

    def _markup_share(self, marks: int) -> float:
        return len([cell for cell in self.filled if cell.marks & marks]) / self.values

    def _text_share(self, marks: int) -> float:
        return len([one for one in self._text_marks if one & marks]) / (len(self._text_marks) or 1)

    @lazy
    def _text_marks(self) -> tuple[int, ...]:
        marks_of = self._shared.marks
        return tuple([marks for cell in self.filled[:_VALUES_MEASURED] if not (marks := marks_of[cell.text]) & SIGN])

    @lazy
    def indentation(self) -> Indentation:
        return self._shared.context.indentation(self.source, self.filled[0])

    @lazy
    def look(self) -> tuple[object, ...]:
        """What sets the label of a section apart from that of another level."""
        label = self.filled[0]
        emphasis = self.has_bold_label, label.marks & mark.ITALIC
        return emphasis, label.text.isupper(), label.text[-1] in ":：", self.centered

    @lazy
    def borders(self) -> tuple[bool, bool]:
        """Whether a line is drawn above, and below, the last number."""
        marks = self._shared.marks
        number = next((cell for cell in reversed(self.filled[1:]) if marks[cell.text] & HAS_DIGIT), self.filled[-1])
        return self._shared.context.borders(self.source, number)

    @lazy
    def style(self) -> tuple[RowStyle, int]:
        """How the row and its last value look, and that value's emphasis."""
        last = self.filled[-1]
        return self._shared.context.row_style(self.source, last), last.marks & (mark.EMPHASIS | mark.ITALIC)
