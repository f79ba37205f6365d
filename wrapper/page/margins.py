"""The short stretches of a page at a table's edges, where its counter and its pager would stand.

This runs for every table, so it asks for no styles and stops early.
"""

from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Element, Node, Text

_HEADINGS = "h1,h2,h3,h4,h5,h6"
# A table of one or two plain rows may only lay out a pager.
_RECORDS = "tr+tr+tr,thead~tbody>tr,tr:has(>th)+tr,[role=row]+[role=row],[role=gridcell]"
_BORDERS = f"{_HEADINGS},{_RECORDS}"
_HEADING_TAGS = frozenset(_HEADINGS.split(","))
_UNREAD_TAGS = frozenset({"script", "style", "br", "hr", "template", "noscript", "colgroup"})
_OUTERMOST_TAGS = frozenset({"body", "main", "aside"})
_INLINE_TAGS = frozenset({"a", "b", "button", "em", "font", "input", "span", "strong"})
_LEAF_TAGS = frozenset({"a", "b", "button", "input", "p"})
# In characters.
_LONGEST_TEXT, _LONGEST_STRIP, _LONGEST_SOURCE = 120, 600, 24_000
_WIDEST_GAP_ABOVE, _WIDEST_GAP_BELOW, _BLOCK_WIDTH = 70, 130, 30
_MOST_NODES = 120


Strip = tuple[Element | Text, str]
"""A node and all its text, hidden or not, with nothing between the texts of two elements."""


class Margin(NamedTuple):
    strips: list[Strip]
    """The nearest first."""
    neighbour: Element | None = None
    """What holds the other table that it ends at."""


def margin(table: Element, *, before: bool) -> Margin:
    """Walk away from a table, up to a heading, another table or running text."""
    strips: list[Strip] = []
    room, nodes = _WIDEST_GAP_ABOVE if before else _WIDEST_GAP_BELOW, _MOST_NODES
    at: Node | None = table
    while type(at) is Element and at.tag not in _OUTERMOST_TAGS:
        for node in at.previous_siblings if before else at.next_siblings:
            if (nodes := nodes - 1) < 0:
                return Margin(strips)
            if type(node) is Text:
                if not (text := node.data.strip()):
                    continue
            elif type(node) is not Element or (tag := node.tag) in _UNREAD_TAGS:
                continue
            elif tag in _HEADING_TAGS:
                return Margin([*strips, (node, node.text)] if before else strips)
            elif tag in _OUTERMOST_TAGS or tag == "td":  # beside the table, not above or below it
                break
            elif not len(node) and tag not in _INLINE_TAGS:
                continue
            elif tag not in _LEAF_TAGS and (border := node.select_one(_BORDERS)):
                return Margin(strips, None if border.tag in _HEADING_TAGS else node)
            else:
                text = node.text.strip()
                room -= 0 if tag in _INLINE_TAGS or not text else _BLOCK_WIDTH
            if len(text) > _LONGEST_TEXT:
                # A pager is long only by its many controls or its white space.
                if type(node) is not Element or len(text) > _LONGEST_SOURCE or not node.select_one("a,button"):
                    return Margin(strips)
                if len(text := " ".join(text.split())) > _LONGEST_STRIP:
                    return Margin(strips)
            strips.append((node, text))
            if (room := room - len(text)) < 0:
                return Margin(strips)
        at = at.parent
    return Margin(strips)


def inner_strips(table: Element) -> list[Strip]:
    """A table's caption and its outermost rows that span columns, or what a grid holds beside its rows."""
    parts = _edges(table) if table.tag == "table" else _beside_rows(table)
    return [(part, text) for part in parts if len(text := " ".join(part.text.split())) <= _LONGEST_STRIP]


def _edges(table: Element) -> Iterator[Element]:
    groups = [child for child in table if type(child) is Element]
    for group in groups if len(groups) < 5 else groups[:3] + groups[-2:]:
        if group.tag == "caption":
            yield group
        elif size := len(group):
            first, last = _element(group[0], forwards=True), _element(group[size - 1], forwards=False)
            for row in (first,) if first == last else (first, last):
                if row is not None and len(row) < 6 and row.select_one("[colspan],td:only-child>table"):
                    yield row


def _element(node: Node | None, *, forwards: bool) -> Element | None:
    while node is not None and type(node) is not Element:
        node = node.next_sibling if forwards else node.previous_sibling
    return node


def _beside_rows(grid: Element) -> list[Element]:
    if not grid.select_one("[role=row]"):
        return []
    rows = "[role=row],[role=columnheader]"
    parts = (child for child in grid if type(child) is Element)
    return [part for part in parts if not part.matches(rows) and not part.select_one(rows)]
