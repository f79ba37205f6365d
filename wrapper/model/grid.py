"""A table as a rectangle of cells, whatever markup it was written in, and the questions that its page answers."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, Protocol

from wrapper.model.cell import Cell
from wrapper.model.fields import Findings
from wrapper.model.paging import Paging

Origin = Any
"""A place in the markup. Only the context that it came with knows what it is."""
CellOrigins = Sequence[Origin] | Callable[[Origin], Sequence[Origin]]
"""The origins of a row's cells, or to save memory a function that finds them from the row's origin."""


class Row:
    """A row of a grid. Like a cell, it is compared by identity and never changes."""

    __slots__ = ("_cell_origins", "cells", "group", "origin", "slots")

    def __init__(
        self, cells: Sequence[Cell], slots: Sequence[Cell], group: str, origin: Origin, cell_origins: CellOrigins
    ) -> None:
        self.cells: Final = cells
        """The cells that start in this row."""
        self.slots: Final = slots
        """The cell that covers each column."""
        self.group: Final = group
        """`thead`, `tbody` or `tfoot`."""
        self.origin: Final = origin
        self._cell_origins = cell_origins

    @property
    def cell_origins(self) -> Sequence[Origin]:
        return self._cell_origins(self.origin) if callable(self._cell_origins) else self._cell_origins

    def with_slots(self, slots: Sequence[Cell]) -> "Row":
        return Row(self.cells, slots, self.group, self.origin, self._cell_origins)

    @property
    def text(self) -> str:
        return " ".join([cell.line for cell in self.cells if cell.text])


class Line(NamedTuple):
    """A line of text near a table. Another table of several rows is a line without text."""

    content: Cell
    tag: str
    """The name of the element that holds it."""
    climbs: int
    """How many of the table's ancestors had to be left to reach it."""
    origin: Origin


class Indentation(NamedTuple):
    pixels: float = 0.0
    spaces: int = 0
    level: int = 0
    aligned: bool = False
    """Whether the text is centred or aligned to the far side, so that the space before it is no indent."""


class RowStyle(NamedTuple):
    background: str
    row_classes: str | None
    cell_classes: str | None


class Gap(NamedTuple):
    """What lies between two tables."""

    text: str
    has_page_break: bool
    is_upright: bool
    """Whether the tables stand side by side."""


class Selectors(NamedTuple):
    """What a `find` rule says."""

    name: str
    table: str
    rows: str
    cells: str


