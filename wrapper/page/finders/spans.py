"""Place merged cells in the grid: https://html.spec.whatwg.org/multipage/tables.html#forming-a-table"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from wrapper.model.budget import Budget
from wrapper.model.cell import BLANK, SPANS_COLUMNS, SPANS_ROWS, Cell

Span = tuple[int, int]
"""Columns and rows."""

_MOST_COLUMNS, MOST_ROWS = 1000, 65534
_LEADING_INTEGER = re.compile(r"[ \t\n\f\r]*\+?0*([0-9]{1,6})")


def read_span(columns: str | None, rows: str | None, rows_left: int) -> Span:
    """The span that two attributes ask for. It ends with its row group."""
    width = min(_integer(columns), _MOST_COLUMNS) or 1
    return width, 1 if rows is None else min(min(_integer(rows), MOST_ROWS) or rows_left, rows_left)


def span_marks(span: Span) -> int:
    return (SPANS_COLUMNS if span[0] > 1 else 0) | (SPANS_ROWS if span[1] > 1 else 0)


@lru_cache(maxsize=256)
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
    placed: list[list[tuple[int, int, Cell]] | None] = []  # None for a row that no span touches
    hanging: list[tuple[int, int, int, Cell]] = []  # start, end and last row of the cells that reach down
    starts = set()
    charged = widest_plain = 0
    spanning = spans.keys()
    for number, cells in enumerate(rows):
        if not hanging and spanning.isdisjoint(cells):
            placed.append(None)
            widest_plain = max(widest_plain, len(cells))
            continue
        above = sorted([one for one in hanging if one[2] >= number], key=lambda one: one[0]) if hanging else []
        hanging = above.copy()
        row = []
        column = passed = 0
        for cell in cells:
            while passed < len(above) and above[passed][0] <= column:
                column = max(column, above[passed][1])
                passed += 1
            width, height = spans.get(cell, (1, 1))
            starts.add(column)
            row.append((column, column + width, cell))
            if height > 1:
                hanging.append((column, column + width, number + height - 1, cell))
            column += width
        if above:
            row += [(start, end, cell) for start, end, _, cell in above]
            budget.spend_cells(len(above))
            charged += len(above)
        placed.append(row)
    columns = sorted(starts.union(range(widest_plain)))
    budget.spend_cells(len(columns) * len(rows) - charged)
    # Refused here, before anything goes over a long text once for each of its slots.
    repeated = (len(cell.text) * min(width, len(columns)) * height for cell, (width, height) in spans.items())
    budget.check_characters(sum(repeated))
    return [
        _padded(cells, len(columns)) if row is None else _slots(row, columns)
        for cells, row in zip(rows, placed, strict=True)
    ]


def _padded(cells: Sequence[Cell], width: int) -> Sequence[Cell]:
    return cells if len(cells) == width else [*cells, *[BLANK] * (width - len(cells))]


def _slots(row: list[tuple[int, int, Cell]], columns: list[int]) -> list[Cell]:
    slots = [BLANK] * len(columns)
    every_column_is_used = columns[-1] == len(columns) - 1
    for start, end, cell in row:
        if not every_column_is_used:
            start, end = bisect_left(columns, start), bisect_left(columns, end)
        if end - start == 1:
            slots[start] = cell
        else:
            end = min(end, len(columns))
            slots[start:end] = [cell] * (end - start)
    return slots
