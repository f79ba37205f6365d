"""Note where each value of a draft came from, without keeping its cells."""

from array import array
from collections.abc import Iterable, Sequence

from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import Draft, Rows, TidyCell
from wrapper.model.grid import Context, Grid
from wrapper.model.plain import PlainCells, other_than_plain
from wrapper.model.provenance import Reference, Slots, Trace


def slots_of(grid: Grid) -> Slots:
    return _slots([row.slots for row in grid.rows], grid.width)


def trace(
    draft: Draft, rows: Sequence[list[str]], grid: Grid, slots: Slots, totals: frozenset[int], *, is_turned: bool
) -> Trace:
    """`rows` are the draft's as text, and `totals` the numbers of the grid's total rows."""
    references: dict[int, Sequence[Reference]] = {}
    measures = {}
    width = len(draft.columns)
    for number, row in other_than_plain(draft.rows):
        for position, cell in enumerate(row, number * width):
            if type(cell) is TidyCell:
                measures[position] = cell.measure
                if cell.notes:
                    references[position] = [Reference("", note) for note in cell.notes]
            elif cell.links and (own := references_of([cell], grid.context)):
                references[position] = own
    return Trace(
        slots,
        _slots(draft.rows, width),
        [*rows],
        range(width),
        references,
        measures,
        totals,
        is_turned,
        BLANK.identity,
    )


def references_of(cells: Iterable[Cell], context: Context) -> list[Reference]:
    links = (link for cell in cells for link in cell.links if link.kind == "reference")
    return [Reference(link.text, context.footnote_at(link.address)) for link in links]


def _slots(rows: Rows, width: int) -> Slots:
    listed: list[int] = []
    for row in rows:
        listed += [row.first_identity] if type(row) is PlainCells else [cell.identity for cell in row]
    return Slots(width, array("Q", listed), bytes([type(row) is PlainCells for row in rows]))
