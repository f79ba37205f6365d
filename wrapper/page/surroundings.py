"""The texts of a page that bear on a table: the lines around it, what parts it from the last, and linked notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from urllib.parse import unquote

from turbohtml import Element, Node, Text

from wrapper.model.cell import BLANK
from wrapper.model.grid import Gap, Line
from wrapper.model.readings import LONGEST_FOOTNOTE
from wrapper.model.text import shortened
from wrapper.page.page import Page
from wrapper.page.pieces import collapse
from wrapper.page.styles.text_style import BLOCK_TAGS, HEADINGS
from wrapper.page.text import read_text

_READ_AS_ONE = frozenset({*HEADINGS, "figcaption", "legend", "summary", "table", "button"})
_MOST_BLANK_ROWS = 6
_MOST_NODES = 400  # keeps the cost of a table's surroundings the same on a page of any size
_MOST_GAP_NODES = 300
_LONGEST = 1000
_MOST_PASSAGE_NODES = 200
_BLOCKS = "p,div,li,dd,td,th,caption,h1,h2,h3,h4,h5,h6"
_LINE_ENDS = "br,p,div,table,ul,ol,hr,a[name]"
_MOST_CLIMBS = 3
_UNREAD = "style,script,[class*=backlink],a[href*='#']"
_WAY_BACK = re.compile(r"^[\s^↑↩:.)\]]+|[\s↑↩\ufe0e]+$")
_LONGEST_MARK = 4


@dataclass(slots=True)
class _Level:
    block: Element
    siblings: Iterator[Node]
    marks: int


def lines_around(page: Page, table: Element, *, before: bool) -> Iterator[Line]:
    """Walk away from a table. What lies beyond another table of several rows belongs to that one."""
    style_of = page.styles.text_style
    start: Element = table
    climbs = 0
    budget = _MOST_NODES
    while isinstance(parent := start.parent, Element) and parent.tag != "html":
        stack = [_Level(parent, start.previous_siblings if before else start.next_siblings, 0)]
        run: list[Node] = []
        while stack:
            level = stack[-1]
            node = next(level.siblings, None)
            if (budget := budget - 1) < 0:
                return
            if type(node) is Text:
                if run or not node.data.isspace():
                    run.append(node)
                continue
            if node is not None:
                if type(node) is not Element:
                    continue
                style = style_of(node, tag := node.tag)
                if style.unseen and not (style.spoken and tag in HEADINGS):
                    continue
                if not (style.block or tag in _READ_AS_ONE or tag == "tbody" or _holds_block(node)):
                    run.append(node)
                    continue
            if run:
                content = read_text(page, run[::-1] if before else run, level.marks, glance=True)
                run = []
                if content.text:
                    yield Line(content, level.block.tag, climbs, level.block)
            if node is None:
                stack.pop()
            elif tag == "table" and _has_several_rows(node):
                yield Line(BLANK, tag, climbs, node)
                return
            elif tag in _READ_AS_ONE:
                if (content := read_text(page, [node], level.marks, glance=True)).text:
                    yield Line(content, tag, climbs, node)
            elif len(node):
                stack.append(
                    _Level(node, _children(node, backwards=before), level.marks & style.inherited | style.emphasis)
                )
        start = parent
        climbs += 1


def _has_several_rows(table: Element) -> bool:
    """Blank rows do not count, unless they are many."""
    rows = list(islice(table.iter_elements("tr"), _MOST_BLANK_ROWS))
    filled = (row for row in rows if row.text.strip())
    return len(rows) == _MOST_BLANK_ROWS or len(list(islice(filled, 2))) > 1


def _holds_block(element: Element) -> bool:
    return any(inner.tag in BLOCK_TAGS for inner in element.iter_elements())


def _children(parent: Element, *, backwards: bool) -> Iterator[Node]:
    child: Node | None = parent[len(parent) - 1 if backwards else 0]
    while child is not None:
        yield child
        child = child.previous_sibling if backwards else child.next_sibling


def gap_between(page: Page, earlier: Element, later: Element) -> Gap | None:
    """None if they lie far apart, or one in the other."""
    around: set[Node] = set(later.ancestors)
    if earlier in around:
        return None
    texts: list[str] = []
    passed = [earlier]
    node: Node | None = earlier
    enters = False
    for _ in range(_MOST_GAP_NODES):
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


def footnote_at(page: Page, address: str) -> str:
    name = unquote(address.partition("#")[2])
    if name not in page.footnotes:
        target = (page.elements_by_id.get(name) or page.named_anchors.get(name)) if name else None
        text = _without_ways_back([target]) if target else ""
        if target and len(text) <= _LONGEST_MARK:  # the link ends at a mark, and the footnote follows that
            starts = (node for node in (target, *islice(target.ancestors, _MOST_CLIMBS)) if isinstance(node, Element))
            text = next(filter(None, (_without_ways_back(_rest_of_line(start)) for start in starts)), "")
        page.footnotes[name] = shortened(_WAY_BACK.sub("", text[: 2 * LONGEST_FOOTNOTE]), LONGEST_FOOTNOTE)
    return page.footnotes[name]


def _rest_of_line(start: Element) -> list[Node]:
    """Nothing after a block, and in a row the further cells."""
    if start.tag != "td" and start.matches(_BLOCKS):
        return []
    following = islice(start.next_siblings, _MOST_PASSAGE_NODES)
    return list(takewhile(lambda node: type(node) is not Element or not node.matches(_LINE_ENDS), following))


def _without_ways_back(nodes: Sequence[Node]) -> str:
    pieces, unread = [], list(reversed(nodes))
    for _ in range(_MOST_PASSAGE_NODES):
        if not unread:
            break
        node = unread.pop()
        if type(node) is not Element:
            pieces.append(node.data if type(node) is Text else "")
        elif node.matches(_UNREAD) and (node.tag != "a" or len(node.text.strip()) <= _LONGEST_MARK):
            continue
        elif node.tag == "tr" or node.select_one(_UNREAD):
            unread += reversed(list(islice(node, _MOST_PASSAGE_NODES)))
        else:
            pieces.append(node.text + (" " if node.tag == "td" else ""))
    return collapse("".join(pieces))


def passages(page: Page, pattern: re.Pattern[str], table: Element) -> tuple[Sequence[str], int]:
    if (key := (pattern, table.tag)) not in page.passages:
        page.passages[key] = _find(page, pattern, table.tag) if pattern.search(page.text) else ([], {})
    texts, preceding = page.passages[key]
    return texts, preceding.get(table, 0)


def _find(page: Page, pattern: re.Pattern[str], tag: str) -> tuple[list[str], dict[Element, int]]:
    """With the number of them before each element of this tag."""
    texts: list[str] = []
    preceding = {}
    for node in page.document.descendants:
        if type(node) is Element:
            if node.tag == tag:
                preceding[node] = len(texts)
        elif type(node) is Text and pattern.search(node.data) and isinstance(parent := node.parent, Element):
            block = parent.closest(_BLOCKS)
            text = (
                block.text
                if block and len(block) < _MOST_PASSAGE_NODES and not block.select_one(_BLOCKS)
                else node.data
            )
            if parent.tag not in ("script", "style") and len(text) <= _LONGEST:
                texts.append(collapse(text))
    return texts, preceding
