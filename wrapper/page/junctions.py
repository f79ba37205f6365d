"""Whether two texts that touch in the markup stand apart on the screen, as an old price beside the new one does."""

from turbohtml import Element, Node, Text

from wrapper.page.page import Page
from wrapper.styles.text_style import BLOCK_TAGS

_CLOSING, _OPENING = ".,;:!?)]’”/%", "([‘“/"
_FARTHEST = 16


def stand_apart(page: Page, left: Text, right: Text) -> bool:
    before, after = left.data, right.data
    if after[0] in _CLOSING or before[-1] in _OPENING or page.settings.leading_signs.fullmatch(before.lstrip()):
        return False
    around_left, around_right = _ancestors(left), _ancestors(right)
    closed = [element for element in around_left if element not in around_right]
    opened = [element for element in around_right if element not in around_left]
    return _is_parted(page, closed, opened, closed[-1] if closed else left) or (
        page.styles.has_unread_sheets and _may_be_parted(closed, opened, before[-1], after[0])
    )


def _is_parted(page: Page, closed: list[Element], opened: list[Element], last: Node) -> bool:
    gaps, style_of = page.styles.gaps.of, page.styles.text_style
    if any(gaps(one, one.tag).right for one in closed) or any(gaps(one, one.tag).left for one in opened):
        return True
    parents = [*closed[1:], *opened[1:], last.parent]
    if any(isinstance(one, Element) and style_of(one, one.tag).display.endswith(("flex", "grid")) for one in parents):
        return True
    between = last.next_sibling
    is_spacer = isinstance(between, Element) and between not in opened and not style_of(between, between.tag).unseen
    return isinstance(between, Element) and is_spacer and any(gaps(between, between.tag))


def _may_be_parted(closed: list[Element], opened: list[Element], before: str, after: str) -> bool:
    """Two elements with classes, whose styles cannot be known, and no word that runs from one into the other."""
    is_one_word = before.isalpha() and after.isalpha() and not (before.islower() and after.isupper())
    are_styled = all(any(one.attr("class") for one in side) for side in (closed, opened))
    return are_styled and before.isalnum() and not is_one_word and (after.isalnum() or after in "$€£¥")


def _ancestors(node: Node) -> list[Element]:
    """Up to the block that holds the line."""
    ancestors: list[Element] = []
    while len(ancestors) < _FARTHEST and isinstance(parent := node.parent, Element):
        ancestors.append(node := parent)
        if parent.tag in BLOCK_TAGS:
            break
    return ancestors
