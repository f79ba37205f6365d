"""The text that a reader sees in a run of nodes."""

import re
from collections.abc import Iterable, Iterator

from turbohtml import Element, Node, Text

from wrapper.reading import cell as mark
from wrapper.reading.cell import BOLD, HAS_ELEMENT, ITALIC, LINKED, Cell, Link
from wrapper.reading.page import Page

_BREAK = "\0"  # the parser lets no NUL through, so it cannot clash with text
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_PREFORMATTED = 1 << mark.MARK_COUNT
_IN_TABLE = _PREFORMATTED << 1
_ALL_TEXT = BOLD | ITALIC | LINKED
_TAG_MARKS = {
    **dict.fromkeys(("b", "i", "u", "font", "strong", "em"), mark.HAS_FONT),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), mark.HAS_HEADING),
    **dict.fromkeys(("p", "div", "li", "dd", "blockquote"), mark.HAS_BLOCK),
    **dict.fromkeys(("input", "textarea", "button"), mark.HAS_INPUT),
    **dict.fromkeys(("img", "svg", "iframe", "video", "object"), mark.HAS_IMAGE),
    "select": mark.HAS_SELECT,
    "br": mark.HAS_BR,
    "ol": mark.HAS_ORDERED_LIST,
    "ul": mark.HAS_UNORDERED_LIST,
    "table": mark.HAS_TABLE,
}
_REPLACED_TAGS = frozenset({"img", "svg", "iframe", "video", "object", "input", "select"})
_SPECIAL_TAGS = _REPLACED_TAGS | {"a", "pre", "table"}

GLANCE = 60
"""How many elements are read of a cell whose table may yet be rejected. A layout cell can hold a whole site."""


def collapse(text: str) -> str:
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


def read_cell(page: Page, element: Element, inherited: int) -> Cell:
    """A glance at a cell. Most are one text in a few wrappers, which needs none of the bookkeeping of `read_text`."""
    look_of = page.styles.look
    node: Node = element
    state, marks = inherited, 0
    while len(node) == 1 and type(node := node[0]) is Element:
        tag = node.tag
        look = look_of(node, tag)
        if look.unseen or look.raised or tag in _SPECIAL_TAGS:
            if tag != "a" or look.unseen or look.raised or page.settings.links or node.attr("href") is None:
                break
            state |= LINKED
            marks |= mark.HAS_LINK | mark.MOSTLY_LINKED
        marks |= _TAG_MARKS.get(tag, 0) | HAS_ELEMENT
        if look.bold is not None:
            state = state | BOLD if look.bold else state & ~BOLD
        if look.italic:
            state |= ITALIC
    if type(node) is Text:
        text = collapse(node.data)
        return Cell(text, marks | state if text else marks, element)
    cell = read_text(page, element, inherited, glance=True)
    cell.element = element
    return cell


