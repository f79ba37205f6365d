"""Tables that only their regularity tells, such as description lists and cards, and how their rows are cut.

Whatever is regular enough is found, menus too. The validity rules say which hold data.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple

from turbohtml import Element, Node, Text

from wrapper.model.cell import HAS_LINK, HEADER, LINKED, MOSTLY_LINKED
from wrapper.page.context import ElementContext
from wrapper.page.finders.cells import CellReader, ReadRow
from wrapper.page.finders.listed import ListedCell, ListedRow, ListedTable
from wrapper.page.page import Page
from wrapper.page.pieces import collapse
from wrapper.page.styles.text_style import HEADINGS

_LONGEST_ROW = 6000  # characters with their white space; a larger block is a part of the page, not of a table
_WHOLE_TAGS = frozenset({"table", "select", "svg", "math", "button", "textarea", *HEADINGS})
_PARTS_OF_A_LINE = frozenset({"sup", "sub", "br", "wbr"})
_COLONS = ":："
_SEPARATORS = frozenset("|·•/")
_TEXT = re.compile("[^\\s\u200b-\u200f\ue000-\uf8ff]")  # the private use area holds icons
_LABEL = re.compile(r"\s*+[^:：]{1,60}(?::(?!\S)|：)")
_LINK = HAS_LINK | LINKED | MOSTLY_LINKED
_FEWEST_ROWS = 3
_LONGEST_PERIOD = 8
_LONGEST_CONTINUATION, _LONGEST_VALUE = 200, 40
_BOXES = frozenset({"div", "a"})
_LABEL_TAGS = frozenset({"b", "strong", "span", "font", "i", "em", "u", "label"})
_NO_HOLDERS = frozenset({"head", "svg", "math", "select", "datalist", "pre", "code", "template", "noscript"})
_TABLE_PARTS = frozenset({"table", "thead", "tbody", "tfoot", "tr"})
_NO_ROWS = frozenset({"script", "style", "link", "meta", "br", "hr", "img", "input", "template", "noscript", "table"})


def split_row(page: Page, row: Element) -> list[ListedCell]:
    """The cells lie at the first level that has two texts. A block with one text is one cell."""
    if len(text := row.text) > _LONGEST_ROW or not text.strip():
        return []
    holder, parts = row, _parts(page, row)
    while len(filled := [part for part in parts if _has_text(part)]) == 1:
        if type(only := filled[0]) is not Element or only.tag in _WHOLE_TAGS or _is_cell(page, only):
            break
        holder, parts = only, _parts(page, only)
    if not filled:
        return []
    first = filled[0]
    if type(first) is Text and (label := _LABEL.match(first.data)):
        value = [Text(first.data[label.end() :]), *first.next_siblings]
        if any(map(_has_text, value)):
            return [ListedCell(holder, [Text(label[0])]), ListedCell(holder, value)]
    if len(filled) < 2 and not (type(first) is Element and _is_cell(page, first)):
        return [ListedCell(row)]
    elements = [part for part in parts if type(part) is Element and part.tag not in _PARTS_OF_A_LINE]
    if all(type(part) is Element and part.tag not in _PARTS_OF_A_LINE for part in filled) and not _is_label(filled):
        return [ListedCell(element, None, HEADER if element.tag == "dt" else 0) for element in elements]
    return _label_and_value(holder, first, len(filled)) or [ListedCell(row)]


def _parts(page: Page, holder: Element) -> list[Node]:
    style_of = page.styles.text_style
    return [
        child
        for child in holder
        if (type(child) is Text and not child.data.isspace())
        or (type(child) is Element and not style_of(child, child.tag).unseen)
    ]


def _has_text(node: Node) -> bool:
    return _TEXT.search(node.text) is not None


def _is_cell(page: Page, element: Element) -> bool:
    return page.styles.text_style(element, element.tag).display == "table-cell"


def _is_label(texts: list[Node]) -> bool:
    """Whether all that follows the first is one value."""
    first = texts[0]
    return len(texts) > 2 and _ends_with_colon(first) and not (type(first) is Element and first.tag == "dt")


def _ends_with_colon(node: Node) -> bool:
    return collapse(node.text).endswith(tuple(_COLONS))


def _label_and_value(holder: Element, first: Node, texts: int) -> list[ListedCell]:
    """A line with bare text in it has two cells at most. Empty if it is one sentence."""
    rest = list(first.next_siblings)
    following = next(node for node in rest if _has_text(node))
    has_colon = _ends_with_colon(first) or following.text.lstrip()[0] in _COLONS
    if type(following) is Element and following.tag in _PARTS_OF_A_LINE:
        return []
    if type(first) is not Element:
        return [ListedCell(holder, [first]), ListedCell(holder, rest)] if texts == 2 else []
    if type(following) is Text and (after := following.data.lstrip())[0] in _COLONS:
        return [
            ListedCell(first, [first, Text(after[0])]),
            ListedCell(holder, [Text(after[1:]), *following.next_siblings]),
        ]
    is_own_line = type(rest[0]) is Element and rest[0].tag == "br"
    is_label = has_colon or is_own_line or texts == 2 or first.attrs
    return [ListedCell(first), ListedCell(holder, rest)] if is_label else []


class BlockRun(NamedTuple):
    holder: Element
    markup: str
    rows: Sequence[ListedRow]


class BlockTable(ListedTable):
    def __init__(self, page: Page, run: BlockRun, index: int) -> None:
        super().__init__(page, run.holder, index)
        self.markup = run.markup
        self._listed = run.rows
        # What else the holder has, such as a heading, lies around the table.
        ends = run.rows[0].element, run.rows[-1].cells[-1].element if run.markup == "dl" else run.rows[-1].element
        self.start = ends[0].source_line or 0, ends[0].source_col or 0
        """The line and column of its first row, by which a label names it."""
        self.context = ElementContext(page, run.holder, index, ends)

    def list_rows(self) -> Sequence[ListedRow]:
        return self._listed

    def read_row(self, reader: CellReader, row: ListedRow, marks: int, rows_left: int) -> ReadRow:
        """Unlike a `tr`, a block can be one link."""
        if (
            row.cells
            and (link := row.cells[0].element.closest("a[href]"))
            and link == row.cells[-1].element.closest("a")
        ):
            row = row._replace(cells=[cell._replace(marks=cell.marks | _LINK) for cell in row.cells])
        return super().read_row(reader, row, marks, rows_left)


def find_runs(page: Page, taken: Container[Element]) -> Iterator[BlockRun]:
    """In the order of the page, then the runs of lines, then those that signs such as `|` part.

    `taken` are the elements that are tables or rows already.
    """
    of_lines, parted = list[BlockRun](), list[BlockRun]()
    waiting = [child for child in page.document if type(child) is Element]
    while waiting:
        holder = waiting.pop()
        children = [child for child in holder if type(child) is Element]
        if len(children) >= _FEWEST_ROWS - (holder.tag == "dl") and holder.tag not in _TABLE_PARTS:
            rows = [one for one in children if one.tag not in _NO_ROWS and one not in taken]
            yield from (runs := list(_runs_in(page, holder, rows)))
            if not runs and len(rows) > _FEWEST_ROWS and all(map(_is_separator, rows[1::2])):
                parted += _runs_in(page, holder, rows[::2])
        if len(children) >= _FEWEST_ROWS - 1 and [child.tag for child in children].count("br") >= _FEWEST_ROWS - 1:
            of_lines += _labelled_lines(holder)
        waiting += [one for one in reversed(children) if len(one) and one.tag not in _NO_HOLDERS and one not in taken]
    yield from (*of_lines, *parted)


def _is_separator(element: Element) -> bool:
    return len(element) == 1 and type(only := element[0]) is Text and only.data.strip() in _SEPARATORS


def _labelled_lines(holder: Element) -> Iterator[BlockRun]:
    """Yield the runs of lines such as `<b>Length:</b> 5.2 m<br>`. A line without a label goes on the value above it."""
    rows: list[ListedRow] = []
    loose: list[Node] = []
    for is_break, group in groupby(holder, lambda node: type(node) is Element and node.tag == "br"):
        nodes = list(group)
        if cells := [] if is_break else _labelled_line(holder, nodes):
            if rows and any(map(_has_text, loose)):
                label, value = rows[-1].cells
                rows[-1] = rows[-1]._replace(cells=[label, value._replace(nodes=[*(value.nodes or ()), *loose])])
            rows.append(ListedRow(cells[0].element, cells))
            loose = []
            continue
        loose += nodes
        if sum([len(node.text) for node in loose]) > _LONGEST_CONTINUATION:
            yield from [BlockRun(holder, "lines", rows)] if len(rows) >= _FEWEST_ROWS else []
            rows, loose = [], []
    yield from [BlockRun(holder, "lines", rows)] if len(rows) >= _FEWEST_ROWS else []


def _labelled_line(holder: Element, nodes: list[Node]) -> list[ListedCell]:
    """Return a line's label and value, if it starts with an element that a colon closes or follows."""
    first, *rest = [*dropwhile(lambda node: not _has_text(node), nodes)] or [holder]
    if type(first) is not Element or first.tag not in _LABEL_TAGS or not any(map(_has_text, rest)):
        return []
    label: list[Node] = [first]
    if type(after := rest[0]) is Text and (text := after.data.lstrip())[:1] in tuple(_COLONS):
        label, rest = [first, Text(text[0])], [Text(text[1:]), *rest[1:]]
    is_label = _LABEL.fullmatch(collapse("".join([node.text for node in label]))) is not None
    return [ListedCell(first, label), ListedCell(holder, rest)] if is_label else []


