"""A cell: its visible text, and bit marks for the markup that it was written with.

The marks are plain integers because they are combined for every element of every cell, and enum flags are slow.
"""

from typing import NamedTuple

from turbohtml import Element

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
    PARTLY_READ,
    SEVERAL_LINKS,  # three or more
    MOSTLY_LINKED,
) = (1 << bit for bit in range(22))
MARK_COUNT = 22


class Link(NamedTuple):
    kind: str
    """`link` or `image`."""
    address: str
    text: str


class Cell:
    """A merged cell is one object in several slots. Its text keeps line breaks as newlines."""

    __slots__ = ("element", "links", "marks", "text")

    def __init__(self, text: str, marks: int = 0, element: Element | None = None, links: tuple[Link, ...] = ()) -> None:
        self.text = text
        self.marks = marks
        self.element = element
        self.links = links

    @property
    def line(self) -> str:
        """The text on one line."""
        return self.text.replace("\n", " ")


BLANK = Cell("")
"""Fills the slots that no cell covers."""
