"""Rows as parallel lists of texts and marks, whose cells are made only if something asks for one.

A long table is read, decided and shaped on these lists. Its cells would take as long again, mostly because the cycle
collector goes over every one of them time after time.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, Final

from wrapper.model.cell import Cell


class TextRowCell(Cell):
    """A cell of a `TextRow`. It refers to the row's texts, since a reference to the row itself would make a cycle."""

    __slots__ = ("column", "row_texts")

    def __init__(self, texts: tuple[str, ...], column: int, marks: int) -> None:
        super().__init__(texts[column], marks)
        self.row_texts, self.column = texts, column


class TextRow(Sequence[Cell]):
    """A row stored as texts and marks. None of its cells has a span, a line break, a link's address or a reference."""

    __slots__ = ("_cells", "_whole", "marks", "pattern", "texts")

    def __init__(
        self, texts: tuple[str, ...], marks: tuple[int, ...], whole: "TextRow | None" = None, pattern: object = None
    ) -> None:
        """`whole` is given if this row consists of those cells of `whole` that have text."""
        self.texts: Final = texts
        self.marks: Final = marks
        self.pattern: Final = pattern
        """The pattern of the row's markup. Rows that share one, other than None, have the same indentation."""
        self._whole = whole
        self._cells: dict[int, Cell] | None = None

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self.texts))[index]
        return self._cell(places) if isinstance(places, int) else list(map(self._cell, places))

    def __iter__(self) -> Iterator[Cell]:
        return map(self._cell, range(len(self.texts)))

    def index(self, value: Cell, *bounds: int) -> int:
        if type(value) is TextRowCell and value.row_texts is self.texts and not bounds:
            return value.column
        return list(self).index(value, *bounds)

    def _cell(self, at: int) -> Cell:
        if self._cells is None:
            whole = self._whole
            self._cells = dict(enumerate(compress(whole, whole.texts))) if whole else {}
        if (cell := self._cells.get(at)) is None:
            cell = self._cells[at] = TextRowCell(self.texts, at, self.marks[at])
        return cell


def texts_of(cells: Sequence[Cell]) -> Sequence[str]:
    return cells.texts if type(cells) is TextRow else [cell.text for cell in cells]


def with_text(cells: Sequence[Cell]) -> Sequence[Cell]:
    if type(cells) is TextRow:
        texts = cells.texts
        return cells if all(texts) else TextRow(tuple(filter(None, texts)), tuple(compress(cells.marks, texts)), cells)
    filled = [cell for cell in cells if cell.text]
    return cells if len(filled) == len(cells) else filled


def other_than_plain(rows: Sequence[Sequence[Cell]]) -> Iterator[tuple[int, Sequence[Cell]]]:
    """Yield each row that is no `TextRow`, and so may hold more than texts and marks, with its index."""
    return ((place, row) for place, row in enumerate(rows) if type(row) is not TextRow)
