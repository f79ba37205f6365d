"""The text that a reader sees in a run of nodes."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from turbohtml import Element, Node, Text

from wrapper.model import cell as mark
from wrapper.model.cell import BOLD, ITALIC, LINKED, Cell, make_cell
from wrapper.page.junctions import Written, stand_apart
from wrapper.page.page import Page
from wrapper.page.pieces import BREAK, Pieces, lines_around_tables, lines_of, shown_children
from wrapper.page.styles.text_style import ALTERED, REPLACED_TAGS, STACKED, TextStyle

_IN_TABLE = STACKED << 1
_RAISED = STACKED << 2
_STRUCK = ("del", "s", "strike")
_GROUP = re.compile(r"\s*\d{3}(?!\d)")
_ALL_TEXT = BOLD | ITALIC | LINKED

GLANCE = 60
"""How many elements are read of a cell whose table may yet be rejected. A layout cell can hold a whole site."""


def _seems_to_go_on(element: Element) -> bool:
    """Tell whether its number is followed by a space and three digits, as thousands are."""
    following = (node.text for node in islice(element.next_siblings, 2))
    return element.text.rstrip()[-1:].isdigit() and _GROUP.match("".join(following)) is not None


def read_cell(page: Page, element: Element, style: TextStyle, inherited: int, *, glance: bool = False) -> Cell:
    """`inherited` holds the marks that the element and those around it give to text."""
    return read_text(page, [element] if style.is_special else element, inherited, glance=glance)


def read_text(page: Page, nodes: Iterable[Node], inherited: int = 0, *, glance: bool = False) -> Cell:
    """Read nodes into a cell. `inherited` holds the marks, such as BOLD, that their parent gives to text."""
    style_of = page.styles.text_style
    pieces = Pieces(page)
    texts = pieces.texts
    marks, common, state = 0, -1, inherited
    anchors = linked = 0
    touching: Written | None = None  # the last text, if nothing parts it from the next
    elements_left = GLANCE if glance else -1
    # A stack in place of recursion, so that no depth of nesting can overflow.
    stack: list[tuple[Iterator[Node], int, TextStyle, Element, int, int]] = []
    siblings = iter(nodes)
    while elements_left:
        for node in siblings:
            if type(node) is Text:
                data = pieces.drawn(node) if state & ALTERED else node.data
                if not data or data.isspace():
                    touching = None if data else touching
                else:
                    if touching is not None and not data[0].isspace() and not state & _RAISED:
                        texts.append(" " if stand_apart(page, touching, node) else "")
                    touching = None if data[-1].isspace() else node
                    common &= state
                    if state & LINKED:
                        linked += len(data)
                texts.append(data)
                continue
            if type(node) is not Element:
                continue
            style = style_of(node, tag := node.tag)
            children: Iterable[Node] | None = None
            outer = state
            if style.is_special:
                if style.unseen:
                    if not (children := pieces.seen_inside(node, style)):
                        continue
                elif tag == "a" and node.attr("href") is not None:
                    state |= LINKED
                    anchors += not state & _RAISED  # a link in a superscript is a reference
                elif tag == "br":
                    marks, touching = marks | style.marks, None
                    texts.append(BREAK)
                    continue
                elif tag in REPLACED_TAGS or style.is_picture or (style.tick and not node.text.strip()):
                    marks |= pieces.read_picture(node, style)
                    continue
                elif tag == "table":
                    if not glance and node in page.texts:
                        texts += BREAK, page.texts[node], BREAK
                        marks, common, touching = marks | style.marks, 0, None
                        continue
                    elements_left = 1 if glance and state & _IN_TABLE else elements_left
                    state |= _IN_TABLE
                elif tag == "details":
                    children = shown_children(page, node)
                if style.raised:
                    state |= _RAISED
            elements_left -= 1
            marks |= style.marks
            if style.block or state & STACKED:
                touching = None
                texts.append(BREAK)
            stack.append((siblings, outer, style, node, len(texts), common))
            if style.generates and not style.unseen:
                touching = pieces.generate(node, 0, touching)
            state = state & style.inherited | style.emphasis
            siblings = iter(node if children is None else children)
            break
        else:
            if not stack:
                break
            siblings, state, style, element, start, common_before = stack.pop()
            if style.generates and not style.unseen:
                touching = pieces.generate(element, 1, touching)
            if start == len(texts) and element.attrs:
                pieces.read_icon(element)
            if style.raised:
                pieces.close_superscript(element, start)
                common, touching = common_before, None
            elif anchors and page.settings.links and element.tag == "a" and not state & _RAISED:
                pieces.add_link(element, start)
            elif element.tag in _STRUCK and _seems_to_go_on(element):
                texts.append(BREAK)  # or an old price and the new one would read as one number
            if style.block or state & STACKED:
                touching = None
                texts.append(BREAK)
                if style.is_special and not glance and not page.settings.links and element.tag == "table":
                    pieces.remember_table(element, start)
    text = lines_around_tables(texts) if marks & mark.HAS_TABLE else lines_of("".join(texts))
    if "\n" in text and page.settings.underlines.fullmatch((lines := text.rpartition("\n"))[2]):
        text = lines[0]
    if not elements_left:
        marks |= mark.HUGE
    if anchors:
        marks |= mark.HAS_LINK | (mark.SEVERAL_LINKS if anchors > 2 else 0)
        marks |= mark.MOSTLY_LINKED if 2 * linked >= len(text) else 0
    if text:
        text = pieces.trend + text if pieces.trend and text[0].isdigit() else text
        marks |= (inherited if common == -1 else common) & _ALL_TEXT
    elif text := pieces.stand_in():
        marks |= mark.STAND_IN | (LINKED if anchors else 0)
    elif text := pieces.spoken():
        marks |= inherited & _ALL_TEXT | (LINKED if anchors else 0)
    return make_cell(text, marks, tuple(pieces.links))
