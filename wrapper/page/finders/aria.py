"""Tables that are told by their roles: https://www.w3.org/TR/wai-aria-1.2/#table"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from turbohtml import Element, Node

from wrapper.model.budget import check_cells
from wrapper.model.cell import HEADER
from wrapper.page.finders.listed import ListedCell, ListedRow, ListedTable
from wrapper.page.finders.spans import MOST_ROWS, read_span
from wrapper.page.page import Page

_TABLES = "[role=table],[role=grid],[role=treegrid]"
_HEADERS = "[role=columnheader],[role=rowheader]"
_CELLS = f"[role=cell],[role=gridcell],{_HEADERS}"
_DEEPEST_GROUP = 8


def find_aria_tables(page: Page) -> list[Element]:
    tables = page.document.select(f"[role]:is({_TABLES})")
    commented = {table for holder in page.uncommented for table in holder.select(_TABLES)}
    return [
        table
        for table in tables
        if table.tag != "table" and table not in commented and table.select_one("[role=row]:not(tr)")
    ]


class AriaTable(ListedTable):
    markup = "aria"

    def list_rows(self) -> list[ListedRow]:
        rows = [row for row in self.element.select("[role=row]") if row.closest(f"table,{_TABLES}") == self.element]
        cells: dict[Element | None, list[Element]] = {None: [], **{row: [] for row in rows}}
        for cell in self.element.select(_CELLS):
            owner = _above(cell, f"[role=row],{_CELLS},{_TABLES}")
            if owner in cells:
                cells[owner].append(cell)
            elif owner == self.element and cell.attr("role") == "columnheader":
                cells[None].append(cell)
        listed = list(_levels(self.element, cells[None])) if cells[None] else []
        for row in rows:
            listed += _levels(row, cells[row] or [child for child in row if type(child) is Element])
        return _in_columns(_by_row_index(listed), self.page)


def _above(element: Element, selector: str) -> Element | None:
    return element.parent.closest(selector) if element.parent else None


def _levels(row: Element, cells: list[Element]) -> Iterator[ListedRow]:
    """One row, or several if column headers hold those that they group."""
    for depth in range(_DEEPEST_GROUP, 0, -1):
        members = [_members(cell) if depth > 1 else [] for cell in cells]
        if not any(members):
            break
        level = []
        for cell, own in zip(cells, members, strict=True):
            leaves = [inner for inner in cell.select("[role=columnheader]") if not _members(inner)]
            level.append(ListedCell(cell, _own_nodes(cell) if own else (), HEADER, (len(leaves) or 1, 1)))
        yield ListedRow(row, level)
        cells = [member for cell, own in zip(cells, members, strict=True) for member in own or [cell]]
    yield ListedRow(row, [_listed(cell) for cell in cells])


def _members(header: Element) -> list[Element]:
    inner = header.select("[role=columnheader]") if header.attr("role") == "columnheader" else []
    return [one for one in inner if _above(one, "[role=columnheader]") == header]


def _own_nodes(group: Element) -> list[Node]:
    holds_members = "[role=columnheader],:has([role=columnheader])"
    return [child for child in group if type(child) is not Element or not child.matches(holds_members)]


def _listed(cell: Element) -> ListedCell:
    span = read_span(cell.attr("aria-colspan"), cell.attr("aria-rowspan"), MOST_ROWS)
    return ListedCell(cell, None, HEADER if cell.matches(_HEADERS) else 0, span)


def _index(element: Element, name: str) -> int | None:
    written = (element.attr(name) or "").strip()
    return int(written) if written.isdecimal() and len(written) < 10 else None


def _columns(cells: Iterable[ListedCell]) -> list[int | None]:
    return [_index(cell.element, "aria-colindex") for cell in cells]


def _by_row_index(rows: list[ListedRow]) -> list[ListedRow]:
    """A grid with frozen columns has several elements for a row, and a sorted one leaves them where they were."""
    places: dict[tuple[int, bool], ListedRow] = {}
    rows = [row for row in rows if row.cells]
    indexes = [_index(row.element, "aria-rowindex") for row in rows]
    end = max([at + 1 for at, index in enumerate(indexes) if index is not None], default=0)  # a footer may follow
    if not end:
        return rows
    headers = [row for row, index in zip(rows, indexes, strict=True) if index is None and _is_header(row)]
    width = max([len(row.cells) for row in rows if _is_header(row)], default=0)
    for row, index in zip(rows[:end], indexes, strict=False):
        if index is None:
            if _is_header(row):
                continue
            return rows
        known = places.setdefault(place := (index, not _is_header(row)), row)
        if known is row:
            continue
        texts = dict(zip(_columns(known.cells), [cell.element.text for cell in known.cells], strict=True))
        own = list(zip(_columns(row.cells), row.cells, strict=True))
        if None in texts or any(at is None for at, _ in own):
            added, fits = list(row.cells), len(known.cells) + len(row.cells) <= width
        else:
            added = [cell for at, cell in own if at not in texts]
            fits = all(texts[at] == cell.element.text for at, cell in own if at in texts)
        if not fits:
            return rows  # the numbers are no places: they may start anew in each group
        places[place] = ListedRow(known.element, [*known.cells, *added])
    return headers + [places[place] for place in sorted(places)] + [row for row in rows[end:] if not _is_header(row)]


def _is_header(row: ListedRow) -> bool:
    return row.cells[-1].element.attr("role") == "columnheader"


def _in_columns(rows: list[ListedRow], page: Page) -> list[ListedRow]:
    """Put cells in the order of their `aria-colindex`, with blanks for those that a row leaves out."""
    placed: list[dict[int, ListedCell] | None] = []
    for row in rows:
        numbered = {at: cell for at, cell in zip(_columns(row.cells), row.cells, strict=True) if at is not None}
        placed.append(numbered if len(numbered) == len(row.cells) else None)
    columns = sorted({at for cells in placed for at in cells or ()})
    check_cells(len(columns) * len(rows), "the number of cells on the page", page.settings)
    taken_until = dict.fromkeys(columns, 0)  # the first row in which no cell from above or from the left covers it
    result = []
    for number, (row, cells) in enumerate(zip(rows, placed, strict=True)):
        if cells is None:
            result.append(row)
            continue
        in_order = []
        for position, at in enumerate(columns):
            if cell := cells.get(at):
                covered = columns[position : bisect_left(columns, at + cell.span[0])]
                taken_until |= dict.fromkeys(covered, number + cell.span[1])
                in_order.append(cell._replace(span=(len(covered), cell.span[1])))
            elif taken_until[at] <= number:
                in_order.append(ListedCell(row.element, ()))
        result.append(ListedRow(row.element, in_order))
    return result
