"""A cell: its visible text, and bit marks for the markup that it was written with.

The marks are plain integers because they are combined for every element of every cell, and enum flags are slow.
"""

from typing import Final, NamedTuple

(
    HEADER,  # a th, or an ARIA column or row header
    BOLD,  # all of its text
    ITALIC,  # all of its text
    LINKED,  # all of its text, or its picture
    HAS_LINK,
    HAS_IMAGE,
    HAS_INPUT,
    HAS_SELECT,
    HAS_FONT,  # b, i, u or font
    HAS_BR,
    HAS_ORDERED_LIST,
    HAS_UNORDERED_LIST,
    HAS_TABLE,
    HAS_HEADING,
    HAS_BLOCK,
    HAS_ELEMENT,
    SPANS_COLUMNS,
    SPANS_ROWS,
    STAND_IN,  # the text is a picture's alt or a tick box's state
    HUGE,  # too large for a glance
    SEVERAL_LINKS,  # three or more
    MOSTLY_LINKED,
) = (1 << bit for bit in range(22))
MARK_COUNT = 22
SPANS = SPANS_COLUMNS | SPANS_ROWS
EMPHASIS = HEADER | BOLD


class Link(NamedTuple):
    kind: str
    """`link`, `image`, or `reference` for a mark that is left out of the cell's text."""
    address: str
    text: str


class Cell:
    """A text with its marks. A merged cell is one object in several slots. Line breaks are kept as newlines.

    It is compared by identity and never changes. A frozen dataclass would take three times as long to make.
    """

    __slots__ = ("marks", "text")
    links: tuple[Link, ...] = ()

    def __init__(self, text: str, marks: int = 0) -> None:
        self.text: Final = text
        self.marks: Final = marks

    @property
    def line(self) -> str:
        """The text on one line."""
        return self.text.replace("\n", " ")


class CellWithLinks(Cell):
    """A cell that has links or references.

    Few cells have references, and other links are read only on request, so a plain `Cell` has no slot for them.
    """

    __slots__ = ("links",)

    def __init__(self, text: str, marks: int, links: tuple[Link, ...]) -> None:
        super().__init__(text, marks)
        self.links = links


def make_cell(text: str, marks: int, links: tuple[Link, ...]) -> Cell:
    return CellWithLinks(text, marks, links) if links else Cell(text, marks)


BLANK = Cell("")
"""Fills the slots that no cell covers."""