def read_text(page: Page, nodes: Iterable[Node], inherited: int = 0, *, glance: bool = False) -> Cell:
    """Read nodes into a cell. `inherited` holds the marks, such as BOLD, that their parent gives to text."""
    look_of = page.styles.look
    pieces: list[str] = []
    stand_ins: list[str] = []
    links: list[Link] = []
    marks, common, state = 0, -1, inherited
    elements = anchors = linked = 0
    # A stack in place of recursion, so that no depth of nesting can overflow.
    stack: list[tuple[Iterator[Node], int, bool, Element | None, int, int]] = []
    siblings = iter(nodes)
    while True:
        for node in siblings:
            if type(node) is Text:
                data = node.data
                pieces.append(data.replace("\n", _BREAK) if state & _PREFORMATTED else data)
                if not data.isspace():
                    common &= state
                    linked += len(data) if state & LINKED else 0
                continue
            if type(node) is not Element:
                continue
            tag = node.tag
            look = look_of(node, tag)
            if look.unseen:
                continue
            elements += 1
            if glance and (elements > GLANCE or (tag == "table" and state & _IN_TABLE)):
                marks |= mark.PARTLY_READ | _TAG_MARKS.get(tag, 0)
                break
            outer = state
            if tag in _SPECIAL_TAGS:
                if tag in _REPLACED_TAGS:
                    marks |= _read_replaced(page, node, pieces, stand_ins, links)
                    continue
                if tag != "a":
                    state |= _IN_TABLE if tag == "table" else _PREFORMATTED
                elif node.attr("href") is not None:
                    state |= LINKED
            marks |= _TAG_MARKS.get(tag, HAS_ELEMENT) | HAS_ELEMENT
            if look.block:
                pieces.append(_BREAK)
            if look.bold is not None:
                state = state | BOLD if look.bold else state & ~BOLD
            if look.italic:
                state |= ITALIC
            pending = node if look.raised or (tag == "a" and state & LINKED) else None
            stack.append((siblings, outer, look.block, pending, len(pieces), common))
            siblings = iter(node)
            break
        else:
            if not stack:
                break
            siblings, state, block, pending, start, common_before = stack.pop()
            if pending is None:
                pass
            elif pending.tag != "a":
                _close_superscript(page, pending, pieces, start, stand_ins)
                common = common_before
            elif not (stack and stack[-1][3] and stack[-1][3].tag != "a"):  # a link in a superscript is a reference
                anchors += 1
                if page.settings.links:
                    address = page.resolve(pending.attr("href") or "")
                    links.append(Link("link", address, collapse("".join(pieces[start:]).replace(_BREAK, " "))))
            if block:
                pieces.append(_BREAK)
        if marks & mark.PARTLY_READ:
            break
    text = "".join(pieces)
    text = collapse(text)
    if _BREAK in text:
        text = "\n".join(filter(None, map(str.strip, text.split(_BREAK))))
    if anchors:
        marks |= mark.HAS_LINK | (mark.SEVERAL_LINKS if anchors > 2 else 0)
        marks |= mark.MOSTLY_LINKED if 2 * linked >= len(text) else 0
    if text:
        marks |= (inherited if common == -1 else common) & _ALL_TEXT
    elif stand_ins and (text := collapse(" ".join(stand_ins))):
        marks |= mark.STAND_IN | (LINKED if marks & mark.HAS_LINK else 0)
    return Cell(text, marks, None, tuple(links))


def _close_superscript(page: Page, element: Element, pieces: list[str], start: int, stand_ins: list[str]) -> None:
    text = collapse("".join(pieces[start:]).replace(_BREAK, " "))
    del pieces[start:]
    if not text or (text[0] == "[" and text[-1] == "]"):
        return
    if _is_link(element):
        stand_ins += [text] * (len(text) > 1 and text.isalpha())  # a word that is raised only to make it small
        return
    if page.settings.ordinals.fullmatch(text) and "".join(pieces[-3:])[-1:].isdigit():
        pieces.append(text)
    elif page.settings.superscripts:
        pieces.append(text if text[0] == "^" else f"^{text}")
    if element.text[-1:].isspace():
        pieces.append(" ")


def _is_link(superscript: Element) -> bool:
    around = superscript.closest("a[href]")
    return bool(superscript.select_one("a[href]") or (around and around.text.strip() == superscript.text.strip()))


def _read_replaced(page: Page, element: Element, pieces: list[str], stand_ins: list[str], links: list[Link]) -> int:
    """Take what a picture or a control shows, and return its marks."""
    tag = element.tag
    if tag == "select":
        chosen = element.select("option[selected]") or element.select("option")[:1]
        pieces.append(f" {_BREAK.join(option.text for option in chosen)} ")
    elif tag == "input":
        kind = (element.attr("type") or "").lower()
        if kind == "hidden":
            return 0
        if kind in ("checkbox", "radio"):
            stand_ins.append("☑" if element.checked else "☐")
        elif kind == "image":
            stand_ins.append(element.attr("alt") or "")
        elif kind != "password":
            pieces.append(f" {element.attr('value') or ''} ")
    else:
        title = element.select_one("title") if tag == "svg" else None
        shown = element.attr("alt") or element.attr("aria-label") or (title.text if title else "")
        stand_ins.append(shown)
        if page.settings.links and tag == "img" and (address := element.attr("src")):
            links.append(Link("image", page.resolve(address), shown))
    return _TAG_MARKS[tag] | HAS_ELEMENT
