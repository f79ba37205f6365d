"""Algorithm 2: a matrix is un-pivoted, to one row for each value and one column for each level of its header."""

from wrapper.model.budget import check_cells
from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import Draft, Path
from wrapper.settings import Settings


def unpivot(draft: Draft, labels: int, settings: Settings) -> Draft:
    """`labels` is the number of leading columns that name the rows. Without a header nothing changes."""
    end = len(draft.columns) - draft.shared
    cells = len(draft.rows) * len(draft.columns) * max(map(len, draft.columns))
    check_cells(cells, "the number of cells after un-pivoting", settings)
    depth = max(map(len, draft.columns[labels:end]), default=0)
    if not depth:
        return draft
    levels = [[*map(Cell, path), *[BLANK] * (depth - len(path))] for path in draft.columns[labels:end]]
    rows = [
        [*row[:labels], *level, value, *row[end:]]
        for row in draft.rows
        for level, value in zip(levels, row[labels:end], strict=True)
    ]
    titles: list[Path] = [*draft.columns[:labels], *[()] * depth]
    if labels == 1 and len(corner := titles[0]) == depth + 1:
        titles = [corner[-1:], *[(name,) for name in corner[:-1]]]  # the corner names the levels, and then the labels
    return draft.after("un-pivoted", [*titles, (), *draft.columns[end:]], rows)
