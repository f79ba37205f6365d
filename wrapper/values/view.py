"""A table's values as they are asked for, as text or with types, and all that goes with them.

Every result is written through a view, so the modules that read values are imported only once something is read.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wrapper.lazy import lazy
from wrapper.model.provenance import Provenance, Texts
from wrapper.values.cell import Cell

if TYPE_CHECKING:
    from wrapper.values.annotations import Annotation
    from wrapper.values.columns import Column, Value
    from wrapper.values.reading import TableReader


class View:
    def __init__(
        self,
        texts: Texts,
        provenance: Provenance,
        about: Sequence[str] = (),
        locale: str | None = None,
        *,
        is_typed: bool = False,
    ) -> None:
        """`about` are the table's notes, and then its title."""
        self.texts = texts
        self.provenance = provenance
        self.is_typed = is_typed
        self._about = about
        self._locale = locale

    @lazy
    def reader(self) -> "TableReader":
        from wrapper.values.reading import TableReader

        return TableReader(self.texts, self.provenance, self._about, self._locale)

    def cells(self) -> list[list[Cell]]:
        from wrapper.values.cells import cells_of

        return cells_of(self.reader)

    @lazy
    def columns(self) -> "list[Column]":
        from wrapper.values.columns import Column, typed_column

        places = range(len(self.texts.columns))
        if self.is_typed:
            return [typed_column(self.reader, at) for at in places]
        return [Column(str, [row[at] for row in self.texts.rows]) for at in places]

    @property
    def rows(self) -> "Iterable[Sequence[Value]]":
        return zip(*(one.values for one in self.columns), strict=True) if self.is_typed else self.texts.rows

    @property
    def text_rows(self) -> Iterable[Sequence[str]]:
        """For a format without types. The texts of a tidy table are plain already."""
        if not self.is_typed or (self.provenance.is_tidy and not self.remarks):
            return self.texts.rows
        from wrapper.values.columns import as_text

        return (list(map(as_text, row)) for row in self.rows)

    @property
    def warnings(self) -> list[str]:
        return [text for column in self.columns for text in column.warnings] if self.is_typed else []

    @property
    def remarks(self) -> list[str]:
        return [text for column in self.columns for text in column.remarks] if self.is_typed else []

    @lazy
    def annotations(self) -> "list[Annotation]":
        from wrapper.values.annotations import annotations_of

        return annotations_of(self.reader, is_typed=self.is_typed)

    def of_column(self, at: int) -> dict[str, str | int]:
        """The unit and the scale that most of its rows have."""
        return self._by_column.get(at, {})

    @lazy
    def _by_column(self) -> dict[int, dict[str, str | int]]:
        columns: dict[int, dict[str, str | int]] = {}
        for key, value, column, row in self.annotations:
            if row is None:
                columns.setdefault(column, {})[key] = value
        return columns

    def described(self, names: Sequence[str]) -> list[dict[str, str | int]]:
        """The annotations as JSON has them, with rows from 1."""
        return [
            {"column": names[column], **({} if row is None else {"row": row + 1}), key: value}
            for key, value, column, row in self.annotations
        ]


def roles_in(texts: Texts, provenance: Provenance) -> list[str]:
    from wrapper.values.totals import roles_of

    return roles_of(View(texts, provenance).reader)
