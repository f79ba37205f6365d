"""Cut a block that may be a row into its cells."""

from turbohtml import Element, Node, Text

from wrapper.finders.listed import ListedCell
from wrapper.page.page import Page
from wrapper.styles.text_style import HEADINGS

_LONGEST_ROW = 6000  # characters with their white space; a larger block is a part of the page, not of a table
_WHOLE_TAGS = frozenset({"table", "select", "svg", "math", "button", "textarea", *HEADINGS})
_PARTS_OF_A_LINE = frozenset({"sup", "sub", "br", "wbr"})
_COLONS = ":："


def split_row(page: Page, row: Element) -> list[ListedCell]:
    """The cells lie at the first level that has two texts. A block with one text is one cell."""
    if len(text := row.text) > _LONGEST_ROW or not text.strip():
        return []
    holder, parts = row, _parts(page, row)
    while len(filled := [part for part in parts if _has_text(part)]) == 1:
        if type(only := filled[0]) is not Element or only.tag in _WHOLE_TAGS or _is_cell(page, only):
            break
        holder, parts = only, _parts(page, only)
    if len(filled) < 2 and not (filled and type(filled[0]) is Element and _is_cell(page, filled[0])):
        return [ListedCell(row)] if filled else []
    elements = [part for part in parts if type(part) is Element and part.tag not in _PARTS_OF_A_LINE]
    if all(part in elements for part in filled) and not _is_label(filled[0], len(filled)):
        return [ListedCell(element, None, element.tag == "dt") for element in elements]
    return _label_and_value(holder, filled[0], len(filled)) or [ListedCell(row)]


def _parts(page: Page, holder: Element) -> list[Node]:
    style_of = page.styles.text_style
    return [
        child
        for child in holder
        if (type(child) is Text and not child.data.isspace())
        or (type(child) is Element and not style_of(child, child.tag).unseen)
    ]


def _has_text(node: Node) -> bool:
    return bool(node.text.strip())


def _is_cell(page: Page, element: Element) -> bool:
    return page.styles.text_style(element, element.tag).display == "table-cell"


def _is_label(first: Node, texts: int) -> bool:
    """All that follows it is one value."""
    is_term = type(first) is Element and first.tag == "dt"
    return texts > 2 and not is_term and first.text.rstrip(" \t\r\n\u00a0\u200e\u200f").endswith(tuple(_COLONS))


def _label_and_value(holder: Element, first: Node, texts: int) -> list[ListedCell]:
    """A line with bare text in it has two cells at most. Empty if it is one sentence."""
    rest = list(first.next_siblings)
    following = next(node for node in rest if _has_text(node))
    has_colon = first.text.rstrip().endswith(tuple(_COLONS)) or following.text.lstrip()[0] in _COLONS
    if type(following) is Element and following.tag in _PARTS_OF_A_LINE:
        return []
    if type(first) is not Element:
        return [ListedCell(holder, [first]), ListedCell(holder, rest)] if has_colon or texts == 2 else []
    if type(following) is Text and following.data.lstrip()[0] in _COLONS:
        rest = [Text(following.data.lstrip()[1:]), *following.next_siblings]
    return [ListedCell(first), ListedCell(holder, rest)] if has_colon or texts == 2 or first.attrs else []
