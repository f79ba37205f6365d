"""Note where each value of a draft came from, without keeping its cells."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain

from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import DerivedCell, Draft, TidyCell
from wrapper.model.grid import Context, Grid
from wrapper.model.provenance import Reference, Slots, Trace


def slots_of(grid: Grid) -> Slots:
    return Slots(array("Q", map(id, chain.from_iterable([row.slots for row in grid.rows]))))


def trace(
    draft: Draft, rows: Sequence[list[str]], grid: Grid, slots: Slots, totals: frozenset[int], *, is_turned: bool
) -> Trace:
    """`rows` are the draft's as text, and `totals` the numbers of the grid's total rows."""
    cells = list(chain.from_iterable(draft.rows))
    values = array("Q", map(id, cells))
    references: dict[int, Sequence[Reference]] = {}
    measures = {}
    for position, cell in enumerate(cells) if set(map(type, cells)) != {Cell} else ():
        if type(cell) is Cell:
            continue
        if isinstance(cell, DerivedCell):
            values[position] = id(cell.source)
        if isinstance(cell, TidyCell):
            measures[position] = cell.measure
            own = [Reference("", note) for note in cell.notes]
        else:
            own = references_of([cell], grid.context) if cell.links else []
        if own:
            references[position] = own
    width = len(draft.columns)
    return Trace(
        slots,
        grid.width,
        values,
        width,
        [*rows],
        range(width),
        references,
        measures,
        totals,
        is_turned,
        id(BLANK),
    )


def references_of(cells: Iterable[Cell], context: Context) -> list[Reference]:
    links = (link for cell in cells for link in cell.links if link.kind == "reference")
    return [Reference(link.text, context.footnote_at(link.address)) for link in links]
