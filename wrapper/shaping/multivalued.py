"""Algorithms 6 and 7: lists become rows, and composed values columns."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from wrapper.model.budget import check_cells
from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import DerivedCell, Draft, PathCell
from wrapper.model.text import split_value
from wrapper.settings import Settings

Separators = Mapping[int, re.Pattern[str]]
"""By column, from 0."""


def lists_into_rows(draft: Draft, separators: Separators, settings: Settings) -> Draft:
    """One row for each combination of a row's items."""
    if not separators:
        return draft
    rows: list[Sequence[Cell]] = []
    warnings = list(draft.warnings)
    for number, row in enumerate(draft.rows, 1):
        items = [_pieces(cell, separators[at], settings) if at in separators else [cell] for at, cell in enumerate(row)]
        if prod(map(len, items)) > settings.max_list_rows:
            warnings.append(f"row {number} is not split: its lists would make over {settings.max_list_rows:,} rows")
            rows.append(row)
        else:
            rows += product(*items)
        check_cells(len(rows) * len(row), "the number of cells after lists are split", settings)
    return draft.after("split lists into rows", draft.columns, rows)._replace(warnings=tuple(warnings))


def composed_into_columns(draft: Draft, separators: Separators, settings: Settings) -> Draft:
    """One numbered column for each piece."""
    if not separators:
        return draft
    columns, rows = draft.columns, draft.rows
    for at in sorted(separators, reverse=True):
        pieces = [_pieces(row[at], separators[at], settings) for row in rows]
        width = max(map(len, pieces))
        if width == 1:
            continue
        check_cells((len(columns) + width) * len(pieces), "the number of cells after values are split", settings)
        path = columns[at]
        numbered = [(*path[:-1], f"{path[-1]}{number}") if path else () for number in range(1, width + 1)]
        columns = [*columns[:at], *numbered, *columns[at + 1 :]]
        rows = [
            [*row[:at], *own, *[BLANK] * (width - len(own)), *row[at + 1 :]]
            for row, own in zip(rows, pieces, strict=True)
        ]
    return draft.after("split composed values into columns", columns, rows)


def _pieces(cell: Cell, separator: re.Pattern[str], settings: Settings) -> list[Cell]:
    texts = [] if isinstance(cell, PathCell) else split_value(cell.text, separator, settings.keep_whole)
    if not texts or texts == [cell.text]:
        return [cell]
    return [
        DerivedCell(text, 0, tuple(link for link in cell.links if link.text in text or link.kind == "reference"), cell)
        for text in texts
    ]
