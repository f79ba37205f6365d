"""Make the columns that a reader sees from those that a page uses for spacing and alignment."""

from collections.abc import Sequence
from functools import reduce

from wrapper.model.cell import Cell
from wrapper.model.draft import Block, Rows, combined, has_text


def combine_columns(block: Block, groups: Sequence[Sequence[int]]) -> Block:
    """One column for each group. Those that are in no group are blank, and go."""
    size, width = len(block.header), len(block.records[0])
    if len(groups) == width and not block.is_irregular:
        return block
    cells: Rows = list(zip(*block.header, *block.records, strict=True))
    columns = [reduce(combined, [cells[at] for at in group]) for group in groups]
    columns = [column for place, column in enumerate(columns) if not _is_overhang(columns, place, size)]
    if len(columns) == width:
        return block
    rows = list(zip(*columns, strict=True))
    return Block(rows[:size], rows[size:], block.is_irregular, (*block.steps, "dropped spacer columns"))


def _is_overhang(columns: Rows, place: int, header_size: int) -> bool:
    """A column that has no values and no title of its own, since its every cell also lies in a neighbour."""

    def has_values(column: Sequence[Cell]) -> bool:
        return has_text(column[header_size:])

    if has_values(columns[place]):
        return False
    neighbours = [*columns[max(0, place - 1) : place], *columns[place + 1 : place + 2]]
    titles = [(level, cell) for level, cell in enumerate(columns[place][:header_size]) if cell.text]
    is_shared = all(any(cell is other[level] for other in neighbours) for level, cell in titles)
    return is_shared and any(map(has_values, neighbours))
