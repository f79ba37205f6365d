"""The result: one titled, rectangular table of text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, cast

from wrapper.extras import import_extra
from wrapper.language import load_rules
from wrapper.names import unique_names
from wrapper.values.columns import Column, convert

if TYPE_CHECKING:
    import pandas

_PANDAS_TYPES = {"str": str, "int": "Int64", "float": "float64", "date": "datetime64[s]"}
_ROWS_DISPLAYED = 50


class _Deferred:
    """A list field that can be given as a function, to be called when the field is first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, table: object, owner: type | None = None) -> list[str]:
        if table is None:
            return list  # type: ignore[return-value]  # the field's default
        if callable(value := vars(table)[self._name]):
            value = vars(table)[self._name] = value()
        return cast(list[str], value)

    def __set__(self, table: object, value: list[str] | Callable[[], list[str]]) -> None:
        vars(table)[self._name] = value


@dataclass(frozen=True, kw_only=True)
class Table:
    """One table of a page. Every value is text, and every row is as long as `columns`."""

    title: str | None = None
    columns: list[str]
    rows: list[list[str]] = field(repr=False)
    column_paths: list[list[str]] = field(default_factory=list, repr=False)
    """The levels of each column title, unjoined."""
    row_paths: list[list[str]] = field(default_factory=list, repr=False)
    """The levels of each row's label, unjoined."""
    notes: list[str] = field(default_factory=list, repr=False)
    warnings: list[str] = field(default_factory=list, repr=False)
    doubts: list[str] = field(default_factory=list, repr=False)
    """The decisions that were close, each with its other reading."""
    headings: list[str] = field(default_factory=list, repr=False)
    """The page's headings above the table, outermost first."""
    kind: str = "horizontal"
    traits: _Deferred = _Deferred()
    source: str | None = None
    index: int = 1
    """The place of the element among the page's tables, rejected ones too, from 1."""
    part: int = 1
    line: int | None = None
    decided_by: dict[str, str] = field(default_factory=dict, repr=False)
    """For find, grid, join, validity, kind, header and title, the name of the rule that decided, or `network`."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"traits": self.traits}

    def records(
        self, *, types: bool = False, locale: str = "en", missing_marks: Iterable[str] | None = None
    ) -> list[dict[str, Any]]:
        """A dict for each row. Equal titles become `Name`, `Name_2`...

        With `types`, a column becomes numbers or dates if all of it reads as such in `locale`. Its blanks and
        `missing_marks`, which are those of the default rules unless given, become None.
        """
        names = unique_names(self.columns)
        columns = columns_of(self, types, locale, missing_marks)
        return [dict(zip(names, row, strict=True)) for row in zip(*(one.values for one in columns), strict=True)]

    def to_pandas(
        self, *, types: bool = False, locale: str = "en", missing_marks: Iterable[str] | None = None
    ) -> "pandas.DataFrame":
        """A data frame, with the title, the notes and the source in its `attrs`. The arguments are as in `records`."""
        library = import_extra("pandas", "pandas")
        columns = columns_of(self, types, locale, missing_marks)
        series = (library.Series(one.values, dtype=_PANDAS_TYPES[one.type.__name__]) for one in columns)
        frame = library.DataFrame(dict(enumerate(series))).set_axis(self.columns, axis="columns")
        frame.attrs.update(title=self.title, notes=list(self.notes), source=self.source)
        return frame

    def _repr_html_(self) -> str:
        """How a notebook shows the table."""
        unshown = len(self.rows) - _ROWS_DISPLAYED
        remarks = [*([f"… and {unshown:,} more"] if unshown > 0 else []), *self.notes, *self.warnings]
        remarks += [f"Doubt: {doubt}" for doubt in self.doubts]
        caption = _elements("caption", [self.title] if self.title else [])
        body = "".join(f"<tr>{_elements('td', row)}</tr>" for row in self.rows[:_ROWS_DISPLAYED])
        # The classes keep MathJax from reading the text between two dollar signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><table>{caption}'
            f"<thead><tr>{_elements('th', self.columns)}</tr></thead><tbody>{body}</tbody></table>"
            f"{_elements('p', remarks)}</div>"
        )


def columns_of(table: Table, types: bool, locale: str, missing_marks: Iterable[str] | None) -> list[Column]:
    marks = tuple(load_rules().settings.missing_marks if missing_marks is None else missing_marks) if types else ()
    texts = ([row[at] for row in table.rows] for at in range(len(table.columns)))
    return [convert(column, locale, marks) if types else Column(str, column) for column in texts]


def _elements(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>".replace("\n", "<br>") for text in texts)
