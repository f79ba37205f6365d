"""Facts about a line of text near a table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from wrapper.facts.registry import FactSet, Selector, fact, function, given, quick_fact
from wrapper.model import cell
from wrapper.model.grid import Context, Line

_LINES_PAST_TABLES = 16
_MARK = re.compile(r"\^\S|[*†‡§¶※]+|\(\w\w?\)|\[\w\w?\]|[¹²³⁴⁵⁶⁷⁸⁹]")
_PAGE_NUMBER = re.compile(r"^\d{1,3}[ |]+|[ |]+\d{1,3}$")
_SHORTEST_RUNNING, _LONGEST_RUNNING, _FEW_PAGES = 8, 80, 3
_MOSTLY_LINKS = cell.SEVERAL_LINKS | cell.MOSTLY_LINKED
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}


class LineFacts(FactSet):
    scope = "line"
    text: str = given(str, "The line's text.")
    tag: str = given(
        str, "The name of the element that holds the line. A table of one row is one line, with the tag `table`."
    )
    distance: int = given(int, "1 for the line next to the table, 2 for the one beyond it, and so on.")
    text_between: int = given(int, "How many characters lie between the line and the table.")

    def __init__(self, context: Context, line: Line, nearer: LineFacts | None) -> None:
        self._context = context
        self.source = line
        self.text = line.content.line
        self.tag = line.tag
        self.distance = nearer.distance + 1 if nearer else 1
        self.text_between = nearer.text_between + len(nearer.text) if nearer else 0

    @fact
    def heading(self) -> int:
        """1 to 6 for `h1` to `h6`, otherwise 0."""
        return _HEADING_LEVELS.get(self.tag, 0)

    @fact
    def mark(self) -> str:
        """The mark that the line starts with, as a footnote does: `^a`, `*`, `†`, `(1)` or `[b]`."""
        return found[0] if (found := _MARK.match(self.text)) else ""

    @quick_fact
    def climbs(self) -> int:
        """How many elements enclose the table but not the line."""
        return self.source.climbs

    @quick_fact
    def bold(self) -> bool:
        """All of the line is bold."""
        return bool(self.source.content.marks & cell.BOLD)

    @quick_fact
    def italic(self) -> bool:
        """All of the line is italic."""
        return bool(self.source.content.marks & cell.ITALIC)

    @quick_fact
    def linked(self) -> bool:
        """All of the line is links."""
        return bool(self.source.content.marks & cell.LINKED)

    @quick_fact
    def is_mostly_links(self) -> bool:
        """The line has three links or more, with half its text or more in them."""
        return self.source.content.marks & _MOSTLY_LINKS == _MOSTLY_LINKS

    @quick_fact
    def is_control(self) -> bool:
        """The line holds a form control, or is only a picture."""
        return bool(self.source.content.marks & (cell.HAS_INPUT | cell.HAS_SELECT | cell.STAND_IN))

    @fact
    def centered(self) -> bool:
        """The line is centred."""
        return self._context.is_centered(self.source)

    @fact
    def is_running(self) -> bool:
        """The line heads or foots the printed pages of a document: it comes again, as a link or beside a number."""
        words = _PAGE_NUMBER.sub("", self.text) if len(self.text) < _LONGEST_RUNNING else self.text
        is_marked = words != self.text or (self.linked and " " in words)
        return is_marked and len(words) > _SHORTEST_RUNNING and self._context.times_printed(words) > _FEW_PAGES

    @function
    def matches(self, selector: Selector) -> bool:
        """The element that holds the line matches the CSS selector."""
        return self._context.origin_matches(self.source.origin, selector)

    @function
    def inside(self, selector: Selector) -> bool:
        """The line is in an element that matches the CSS selector."""
        return self._context.origin_inside(self.source.origin, selector)


class NearbyLines:
    """The lines on one side of a table, read only as far as some rule looks."""

    def __init__(self, context: Context, *, before: bool) -> None:
        self._context = context
        self._before = before
        self._unread = context.lines(before=before)
        self._read: list[LineFacts] = []

    def at(self, position: int) -> LineFacts | None:
        """The line at this distance from 0, if there are as many."""
        read = self._read
        while position >= len(read):
            if (line := next(self._unread, None)) is None:
                return None
            read.append(LineFacts(self._context, line, read[-1] if read else None))
        return read[position]

    def past_tables(self) -> Iterator[LineFacts]:
        lines, nearer = self._context.lines(before=self._before), None
        for _ in range(_LINES_PAST_TABLES):
            if (line := next(lines, None)) is None:
                break
            if line.tag == "table":
                lines = self._context.lines(before=self._before, beyond=line)
            else:
                yield (nearer := LineFacts(self._context, line, nearer))
