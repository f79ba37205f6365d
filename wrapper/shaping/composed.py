"""Algorithm 7: a column of composed values becomes one numbered column for each of their pieces."""

from collections.abc import Mapping

from wrapper.errors import past_limit
from wrapper.reading.cell import BLANK
from wrapper.settings import Settings
from wrapper.shaping.lists import Splitter
from wrapper.shaping.sheet import Sheet


def composed_into_columns(sheet: Sheet, splitters: Mapping[int, Splitter], settings: Settings) -> None:
    for column in sorted(splitters, reverse=True):
        pieces = [splitters[column](row[column]) for row in sheet.rows]
        width = max(map(len, pieces))
        if width == 1:
            continue
        if (len(sheet.columns) + width) * len(pieces) > settings.max_cells:
            raise past_limit("the number of cells after values are split", "max_cells", settings.max_cells)
        path = sheet.columns[column]
        numbered = [(*path[:-1], f"{path[-1]}{number}") if path else () for number in range(1, width + 1)]
        sheet.columns = [*sheet.columns[:column], *numbered, *sheet.columns[column + 1 :]]
        sheet.rows = [
            [*row[:column], *own, *[BLANK] * (width - len(own)), *row[column + 1 :]]
            for row, own in zip(sheet.rows, pieces, strict=True)
        ]
