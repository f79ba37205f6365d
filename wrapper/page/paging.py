"""Find the signs, at the edges of a table, that it goes on beyond the rows on the page."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from turbohtml import Element, Node, Text

from wrapper.model.paging import NO_PAGING, RENDERED, Counter, Paging
from wrapper.page.page import Page
from wrapper.page.pagers import CONTROLS, Piece, could_turn, find_pager, pieces_of

_HEADINGS = "h1,h2,h3,h4,h5,h6"
# A table of one or two plain rows may only lay out a pager.
_RECORDS = "tr+tr+tr,thead~tbody>tr,tr:has(>th)+tr,[role=row]+[role=row],[role=gridcell]"
_BORDERS = f"{_HEADINGS},{_RECORDS}"
_HEADING_TAGS = frozenset(_HEADINGS.split(","))
_UNREAD_TAGS = frozenset({"script", "style", "br", "hr", "template", "noscript", "colgroup"})
_OUTERMOST_TAGS = frozenset({"body", "main", "aside"})
_INLINE_TAGS = frozenset({"a", "b", "button", "em", "font", "input", "span", "strong"})
_LEAF_TAGS = frozenset({"a", "b", "button", "input", "p"})
# In characters.
_LONGEST_TEXT, _LONGEST_STRIP, _LONGEST_SOURCE = 120, 600, 24_000
_WIDEST_GAP_ABOVE, _WIDEST_GAP_BELOW, _BLOCK_WIDTH = 70, 130, 30
_MOST_NODES = 120


Strip = tuple[Element | Text, str]
"""A node and all its text, hidden or not, with nothing between the texts of two elements."""
_DIGIT = re.compile(r"[0-9]")
_NUMBER = re.compile(r"\d{1,3}(?:[,.' \u00a0\u202f]\d{3}(?!\d))+|\d{1,15}")
# What many tables of a page ask is measured once.
_LENGTHS: WeakKeyDictionary[Page, dict[Node, int]] = WeakKeyDictionary()
_PRINTED: WeakKeyDictionary[Page, bool] = WeakKeyDictionary()


class Margin(NamedTuple):
    strips: list[Strip]
    """The nearest first."""
    neighbour: Element | None = None
    """What holds the other table that it ends at."""


def margin(table: Element, *, before: bool) -> Margin:
    """Walk away from a table, up to a heading, another table or running text."""
    strips: list[Strip] = []
    room, nodes = _WIDEST_GAP_ABOVE if before else _WIDEST_GAP_BELOW, _MOST_NODES
    at: Node | None = table
    while type(at) is Element and at.tag not in _OUTERMOST_TAGS:
        for node in at.previous_siblings if before else at.next_siblings:
            if (nodes := nodes - 1) < 0:
                return Margin(strips)
            if type(node) is Text:
                if not (text := node.data.strip()):
                    continue
            elif type(node) is not Element or (tag := node.tag) in _UNREAD_TAGS:
                continue
            elif tag in _HEADING_TAGS:
                return Margin([*strips, (node, node.text)] if before else strips)
            elif tag in _OUTERMOST_TAGS or tag == "td":  # beside the table, not above or below it
                break
            elif not len(node) and tag not in _INLINE_TAGS:
                continue
            elif tag not in _LEAF_TAGS and (border := node.select_one(_BORDERS)):
                return Margin(strips, None if border.tag in _HEADING_TAGS else node)
            else:
                text = node.text.strip()
                room -= 0 if tag in _INLINE_TAGS or not text else _BLOCK_WIDTH
            if len(text) > _LONGEST_TEXT:
                # A pager is long only by its many controls or its white space.
                if type(node) is not Element or len(text) > _LONGEST_SOURCE or not node.select_one("a,button"):
                    return Margin(strips)
                if len(text := " ".join(text.split())) > _LONGEST_STRIP:
                    return Margin(strips)
            strips.append((node, text))
            if (room := room - len(text)) < 0:
                return Margin(strips)
        at = at.parent
    return Margin(strips)


def inner_strips(table: Element) -> list[Strip]:
    """A table's caption and its outermost rows that span columns, or what a grid holds beside its rows."""
    parts = _edges(table) if table.tag == "table" else _beside_rows(table)
    return [(part, text) for part in parts if len(text := " ".join(part.text.split())) <= _LONGEST_STRIP]


def _edges(table: Element) -> Iterator[Element]:
    groups = [child for child in table if type(child) is Element]
    for group in groups if len(groups) < 5 else groups[:3] + groups[-2:]:
        if group.tag == "caption":
            yield group
        elif size := len(group):
            first, last = _element(group[0], forwards=True), _element(group[size - 1], forwards=False)
            for row in (first,) if first == last else (first, last):
                if row is not None and len(row) < 6 and row.select_one("[colspan],td:only-child>table"):
                    yield row


def _element(node: Node | None, *, forwards: bool) -> Element | None:
    while node is not None and type(node) is not Element:
        node = node.next_sibling if forwards else node.previous_sibling
    return node


def _beside_rows(grid: Element) -> list[Element]:
    if not grid.select_one("[role=row]"):
        return []
    rows = "[role=row],[role=columnheader]"
    parts = (child for child in grid if type(child) is Element)
    return [part for part in parts if not part.matches(rows) and not part.select_one(rows)]


