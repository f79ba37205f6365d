"""The `table` element: https://html.spec.whatwg.org/multipage/tables.html

The rows of a long table are read by the pattern of their markup.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from turbohtml import Element, Text

from wrapper.lazy import lazy
from wrapper.model.plain import TextRow
from wrapper.page.finders.cells import CellReader, ReadRow
from wrapper.page.finders.spans import read_span
from wrapper.page.finders.table import ElementTable, RowGroup
from wrapper.page.page import Page
from wrapper.page.pieces import collapse

_MOST_STYLED_COLUMNS = 20_000
_FEW_ROWS = 60  # in a short table nearly every cell is asked for
_GROUP_TAGS = ("thead", "tbody", "tfoot")
_TEXT = re.compile(r">([^<]+)<")
_IDLE_VALUE = re.compile(r'="(?<!class=")(?<!style=")(?<!level=")[^"]*"')
"""The value of an attribute that bears on an element only through a selector."""
_IRREGULAR = re.compile(r" (?:col|row)span|<(?:!|xmp|plaintext)")
"""Spans, and what may hold a `<` that starts no tag."""
_SPARE_MISSES, _WORTH_COMPILING = 12, 200


class _Pattern(NamedTuple):
    strings: int
    """How many text nodes the row has."""
    texts: Sequence[int] | None
    """Which of them each cell has, -1 for none. None if they simply follow each other."""
    spaces: Sequence[int]
    """Those that must be white space."""
    exceptions: str
    """A selector for the elements that a style sheet sets apart from others with their markup."""
    marks: dict[object, tuple[int, ...]]
    """Of the cells, by the row's own marks and by which cells are blank."""


class PatternReader:
    def __init__(self, page: Page) -> None:
        self._styles = page.styles
        self._patterns: dict[str, _Pattern | None] = {}
        self._uses = Counter[str]()
        self._usual: tuple[re.Pattern[str], str] | None = None
        """An expression that reads the rows with the markup which was last found common, and that markup."""
        self._credit = _SPARE_MISSES
        """A table whose rows are all unlike is soon left to the cell reader."""

    def read(self, reader: CellReader, row: Element, row_marks: int, rows_left: int) -> ReadRow:
        if not self._credit or row in self._styles.rows_apart:
            return reader.read(row, row_marks, rows_left)
        html = row.html
        if self._usual and (found := self._usual[0].fullmatch(html)):
            markup = self._usual[1]
            written: tuple[str, ...] | None = found.groups()
            pattern = self._patterns[markup]
        else:
            markup, pattern, written = self._look_up(row, html)
        if pattern and pattern.exceptions and row.select_one(pattern.exceptions):
            written = None
        texts = written and _collapsed(written)
        if pattern and texts:
            key = row_marks if all(texts) else (row_marks, *map(bool, texts))
            if marks := pattern.marks.get(key):
                self._credit += 1
                is_alike = texts is written and not self._styles.has_sheets  # a sheet may set any one row in
                return TextRow(texts, marks, None, pattern if is_alike else None), _cells_of
        self._credit -= 1
        mixed = reader.mixed_cells
        cells, elements = reader.read(row, row_marks, rows_left)
        if pattern and texts:
            pattern.marks[key] = tuple([cell.marks for cell in cells])
        elif markup not in self._patterns:
            is_simple = reader.mixed_cells == mixed and not _IRREGULAR.search(markup)
            self._patterns[markup] = self._pattern_of(row) if is_simple and elements == tuple(_cells_of(row)) else None
        return cells, elements

    def _look_up(self, row: Element, html: str) -> tuple[str, _Pattern | None, tuple[str, ...] | None]:
        """Return a row's markup, and if that is known its pattern and the texts of its cells."""
        pieces = _TEXT.split(html)
        markup, strings = "> <".join(pieces[::2]), tuple(row.strings if "&" in html else pieces[1::2])
        markup = _IDLE_VALUE.sub("", markup) if "=" in markup else markup
        if not (pattern := self._patterns.get(markup)) or not (texts := _texts_of(strings, pattern)):
            return markup, pattern, None
        if "&" not in html:
            self._uses[markup] += 1
            if self._uses[markup] % _WORTH_COMPILING == 0:
                self._usual = _expression(pieces[::2], pattern), markup
        return markup, pattern, texts

    def _pattern_of(self, row: Element) -> _Pattern | None:
        """Return that of a row whose cells are each one text in a few wrappers, if its styles allow."""
        exceptions = [self._styles.exceptions(element) for element in row.iter_elements()]
        if None in exceptions:
            return None
        texts, spaces, count = [], [], 0
        for child in row:
            nodes = [child] if type(child) is Text else [node for node in child.descendants if type(node) is Text]
            own = -1
            for at, node in enumerate(nodes, count):
                if node is not child and node.parent is not None and len(node.parent) == 1:
                    own = at
                else:
                    spaces.append(at)
            texts += [own] if type(child) is Element and child.tag in ("td", "th") else []
            count += len(nodes)
        selector = ",".join(dict.fromkeys(filter(None, exceptions)))
        if selector and row.select_one(selector):
            return None
        return _Pattern(count, None if texts == [*range(count)] else texts, spaces, selector, {})


