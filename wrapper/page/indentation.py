"""Measure the ways in which a page sets a label in."""

import re
from functools import lru_cache

from turbohtml import Element, Node, Text

from wrapper.model.cell import HAS_ELEMENT
from wrapper.model.grid import Indentation
from wrapper.page.page import Page

# A table ends the search too, since each table around it would search it again.
_MEANS_OF_INDENTING = "[style],[class],[aria-level],dd,ul,ol,blockquote,table"
_shared = lru_cache(maxsize=256, typed=True)(Indentation)  # most rows are set in alike
_PLAIN_SPACES = re.compile(r"[ \t\r\n]+")
_SPACE_WIDTHS = {"\u00a0": 1, "\u2002": 2, "\u2003": 4, "\u2007": 2, "\u2009": 1, "\u3000": 4}


def could_indent(page: Page, table: Element) -> bool:
    """False only if no cell can be indented. One search of the table is quicker than measuring each row."""
    if page.styles.has_sheets or table.select_one(_MEANS_OF_INDENTING):
        return True
    text = table.text
    return not text.isascii() and any(space in text for space in _SPACE_WIDTHS)


def measure_indentation(page: Page, row: Element, cell: Element, marks: int, *, rtl: bool) -> Indentation:
    """Follow a cell down to its first visible text, adding up what lies before it."""
    if marks & HAS_ELEMENT and len(cell):
        spaces, path = _way_to_text(page, cell)
    else:
        spaces, path = _leading_spaces(cell.text), [cell]
    pixels, align = 0.0, ""
    level = _level(page, row) if row.attrs else 0
    for element in path:
        box = page.styles.boxes.of(element, element.tag)
        pixels += box.rtl_indent if rtl else box.indent
        align = box.align or align
        if element.attrs:
            align = box.align or (element.attr("align") or align).lower()
            level = _level(page, element) or level
    return _shared(pixels, spaces, level, align in ("center", "end", "left" if rtl else "right"))


def _way_to_text(page: Page, cell: Element) -> tuple[int, list[Element]]:
    """The spaces before the first visible text, and the elements around it from the cell down."""
    path, node = [cell], cell[0]
    while len(path[-1]) == 1 and type(node) is Element and len(node):
        path.append(node)
        node = node[0]
    if len(path[-1]) == 1 and type(node) is Text:
        return _leading_spaces(node.data), path
    spaces, after_picture = 0, False
    for node in cell.descendants:
        if type(node) is not Text:
            after_picture = after_picture or (type(node) is Element and node.tag == "img")
            continue
        data = node.data
        spaces += 0 if after_picture else _leading_spaces(data)
        if not data.isspace():
            between = _ancestors_below(node, cell)
            if not any(page.styles.text_style(element, element.tag).unseen for element in between):
                return spaces, [cell, *reversed(between)]
    return spaces, [cell]


def _leading_spaces(text: str) -> int:
    lead = "" if text.isascii() else text[: len(text) - len(text.lstrip())]
    if not lead:
        return 0
    # Plain spaces collapse, but for one between two wide ones.
    return sum([_SPACE_WIDTHS.get(space, 0) for space in lead]) + len(_PLAIN_SPACES.findall(lead.strip(" \t\r\n")))


def _ancestors_below(node: Node, top: Element) -> list[Element]:
    ancestors = []
    parent = node.parent
    while isinstance(parent, Element) and parent != top:
        ancestors.append(parent)
        parent = parent.parent
    return ancestors


def _level(page: Page, element: Element) -> int:
    classes = element.attr("class")
    named = page.settings.level_class.search(classes) if classes else None
    digits = element.attr("aria-level") or (named[1] if named and named.lastindex else "")
    return int(digits) if digits and digits.isdecimal() and len(digits) < 4 else 0
