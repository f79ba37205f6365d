"""From a layout to the first drafts."""

from collections.abc import Sequence

from wrapper.model.budget import check_cells
from wrapper.model.cell import Cell
from wrapper.model.draft import Block, Draft, PathCell, column_paths
from wrapper.model.layout import Layout, Part, RowLabel
from wrapper.settings import Settings


def grid_draft(layout: Layout) -> tuple[Draft, list[str]]:
    """The grid as it stands under its header, and the texts of the rows above that."""
    grid, span = layout.grid, layout.header
    header = [row.slots for row in grid.rows[span.start : span.stop] if row.text]
    above, below = (grid.rows[: span.start], grid.rows[span.stop :]) if header else ((), grid.rows)
    body = [row.slots for row in below if row not in layout.title_rows]
    notes = [row.text for row in above if row.text and row not in layout.title_rows]
    return Draft(column_paths(header, grid.width), body), notes


def part_block(layout: Layout, part: Part, settings: Settings) -> Block:
    """A part's cells, each indented label with its ancestors."""
    header, is_irregular = [row.slots for row in part.header], layout.grid.has_spans or layout.label_columns > 1
    records = [row.slots for row in part.records]
    steps: tuple[str, ...] = ()
    if part.orders:
        records = [
            [row.slots[at] for at in part.orders[row]] if row in part.orders else row.slots for row in part.records
        ]
        steps += ("moved values under the titles of a shifted header",)
    if part.labels:
        levels = sum([label.depth + 1 for label in part.labels.values()])
        check_cells(levels, "the number of levels in a table's labels", settings)
        pairs = zip(records, map(part.labels.get, part.records), strict=True)
        records = [_labelled(slots, label) if label else slots for slots, label in pairs]
        steps += ("prefixed indented labels with their ancestors",)
    return Block(header, records, is_irregular, steps)


def _labelled(slots: Sequence[Cell], label: RowLabel) -> list[Cell]:
    path = PathCell(label.levels, label.cell)
    return [path if cell is label.cell else cell for cell in slots] if label.text else [path, *slots[1:]]


def horizontal_draft(block: Block) -> Draft:
    steps = (*block.steps, "joined header levels") if len(block.header) > 1 else block.steps
    return Draft(column_paths(block.header, len(block.records[0])), block.records, steps=steps)


def with_first_row_as_header(block: Block) -> Block:
    return block._replace(header=block.records[:1], records=block.records[1:]) if len(block.records) > 1 else block
