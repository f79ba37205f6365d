"""New grids from old ones."""

from collections.abc import Sequence
from dataclasses import replace

from wrapper.model.cell import HUGE
from wrapper.model.grid import Grid, Row


def whole(grid: Grid) -> Grid:
    """The grid with all the text of the cells that were only glanced at."""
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
    """One grid of a header and a body that stand in two elements of the same width."""
    rows = [Row(row.cells, row.slots, "thead", row.origin, row.cell_origins) for row in head.rows]
    return Grid(body.context, [*rows, *body.rows], head.has_spans or body.has_spans, head.is_whole and body.is_whole)
