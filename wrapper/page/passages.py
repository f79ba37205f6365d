"""Texts that bear on a table from elsewhere on its page: linked footnotes, and what is said of many tables."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile
from urllib.parse import unquote

from turbohtml import Element, Node, Text

from wrapper.model.readings import LONGEST_FOOTNOTE
from wrapper.model.text import shortened
from wrapper.page.page import Page
from wrapper.page.pieces import collapse

_LONGEST = 1000
_MOST_NODES = 200
_BLOCKS = "p,div,li,dd,td,th,caption,h1,h2,h3,h4,h5,h6"
_LINE_ENDS = "br,p,div,table,ul,ol,hr,a[name]"
_MOST_CLIMBS = 3
_UNREAD = "style,script,[class*=backlink],a[href*='#']"
_WAY_BACK = re.compile(r"^[\s^↑↩:.)\]]+|[\s↑↩\ufe0e]+$")
_LONGEST_MARK = 4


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
    following = islice(start.next_siblings, _MOST_NODES)
    return list(takewhile(lambda node: type(node) is not Element or not node.matches(_LINE_ENDS), following))


def _without_ways_back(nodes: Sequence[Node]) -> str:
    pieces, unread = [], list(reversed(nodes))
    for _ in range(_MOST_NODES):
        if not unread:
            break
        node = unread.pop()
        if type(node) is not Element:
            pieces.append(node.data if type(node) is Text else "")
        elif node.matches(_UNREAD) and (node.tag != "a" or len(node.text.strip()) <= _LONGEST_MARK):
            continue
        elif node.tag == "tr" or node.select_one(_UNREAD):
            unread += reversed(list(islice(node, _MOST_NODES)))
        else:
            pieces.append(node.text + (" " if node.tag == "td" else ""))
    return collapse("".join(pieces))


def passages(page: Page, pattern: re.Pattern[str], table: Element) -> tuple[Sequence[str], int]:
    if (key := (pattern, table.tag)) not in page.passages:
        page.passages[key] = _find(page, pattern, table.tag) if pattern.search(page.document.text) else ([], {})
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
            text = block.text if block and len(block) < _MOST_NODES and not block.select_one(_BLOCKS) else node.data
            if parent.tag not in ("script", "style") and len(text) <= _LONGEST:
                texts.append(collapse(text))
    return texts, preceding
