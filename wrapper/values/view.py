"""A table's values as they are asked for, as text or with types, and all that goes with them."""

from collections.abc import Iterable, Sequence

from wrapper.lazy import lazy
from wrapper.values.annotations import Annotation, annotations_of
from wrapper.values.columns import Column, Value, as_text, typed_column
from wrapper.values.reading import TableReader


class View:
    def __init__(self, reader: TableReader, *, is_typed: bool) -> None:
        self.reader = reader
        self.is_typed = is_typed

    @lazy
    def columns(self) -> list[Column]:
        texts = self.reader.texts
        if self.is_typed:
            return [typed_column(self.reader, at) for at in range(len(texts.columns))]
        return [Column(str, [row[at] for row in texts.rows]) for at in range(len(texts.columns))]

    @property
    def rows(self) -> Iterable[Sequence[Value]]:
        return zip(*(one.values for one in self.columns), strict=True) if self.is_typed else self.reader.texts.rows

    @property
    def text_rows(self) -> Iterable[Sequence[str]]:
        """For a format without types. The texts of a tidy table are plain already."""
        is_plain = not self.is_typed or self.reader.provenance.is_tidy
        return self.reader.texts.rows if is_plain else (list(map(as_text, row)) for row in self.rows)

    @property
    def warnings(self) -> list[str]:
        return [text for column in self.columns for text in column.warnings] if self.is_typed else []

    @property
    def remarks(self) -> list[str]:
        return [text for column in self.columns for text in column.remarks] if self.is_typed else []

    @lazy
    def annotations(self) -> list[Annotation]:
        return annotations_of(self.reader, self.columns)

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
