"""More examples from each labelled table: the same table as other authors would have written it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from wrapper.facts import TableFacts
from wrapper.facts.place import PlaceFacts
from wrapper.model import cell as mark
from wrapper.model.cell import Cell
from wrapper.model.grid import Context, Grid, Indentation, Row, RowStyle
from wrapper.model.regrid import crop
from wrapper.model.taxonomy import DATA_KINDS
from wrapper.networks.labels import Label

_EMPHASIS = mark.HEADER | mark.BOLD | mark.HAS_FONT
_FEW_ROWS = 4


def variants(table: TableFacts, label: Label) -> Iterator[tuple[TableFacts, Label]]:
    grid = table.grid
    kind, full_rows = label.kinds[0], table.sample.full_rows
    if full_rows < 2:
        return
    yield _uncaptioned(table, _with_marks(grid, lambda marks: marks & ~_EMPHASIS)), label
    if kind in DATA_KINDS:
        yield _standalone(table, _with_marks(grid, lambda marks: marks & mark.SPANS)), label
    if kind not in DATA_KINDS or grid.has_spans or full_rows < table.sample.filled_rows:
        return
    if len(grid.rows) > 2 * _FEW_ROWS and not label.traits:
        few = replace(grid, rows=grid.rows[:_FEW_ROWS])
        yield table.of_grid(few), label
        yield _standalone(table, _with_marks(few, lambda _: 0)), label
    has_titles = bool(table.text_rows) and table.text_rows[0].bold_share == 1
    if label.kinds == ("horizontal",) and has_titles and grid.width > 3 and full_rows > 3:
        narrow = crop(grid, range(2 * _FEW_ROWS), range(2 + table.context.index % 2))
        plain = replace(label, traits=label.traits and ())
        yield table.of_grid(narrow), plain
        yield _standalone(table, _with_marks(narrow, lambda _: 0)), plain
    if kind == "matrix" and grid.width > 2:
        yield _uncaptioned(table, _transposed(grid, 12)), label
    elif label.kinds == ("horizontal",) and has_titles and grid.width > 2 and len(grid.rows) > 1:
        vertical = replace(label, kinds=("vertical",))
        yield _uncaptioned(table, _transposed(grid, 2)), vertical
        if len(grid.rows) > 3:
            records = 3 + table.context.index % 5
            yield _standalone(table, _with_marks(_transposed(grid, 1 + records), lambda _: 0)), vertical
        if grid.width > 3 and len(grid.rows) > 2:
            yield table.of_grid(_transposed(grid, 3 + table.context.index % 2)), vertical
    if label.kinds == ("horizontal",) and has_titles and grid.width < 5 and len(grid.rows) > 6:
        splitted = replace(label, traits=None if label.traits is None else (*label.traits, "splitted"))
        yield table.of_grid(_side_by_side(grid)), splitted


def row_variants(table: TableFacts, label: Label) -> Iterator[tuple[TableFacts, Label]]:
    """Yield the table without its markup, and for some also without the header.

    Most headers are marked up, and would teach the network little about their wording.
    """
    if not label.header_rows or table.lone_rows:
        return
    grid = _with_marks(table.grid, lambda marks: marks & mark.SPANS)
    grid = replace(grid, context=cast(Context, _Unstyled(grid.context)))
    yield _standalone(table, grid), label
    body = _standalone(table, replace(grid, rows=grid.rows[max(label.header_rows) :]))
    if label.is_plain and len(body.text_rows) > 2 and table.context.index % 2:
        yield body, replace(label, header_rows=())


class _Unstyled:
    def __init__(self, context: Context) -> None:
        self._context = context

    def __getattr__(self, name: str) -> object:
        return getattr(self._context, name)

    def indentation(self, row: Row, cell: Cell) -> Indentation:
        return Indentation()

    def row_style(self, row: Row, cell: Cell) -> RowStyle:
        return RowStyle("", None, None)


class _Uncaptioned(PlaceFacts):
    has_caption = False


class _Standalone(_Uncaptioned):
    has_border = is_presentation = False
    depth = 0

    def raw_attribute(self, name: str) -> None:
        return None


def _uncaptioned(table: TableFacts, grid: Grid) -> TableFacts:
    """Return the facts of a grid as if its table had no caption."""
    return TableFacts(grid, table.settings, place=_Uncaptioned(grid.context))


def _standalone(table: TableFacts, grid: Grid) -> TableFacts:
    """Return the facts of a grid as if its table had no caption, no attributes and no table around it."""
    return TableFacts(grid, table.settings, place=_Standalone(grid.context))


def _row(cells: Sequence[Cell], slots: Sequence[Cell], group: str = "tbody") -> Row:
    """Return a row without origins, which no feature reads."""
    return Row(cells, slots, group, None, [None] * len(cells))


def _with_marks(grid: Grid, change: Callable[[int], int]) -> Grid:
    cells = {cell for row in grid.rows for cell in (*row.cells, *row.slots)}
    copies = {cell: Cell(cell.text, change(cell.marks)) for cell in cells}
    rows = [_row([copies[cell] for cell in row.cells], [copies[cell] for cell in row.slots]) for row in grid.rows]
    return replace(grid, rows=rows)


def _transposed(grid: Grid, rows: int) -> Grid:
    columns = zip(*(row.slots for row in grid.rows[:rows]), strict=True)
    return Grid(grid.context, [_row(column, column) for column in columns])


def _side_by_side(grid: Grid) -> Grid:
    header, *body = grid.rows
    half = len(body) // 2
    copy = _with_marks(replace(grid, rows=[header]), int).rows[0]
    pairs = [(header, copy), *zip(body[:half], body[half:], strict=False)]
    return Grid(grid.context, [_row(slots := [*a.slots, *b.slots], slots, a.group) for a, b in pairs])
