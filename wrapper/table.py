"""The result: one titled, rectangular table of text."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field, replace
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from wrapper.errors import OptionError, WrapperWarning, did_you_mean
from wrapper.language import load_rules
from wrapper.model.provenance import COLUMN_TYPES, Provenance, Texts
from wrapper.model.text import folded
from wrapper.names import short_digest, unique_names
from wrapper.settings import Settings, SettingValue
from wrapper.values.cell import Cell
from wrapper.values.frames import arrow_table, pandas_frame
from wrapper.values.view import View, roles_in

if TYPE_CHECKING:
    import pandas
    import pyarrow

    from wrapper.model.merger import Merger

T = TypeVar("T")
Types = bool | Mapping[str, str] | None
_ROWS_DISPLAYED = 50


class _Deferred(Generic[T]):
    """A list field that can be given as a function, to be called when the field is first read."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, table: object, owner: type | None = None) -> list[T]:
        if table is None:
            return list  # type: ignore[return-value]  # the field's default
        if callable(value := vars(table)[self._name]):
            value = vars(table)[self._name] = value()
        return cast(list[T], value)

    def __set__(self, table: object, value: list[T] | Callable[[], list[T]]) -> None:
        vars(table)[self._name] = value


@dataclass(frozen=True, kw_only=True)
class Table:
    """One table of a page. Every value is text, and every row is as long as `columns`."""

    title: str | None = None
    columns: list[str]
    rows: list[list[str]] = field(repr=False)
    column_paths: list[list[str]] = field(default_factory=list, repr=False)
    """The levels of each column title, unjoined."""
    row_paths: _Deferred[list[str]] = field(default=cast(_Deferred[list[str]], list), repr=False)
    """The levels of each row's label, unjoined."""
    roles: _Deferred[str] = field(default=cast(_Deferred[str], list), repr=False)
    """For each row, `record` or `total`."""
    notes: list[str] = field(default_factory=list, repr=False)
    warnings: list[str] = field(default_factory=list, repr=False)
    doubts: list[str] = field(default_factory=list, repr=False)
    """The decisions that were close, each with its other reading."""
    headings: list[str] = field(default_factory=list, repr=False)
    """The page's headings above the table, outermost first."""
    kind: str = "horizontal"
    traits: _Deferred[str] = _Deferred("traits")
    source: str | None = None
    index: int = 1
    """The place of the element among the page's tables, rejected ones too, from 1."""
    part: int = 1
    line: int | None = None
    decided_by: dict[str, str] = field(default_factory=dict, repr=False)
    """For find, grid, join, validity, kind, header and title, the name of the rule that decided, or `network`."""
    _provenance: InitVar[Provenance | None] = None
    _merger: InitVar["Merger | None"] = None

    def __post_init__(self, _provenance: Provenance | None, _merger: "Merger | None") -> None:
        vars(self).update(_provenance=_provenance, _merger=_merger)
        roles = vars(self)["roles"]
        if roles is list or (isinstance(roles, list) and len(roles) != len(self.rows)):  # as after `replace`
            texts = Texts(self.columns, self.rows, self.column_paths, [])
            vars(self)["roles"] = partial(roles_in, texts, _provenance) if _provenance else ["record"] * len(self.rows)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"traits": self.traits, "_cells": None}

    @property
    def cells(self) -> list[list[Cell]]:
        """A `Cell` for each value of `rows`. They are made when first asked for."""
        if vars(self).get("_cells") is None:
            vars(self)["_cells"] = view_of(self).cells()
        return cast(list[list[Cell]], vars(self)["_cells"])

    def records(
        self, *, types: Types = None, locale: str | None = None, missing_marks: Iterable[str] | None = None
    ) -> list[dict[str, Any]]:
        """A dict for each row. Equal titles become `Name`, `Name_2`...

        With `types`, a column becomes numbers or dates if all of it reads as such, and its blanks and `missing_marks`
        become None. `types={"Price": "number"}` also fixes the type of a column. A tidy table has types unless they
        are refused. Without `locale`, the table's numbers and the page's language show how they are written.
        """
        names = unique_names(self.columns)
        return [dict(zip(names, row, strict=True)) for row in self._view(types, locale, missing_marks).rows]

    def to_pandas(
        self,
        *,
        types: Types = None,
        locale: str | None = None,
        missing_marks: Iterable[str] | None = None,
        levels: bool = False,
    ) -> "pandas.DataFrame":
        """A data frame, with the title, the notes and the source in its `attrs`.

        With `levels`, titles and labels of several levels become a MultiIndex. The rest is as in `records`.
        """
        return pandas_frame(self._view(types, locale, missing_marks), about(self), levels=levels)

    def to_arrow(
        self, *, types: Types = None, locale: str | None = None, missing_marks: Iterable[str] | None = None
    ) -> "pyarrow.Table":
        """An Arrow table, with the title, the notes, the units and the source in its metadata."""
        return arrow_table(self._view(types, locale, missing_marks), about(self))

    def to_markdown(self) -> str:
        """GitHub-flavoured Markdown, under the title and above the notes. `wrapper.write` takes several tables."""
        from wrapper.output.api import as_text

        return as_text(self, "markdown")

    def to_xml(self, *, annotate: bool = False, doctype: bool = False) -> str:
        """A valid document of this table. `annotate` adds its origin, kind, rules and levels, and `doctype` the DTD."""
        from wrapper.output.api import as_text

        return as_text(self, "xml", annotate=annotate, doctype=doctype)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """https://arrow.apache.org/docs/format/CDataInterface/PyCapsuleInterface.html"""
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def _view(self, types: Types, locale: str | None, missing_marks: Iterable[str] | None) -> View:
        check_titles(types if isinstance(types, Mapping) else (), [self])
        view = view_of(self, types, locale, missing_marks)
        for message in (*view.warnings, *view.remarks):
            warnings.warn(f"table {self.index}: {message}", WrapperWarning, stacklevel=3)
        return view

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


