"""What shows of an element that is itself not seen: a part that is visible again, or placed outside its folded box."""

from collections.abc import Iterator, Sequence

from turbohtml import Element, Node

from wrapper.page.page import Page


def shown_inside(page: Page, top: Element) -> Iterator[Element]:
    styles = page.styles
    waiting = [(top, False, False)]
    while waiting:
        element, is_invisible, is_clipped = waiting.pop()
        style = styles.text_style(element, element.tag)
        if style.removed or style.spoken or (style.folded and not style.lets_out):
            continue
        is_invisible = style.visibility != "visible" if style.visibility else is_invisible
        is_clipped = style.folded or (is_clipped and not styles.gaps.of(element, element.tag).is_positioned)
        if is_invisible or is_clipped:
            children = shown_children(page, element)
            waiting += [(child, is_invisible, is_clipped) for child in reversed(children) if type(child) is Element]
        else:
            yield element


def shown_children(page: Page, element: Element) -> Sequence[Node]:
    if element.tag == "details" and element.attr("open") is None and not page.settings.hidden:
        return [child for child in element if type(child) is Element and child.tag == "summary"][:1]
    return list(element)
