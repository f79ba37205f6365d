"""The report's two drawings of a table: its grid with each cell's role, and its result."""

from collections.abc import Iterator, Sequence

from wrapper.deciding import Plan
from wrapper.errors import counted
from wrapper.model.cell import BLANK, Cell
from wrapper.model.grid import Grid
from wrapper.model.layout import Layout
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.model.text import shortened
from wrapper.reporting.elements import Element, tag
from wrapper.table import Table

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
    slots = [row.slots[:_MOST_COLUMNS] for row in rows]
    roles, depths = _roles(plan, plan.layout) if plan.kept and plan.layout else ({}, {})
    # A row goes by the number that rules give it, which counts from where a grid rule cut the table.
    numbers = {row.origin: number for number, row in enumerate(facts.grid.rows, 1)}
    row_roles = {row.number: role for row, role in zip(facts.text_rows, plan.evidence.roles, strict=False) if plan.kept}
    lines = []
    for row, blocks in zip(rows, _blocks(slots), strict=True):
        number = numbers.get(row.origin, 0)
        line = tag("tr", tag("th.gutter", tag("b", str(number or "")), row_roles.get(number), scope="row"))
        for cell, height, width in blocks:
            if cell is BLANK:  # a short row is only filled up
                line.append(tag("td"))
                continue
            role = roles.get(cell, "dropped")
            line.append(
                _cell(
                    f"td.{role}",
                    cell.text,
                    title=CELL_ROLES[role],
                    rowspan=height if height > 1 else None,
                    colspan=width if width > 1 else None,
                    style=f"--depth:{min(depths[cell], _DEEPEST)}" if cell in depths else None,
                )
            )
        lines.append(line)
    caption = tag(f"caption.{'title' if facts.place.caption == plan.title else 'note'}", facts.place.caption)
    table = tag("table.grid", caption if facts.place.caption else None, tag("tbody", lines))
    return _framed(table, f"Table {plan.index} on the page", len(grid.rows) - len(rows), grid.width)


def draw_result(table: Table) -> Element:
    head = tag("tr", (_cell("th", title, scope="col") for title in table.columns[:_MOST_COLUMNS]))
    body = [tag("tr", (_cell("td", value) for value in row[:_MOST_COLUMNS])) for row in table.rows[:MOST_ROWS]]
    drawn = tag("table.result", tag("thead", head), tag("tbody", body))
    return _framed(drawn, f"Result {table.index}.{table.part}", len(table.rows) - len(body), len(table.columns))


def _cell(name: str, text: str, **attributes: object) -> Element:
    return tag(f"{name}.long" if len(text) > _LONGEST_UNBROKEN else name, shortened(text, _LONGEST_TEXT), **attributes)


def _framed(table: Element, name: str, rows_left: int, width: int) -> Element:
    left = {"more row": rows_left, "more column": width - _MOST_COLUMNS}
    unshown = " and ".join(counted(count, noun) for noun, count in left.items() if count > 0)
    frame = tag("div.frame", table, tabindex=0, role="group", aria_label=name)
    return tag("div", frame, tag("p.quiet", f"Not shown: {unshown}.") if unshown else None)


def _original_grid(plan: Plan) -> Grid:
    """What a grid rule cut away is shown too."""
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
                roles.setdefault(cell, ("header" if is_name else "data") if role in RECORD_ROLES else role)
    depths = {label.cell: label.depth for part in layout.parts for label in part.labels.values() if label.depth}
    return roles | {cell: "indented" for cell in depths if roles.get(cell) != "section"}, depths


def _blocks(slots: list[Sequence[Cell]]) -> Iterator[list[tuple[Cell, int, int]]]:
    """For each row, the cells that start in it, with the height and width of the rectangle that each fills."""
    covered: set[tuple[int, int]] = set()

    def extends(cell: Cell, row: int, columns: range) -> bool:
        return all(slots[row][at] is cell and (row, at) not in covered for at in columns)

    for top, row in enumerate(slots):
        blocks = []
        for left, cell in enumerate(row):
            if (top, left) in covered:
                continue
            right, bottom = left + 1, top + 1
            while cell is not BLANK and right < len(row) and extends(cell, top, range(right, right + 1)):
                right += 1
            while cell is not BLANK and bottom < len(slots) and extends(cell, bottom, range(left, right)):
                bottom += 1
            covered.update((down, across) for down in range(top, bottom) for across in range(left, right))
            blocks.append((cell, bottom - top, right - left))
        yield blocks
