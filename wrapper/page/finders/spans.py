"""Place merged cells in the grid: https://html.spec.whatwg.org/multipage/tables.html#forming-a-table"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter

from wrapper.model.budget import Budget
from wrapper.model.cell import BLANK, SPANS_COLUMNS, SPANS_ROWS, Cell

Span = tuple[int, int]
"""Columns and rows."""

_Placed = tuple[list[int], list[int], Sequence[Cell]]
"""The first column of each of a row's cells, its width, and the cell."""

_MOST_COLUMNS, MOST_ROWS = 1000, 65534
_LEADING_INTEGER = re.compile(r"[ \t\n\f\r]*\+?0*([0-9]{1,6})")


@lru_cache(maxsize=1024)
def read_span(columns: str | None, rows: str | None, rows_left: int) -> Span:
    """The span that two attributes ask for. It ends with its row group."""
    width = min(_integer(columns), _MOST_COLUMNS) or 1
    return width, 1 if rows is None else min(min(_integer(rows), MOST_ROWS) or rows_left, rows_left)


def span_marks(span: Span) -> int:
    return (SPANS_COLUMNS if span[0] > 1 else 0) | (SPANS_ROWS if span[1] > 1 else 0)


def _integer(value: str | None) -> int:
    match = _LEADING_INTEGER.match(value or "")
    return int(match[1]) if match else 1


def place(rows: Sequence[Sequence[Cell]], spans: dict[Cell, Span], budget: Budget) -> list[Sequence[Cell]]:
    """The slots of each row. A column in which no cell starts has no width on screen, and is left out."""
    widths = list(map(len, rows))
    budget.count_written(sum(widths))
    if not spans:
        width = max(widths, default=0)
        budget.spend_cells(width * len(rows))
        return [cells if own == width else _padded(cells, width) for cells, own in zip(rows, widths, strict=True)]
    placed: list[_Placed | None] = []  # None for a row that no span touches
    hanging: list[tuple[int, int, int, Cell]] = []  # start, end and last row of the cells that reach down
    used = set()
    charged = widest_plain = 0
    widths_of = {cell: width for cell, (width, _) in spans.items()}
    tall = {cell for cell, (_, height) in spans.items() if height > 1}
    for number, cells in enumerate(rows):
        above = sorted([one for one in hanging if one[2] >= number], key=itemgetter(0)) if hanging else []
        if not above and widths_of.keys().isdisjoint(cells):
            placed.append(None)
            widest_plain, hanging = max(widest_plain, len(cells)), []
            continue
        widths = [widths_of.get(cell, 1) for cell in cells]
        starts = _starts_around(above, widths) if above else [0, *accumulate(widths[:-1])]
        used.update(starts)
        hanging = above.copy()
        if not tall.isdisjoint(cells):
            own = zip(starts, widths, cells, strict=True)
            hanging += [(at, at + width, number + spans[one][1] - 1, one) for at, width, one in own if one in tall]
        if above:
            starts += [start for start, *_ in above]
            widths += [end - start for start, end, *_ in above]
            cells = [*cells, *[cell for *_, cell in above]]
            budget.spend_cells(len(above))
            charged += len(above)
        placed.append((starts, widths, cells))
    columns = sorted(used.union(range(widest_plain)))
    budget.spend_cells(len(columns) * len(rows) - charged)
    # Refused here, before anything goes over a long text once for each of its slots.
    repeated = [len(cell.text) * min(width, len(columns)) * height for cell, (width, height) in spans.items()]
    budget.check_characters(sum(repeated))
    return [
        _padded(cells, len(columns)) if row is None else _slots(row, columns)
        for cells, row in zip(rows, placed, strict=True)
    ]


def _starts_around(above: list[tuple[int, int, int, Cell]], widths: list[int]) -> list[int]:
    """Return the columns at which cells of these widths start, past those that reach down from above."""
    starts = []
    column = passed = 0
    for width in widths:
        while passed < len(above) and above[passed][0] <= column:
            column = max(column, above[passed][1])
            passed += 1
        starts.append(column)
        column += width
    return starts


def _padded(cells: Sequence[Cell], width: int) -> Sequence[Cell]:
    return cells if len(cells) == width else [*cells, *[BLANK] * (width - len(cells))]


def _slots(row: _Placed, columns: list[int]) -> list[Cell]:
    slots = [BLANK] * len(columns)
    every_column_is_used = columns[-1] == len(columns) - 1
    for start, width, cell in zip(*row, strict=True):
        end = start + width
        if not every_column_is_used:
            start, end = bisect_left(columns, start), bisect_left(columns, end)
        if end - start == 1:
            slots[start] = cell
        else:
            end = min(end, len(columns))
            slots[start:end] = [cell] * (end - start)
    return slots