def _runs_in(page: Page, holder: Element, children: list[Element]) -> Iterator[BlockRun]:
    style_of = page.styles.text_style
    children = [child for child in children if not style_of(child, child.tag).removed] or children
    if any(child.tag == "dt" for child in children):
        rows = _terms(children)
        yield from [BlockRun(holder, "dl", rows)] if len(rows) > 1 else []
        return
    if len(children) < _FEWEST_ROWS:
        return
    rows = [ListedRow(child, cells) for child in children if (cells := split_row(page, child))]
    if lines := _cells_in_turn(page, holder, children, rows):
        yield BlockRun(holder, "blocks", lines)
        return
    for _, alike in groupby(rows, lambda row: row.element.tag):
        if run := _ungrouped(page, _regular(list(alike))):
            is_css = style_of(run[-1].element, run[-1].element.tag).display == "table-row"
            is_terms = all(row.cells[0].marks & HEADER for row in run)
            header = [] if is_terms else _header_before(page, holder, run)
            yield BlockRun(holder, "css" if is_css else "dl" if is_terms else "blocks", [*header, *run])


def _terms(children: list[Element]) -> list[ListedRow]:
    """Several descriptions of a term are one value, unless all terms have as many."""
    groups: list[tuple[list[Element], list[Element]]] = []
    for child in children:
        if child.tag == "dt" and (not groups or groups[-1][1]):
            groups.append(([], []))
        if groups and child.tag in ("dt", "dd"):
            groups[-1][child.tag == "dd"].append(child)
    in_columns = len({len(descriptions) for _, descriptions in groups}) == 1
    rows = []
    for terms, descriptions in groups:
        values = [[one] for one in descriptions] if in_columns or not descriptions else [descriptions]
        cells = [
            ListedCell(some[0], some if len(some) > 1 else None, HEADER if some is terms else 0)
            for some in (terms, *values)
        ]
        rows.append(ListedRow(terms[0], cells))
    return rows


