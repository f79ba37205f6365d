"""The lines of text that stand before and after a table, nearest first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from turbohtml import Element, Node, Text

from wrapper.model.cell import BLANK
from wrapper.model.grid import Line
from wrapper.page.page import Page
from wrapper.page.text import read_text
from wrapper.styles.text_style import BLOCK_TAGS, HEADINGS

_READ_AS_ONE = frozenset({*HEADINGS, "figcaption", "legend", "summary", "table", "button"})
_MOST_BLANK_ROWS = 6
_MOST_NODES = 400  # keeps the cost of a table's surroundings the same on a page of any size


@dataclass(slots=True)
class _Level:
    block: Element
    siblings: Iterator[Node]
    marks: int


def lines_around(page: Page, table: Element, *, before: bool) -> Iterator[Line]:
    """Walk away from a table. What lies beyond another table of several rows belongs to that one."""
    style_of = page.styles.text_style
    start: Element = table
    climbs = 0
    budget = _MOST_NODES
    while isinstance(parent := start.parent, Element) and parent.tag != "html":
        stack = [_Level(parent, start.previous_siblings if before else start.next_siblings, 0)]
        run: list[Node] = []
        while stack:
            level = stack[-1]
            node = next(level.siblings, None)
            if (budget := budget - 1) < 0:
                return
            if type(node) is Text:
                if run or not node.data.isspace():
                    run.append(node)
                continue
            if node is not None:
                if type(node) is not Element:
                    continue
                style = style_of(node, tag := node.tag)
                if style.unseen and not (style.spoken and tag in HEADINGS):
                    continue
                if not (style.block or tag in _READ_AS_ONE or tag == "tbody" or _holds_block(node)):
                    run.append(node)
                    continue
            if run:
                content = read_text(page, run[::-1] if before else run, level.marks, glance=True)
                run = []
                if content.text:
                    yield Line(content, level.block.tag, climbs, level.block)
            if node is None:
                stack.pop()
            elif tag == "table" and _has_several_rows(node):
                yield Line(BLANK, tag, climbs, node)
                return
            elif tag in _READ_AS_ONE:
                if (content := read_text(page, [node], level.marks, glance=True)).text:
                    yield Line(content, tag, climbs, node)
            elif len(node):
                stack.append(
                    _Level(node, _children(node, backwards=before), level.marks & style.inherited | style.emphasis)
                )
        start = parent
        climbs += 1


def _has_several_rows(table: Element) -> bool:
    """Blank rows do not count, unless they are many."""
    rows = list(islice(table.iter_elements("tr"), _MOST_BLANK_ROWS))
    filled = (row for row in rows if row.text.strip())
    return len(rows) == _MOST_BLANK_ROWS or len(list(islice(filled, 2))) > 1


def _holds_block(element: Element) -> bool:
    return any(inner.tag in BLOCK_TAGS for inner in element.iter_elements())


def _children(parent: Element, *, backwards: bool) -> Iterator[Node]:
    child: Node | None = parent[len(parent) - 1 if backwards else 0]
    while child is not None:
        yield child
        child = child.previous_sibling if backwards else child.next_sibling
