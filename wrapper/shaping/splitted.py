"""Algorithm 5: blocks that stand side by side are stacked, block after block as in the thesis's figure 25."""

from wrapper.model.cell import Cell
from wrapper.model.draft import Block, Draft
from wrapper.model.layout import Part
from wrapper.model.text import folded

_STEP = "stacked side-by-side blocks"


def stack_blocks(draft: Draft) -> Draft:
    """Stack the blocks that repeat the same column titles, if there are any."""
    width = len(draft.columns) - draft.shared
    titles = [tuple(map(folded, path)) for path in draft.columns[:width]]
    periods = (period for period in range(1, width // 2 + 1) if titles == titles[:period] * (width // period))
    period = next(periods, 0)
    if not period or not any(titles):
        return draft
    blocks = ((row[start : start + period], row[width:]) for start in range(0, width, period) for row in draft.rows)
    rows = [[*block, *shared] for block, shared in blocks if any(cell.text for cell in block)]
    return draft.after(_STEP, [*draft.columns[:period], *draft.columns[width:]], rows)


def stack_pairs(part: Part) -> Block:
    """The same for a vertical table, whose blocks are a name and a value each."""
    rows = [row.slots for row in (*part.header, *part.records)]
    used = [column for column in range(len(rows[0])) if any(row[column].text for row in rows)]
    distinct = [list(dict.fromkeys(row[column] for column in used)) for row in rows]
    pairs = (row[start : start + 2] for start in range(0, max(map(len, distinct)), 2) for row in distinct)
    stacked = [pair if len(pair) == 2 else [*pair, Cell("")] for pair in pairs if any(cell.text for cell in pair)]
    return Block((), stacked, steps=(_STEP,))