class Context(Protocol):
    """A table's surroundings on its page. Every question about the markup goes through this."""

    @property
    def index(self) -> int:
        """The table's number on the page, from 1."""

    @property
    def line(self) -> int | None: ...
    @property
    def depth(self) -> int: ...
    @property
    def caption(self) -> str: ...
    @property
    def figure_caption(self) -> str: ...
    @property
    def aria_label(self) -> str: ...
    @property
    def heading(self) -> str: ...
    @property
    def headings(self) -> list[str]:
        """The headings of the sections that the table lies in, outermost first."""

    @property
    def page_title(self) -> str: ...
    @property
    def address(self) -> str: ...
    @property
    def file_name(self) -> str: ...
    @property
    def paging(self) -> Paging: ...
    @property
    def language(self) -> str: ...
    @property
    def findings(self) -> Mapping[str, Findings]:
        """By the name of each `fields` rule, what it has found on the page."""

    def attribute(self, name: str) -> str | None: ...
    def attributes_upwards(self) -> Iterator[Mapping[str, str]]:
        """Yield the attributes of the table, then of each element around it."""

    def origins_upwards(self) -> Iterator[Origin]:
        """Yield the table's element, then each element around it."""

    def matches(self, selector: str) -> bool: ...
    def inside(self, selector: str) -> bool: ...
    def contains(self, selector: str) -> bool: ...
    def text_at(self, selector: str) -> str: ...
    def text_at_xpath(self, expression: str) -> str: ...
    def attribute_at(self, selector: str, name: str) -> str: ...

    def lines(self, *, before: bool, beyond: Line | None = None) -> Iterator[Line]:
        """Yield the lines on one side of the table, or beyond another table, the nearest first."""

    def passages(self, pattern: re.Pattern[str]) -> tuple[Sequence[str], int]:
        """Return the short blocks of the page's text that have the pattern, and how many of them precede the table."""

    def times_printed(self, text: str) -> int:
        """Return how often this text occurs in a document with page breaks, or 0 on any other page."""

    def footnote_at(self, address: str) -> str:
        """Return the text that a reference links to, if that is on the page."""

    def heading_lines(self) -> list[Line]:
        """Return the `headings` as lines."""

    def descents(self, line: Line) -> int:
        """Return how many elements enclose the line but not the table."""

    def class_names(self, line: Line) -> str:
        """Return the classes of the element that holds the line, or else those of its parent."""

    def follows(self, other: "Context") -> bool:
        """Tell whether no text lies between the other table and this one."""

    def gap_after(self, other: "Context") -> Gap | None:
        """Return what lies between an earlier table and this one, or None if they are not near each other."""

    def reaching(self, first: "Context", last: "Context") -> "Context":
        """Return the context of a joined table that has this one's number, and extends from `first` to `last`."""

    def is_centered(self, line: Line) -> bool: ...
    def origin_name(self, origin: Origin) -> tuple[str, str]:
        """Return the origin's tag and its classes."""

    def origin_line(self, origin: Origin) -> int | None: ...
    def origin_matches(self, origin: Origin, selector: str) -> bool: ...
    def origin_inside(self, origin: Origin, selector: str) -> bool: ...
    def origin_contains(self, origin: Origin, selector: str) -> bool: ...
    def origin_attribute(self, origin: Origin, name: str, selector: str = "") -> str:
        """Return an attribute of the origin, or else of the first element in it that has the attribute.

        With a selector, return the attribute of the nearest match.
        """

    def origin_text_at(self, origin: Origin, selector: str) -> str: ...

    def could_indent(self) -> bool:
        """Return False only if no cell can be indented. This is quicker than measuring each row."""

    def indentation(self, row: Row, cell: Cell) -> Indentation: ...
    def row_style(self, row: Row, cell: Cell) -> RowStyle: ...
    def borders(self, row: Row, cell: Cell) -> tuple[bool, bool]:
        """Tell whether the cell has a border above it, and whether it has one below."""

    def of_row(self, row: Row) -> "Context":
        """Return the context of the page that the row is on, since a table may continue over several pages."""

    def paragraphs(self, row: Row, cell: Cell) -> Sequence[Origin]:
        """Return the paragraphs of a cell, or none if it holds anything else."""

    def read_paragraph(self, paragraph: Origin) -> Cell: ...
    def read_whole(self, row: Row, cell: Cell) -> Cell:
        """Return a cell that was too large for a glance, with all its text."""


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    context: Context
    rows: Sequence[Row]
    has_spans: bool = False
    is_whole: bool = True
    """False while some cells are cut short by a glance. That saves time, since a layout cell can hold a whole site."""
    markup: str = "table"

    @property
    def width(self) -> int:
        return len(self.rows[0].slots) if self.rows else 0

    @property
    def written_rows(self) -> int:
        return len(self.rows)

    def glance(self) -> "Grid":
        return self


class Candidate(Protocol):
    """What a finder gives: a table whose cells are read only if a rule needs them. A grid is one too."""

    @property
    def context(self) -> Context: ...
    @property
    def markup(self) -> str:
        """`table`, `aria`, `css`, `dl`, `blocks` or `lines`, or `find` or `fields` and the name of its rule."""

    @property
    def written_rows(self) -> int:
        """How many rows the markup has, hidden ones too."""

    def glance(self) -> Grid:
        """Return the grid of the visible cells, with the largest ones cut short."""
