"""Facts about a line of text near a table."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from wrapper.facts.registry import Selector, Subject, fact, function, given
from wrapper.reading import cell as mark
from wrapper.reading.styles import HEADINGS
from wrapper.reading.surroundings import Line, lines_around

if TYPE_CHECKING:
    from wrapper.facts.table import TableFacts

LineTest = Callable[["LineFacts"], bool]

_LINES_PAST_TABLES = 16


class LineFacts(Subject):
    scope = "line"
    text: str = given(str, "The line's text.")
    distance: int = given(int, "1 for the line next to the table, 2 for the one beyond it, and so on.")
    text_between: int = given(int, "How many characters lie between the line and the table.")

    def __init__(self, table: TableFacts, line: Line, nearer: LineFacts | None) -> None:
        self.table = table
        self._line = line
        self.text = line.content.line
        self.distance = nearer.distance + 1 if nearer else 1
        self.text_between = nearer.text_between + len(nearer.text) if nearer else 0

    @fact
    def tag(self) -> str:
        """The name of the element that holds the line. A table of one row is one line, with the tag `table`."""
        return self._line.block.tag

    @fact
    def heading(self) -> int:
        """1 to 6 for `h1` to `h6`, otherwise 0."""
        return int(self.tag[1]) if self.tag in HEADINGS else 0

    @fact
    def climbs(self) -> int:
        """How many elements enclose the table but not the line."""
        return self._line.climbs

    @fact
    def bold(self) -> bool:
        """All of the line is bold."""
        return bool(self._line.content.marks & mark.BOLD)

    @fact
    def italic(self) -> bool:
        """All of the line is italic."""
        return bool(self._line.content.marks & mark.ITALIC)

    @fact
    def linked(self) -> bool:
        """All of the line is links."""
        return bool(self._line.content.marks & mark.LINKED)

    @fact
    def is_control(self) -> bool:
        """The line holds a form control, or is only a picture."""
        return bool(self._line.content.marks & (mark.HAS_INPUT | mark.HAS_SELECT | mark.STAND_IN))

    @fact
    def centered(self) -> bool:
        """The line is centred."""
        block = self._line.block
        return (
            self.table.page.styles.boxes.of(block, block.tag).align or block.attr("align") or ""
        ).lower() == "center"

    @function
    def matches(self, selector: Selector) -> bool:
        """The element that holds the line matches the CSS selector."""
        return self._line.block.matches(selector)

    @function
    def inside(self, selector: Selector) -> bool:
        """The line is in an element that matches the CSS selector."""
        return self._line.block.closest(selector) is not None


class NearbyLines:
    """The lines on one side of a table, read only as far as some rule looks."""

    def __init__(self, table: TableFacts, *, before: bool) -> None:
        self._table = table
        self._unread: Iterator[Line] = lines_around(table.page, table.element, before=before)
        self._read: list[LineFacts] = []

    def first(self, within: float, test: LineTest) -> str:
        position = 0
        while position < within:
            if position == len(self._read):
                if (line := next(self._unread, None)) is None:
                    break
                self._read.append(LineFacts(self._table, line, self._read[-1] if self._read else None))
            if test(self._read[position]):
                return self._read[position].text
            position += 1
        return ""


def first_past_tables(table: TableFacts, test: LineTest, *, before: bool) -> str:
    lines, nearer = lines_around(table.page, table.element, before=before), None
    for _ in range(_LINES_PAST_TABLES):
        if (line := next(lines, None)) is None:
            break
        if line.block.tag == "table":
            lines = lines_around(table.page, line.block, before=before)
        elif test(nearer := LineFacts(table, line, nearer)):
            return nearer.text
    return ""
