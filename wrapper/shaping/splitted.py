"""Algorithm 5: blocks that stand side by side are stacked, block after block as in the thesis's figure 25."""

from wrapper.facts.content import folded
from wrapper.reading.cell import Cell
from wrapper.shaping.sheet import Sheet


def stack_blocks(sheet: Sheet) -> bool:
    """Stack the blocks that repeat the same column titles. Says whether there were any."""
    width = len(sheet.columns) - sheet.shared
    titles = [tuple(map(folded, path)) for path in sheet.columns[:width]]
    periods = (period for period in range(1, width // 2 + 1) if titles == titles[:period] * (width // period))
    period = next(periods, 0)
    if not period or not any(titles):
        return False
    blocks = ((row[start : start + period], row[width:]) for start in range(0, width, period) for row in sheet.rows)
    sheet.rows = [block + shared for block, shared in blocks if any(cell.text for cell in block)]
    sheet.columns = sheet.columns[:period] + sheet.columns[width:]
    return True


def stack_pairs(rows: list[list[Cell]]) -> list[list[Cell]]:
    """The same for a vertical table, whose blocks are a name and a value each."""
    distinct = [list(dict.fromkeys(row)) for row in rows]
    pairs = (row[start : start + 2] for start in range(0, max(map(len, distinct)), 2) for row in distinct)
    return [pair if len(pair) == 2 else [*pair, Cell("")] for pair in pairs if any(cell.text for cell in pair)]
