"""A table element as a rectangle of cells."""

from dataclasses import dataclass

from turbohtml import Axis, Element

from wrapper.reading import cell as mark
from wrapper.reading.cell import BLANK, BOLD, HEADER, ITALIC, PARTLY_READ, Cell
from wrapper.reading.page import ARIA_TABLES, Page
from wrapper.reading.spans import Span, place, read_span
from wrapper.reading.text import collapse, read_cell, read_text

_ARIA_HEADERS = ("columnheader", "rowheader")
_ARIA_CELLS = "[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]"
_KEPT_ON_REREADING = HEADER | mark.SPANS_COLUMNS | mark.SPANS_ROWS

_GROUP_TAGS = ("thead", "tbody", "tfoot")
_CHILDREN = Axis.CHILDREN
_RowGroup = tuple[str, list[Element]]


@dataclass(slots=True, eq=False)
class Row:
    element: Element
    group: str
    """`thead`, `tbody` or `tfoot`."""
    cells: list[Cell]
    """The cells that start in this row."""
    slots: list[Cell]
    """The cell that covers each column."""


@dataclass(slots=True, eq=False)
class Grid:
    rows: list[Row]
    width: int
    has_spans: bool = False


def read_grid(page: Page, table: Element) -> Grid:
    """Read a table's visible cells, the largest only at a glance: see `read_whole`."""
    is_aria = table.tag != "table"
    groups = _aria_groups(table) if is_aria else _html_groups(page, table)
    spanning = page.spanning_cells
    look_of = page.styles.look
    looked = [(name, [(row, look_of(row, row.tag)) for row in rows]) for name, rows in groups]
    # A table whose rows are all hidden is folded away as a whole, and is kept.
    folded = all(look.removed for _, rows in looked for _, look in rows)
    rows: list[Row] = []
    spans: dict[Cell, Span] = {}
    for name, group in looked:
        shown = [(element, look) for element, look in group if folded or not look.removed]
        for position, (element, look) in enumerate(shown):
            cells = _read_cells(page, element, look.gives, is_aria)
            for cell in cells if spanning else ():
                if cell.element in spanning and (span := read_span(cell, len(shown) - position, is_aria)):
                    spans[cell] = span
            rows.append(Row(element, name, cells, cells))
    if spans:
        for row, slots in zip(rows, place([row.cells for row in rows], spans, page), strict=True):
            row.slots = slots
        return Grid(rows, len(rows[0].slots), has_spans=True)
    width = max([len(row.cells) for row in rows], default=0)
    page.count_cells(width * len(rows))
    for row in rows:
        if len(row.cells) < width:
            row.slots = row.cells + [BLANK] * (width - len(row.cells))
    return Grid(rows, width)


def count_rows(table: Element) -> int:
    if table.tag != "table":
        return len(_aria_groups(table)[0][1])
    return sum([len(group.find_all("tr", axis=_CHILDREN)) for group in _children(table, _GROUP_TAGS)])


def read_whole(page: Page, grid: Grid) -> bool:
    """Finish the cells that were only glanced at, and say whether there were any."""
    rows = grid.rows if page.has_partly_read_cells else []
    unfinished = [cell for row in rows for cell in row.cells if cell.marks & PARTLY_READ]
    for cell in unfinished:
        whole = read_text(page, cell.element or (), cell.marks & (BOLD | ITALIC))
        cell.text, cell.links = whole.text, whole.links
        cell.marks = whole.marks | cell.marks & _KEPT_ON_REREADING
    return bool(unfinished)


def _html_groups(page: Page, table: Element) -> list[_RowGroup]:
    elements = _children(table, _GROUP_TAGS)
    if len(elements) > 1:
        shown = [group for group in elements if not page.styles.look(group, group.tag).removed]
        elements = shown if any(group.tag == "tbody" for group in shown) else elements
    groups = [(group.tag, group.find_all("tr", axis=_CHILDREN)) for group in elements]
    if len(groups) < 2:
        return groups
    # As in CSS, only the first thead and the first tfoot move: https://www.w3.org/TR/CSS22/tables.html#table-display
    head = next((group for group in groups if group[0] == "thead"), None)
    foot = next((group for group in groups if group[0] == "tfoot"), None)
    return sorted(groups, key=lambda group: (group is foot) - (group is head))


def _children(parent: Element, tags: tuple[str, ...]) -> list[Element]:
    return [child for child in parent.find_all(axis=_CHILDREN) if child.tag in tags]


def _aria_groups(table: Element) -> list[_RowGroup]:
    return [("tbody", [row for row in table.select("[role=row]") if row.closest(f"table,{ARIA_TABLES}") == table])]


def _read_cells(page: Page, row: Element, row_marks: int, is_aria: bool) -> list[Cell]:
    if not is_aria and not row.select_one(page.styles.not_plain):
        return _read_bare_cells(list(row.iter_elements()), row_marks)
    look_of, with_markup = page.styles.look, page.cells_with_markup
    cells = []
    for element in _aria_cells(row) if is_aria else row.find_all(axis=_CHILDREN):
        tag = element.tag
        if tag != "td" and tag != "th" and not is_aria:
            continue
        look = look_of(element, tag)
        marks = row_marks & look.keeps | look.gives
        if look.unseen:
            if look.removed:
                continue
            cell = Cell("", 0, element)
        elif is_aria or element in with_markup:
            cell = read_cell(page, element, marks)
        else:
            cell = Cell(collapse(element.text), marks, element)
        if tag == "th" or (is_aria and element.attr("role") in _ARIA_HEADERS):
            cell.marks |= HEADER
        cells.append(cell)
    return cells


def _read_bare_cells(elements: list[Element], marks: int) -> list[Cell]:
    cells = [Cell(" ".join(text.split()) if (text := td.text).isascii() else collapse(text), marks) for td in elements]
    # Only a row's label and its last cell are asked how they look, and an element weighs as much as its cell.
    for cell, element in zip(cells, elements, strict=True):
        cell.element = element
        if cell.text:
            cells[-1].element = elements[-1]
            break
    return cells


def _aria_cells(row: Element) -> list[Element]:
    return [cell for cell in row.select(_ARIA_CELLS) if cell.closest("[role=row]") == row]
