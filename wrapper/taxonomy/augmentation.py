"""More examples from each labelled table: the same table as other authors would have written it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from wrapper.facts import TableFacts
from wrapper.reading import cell as mark
from wrapper.reading.cell import Cell
from wrapper.reading.grid import Grid, Row
from wrapper.reading.regrid import crop
from wrapper.table import DATA_KINDS
from wrapper.taxonomy.labels import Label

_EMPHASIS = mark.HEADER | mark.BOLD | mark.HAS_FONT
_SPANS = mark.SPANS_COLUMNS | mark.SPANS_ROWS
_FEW_ROWS = 4


def variants(table: TableFacts, label: Label) -> Iterator[tuple[TableFacts, Label]]:
    grid = table.grid
    kind = label.kinds[0]
    if table.full_rows < 2:
        return
    yield _Bare(table.page, table.index, grid=_remarked(grid, lambda marks: marks & ~_EMPHASIS)), label
    if kind in DATA_KINDS:
        yield _Alone(table.page, table.index, grid=_remarked(grid, lambda marks: marks & _SPANS)), label
    if kind not in DATA_KINDS or grid.has_spans or table.full_rows < table.filled_rows:
        return
    if len(grid.rows) > 2 * _FEW_ROWS and not label.traits:
        few = Grid(grid.rows[:_FEW_ROWS], grid.width)
        yield TableFacts(table.page, table.index, grid=few), label
        yield _Alone(table.page, table.index, grid=_remarked(few, lambda _: 0)), label
    has_titles = bool(table.text_rows) and table.text_rows[0].bold_share == 1
    if label.kinds == ("horizontal",) and has_titles and grid.width > 3 and table.full_rows > 3:
        narrow = crop(grid, range(2 * _FEW_ROWS), range(2 + table.index % 2))
        plain = replace(label, traits=())
        yield TableFacts(table.page, table.index, grid=narrow), plain
        yield _Alone(table.page, table.index, grid=_remarked(narrow, lambda _: 0)), plain
    if kind == "matrix" and grid.width > 2:
        yield _Bare(table.page, table.index, grid=_transposed(grid.rows[:12])), label
    elif label.kinds == ("horizontal",) and has_titles and grid.width > 2 and len(grid.rows) > 1:
        vertical = replace(label, kinds=("vertical",))
        yield _Bare(table.page, table.index, grid=_transposed(grid.rows[:2])), vertical
        if grid.width > 3 and len(grid.rows) > 2:
            yield TableFacts(table.page, table.index, grid=_transposed(grid.rows[: 3 + table.index % 2])), vertical
    if label.kinds == ("horizontal",) and has_titles and grid.width < 5 and len(grid.rows) > 6:
        splitted = replace(label, traits=(*label.traits, "splitted"))
        yield TableFacts(table.page, table.index, grid=_side_by_side(grid)), splitted


class _Bare(TableFacts):
    """A table without what its element gives away."""

    has_head = has_caption = False


class _Alone(_Bare):
    """A table on a page of its own."""

    has_border = is_presentation = False
    depth = 0


def _remarked(grid: Grid, change: Callable[[int], int]) -> Grid:
    cells = {cell for row in grid.rows for cell in (*row.cells, *row.slots)}
    copies = {cell: Cell(cell.text, change(cell.marks), cell.element) for cell in cells}
    rows = [
        Row(row.element, "tbody", [copies[cell] for cell in row.cells], [copies[cell] for cell in row.slots])
        for row in grid.rows
    ]
    return Grid(rows, grid.width, grid.has_spans)


def _transposed(rows: list[Row]) -> Grid:
    columns = map(list, zip(*(row.slots for row in rows), strict=True))
    return Grid([Row(rows[0].element, "tbody", column, column) for column in columns], len(rows))


def _side_by_side(grid: Grid) -> Grid:
    header, *body = grid.rows
    half = len(body) // 2
    pairs = [(header, _remarked(Grid([header], grid.width), int).rows[0]), *zip(body[:half], body[half:], strict=False)]
    return Grid([Row(a.element, a.group, a.slots + b.slots, a.slots + b.slots) for a, b in pairs], 2 * grid.width)
