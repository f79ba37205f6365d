"""Cut a block that may be a row into its cells."""

import re

from turbohtml import Element, Node, Text

from wrapper.finders.listed import ListedCell
from wrapper.model.cell import HEADER
from wrapper.page.page import Page
from wrapper.page.pieces import collapse
from wrapper.styles.text_style import HEADINGS

_LONGEST_ROW = 6000  # characters with their white space; a larger block is a part of the page, not of a table
_WHOLE_TAGS = frozenset({"table", "select", "svg", "math", "button", "textarea", *HEADINGS})
_PARTS_OF_A_LINE = frozenset({"sup", "sub", "br", "wbr"})
_COLONS = ":："
_TEXT = re.compile("[^\\s\u200b-\u200f\ue000-\uf8ff]")  # the private use area holds icons
_LABEL = re.compile(r"\s*+[^:：]{1,60}(?::(?!\S)|：)")


def split_row(page: Page, row: Element) -> list[ListedCell]:
    """The cells lie at the first level that has two texts. A block with one text is one cell."""
    if len(text := row.text) > _LONGEST_ROW or not text.strip():
        return []
    holder, parts = row, _parts(page, row)
    while len(filled := [part for part in parts if _has_text(part)]) == 1:
        if type(only := filled[0]) is not Element or only.tag in _WHOLE_TAGS or _is_cell(page, only):
            break
        holder, parts = only, _parts(page, only)
    if not filled:
        return []
    first = filled[0]
    if type(first) is Text and (label := _LABEL.match(first.data)):
        value = [Text(first.data[label.end() :]), *first.next_siblings]
        if any(map(_has_text, value)):
            return [ListedCell(holder, [Text(label[0])]), ListedCell(holder, value)]
    if len(filled) < 2 and not (type(first) is Element and _is_cell(page, first)):
        return [ListedCell(row)]
    elements = [part for part in parts if type(part) is Element and part.tag not in _PARTS_OF_A_LINE]
    if all(type(part) is Element and part.tag not in _PARTS_OF_A_LINE for part in filled) and not _is_label(filled):
        return [ListedCell(element, None, HEADER if element.tag == "dt" else 0) for element in elements]
    return _label_and_value(holder, first, len(filled)) or [ListedCell(row)]


def _parts(page: Page, holder: Element) -> list[Node]:
    style_of = page.styles.text_style
    return [
        child
        for child in holder
        if (type(child) is Text and not child.data.isspace())
        or (type(child) is Element and not style_of(child, child.tag).unseen)
    ]


def _has_text(node: Node) -> bool:
    return _TEXT.search(node.text) is not None


def _is_cell(page: Page, element: Element) -> bool:
    return page.styles.text_style(element, element.tag).display == "table-cell"


def _is_label(texts: list[Node]) -> bool:
    """Whether all that follows the first is one value."""
    first = texts[0]
    return len(texts) > 2 and _ends_with_colon(first) and not (type(first) is Element and first.tag == "dt")


def _ends_with_colon(node: Node) -> bool:
    return collapse(node.text).endswith(tuple(_COLONS))


def _label_and_value(holder: Element, first: Node, texts: int) -> list[ListedCell]:
    """A line with bare text in it has two cells at most. Empty if it is one sentence."""
    rest = list(first.next_siblings)
    following = next(node for node in rest if _has_text(node))
    has_colon = _ends_with_colon(first) or following.text.lstrip()[0] in _COLONS
    if type(following) is Element and following.tag in _PARTS_OF_A_LINE:
        return []
    if type(first) is not Element:
        return [ListedCell(holder, [first]), ListedCell(holder, rest)] if texts == 2 else []
    if type(following) is Text and (after := following.data.lstrip())[0] in _COLONS:
        return [
            ListedCell(first, [first, Text(after[0])]),
            ListedCell(holder, [Text(after[1:]), *following.next_siblings]),
        ]
    is_own_line = type(rest[0]) is Element and rest[0].tag == "br"
    is_label = has_colon or is_own_line or texts == 2 or first.attrs
    return [ListedCell(first), ListedCell(holder, rest)] if is_label else []
