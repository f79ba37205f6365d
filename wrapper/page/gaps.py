"""What lies between two tables."""

from turbohtml import Element, Node, Text

from wrapper.model.grid import Gap
from wrapper.page.page import Page
from wrapper.page.pieces import collapse

_MOST_NODES = 300


def gap_between(page: Page, earlier: Element, later: Element) -> Gap | None:
    """None if they lie far apart, or one in the other."""
    around: set[Node] = set(later.ancestors)
    if earlier in around:
        return None
    texts: list[str] = []
    passed = [earlier]
    node: Node | None = earlier
    enters = False
    for _ in range(_MOST_NODES):
        if node is None or node == later:
            break
        if enters and len(node):
            node = node[0]
        else:
            while node is not None and node.next_sibling is None:
                node = node.parent
                passed += [node] if type(node) is Element else []
            node = node.next_sibling if node is not None else None
        enters = type(node) is Element and (node in around or not page.styles.text_style(node, node.tag).unseen)
        if type(node) is Text:
            texts.append(node.data)
        elif enters and type(node) is Element:
            passed.append(node)
    if node != later:
        return None
    has_page_break = any(page.styles.breaks.of(element, element.tag) for element in passed)
    return Gap(collapse(" ".join(texts)), has_page_break, _stand_side_by_side(page, earlier, later))


def _stand_side_by_side(page: Page, earlier: Element, later: Element) -> bool:
    ways = [[one for one in (table, *table.ancestors) if isinstance(one, Element)] for table in (earlier, later)]
    parent = None
    while ways[0][-1] == ways[1][-1]:
        parent = ways[0].pop()
        ways[1].pop()
    style = page.styles.text_style(parent, parent.tag) if parent else None
    is_row = style is not None and style.display.endswith("flex") and not style.stacks
    return is_row or any(page.styles.gaps.of(way[-1], way[-1].tag).is_taken_out for way in ways)