def _texts_of(texts: tuple[str, ...], pattern: _Pattern) -> tuple[str, ...] | None:
    """Return the texts of a row's cells, or None if it only looks like its pattern."""
    count, places, spaces, *_ = pattern
    if len(texts) != count:
        return None
    if places is not None:
        if spaces and not "".join(map(texts.__getitem__, spaces)).isspace():
            return None
        return tuple(map((*texts, "").__getitem__, places))
    return texts


def _expression(tags: list[str], pattern: _Pattern) -> re.Pattern[str]:
    """Return one that matches rows with these runs of tags between their texts, with a group for each cell."""
    blanks, groups = "", ["\\s++"] * pattern.strings
    for place in range(pattern.strings) if pattern.texts is None else pattern.texts:
        if place < 0:
            blanks += "()"
        else:
            blanks, groups[place] = "", f"{blanks}([^<&]++)"
    first, *later = ('="[^"]*+"'.join(map(re.escape, _IDLE_VALUE.split(run))) for run in tags)
    return re.compile(first + "".join([f">{group}<{run}" for group, run in zip(groups, later, strict=True)]) + blanks)


def _collapsed(texts: tuple[str, ...]) -> tuple[str, ...]:
    # One look at all of them is quicker than one at each.
    joined = " ".join(texts) if all(texts) else " ".join(filter(None, texts))
    is_clean = joined.isprintable() and "  " not in joined and joined == joined.strip()
    return texts if is_clean else tuple(map(collapse, texts))


def _cells_of(row: Element) -> list[Element]:
    return row.select("td,th")


class HtmlTable(ElementTable[Element]):
    @property
    def written_rows(self) -> int:
        return sum([len(rows) for _, rows in self._groups])

    def row_groups(self) -> list[RowGroup[Element]]:
        groups = self._groups
        if len(groups) > 1:
            shown = [one for one in groups if not self.page.styles.text_style(one[0], one[0].tag).removed]
            groups = shown if any(group.tag == "tbody" for group, _ in shown) else groups
        ordered = [(group.tag, _by_row_index(rows)) for group, rows in groups]
        named: list[RowGroup[Element]] = [(tag, rows, rows) for tag, rows in ordered]
        if len(named) < 2:
            return named
        # As in CSS, only the first thead and the first tfoot move: https://www.w3.org/TR/CSS22/tables.html#table-display
        head = next((group for group in named if group[0] == "thead"), None)
        foot = next((group for group in named if group[0] == "tfoot"), None)
        return sorted(named, key=lambda group: (group is foot) - (group is head))

    def read_row(self, reader: CellReader, row: Element, marks: int, rows_left: int) -> ReadRow:
        if self._patterns:
            return self._patterns.read(reader, row, marks, rows_left)
        return reader.read(row, marks, rows_left)

    def collapsed_columns(self) -> set[int]:
        groups = _children(self.element, ("colgroup",))
        shown: list[bool] = []
        for group in groups:
            for column in _children(group, ("col",)) or [group]:
                visibility = [self.page.styles.text_style(one, one.tag).visibility for one in (column, group)]
                shown += [(visibility[0] or visibility[1]) != "collapse"] * read_span(column.attr("span"), None, 1)[0]
                if len(shown) > _MOST_STYLED_COLUMNS:
                    return set()
        return {column for column, is_shown in enumerate(shown) if not is_shown}

    @lazy
    def _patterns(self) -> PatternReader | None:
        """The markup of a row that holds a table would be written out again for each table around it."""
        if self.written_rows <= _FEW_ROWS or self.element.select_one("table"):
            return None
        return PatternReader(self.page)

    @lazy
    def _groups(self) -> list[tuple[Element, list[Element]]]:
        if self.element.closest("template"):  # it is never shown, but keeps its number
            return []
        return [(group, _children(group, ("tr",))) for group in _children(self.element, _GROUP_TAGS)]


def _by_row_index(rows: list[Element]) -> list[Element]:
    """A grid that scrolls by reusing its rows leaves them out of order, and numbers them."""
    if not rows or rows[0].attr("aria-rowindex") is None:
        return rows
    indexes = {row: row.attr("aria-rowindex") or "" for row in rows}
    is_numbered = all(index.isdecimal() and len(index) < 10 for index in indexes.values())
    return sorted(rows, key=lambda row: int(indexes[row])) if is_numbered else rows


def _children(parent: Element, tags: tuple[str, ...]) -> list[Element]:
    return [child for child in parent if type(child) is Element and child.tag in tags]
