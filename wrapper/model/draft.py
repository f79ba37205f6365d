"""A table while it is being shaped, and the changes that `edit` and `columns` rules make to it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from wrapper.model.cell import SPANS_ROWS, Cell, CellWithLinks, Link
from wrapper.model.columns import OriginalColumn, Path

Rows = Sequence[Sequence[Cell]]


class DerivedCell(CellWithLinks):
    """A cell that a shaper has made. Its `source` is the cell of the grid that it comes from."""

    __slots__ = ("source",)

    def __init__(self, text: str, marks: int, links: tuple[Link, ...], source: Cell) -> None:
        super().__init__(text, marks, links)
        self.source: Cell = source.source if isinstance(source, DerivedCell) else source


class PathCell(DerivedCell):
    """A label with its ancestors. Its text is only the last level until the table is finished."""

    __slots__ = ("levels",)

    def __init__(self, levels: Path, cell: Cell) -> None:
        super().__init__(levels[-1], cell.marks, cell.links, cell)
        self.levels = levels


class Block(NamedTuple):
    """A part's header and records, still in the columns of the page."""

    header: Rows
    records: Rows
    is_irregular: bool = False
    """Cells are merged, signs were rejoined, or labels stand in several columns."""
    steps: tuple[str, ...] = ()
    """A description of each shaping step so far."""


class Attribute(NamedTuple):
    """A row of a vertical table."""

    name: Sequence[Cell]
    slots: Sequence[Cell]
    """The row's slots outside the name columns."""

    @property
    def values(self) -> list[Cell]:
        return [cell for cell in dict.fromkeys(self.slots) if cell.text and cell not in self.name]

    @property
    def heads_group(self) -> bool:
        return bool(self.name and self.name[-1].text and self.name[-1].marks & SPANS_ROWS)


class Draft(NamedTuple):
    """Titled columns and their records."""

    columns: Sequence[Path]
    rows: Rows
    shared: int = 0
    """The number of columns at the end that hold sections, which apply to every value of their row."""
    warnings: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    """A description of each shaping step so far."""
    unfiltered: Sequence[OriginalColumn] = ()
    """Its columns before an `edit` rule first left out rows."""
    added: tuple[str, ...] = ()
    """The titles of the columns that `edit` rules have added."""
    cross_tab: "Draft | None" = None
    """What it was before it was un-pivoted."""

    def after(self, step: str, columns: Sequence[Path], rows: Rows) -> "Draft":
        """Return the draft with new columns and rows, and with `step` added to its steps."""
        return self._replace(columns=columns, rows=rows, steps=(*self.steps, step))


def levels_of(cells: Iterable[Cell]) -> Path:
    """Return the texts of a title's cells. A cell that spans several levels counts once."""
    levels: Path = ()
    for cell in dict.fromkeys(cells):
        if cell.text:
            levels += cell.levels if type(cell) is PathCell else (cell.line,)
    return levels


def column_paths(header: Rows, width: int) -> list[Path]:
    return _spread([levels_of(cells) for cells in zip(*header, strict=True)]) if header else [()] * width


def _spread(paths: list[Path]) -> list[Path]:
    """Give an upper title to all of its group, if it stands over one column only and the groups are alike.

    A sheet centres `2030` across `Boys` and `Girls` without merging its cells, or writes it over the first quarter.
    """
    depth = max(map(len, paths), default=0)
    starts = [at for at, path in enumerate(paths) if len(path) == depth > 1]
    size = max((after - before for before, after in pairwise(starts)), default=0)
    lower = [path[1:] if at in starts else path for at, path in enumerate(paths)]
    names = {paths[at][0] for at in starts}
    if size < 2 or len(names) < 2 or any(path[0] in names for path in lower if path):
        return paths
    for offset in range(min(size, starts[0] + 1)):
        edges = [at - offset for at in (*starts, starts[-1] + size)]
        groups = [lower[start:end] for start, end in pairwise(edges)]
        is_start = not edges[0] or lower[edges[0] - 1] not in groups[0]
        if is_start and _are_alike(groups) and all(len(path) in (0, depth - 1) for group in groups for path in group):
            spans = zip(starts, map(range, edges, edges[1:]), strict=True)
            uppers = {at: paths[start][:1] for start, span in spans for at in span}
            return [(*uppers[at], *path) if path and at in uppers else path for at, path in enumerate(lower)]
    return paths


def _are_alike(groups: Sequence[list[Path]]) -> bool:
    """Tell whether the groups have the same titles.

    The first may start late and the last may end early, as years of quarters do.
    """
    first, *middle, last = groups
    whole = max(groups, key=len)
    return all(group == whole for group in middle) and first == whole[-len(first) :] and last == whole[: len(last)]


def corner_of(titles: Sequence[Path], labels: int) -> int:
    """Return the label column whose title may name the header's levels too. A pivot table has those in the last."""
    depth = max(map(len, titles[labels:]), default=0)
    return labels - 1 if labels > 1 and len(titles[labels - 1]) > max(depth, len(titles[0])) else 0


def has_text(cells: Iterable[Cell]) -> bool:
    return any(cell.text for cell in cells)


def joined(cells: Sequence[Cell], between: str, main: int = 0) -> Cell:
    """Return one cell with the texts and links of all these. It takes its place in the grid from `cells[main]`."""
    if len(cells) == 1:
        return cells[0]
    links = tuple([link for cell in cells for link in cell.links])
    return DerivedCell(between.join([cell.text for cell in cells]), cells[0].marks, links, cells[main])


def combined(left: Sequence[Cell], right: Sequence[Cell]) -> Sequence[Cell]:
    """Merge two columns that never have different texts in the same row."""
    return [other if other.text else one for one, other in zip(left, right, strict=True)]


def generated_title(number: int) -> str:
    """Return the title of the `number`th column that the page left without one."""
    return f"attribute_{number}"


def titled_paths(draft: Draft) -> list[Path]:
    """Return the paths of a draft's columns, with a generated title for each column that has none."""
    numbers = count(1)
    return [path or (generated_title(next(numbers)),) for path in draft.columns]


def titles_of(draft: Draft, separator: str) -> list[str]:
    """Return the titles of a draft's columns as the result will have them."""
    return [separator.join(path) for path in titled_paths(draft)]


def is_generated_title(title: str) -> bool:
    return title.startswith("attribute_") and title.removeprefix("attribute_").isdecimal()


class Change(NamedTuple):
    texts: Mapping[int, Sequence[str]]
    """All the texts of each changed column, by its index."""


class Cut(NamedTuple):
    column: int
    pattern: re.Pattern[str]
    titles: Sequence[str]


class Addition(NamedTuple):
    title: str
    texts: Sequence[str]
    source: int | None
    """The column that the values come from."""
    is_label: bool
    """Whether the column labels the rows of a matrix, and so applies to every value of its row."""


class Filter(NamedTuple):
    records: Sequence[int]
    """The indexes of the records that are kept."""


Edit = Change | Cut | Addition | Filter


class Arrangement(NamedTuple):
    """The columns that a `columns` rule selects, in their order and with their new titles."""

    columns: Sequence[tuple[int | None, str]]
    """For each column of the result, its place in the table, or None for a blank one, and its title."""
    warnings: Sequence[str] = ()
    failure: str = ""
    details: Collection[int] = ()
    """The columns of units, scales and notes, each of which follows the column that it describes."""
