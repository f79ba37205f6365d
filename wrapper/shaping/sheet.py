"""A table on its way to its shape."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from wrapper.reading.cell import Cell

Path = tuple[str, ...]
"""The levels of a column title or a row label. Empty for a column without a title."""


class Label(Cell):
    """A row's label with its ancestors. Its text is only the last level until the table is finished."""

    __slots__ = ("levels",)

    def __init__(self, levels: Path, cell: Cell) -> None:
        super().__init__(levels[-1], cell.marks, cell.element, cell.links)
        self.levels = levels


@dataclass(eq=False)
class Sheet:
    columns: list[Path]
    rows: list[list[Cell]]
    heading: str = ""
    shared: int = 0
    """How many last columns hold sections, which belong to every value of their row."""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def without_colon(text: str) -> str:
    return text.rstrip(":： ") or text


def levels_of(cells: Iterable[Cell]) -> Path:
    """The texts of a title's cells. A cell that spans several levels counts once."""
    levels = (cell.levels if isinstance(cell, Label) else (cell.line,) for cell in dict.fromkeys(cells) if cell.text)
    return tuple(level for some in levels for level in some)


def column_paths(header: Sequence[Sequence[Cell]], width: int) -> list[Path]:
    return [levels_of(cells) for cells in zip(*header, strict=True)] if header else [()] * width


def joined(cells: Sequence[Cell], between: str) -> Cell:
    if len(cells) == 1:
        return cells[0]
    links = tuple([link for cell in cells for link in cell.links])
    return Cell(between.join([cell.text for cell in cells]), cells[0].marks, cells[0].element, links)
