"""Rows of nothing but text, whose cells are made only if something asks for one.

A long table of them is read, decided and shaped on its texts. Its cells would take as long again, mostly because the
cycle collector goes over every one of them time after time.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from wrapper.model.cell import Cell


class PlainCell(Cell):
    """It knows its row by that row's texts, since a reference to the row would make a cycle."""

    __slots__ = ("column", "row_texts")

    def __init__(self, texts: tuple[str, ...], column: int, marks: int) -> None:
        super().__init__(texts[column], marks)
        self.row_texts, self.column = texts, column


class PlainCells(Sequence[Cell]):
    __slots__ = ("_cells", "_first_marks", "_whole", "marks", "texts")

    def __init__(self, texts: tuple[str, ...], first_marks: int, marks: int, whole: "PlainCells | None" = None) -> None:
        """With `whole`, these are those of its cells that have text."""
        self.texts: Final = texts
        self.marks: Final = marks
        """Those of every cell after the first."""
        self._first_marks = first_marks
        self._whole = whole
        self._cells: list[Cell] | None = None

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: Any) -> Any:
        return (self._cells or self._make())[index]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells or self._make())

    def index(self, value: Cell, *bounds: int) -> int:
        return (self._cells or self._make()).index(value, *bounds)

    def _make(self) -> list[Cell]:
        if self._whole:
            self._cells = [cell for cell in self._whole if cell.text]
        else:
            texts = self.texts
            self._cells = [PlainCell(texts, at, self.marks if at else self._first_marks) for at in range(len(texts))]
        return self._cells


def texts_of(cells: Sequence[Cell]) -> Sequence[str]:
    return cells.texts if type(cells) is PlainCells else [cell.text for cell in cells]


def with_text(cells: Sequence[Cell]) -> Sequence[Cell]:
    if type(cells) is PlainCells:
        return cells if all(cells.texts) else PlainCells(tuple(filter(None, cells.texts)), 0, cells.marks, cells)
    filled = [cell for cell in cells if cell.text]
    return cells if len(filled) == len(cells) else filled


def other_than_plain(rows: Sequence[Sequence[Cell]]) -> Iterator[tuple[int, Sequence[Cell]]]:
    """The rows that may hold more than plain cells, with their places."""
    return ((place, row) for place, row in enumerate(rows) if type(row) is not PlainCells)
