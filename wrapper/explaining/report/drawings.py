"""The report's two drawings of a table: its grid with each cell's role, and its result."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from wrapper.deciding.plan import Plan
from wrapper.errors import counted
from wrapper.explaining.report.elements import Element, tag
from wrapper.model.cell import BLANK, Cell
from wrapper.model.changes import content_of
from wrapper.model.columns import ROW_STEP
from wrapper.model.grid import Grid
from wrapper.model.layout import Layout
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.model.text import shortened
from wrapper.table import Table
from wrapper.values.view import places_of

CELL_ROLES = {
    "title": "title",
    "header": "header",
    "section": "section",
    "indented": "indented label",
    "data": "data",
    "note": "note",
    "dropped": "dropped",
}
MOST_ROWS = 500

_MOST_REJECTED_ROWS = 20
_MOST_COLUMNS = 100
_LONGEST_TEXT = 300
_LONGEST_UNBROKEN = 20
_DEEPEST = 8


def draw_grid(plan: Plan) -> Element:
    facts = plan.facts
    grid = _original_grid(plan)
    rows = grid.rows[: MOST_ROWS if plan.kept else _MOST_REJECTED_ROWS]
    # A row goes by the number that rules give it, which counts from where a grid rule cut the table.
    numbers = {row.origin: number for number, row in enumerate(facts.grid.rows, 1)}
    row_roles = {row.number: role for row, role in zip(facts.text_rows, plan.evidence.roles, strict=False) if plan.kept}
    header, cells = plan.evidence.header.span, _GridCells(plan)
    groups = []
    # The header is a row group, so that it can stay in view as a whole.
    for is_header, group in groupby(rows, lambda row: numbers.get(row.origin, 0) - 1 in header):
        own, lines = list(group), []
        for row, rectangles in zip(own, _rectangles([row.slots[:_MOST_COLUMNS] for row in own]), strict=True):
            number = numbers.get(row.origin, 0)
            gutter = tag("th.gutter", tag("b", str(number or "")), row_roles.get(number), scope="row")
            lines.append(tag("tr", gutter, map(cells.draw, rectangles)))
        groups.append(tag("tbody.head" if is_header else "tbody", lines))
    caption = tag(f"caption.{'title' if facts.place.caption == plan.title else 'note'}", facts.place.caption)
    table = tag("table.grid", caption if facts.place.caption else None, groups)
    return _framed(table, f"Table {plan.index} on the page", len(grid.rows) - len(rows), grid.width)


def draw_result(table: Table) -> Element:
    columns = [list(islice(places_of(one), MOST_ROWS)) for one in content_of(table).columns[:_MOST_COLUMNS]]
    head = tag("tr", (_cell("th", title, scope="col") for title in table.columns[:_MOST_COLUMNS]))
    body = []
    for number, row in enumerate(table.rows[:MOST_ROWS]):
        cells = []
        for at, value in enumerate(row[:_MOST_COLUMNS]):
            place = columns[at][number]
            cells.append(_cell("td", value, data_at=_position(divmod(place, ROW_STEP) if place else None)))
        body.append(tag("tr", cells))
    drawn = tag("table.result", tag("thead.head", head), tag("tbody", body))
    return _framed(drawn, f"Result {table.index}.{table.part}", len(table.rows) - len(body), len(table.columns))


class _Rectangle(NamedTuple):
    """The rectangle that a cell fills."""

    cell: Cell
    left: int
    height: int
    width: int


class _GridCells:
    def __init__(self, plan: Plan) -> None:
        layout = plan.layout
        self._roles, self._depths = _roles(plan, layout) if plan.kept and layout else ({}, {})
        self._label_columns = 0
        self._places: dict[Cell, tuple[int, int]] = {}
        if layout:
            self._label_columns = layout.name_columns.stop if plan.kind == "vertical" else layout.label_columns
            for number, row in enumerate(layout.grid.rows[:MOST_ROWS], 1):
                for column, cell in enumerate(row.slots[:_MOST_COLUMNS], 1):
                    self._places.setdefault(cell, (number, column))

    def draw(self, rectangle: _Rectangle) -> Element:
        cell, left, height, width = rectangle
        is_label = left + width <= self._label_columns and (cell.text or not left)
        name = "td.label" if is_label else "td"
        if cell is BLANK:  # a short row is only filled up
            return tag(name)
        role = self._roles.get(cell, "dropped")
        return _cell(
            name.replace("td", f"td.{role}"),
            cell.text,
            is_wide=width > 1 and role != "data" and not is_label,
            title=CELL_ROLES[role],
            rowspan=height if height > 1 else None,
            colspan=width if width > 1 else None,
            style=f"--depth:{min(self._depths[cell], _DEEPEST)}" if cell in self._depths else None,
            data_at=_position(self._places.get(cell)),
        )


def _position(place: tuple[int, int] | None) -> str | None:
    """Return the `data-at` attribute that links a value to the cell that it came from."""
    return f"{place[0]},{place[1]}" if place else None


def _cell(name: str, text: str, *, is_wide: bool = False, **attributes: object) -> Element:
    """Draw a cell. The text of a wide one goes in a `span`, which can move within it to stay in view."""
    shown = shortened(text, _LONGEST_TEXT)
    name = f"{name}.long" if len(text) > _LONGEST_UNBROKEN else name
    return tag(name, tag("span", shown) if is_wide and shown else shown, **attributes)


def _framed(table: Element, name: str, rows_left: int, width: int) -> Element:
    left = {"more row": rows_left, "more column": width - _MOST_COLUMNS}
    unshown = " and ".join(counted(count, noun) for noun, count in left.items() if count > 0)
    frame = tag("div.frame", table, tabindex=0, role="group", aria_label=name)
    return tag("div", frame, tag("p.quiet", f"Not shown: {unshown}.") if unshown else None)


def _original_grid(plan: Plan) -> Grid:
    """Return the grid as it was before a grid rule cut it."""
    first = plan.rulings[0]
    return first.evidence.table.grid if (first.stage, first.outcome) == ("grid", "rows columns") else plan.facts.grid


def _roles(plan: Plan, layout: Layout) -> tuple[dict[Cell, str], dict[Cell, int]]:
    """The role of each cell that is not dropped, and the depth of each indented label."""
    used = set(plan.facts.used_columns)
    roles: dict[Cell, str] = {}
    for row, role in zip(plan.facts.text_rows[:MOST_ROWS], plan.evidence.roles, strict=False):
        own = set(row.source.cells)
        for column, cell in enumerate(row.source.slots):
            if cell in own and (cell.text or column in used):
                is_name = plan.kind == "vertical" and column in layout.name_columns
                is_data = role in (*RECORD_ROLES, "detail")
                roles.setdefault(cell, ("header" if is_name else "data") if is_data else role)
    depths = {label.cell: label.depth for part in layout.parts for label in part.labels.values() if label.depth}
    return roles | {cell: "indented" for cell in depths if roles.get(cell) != "section"}, depths


def _rectangles(slots: list[Sequence[Cell]]) -> Iterator[list[_Rectangle]]:
    """Yield for each row the rectangles of the cells that start in it."""
    covered: set[tuple[int, int]] = set()

    def extends(cell: Cell, row: int, columns: range) -> bool:
        return all(slots[row][at] is cell and (row, at) not in covered for at in columns)

    for top, row in enumerate(slots):
        rectangles = []
        for left, cell in enumerate(row):
            if (top, left) in covered:
                continue
            right, bottom = left + 1, top + 1
            while cell is not BLANK and right < len(row) and extends(cell, top, range(right, right + 1)):
                right += 1
            while cell is not BLANK and bottom < len(slots) and extends(cell, bottom, range(left, right)):
                bottom += 1
            covered.update((down, across) for down in range(top, bottom) for across in range(left, right))
            rectangles.append(_Rectangle(cell, left, bottom - top, right - left))
        yield rectangles
