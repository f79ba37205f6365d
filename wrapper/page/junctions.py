"""Whether two texts that touch in the markup stand apart on the screen, as an old price beside the new one does."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from turbohtml import Element, Node, Text

from wrapper.page.page import Page
from wrapper.page.styles.text_style import BLOCK_TAGS

_CLOSING, _OPENING = ".,;:!?)]’”/%", "([‘“/"
_OF_ITEMS = ("flex", "grid", "box", "inherit")
_FARTHEST = 16


class PseudoText(NamedTuple):
    """The text of a `::before` or an `::after`."""

    data: str
    parent: Element
    is_after: bool


Written = Text | PseudoText


def stand_apart(page: Page, left: Written, right: Written) -> bool:
    before, after = left.data, right.data
    if after[0] in _CLOSING or before[-1] in _OPENING or page.settings.leading_signs.fullmatch(before.lstrip()):
        return False
    around_left, around_right = _ancestors(page, left), _ancestors(page, right)
    closed = [element for element in around_left if element not in around_right]
    opened = [element for element in around_right if element not in around_left]
    return (
        _has_gap(page, closed, opened)
        or (before[-1].isdecimal() and after.strip().isdecimal() and _are_cents(page, opened))
        or any(_has_own_lines(page, element) for element in (*closed, *opened))
        or _are_items(page, [*closed[1:], *opened[1:]], around_left[len(closed) :])
        or any(_takes_room(page, node) for node in islice(_between(left, right, closed, opened), _FARTHEST))
        or (page.styles.has_unread_sheets and _may_be_parted(closed, opened, before[-1], after[0]))
    )


def _are_cents(page: Page, opened: list[Element]) -> bool:
    return any(page.settings.cents_classes.search(one.attr("class") or "") for one in opened)


def _has_gap(page: Page, closed: list[Element], opened: list[Element]) -> bool:
    gaps = page.styles.gaps.of
    return any(gaps(one, one.tag).right for one in closed) or any(gaps(one, one.tag).left for one in opened)


def _has_own_lines(page: Page, element: Element) -> bool:
    """It stands in the line as one box, of whose several lines only one is level with the text outside."""
    style_of = page.styles.text_style
    if (own := style_of(element, element.tag)).display in ("inline", "contents"):
        return False
    inside = islice(element.iter_elements(), _FARTHEST)
    has_items = own.display.endswith(_OF_ITEMS) and (len(element) > 1 or own.generates)
    return has_items or any(style_of(one, one.tag).block for one in inside)


def _are_items(page: Page, around_one: list[Element], around_both: list[Element]) -> bool:
    """Of a flex box or a grid. A block here is one that was not read, as it is invisible."""
    style_of = page.styles.text_style
    if any((style := style_of(one, one.tag)).block or style.display.endswith(_OF_ITEMS) for one in around_one):
        return True
    displays = (style_of(one, one.tag).display for one in around_both)
    return next((display for display in displays if display != "contents"), "").endswith(_OF_ITEMS)


def _between(left: Written, right: Written, closed: list[Element], opened: list[Element]) -> Iterator[Node]:
    """The outermost nodes that lie wholly between two texts."""
    ends: list[Written | Element] = [right, *opened]
    if isinstance(left, Text):
        yield from _up_to(left.next_sibling, ends)
    elif not left.is_after and len(left.parent):
        yield from _up_to(left.parent[0], ends)
    for element in closed:
        yield from _up_to(element.next_sibling, ends)
    for element in opened[isinstance(right, PseudoText) and not right.is_after :]:
        yield from _up_to(element[0] if len(element) else None, ends)


def _up_to(node: Node | None, ends: list[Written | Element]) -> Iterator[Node]:
    while node is not None and node not in ends:
        yield node
        node = node.next_sibling


def _takes_room(page: Page, node: Node, depth: int = 0) -> bool:
    if not isinstance(node, Element):  # a text that was not read is invisible, or of no size
        parent = node.parent
        return isinstance(node, Text) and isinstance(parent, Element) and page.styles.typeface(parent).has_size
    style = page.styles.text_style(node, node.tag)
    if style.removed:
        return False
    gaps = page.styles.gaps.of(node, node.tag)
    if style.unseen and gaps.is_positioned:
        return False
    inside = islice(node, _FARTHEST if depth < _FARTHEST else 0)
    return style.block or gaps.left or gaps.right or any(_takes_room(page, child, depth + 1) for child in inside)


def _may_be_parted(closed: list[Element], opened: list[Element], before: str, after: str) -> bool:
    """Two elements with classes, whose styles cannot be known, and no word that runs from one into the other."""
    is_one_word = before.isalpha() and after.isalpha() and not (before.islower() and after.isupper())
    are_styled = all(any(one.attr("class") for one in side) for side in (closed, opened))
    return are_styled and before.isalnum() and not is_one_word and (after.isalnum() or after in "$€£¥")


def _ancestors(page: Page, text: Written) -> list[Element]:
    """Up to the block that holds the line."""
    ancestors: list[Element] = []
    parent = text.parent
    while len(ancestors) < _FARTHEST and isinstance(parent, Element):
        ancestors.append(parent)
        if parent.tag in BLOCK_TAGS and page.styles.text_style(parent, parent.tag).block:
            break
        parent = parent.parent
    return ancestors