def paging_of(page: Page, table: Element, first: Element, last: Element) -> Paging:
    """A table of several elements begins with `first` and ends with `last`."""
    counting = table.closest("[aria-rowcount]")
    row_count = 0 if counting is None else _row_count(counting, table)
    inner = [strip[0] for strip in inner_strips(table) if _could_hold_signs(page, [strip])]
    stretches: list[Sequence[Node]] = [[node] for node in inner]
    for end, before in ((last, False), (first, True)):
        beside = margin(end, before=before)
        if beside.strips and _could_hold_signs(page, beside.strips):
            nodes = [node for node, _ in _own_strips(end, beside, before=before)]
            stretches.append(nodes[::-1] if before else nodes)
    if names := table.attr("aria-describedby"):
        stretches.append([element for name in names.split() if (element := page.elements_by_id.get(name)) is not None])
    if not stretches and not row_count:
        return NO_PAGING
    paging = Paging(row_count, edges=inner, is_rendered=table.closest(f"[{RENDERED}]") is not None)
    for stretch in stretches:
        if not (paging.pager and paging.rows.total):
            paging = _with_signs(paging, page, table, list(pieces_of(page, stretch)))
    return paging


def _row_count(counting: Element, table: Element) -> int:
    """A grid may state it for the `table` that holds its rows, but not for one in a cell."""
    cell = table.closest("td,[role=cell],[role=gridcell]")
    if counting != table and cell is not None and counting in cell.ancestors:
        return 0
    stated = (counting.attr("aria-rowcount") or "").strip()
    return int(stated) if stated == "-1" or (stated.isdecimal() and len(stated) < 16) else 0


def _could_hold_signs(page: Page, strips: Sequence[Strip]) -> bool:
    settings = page.settings
    for node, text in strips:
        if _DIGIT.search(text) and (settings.row_counter.search(text) or settings.page_counter.search(text)):
            return True
        if type(node) is Element:
            for control in [node] if node.tag in ("a", "button", "input") else node.select(CONTROLS):
                if could_turn(page, control):
                    return True
    return False


def _own_strips(table: Element, beside: Margin, *, before: bool) -> list[Strip]:
    """What stands between two tables belongs to the one that shares a smaller element with it, else to the first.

    But what the second table has below it too is its upper pager.
    """
    strips, neighbour = beside
    if neighbour is None:
        return strips
    inside = [(node, text) for node, text in strips if node.parent != neighbour.parent]
    if before:
        return inside
    between = {node.html for node, text in strips[len(inside) :] if text}
    below = {node.html for node, _ in margin(neighbour, before=False).strips}
    above = {node.html for node, _ in margin(table, before=True).strips}
    is_upper_pager = between <= below and not between & above and any("href" in html for html in between)
    return inside if is_upper_pager else strips


def _with_signs(paging: Paging, page: Page, table: Element, pieces: Sequence[Piece]) -> Paging:
    """What was found before stays."""
    settings, found = page.settings, paging
    # No number runs on across a tab, as it does across the space in `1 000`.
    text = "\t".join([piece.text for piece in pieces])
    if not found.rows.total and (match := settings.row_counter.search(text)):
        found = found._replace(rows=_row_counter(_numbers(match)))
    if not found.pages.total and (match := settings.page_counter.search(text)) and not _is_printed(page):
        found = found._replace(pages=_page_counter(_numbers(match)))
    if found.pager is None:
        found = found._replace(pager=find_pager(page, table, pieces))
    if found == paging:
        return paging
    return found._replace(share=max(paging.share, *(_share(page, table, pieces[end].element) for end in (0, -1))))


def _numbers(match: re.Match[str]) -> list[int]:
    return [int("".join(filter(str.isdecimal, number))) for number in _NUMBER.findall(match[0])]


def _row_counter(numbers: list[int]) -> Counter:
    """Some languages name the total first."""
    match numbers:
        case [total, first, last] if total > first <= last:
            return Counter(first, min(last, total), total)
        case [first, last, total] if first <= min(last, total):
            return Counter(first, min(last, total), total)
        case [_, _]:
            return Counter(1, min(numbers), max(numbers))
    return Counter()


def _page_counter(numbers: list[int]) -> Counter:
    """The number of the page may stand in a field that a script fills."""
    page = min(numbers) if len(numbers) > 1 else 1
    return Counter(page, page, max(numbers, default=0))


def _is_printed(page: Page) -> bool:
    """Whether the document holds several of its numbered pages itself, as one that was made for paper does."""
    if page not in _PRINTED:
        matches = page.settings.page_counter.finditer("\t".join(page.document.stripped_strings))
        counters = {_page_counter(_numbers(match)) for match in matches}
        _PRINTED[page] = len({counter.total for counter in counters}) < len(counters)
    return _PRINTED[page]


def _share(page: Page, table: Element, sign: Element) -> float:
    around = {table, *table.ancestors}
    holder = next(element for element in (sign, *sign.ancestors) if element in around)
    return 1.0 if holder == table else _length(page, table) / max(1, _length(page, holder))


def _length(page: Page, node: Node) -> int:
    lengths = _LENGTHS.setdefault(page, {})
    if node not in lengths:
        unread = "".join([element.text for element in node.select("script,style,select")])
        lengths[node] = len("".join(node.text.split())) - len("".join(unread.split()))
    return lengths[node]
