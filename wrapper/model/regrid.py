"""Make new grids by cropping, folding and joining others."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from wrapper.model.cell import BLANK, HUGE, Cell
from wrapper.model.grid import Context, Grid, Row


def whole(grid: Grid) -> Grid:
    """Return the grid with the full text of the cells that a glance has cut short."""
    if grid.is_whole:
        return grid
    read = {cell: grid.context.read_whole(row, cell) for row in grid.rows for cell in row.cells if cell.marks & HUGE}
    rows = []
    for row in grid.rows:
        cells, slots = ([read.get(cell, cell) for cell in some] for some in (row.cells, row.slots))
        rows.append(Row(cells, slots, row.group, row.origin, row.cell_origins))
    return replace(grid, rows=rows, is_whole=True)


def paragraphs_as_rows(grid: Grid) -> Grid:
    rows = []
    for row in grid.rows:
        paragraphs = grid.context.paragraphs(row, row.cells[0]) if grid.width == len(row.cells) == 1 else []
        if not paragraphs:
            rows.append(row)
        for paragraph in paragraphs:
            cells = [grid.context.read_paragraph(paragraph)]
            rows.append(Row(cells, cells, row.group, paragraph, [paragraph]))
    return replace(grid, rows=rows)


def crop(grid: Grid, rows: range, columns: Sequence[int]) -> Grid:
    """Keep these rows and columns, counted from 0."""
    cropped = []
    for row in grid.rows[rows.start : rows.stop]:
        slots = [row.slots[column] for column in columns if column < len(row.slots)]
        inside = set(slots)
        kept = {cell: origin for cell, origin in zip(row.cells, row.cell_origins, strict=True) if cell in inside}
        cropped.append(Row(list(kept), slots, row.group, row.origin, list(kept.values())))
    return replace(grid, rows=cropped)


def stack(head: Grid, body: Grid) -> Grid:
    """Return one grid of a header and a body that stand in two elements of the same width."""
    rows = [Row(row.cells, row.slots, "thead", row.origin, row.cell_origins) for row in head.rows]
    context = body.context.reaching(head.context, body.context)
    return replace(_of_all([body, head], [*rows, *body.rows]), context=context)


def below(grids: Sequence[Grid], context: Context) -> Grid:
    """Stack grids of one width, without the first rows that later ones repeat. `context` gives the table's number."""
    rows = list(grids[0].rows)
    top = [row.text for row in rows if row.text]
    for grid in grids[1:]:
        filled = [row for row in grid.rows if row.text]
        pairs = zip(filled[:-1], top, strict=False)
        repeated = {row for row, _ in takewhile(lambda pair: pair[0].text == pair[1], pairs)}
        rows += [row for row in grid.rows if row not in repeated]
    return replace(_of_all(grids, rows), context=context.reaching(grids[0].context, grids[-1].context))


def beside(earlier: Grid, later: Grid, *, is_turned: bool = False) -> Grid:
    """Join two grids of the same height side by side. The later one goes on the right, or left if `is_turned`."""
    left, right = (later, earlier) if is_turned else (earlier, later)
    rows = [_side_by_side(one, other, other.slots) for one, other in zip(left.rows, right.rows, strict=True)]
    return replace(_of_all([earlier, later], rows), context=earlier.context.reaching(earlier.context, later.context))


def in_pairs(grid: Grid) -> Grid:
    """Join each two rows into one, without the columns in which the second always shares the first's cell.

    A blank row takes the second's place, so that the numbers in a user's rules still count the page's rows.
    """
    pairs = list(zip(grid.rows[::2], grid.rows[1::2], strict=False))
    own = [at for at in range(grid.width) if any(one.slots[at] is not other.slots[at] for one, other in pairs)]
    rows = []
    for one, other in pairs:
        rows.append(_side_by_side(one, other, [other.slots[at] for at in own]))
        rows.append(Row((), [BLANK] * (grid.width + len(own)), other.group, other.origin, ()))
    rows += [last.with_slots([*last.slots, *[BLANK] * len(own)]) for last in grid.rows[2 * len(pairs) :]]
    return replace(grid, rows=rows)


def in_halves(grid: Grid) -> Grid | None:
    """Put the right half below the left one, unless a cell or a column lies in both."""
    middle, rows = grid.width // 2, range(len(grid.rows))
    if grid.width % 2 or not middle:
        return None
    if any(row.slots[middle - 1] is row.slots[middle] is not BLANK for row in grid.rows):
        return None
    left, right = (crop(grid, rows, range(start, start + middle)).rows for start in (0, middle))
    lower = [Row(row.cells, row.slots, "tbody", row.origin, row.cell_origins) for row in right]
    return replace(grid, rows=[*left, *lower])


def _side_by_side(left: Row, right: Row, slots: Sequence[Cell]) -> Row:
    origins = [*left.cell_origins, *right.cell_origins]
    return Row([*left.cells, *right.cells], [*left.slots, *slots], left.group, left.origin, origins)


def over(lower: Grid, upper: Grid) -> Grid:
    """Return the lower grid with its blanks filled from the upper one, which has the same size."""
    rows = []
    for row, other in zip(lower.rows, upper.rows, strict=True):
        slots = [own if own.text or not top.text else top for own, top in zip(row.slots, other.slots, strict=True)]
        origins = dict(zip([*row.cells, *other.cells], [*row.cell_origins, *other.cell_origins], strict=True))
        cells = [cell for cell in dict.fromkeys(slots) if cell in origins]
        rows.append(Row(cells, slots, row.group, row.origin, [origins[cell] for cell in cells]))
    return _of_all([lower, upper], rows)


def _of_all(grids: Sequence[Grid], rows: Sequence[Row]) -> Grid:
    has_spans, is_whole = any(grid.has_spans for grid in grids), all(grid.is_whole for grid in grids)
    return replace(grids[0], rows=rows, has_spans=has_spans, is_whole=is_whole)
