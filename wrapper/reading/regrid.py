"""The changes that `grid` rules make to a grid before anything else is decided."""

from turbohtml import Element, Text

from wrapper.reading.cell import HAS_BLOCK, Cell
from wrapper.reading.grid import Grid, Row
from wrapper.reading.page import Page
from wrapper.reading.text import read_text


def paragraphs_in(cell: Cell) -> list[Element]:
    """The paragraphs of a cell that holds nothing else."""
    if not cell.marks & HAS_BLOCK or cell.element is None:
        return []
    paragraphs = []
    for child in cell.element:
        if isinstance(child, Element) and child.tag == "p":
            paragraphs.append(child)
        elif isinstance(child, Element | Text) and child.text.strip():
            return []
    return paragraphs


def paragraphs_as_rows(page: Page, grid: Grid) -> Grid:
    rows = []
    for row in grid.rows:
        paragraphs = paragraphs_in(row.cells[0]) if grid.width == len(row.cells) == 1 else []
        if not paragraphs:
            rows.append(row)
        for paragraph in paragraphs:
            cell = read_text(page, [paragraph])
            cell.element = paragraph
            rows.append(Row(paragraph, row.group, [cell], [cell]))
    return Grid(rows, grid.width, grid.has_spans)


def crop(grid: Grid, rows: range, columns: range) -> Grid:
    """Keep these rows and columns, counted from 0."""
    cropped = []
    for row in grid.rows[rows.start : rows.stop]:
        slots = row.slots[columns.start : columns.stop]
        kept = set(slots)
        cropped.append(Row(row.element, row.group, [cell for cell in row.cells if cell in kept], slots))
    return Grid(cropped, len(cropped[0].slots) if cropped else 0, grid.has_spans)


def stack(head: Grid, body: Grid) -> Grid:
    """One grid of a header and a body that stand in two elements of the same width."""
    rows = [Row(row.element, "thead", row.cells, row.slots) for row in head.rows]
    return Grid(rows + body.rows, body.width, head.has_spans or body.has_spans)