def _cells_in_turn(page: Page, holder: Element, children: list[Element], rows: list[ListedRow]) -> list[ListedRow]:
    """Rows that have no element: the holder's children are the cells, as in a CSS grid."""
    if 3 * sum([len(row.cells) > 1 for row in rows]) > len(rows) or 2 * len(rows) < len(children):
        return []
    kinds = [(child.tag, child.attr("class")) for child in children]
    periods = [page.styles.grid_columns.of(holder, holder.tag), *range(2, _LONGEST_PERIOD + 1)]
    for tried, period in enumerate(periods):
        if period < 2 or len(children) % period or len(children) < _FEWEST_ROWS * period:
            continue
        body = kinds[period:]  # the first row may be a header
        if not tried or (body[period:] == body[:-period] and len(set(body)) > 1):
            lines = [children[start : start + period] for start in range(0, len(children), period)]
            return [ListedRow(line[0], [ListedCell(cell) for cell in line]) for line in lines]
    return []


def _regular(rows: list[ListedRow]) -> list[ListedRow]:
    """The rows from the first of several cells to the last, in one width, if most have that width."""
    full = [at for at, row in enumerate(rows) if len(row.cells) > 1]
    if len(full) < _FEWEST_ROWS or 3 * len(full) < 2 * (full[-1] - full[0] + 1) or rows[0].element.tag in HEADINGS:
        return []
    rows = rows[full[0] : full[-1] + 1]
    if _usual_width(rows)[1] < len(full):  # pictures and spacers may come and go
        filled = [row._replace(cells=[cell for cell in row.cells if _is_filled(cell)]) for row in rows]
        rows = max(rows, filled, key=lambda some: _usual_width(some)[1])
    width, count = _usual_width(rows)
    if 2 * count <= len(full):
        return []
    return [row if len(row.cells) <= width else _narrowed(row, width) for row in rows]


