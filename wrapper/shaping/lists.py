"""Algorithm 6: a row with lists becomes one row for each combination of their items."""

from collections.abc import Callable, Mapping
from itertools import product
from math import prod

from wrapper.errors import past_limit
from wrapper.reading.cell import Cell
from wrapper.settings import Settings
from wrapper.shaping.sheet import Sheet

Splitter = Callable[[Cell], list[Cell]]


def lists_into_rows(sheet: Sheet, splitters: Mapping[int, Splitter], settings: Settings) -> None:
    rows: list[list[Cell]] = []
    for number, row in enumerate(sheet.rows, 1):
        items = [splitters[column](cell) if column in splitters else [cell] for column, cell in enumerate(row)]
        if prod(map(len, items)) > settings.max_list_rows:
            sheet.warnings.append(
                f"row {number} is not split: its lists would make over {settings.max_list_rows:,} rows"
            )
            rows.append(row)
        else:
            rows += map(list, product(*items))
        if len(rows) * len(row) > settings.max_cells:
            raise past_limit("the number of cells after lists are split", "max_cells", settings.max_cells)
    sheet.rows = rows
