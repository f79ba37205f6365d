"""From a draft's cells to columns of text, which remember where each value stood but keep nothing of the page."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any

from wrapper.model.budget import Budget
from wrapper.model.cell import BLANK, HAS_UNORDERED_LIST, Cell, Link
from wrapper.model.columns import ROW_STEP, Column, Original, OriginalColumn, Path, Reference, text_column
from wrapper.model.draft import DerivedCell, Draft, PathCell, Rows, titled_paths
from wrapper.model.grid import Context, Grid
from wrapper.model.plain import TextRow, TextRowCell, other_than_plain, texts_of
from wrapper.settings import Settings

_LONGEST_VALUE = 80
_STACKED = re.compile(r"\n\W{0,3}\d")


class CellPlaces(dict[Cell, int]):
    """The place in a grid of each of its cells, and of cells derived from them. A merged cell has its first slot's."""

    def __init__(self, grid: Grid) -> None:
        self._starts = {}
        for number, row in zip(count(len(grid.rows), -1), reversed(grid.rows), strict=False):
            if type(slots := row.slots) is TextRow:
                self._starts[id(slots.texts)] = number * ROW_STEP + 1
            else:
                self.update(zip(reversed(slots), count(number * ROW_STEP + len(slots), -1), strict=False))
        self[BLANK] = 0

    def __missing__(self, cell: Cell) -> int:
        if isinstance(cell, DerivedCell):
            return self[cell.source]
        return self._starts[id(cell.row_texts)] + cell.column if type(cell) is TextRowCell else 0

    def of_columns(self, rows: Rows, width: int) -> list[Sequence[int]]:
        """Return the places of the values of each column."""
        if TextRow not in set(map(type, rows)):
            places = array("Q", map(self.__getitem__, chain.from_iterable(rows)))
            return [places[at::width] for at in range(width)]
        others = {number: array("Q", map(self.__getitem__, row)) for number, row in other_than_plain(rows)}
        starts = array("Q", [self._starts[id(row.texts)] if type(row) is TextRow else 0 for row in rows])
        return [_PlacesOfColumn(starts, others, at) for at in range(width)]


class _PlacesOfColumn(Sequence[int]):
    """The places of one column of a long table. For a `TextRow`, only the place of its first cell is stored."""

    def __init__(self, starts: Sequence[int], others: Mapping[int, Sequence[int]], at: int) -> None:
        self._starts, self._others, self._at = starts, others, at

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, row: Any) -> Any:
        return start + self._at if (start := self._starts[row]) else self._others[row][self._at]


def finish(
    draft: Draft, places: CellPlaces, context: Context, settings: Settings, budget: Budget
) -> list[OriginalColumn]:
    paths, width = titled_paths(draft), len(draft.columns)
    texts = tuple(chain.from_iterable(map(texts_of, draft.rows)))
    placed = places.of_columns(draft.rows, width)
    levels: list[dict[int, Path]] = [{} for _ in paths]
    links: list[dict[int, Sequence[Link]]] = [{} for _ in paths]
    for number, row in other_than_plain(draft.rows):
        for at, cell in enumerate(row):
            if type(cell) is Cell:
                continue
            if type(cell) is PathCell:
                levels[at][number] = cell.levels
            if cell.links:
                links[at][number] = cell.links
    # The characters are counted before repeated texts are copied, while they still take no memory.
    ancestors = [path[:-1] for own in levels for path in own.values()]
    budget.spend_characters(sum(map(len, chain(*paths, *ancestors, texts))))
    has_breaks = "\n" in "".join(texts)
    return [
        OriginalColumn(
            settings.separator.join(path),
            path,
            _written(texts[at::width], levels[at], settings) if has_breaks or levels[at] else texts[at::width],
            places=placed[at],
            levels=levels[at],
            references={row: found for row, own in links[at].items() if (found := references_in(own, context))},
            links=links[at],
            lines=_lines(texts[at::width]) if has_breaks else {},
        )
        for at, path in enumerate(paths)
    ]


def with_lists(columns: Sequence[OriginalColumn], draft: Draft) -> list[OriginalColumn]:
    """Return the columns with each item of a list on a line of its own, whatever stands in for other line breaks."""
    cells = ([row[at] for row in draft.rows] for at in range(len(columns)))
    return [
        column._replace(texts=tuple([cell.text for cell in own]))
        if own and own[0].marks & HAS_UNORDERED_LIST
        else column
        for column, own in zip(columns, cells, strict=True)
    ]


def references_in(links: Iterable[Link], context: Context) -> list[Reference]:
    return [Reference(link.text, context.footnote_at(link.address)) for link in links if link.kind == "reference"]


def _lines(texts: Sequence[str]) -> dict[int, list[str]]:
    stacked = enumerate(texts) if _STACKED.search("\0".join(texts)) else ()
    return {row: one.split("\n") for row, one in stacked if len(one) < _LONGEST_VALUE and _STACKED.search(one)}


def _written(texts: tuple[str, ...], levels: dict[int, Path], settings: Settings) -> tuple[str, ...]:
    """Join each label to its ancestors, and replace line breaks with the `line_break` setting."""
    if levels:
        texts = tuple([settings.separator.join(levels[row]) if row in levels else one for row, one in enumerate(texts)])
    if settings.line_break != "\n" and "\n" in "".join(texts):
        texts = tuple([text.replace("\n", settings.line_break) for text in texts])
    return texts


def with_link_columns(columns: Sequence[Column], original: Original, separator: str) -> Iterator[Column]:
    """Yield the columns of `original`, each followed by columns for the addresses of its links and images."""
    for column, own in zip(columns, original.columns, strict=True):
        yield column
        for kind in ("link", "image") if own.links else ():
            links = (own.links.get(row, ()) for row in range(len(own.texts)))
            texts = [" ".join(dict.fromkeys(link.address for link in row if link.kind == kind)) for row in links]
            if any(texts):
                yield text_column(separator.join([column.title, kind]), (*column.path, kind), texts)