def _ungrouped(page: Page, rows: list[ListedRow]) -> list[ListedRow]:
    """Where each row is a label and one box of as many short values, make those its cells."""
    groups = []
    for row in rows:
        box = row.cells[-1]
        parts = (box.nodes or _parts(page, box.element)) if len(row.cells) == 2 else []
        cells = [ListedCell(part) for part in parts if type(part) is Element and part.tag in _BOXES]
        if len(cells) < max(len(parts), _FEWEST_ROWS) or any(len(part.text.strip()) > _LONGEST_VALUE for part in parts):
            return rows
        groups.append(cells)
    if len(set(map(len, groups))) > 1:
        return rows
    return [row._replace(cells=[row.cells[0], *cells]) for row, cells in zip(rows, groups, strict=True)]


def _usual_width(rows: list[ListedRow]) -> tuple[int, int]:
    """The commonest width of two cells or more, and how many rows have it."""
    return next(iter(Counter([len(row.cells) for row in rows if len(row.cells) > 1]).most_common(1)), (0, 0))


def _is_filled(cell: ListedCell) -> bool:
    return cell.nodes is not None or bool(cell.element.text.strip())


def _narrowed(row: ListedRow, width: int) -> ListedRow:
    last = [cell.element for cell in row.cells[width - 1 :]]
    return ListedRow(row.element, [*row.cells[: width - 1], ListedCell(last[0], last)])


def _header_before(page: Page, holder: Element, rows: list[ListedRow]) -> list[ListedRow]:
    """Titles often stand in a block of their own, before the one that holds the rows."""
    width, _ = _usual_width(rows)
    for start in (rows[0].element, holder):
        before = next((node for node in start.previous_siblings if node.text.strip()), None)
        if type(before) is Element:
            cells = split_row(page, before)
            are_titles = all(len(text := cell.element.text.strip()) < 40 and not _has_digit(text) for cell in cells)
            is_marked = width > 2 or "head" in (before.attr("class") or "").lower()
            is_header = len(cells) == width and are_titles and is_marked
            return [ListedRow(before, [cell._replace(marks=HEADER) for cell in cells])] if is_header else []
    return []


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
