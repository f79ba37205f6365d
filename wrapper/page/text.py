"""The text that a reader sees in a run of nodes."""

import re
from collections.abc import Iterable, Iterator

from turbohtml import Element, Node, Text

from wrapper.model import cell as mark
from wrapper.model.cell import BOLD, ITALIC, LINKED, Cell, Link, make_cell
from wrapper.page.page import Page
from wrapper.styles.computed import REPLACED_TAGS, TextStyle

_BREAK = "\0"  # the parser lets no NUL through, so it cannot clash with text
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_PREFORMATTED = 1 << mark.MARK_COUNT
_IN_TABLE = _PREFORMATTED << 1
_RAISED = _PREFORMATTED << 2
_BETWEEN_MARKS = (",", "^,", ";", "，")
_ALL_TEXT = BOLD | ITALIC | LINKED

GLANCE = 60
"""How many elements are read of a cell whose table may yet be rejected. A layout cell can hold a whole site."""


def collapse(text: str) -> str:
    text = " ".join(text.split())
    return text if text.isascii() or text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def read_text(page: Page, nodes: Iterable[Node], inherited: int = 0, *, glance: bool = False) -> Cell:
    """Read nodes into a cell. `inherited` holds the marks, such as BOLD, that their parent gives to text."""
    style_of = page.styles.text_style
    pieces: list[str] = []
    stand_ins: list[str] = []
    links: list[Link] = []
    marks, common, state = 0, -1, inherited
    anchors = linked = 0
    after_mark = None  # the piece that follows the last reference mark
    elements_left = GLANCE if glance else -1
    # A stack in place of recursion, so that no depth of nesting can overflow.
    stack: list[tuple[Iterator[Node], int, TextStyle, Element, int, int]] = []
    siblings = iter(nodes)
    while elements_left:
        for node in siblings:
            if type(node) is Text:
                data = node.data
                pieces.append(data.replace("\n", _BREAK) if state & _PREFORMATTED else data)
                if not data.isspace():
                    common &= state
                    if state & LINKED:
                        linked += len(data)
                continue
            if type(node) is not Element:
                continue
            style = style_of(node, tag := node.tag)
            outer = state
            if style.is_special:
                if style.unseen:
                    continue
                if tag == "a":
                    if node.attr("href") is not None:
                        state |= LINKED
                        anchors += not state & _RAISED  # a link in a superscript is a reference
                elif tag == "br":
                    marks |= style.marks
                    pieces.append(_BREAK)
                    continue
                elif tag in REPLACED_TAGS:
                    marks |= style.marks if _read_replaced(page, node, pieces, stand_ins, links) else 0
                    continue
                elif tag == "table":
                    if not glance and node in page.texts:
                        pieces.append(page.texts[node])
                        marks, common = marks | style.marks, 0
                        continue
                    elements_left = 1 if glance and state & _IN_TABLE else elements_left
                    state |= _IN_TABLE
                elif tag == "pre":
                    state |= _PREFORMATTED
                if style.raised:
                    state |= _RAISED
            elements_left -= 1
            marks |= style.marks
            if style.block:
                pieces.append(_BREAK)
            stack.append((siblings, outer, style, node, len(pieces), common))
            state = state & style.inherited | style.emphasis
            siblings = iter(node)
            break
        else:
            if not stack:
                break
            siblings, state, style, element, start, common_before = stack.pop()
            if style.raised:
                if not _close_superscript(page, element, pieces, start, stand_ins):
                    if after_mark is not None and "".join(pieces[after_mark:]).strip() in _BETWEEN_MARKS:
                        pieces[after_mark:] = [""] * (len(pieces) - after_mark)
                    after_mark = len(pieces)
                common = common_before
            elif anchors and page.settings.links and element.tag == "a" and not state & _RAISED:
                links += _link(page, element, pieces[start:])
            if style.block:
                pieces.append(_BREAK)
                if style.is_special and not glance and not page.settings.links and element.tag == "table":
                    _remember_table(page, element, pieces, start)
    text = collapse("".join(pieces))
    if _BREAK in text:
        text = "\n".join(filter(None, map(str.strip, text.split(_BREAK))))
    if not elements_left:
        marks |= mark.HUGE
    if anchors:
        marks |= mark.HAS_LINK | (mark.SEVERAL_LINKS if anchors > 2 else 0)
        marks |= mark.MOSTLY_LINKED if 2 * linked >= len(text) else 0
    if text:
        marks |= (inherited if common == -1 else common) & _ALL_TEXT
    elif stand_ins and (text := collapse(" ".join(stand_ins))):
        marks |= mark.STAND_IN | (LINKED if anchors else 0)
    return make_cell(text, marks, tuple(links))


def _remember_table(page: Page, table: Element, pieces: list[str], start: int) -> None:
    """Every table around this one wants its text, and so will not walk it again."""
    text = "".join(pieces[start:])
    pieces[start:] = [text]
    if text.replace(_BREAK, "").strip():
        page.texts[table] = _BREAK + text


def _link(page: Page, anchor: Element, pieces: list[str]) -> list[Link]:
    address = anchor.attr("href")
    return [] if address is None else [Link("link", page.resolve(address), _one_line(pieces))]


def _one_line(pieces: list[str]) -> str:
    return collapse("".join(pieces).replace(_BREAK, " "))


def _close_superscript(page: Page, element: Element, pieces: list[str], start: int, stand_ins: list[str]) -> bool:
    """Say whether its text stays."""
    text = _one_line(pieces[start:])
    del pieces[start:]
    if not text or page.settings.reference_marks.fullmatch(text):
        return False
    if page.settings.linked_references and _is_link(element):
        if len(text) > 1 and text.isalpha():  # a word that is raised only to make it small
            stand_ins.append(text)
        return False
    if page.settings.ordinals.fullmatch(text) and "".join(pieces[-3:])[-1:].isdigit():
        pieces.append(text)
    elif page.settings.superscripts:
        pieces.append(text if text[0] == "^" else f"^{text}")
    if element.text[-1:].isspace():
        pieces.append(" ")
    return True


def _is_link(superscript: Element) -> bool:
    around = superscript.closest("a[href]")
    return bool(superscript.select_one("a[href]") or (around and around.text.strip() == superscript.text.strip()))


def _read_replaced(page: Page, element: Element, pieces: list[str], stand_ins: list[str], links: list[Link]) -> bool:
    """Take what a picture or a control shows, and say whether it shows at all."""
    tag = element.tag
    if tag == "select":
        chosen = element.select("option[selected]") or element.select("option")[:1]
        pieces.append(f" {_BREAK.join(option.text for option in chosen)} ")
    elif tag == "input":
        kind = (element.attr("type") or "").lower()
        if kind == "hidden":
            return False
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
    return True
