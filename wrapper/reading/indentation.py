"""Measure the ways in which a page pushes a label to the right."""

import re
from typing import NamedTuple

from turbohtml import Element, Node, Text

from wrapper.reading.cell import HAS_ELEMENT, Cell
from wrapper.reading.page import Page

_LEADING_SPACE = re.compile(r"[\s\u200b]*")
_SPACE_WIDTHS = {"\u00a0": 1, "\u2002": 2, "\u2003": 4, "\u2007": 2, "\u2009": 1, "\u3000": 4}


class Indentation(NamedTuple):
    pixels: float = 0.0
    spaces: int = 0
    level: int = 0
    aligned: bool = False
    """The text is centred or set to the right, so the room before it means nothing."""


def measure_indentation(page: Page, row: Element, cell: Cell) -> Indentation:
    """Follow a cell down to its first visible text, adding up what lies before it."""
    if cell.element is None:
        return Indentation()
    spaces, after_picture = 0, False
    path = [cell.element]
    for node in cell.element.descendants:
        if type(node) is not Text:
            after_picture = after_picture or (type(node) is Element and node.tag == "img")
            continue
        data = node.data
        lead = "" if data[:1].isalnum() else _LEADING_SPACE.match(data)[0]  # type: ignore[index]
        if lead and not lead.isascii() and not after_picture:
            spaces += sum(_SPACE_WIDTHS.get(space, 0) for space in lead)
            spaces += lead.strip(" \t\r\n").count(" ")
        if len(lead) < len(data):
            between = _ancestors_below(node, cell.element) if cell.marks & HAS_ELEMENT else []
            if not any(page.styles.look(element, element.tag).unseen for element in between):
                path += reversed(between)
                break
    pixels, align = 0.0, ""
    level = _level(page, row)
    for element in path:
        look = page.styles.look(element, element.tag)
        pixels += look.indent
        align = look.align or element.attr("align") or align
        level = _level(page, element) or level
    return Indentation(pixels, spaces, level, align.lower() in ("center", "right"))


def _ancestors_below(node: Node, top: Element) -> list[Element]:
    ancestors = []
    parent = node.parent
    while isinstance(parent, Element) and parent != top:
        ancestors.append(parent)
        parent = parent.parent
    return ancestors


def _level(page: Page, element: Element) -> int:
    if not element.attrs:
        return 0
    named = page.settings.level_class.search(element.attr("class") or "")
    digits = element.attr("aria-level") or (named[1] if named and named.lastindex else "")
    return int(digits) if digits and digits.isdecimal() and len(digits) < 4 else 0