# A field that is left out of `repr` cannot be declared with its descriptor.
Table.roles, Table.row_paths = _Deferred("roles"), _Deferred("row_paths")


def provenance_of(table: Table) -> Provenance | None:
    return cast(Provenance | None, vars(table).get("_provenance"))


def is_tidy(table: Table) -> bool:
    provenance = provenance_of(table)
    return provenance is not None and provenance.is_tidy


def is_long(table: Table) -> bool:
    """Whether it is a tidy matrix, which has a row for each value."""
    return is_tidy(table) and table.kind == "matrix" and "value" in table.columns


def merger_of(table: Table) -> "Merger | None":
    return cast("Merger | None", vars(table).get("_merger"))


def origins_of(table: Table) -> tuple[str, ...]:
    """Return a digest for each table of a page that this one holds, by which a later result is known as its successor.

    A table whose page has no lasting name, as a piped one, is known only by its content.
    """
    if (provenance := provenance_of(table)) and provenance.origins:
        return provenance.origins
    if table.source is None or table.source == "-" or table.source.startswith(("<", "/dev/", "/proc/")):
        return (short_digest((table.columns, table.rows)),)
    return (short_digest((table.source, table.index, table.part)),)


def about(table: Table) -> dict[str, object]:
    return {"title": table.title, "notes": list(table.notes), "source": table.source}


def view_of(
    table: Table,
    types: Types = False,
    locale: str | None = None,
    missing_marks: Iterable[str] | None = None,
    settings: Settings | None = None,
) -> View:
    """A table that comes from no page is read by `settings`, or else by the default rules."""
    provenance = provenance_of(table) or Provenance(settings or load_rules().settings)
    if provenance.trace is None and not provenance.is_tidy and _has_scale_column(table):
        provenance = provenance._replace(statement="none")  # a tidy table that was stored
    if missing_marks is not None and (marks := tuple(missing_marks)) != provenance.settings.missing_marks:
        provenance = provenance._replace(settings=replace(provenance.settings, missing_marks=marks))
    if isinstance(types, Mapping):
        wanted = {folded(title): checked_type(type) for title, type in types.items()}
        fixed = dict(enumerate(provenance.types))
        titles = enumerate(map(folded, table.columns))
        provenance = provenance._replace(types=[wanted.get(title, fixed.get(at, "")) for at, title in titles])
    texts = Texts(table.columns, table.rows, table.column_paths, table.row_paths)
    is_typed = provenance.is_tidy if types is None else isinstance(types, Mapping) or bool(types)
    return View(texts, provenance, [*table.notes, table.title or ""], locale, is_typed=is_typed)


def _has_scale_column(table: Table) -> bool:
    return {"value", "scale"} <= {*table.columns} or any(
        path[1:] and path[-1] == "scale" for path in table.column_paths
    )


def typing_settings(types: Types, locale: str | None) -> dict[str, SettingValue]:
    """The settings by which these two reach an extraction."""
    fixed = [f"{title}={checked_type(type)}" for title, type in types.items()] if isinstance(types, Mapping) else []
    return {name: value for name, value in (("column_types", fixed), ("locale", locale)) if value}


def has_column(table: Table, title: str) -> bool:
    return folded(title) in map(folded, table.columns)


def check_titles(titles: Iterable[str], tables: Sequence[Table]) -> None:
    for title in titles:
        if tables and not any(has_column(table, title) for table in tables):
            known = [column for table in tables for column in table.columns]
            raise OptionError(f"there is no column '{title}' to give a type{did_you_mean(title, known)}")


def checked_type(type: str) -> str:
    if type not in COLUMN_TYPES:
        raise OptionError(f"unknown type '{type}'; use one of {', '.join(COLUMN_TYPES)}")
    return type


def _elements(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>".replace("\n", "<br>") for text in texts)
