"""The result: one titled, rectangular table of text, and the ways to read and write it."""

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from itertools import product
from typing import TYPE_CHECKING, Any, cast

from wrapper.errors import OptionError, WrapperWarning, did_you_mean
from wrapper.formats.catalogue import CHUNK_SIZE, FORMATS, FormatOptions
from wrapper.language import load_rules
from wrapper.model.changes import content_of
from wrapper.model.readings import COLUMN_TYPES
from wrapper.model.result import Cell, Content, Result
from wrapper.model.text import folded
from wrapper.names import unique_names
from wrapper.settings import Settings, SettingValue
from wrapper.values.frames import arrow_table, pandas_frame
from wrapper.values.view import View

if TYPE_CHECKING:
    import pandas
    import pyarrow

Types = bool | Mapping[str, str] | None
_ROWS_DISPLAYED = 50


@dataclass(frozen=True, kw_only=True)
class Table(Result):
    """One table of a page. Every value is text, and every row is as long as `columns`."""

    def __post_init__(self, _content: Content | None) -> None:
        super().__post_init__(_content)
        given = vars(self)
        if not callable(given["roles"]) and not callable(given["rows"]) and len(self.roles) != len(self.rows):
            # It was built by hand, or `replace` gave it other rows.
            alone = Result(columns=self.columns, rows=self.rows, column_paths=self.column_paths, _content=_content)
            given["roles"] = partial(_roles_of, alone) if _content else ["record"] * len(self.rows)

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
        return pandas_frame(self._view(types, locale, missing_marks), levels=levels)

    def to_arrow(
        self, *, types: Types = None, locale: str | None = None, missing_marks: Iterable[str] | None = None
    ) -> "pyarrow.Table":
        """An Arrow table, with the title, the notes, the units and the source in its metadata."""
        return arrow_table(self._view(types, locale, missing_marks))

    def to_markdown(self) -> str:
        """GitHub-flavoured Markdown, under the headings and above the notes. `wrapper.write` takes several tables."""
        return self._as_text("markdown", FormatOptions())

    def to_chunks(self, size: int = CHUNK_SIZE) -> list[dict[str, Any]]:
        """Pieces for retrieval of up to `size` characters, each with a `text` that stands alone and its `metadata`."""
        from wrapper.formats.chunks import chunks_of

        return list(chunks_of(view_of(checked_table(self), None), FormatOptions(chunk_size=size).chunk_size))

    def to_xml(self, *, annotate: bool = False, doctype: bool = False) -> str:
        """A valid document of this table. `annotate` adds all that is known of it, and `doctype` the DTD."""
        return self._as_text("xml", FormatOptions(annotate=annotate, doctype=doctype))

    def _as_text(self, format: str, options: FormatOptions) -> str:
        FORMATS[format].load_writer()([view_of(checked_table(self))], stream := io.BytesIO(), options)
        return stream.getvalue().decode()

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


Tables = Table | Iterable[Table]


def checked_tables(tables: Tables, name: str = "tables") -> list[Table]:
    """Return the tables that a caller has given as the argument `name`."""
    is_several = isinstance(tables, Iterable) and not isinstance(tables, str | bytes)
    given = list(tables) if is_several else [tables]  # type: ignore[arg-type]
    for table in given:
        if not isinstance(table, Table):
            raise OptionError(f"{name} takes a Table or several, as `extract` gives them, not {type(table).__name__}")
    return list(map(checked_table, cast(list[Table], given)))


def checked_table(table: Table) -> Table:
    """Return a table whose fields agree with each other, though it was built or changed by hand."""
    content = content_of(table)
    if content is vars(table)["_content"]:
        return table
    labels = table.row_paths if len(table.row_paths) == len(table.rows) else [row[:1] for row in table.rows]
    return replace(table, column_paths=[list(one.path) for one in content.columns], row_paths=labels, _content=content)


def view_of(
    table: Result, types: Types = False, locale: str | None = None, missing_marks: Iterable[str] | None = None
) -> View:
    content = content_of(table)
    if isinstance(types, Mapping):
        fixed = fixed_types(types.items(), [one.title for one in content.columns])
        columns = [one._replace(type=fixed.get(at, one.type)) for at, one in enumerate(content.columns)]
        content = content._replace(columns=columns)
    if locale == "":
        raise OptionError("unknown locale ''; give one such as en or de_CH, or none")
    changes: dict[str, Any] = {"locale": locale} if locale else {}
    if isinstance(missing_marks, str):
        raise OptionError(f"missing_marks takes a list, such as [{missing_marks!r}]")
    changes |= {} if missing_marks is None else {"missing_marks": tuple(missing_marks)}
    is_typed = content.is_tidy if types is None else isinstance(types, Mapping) or bool(types)
    return View(table, content, _default_settings, changes, is_typed=is_typed)


def roles_in(content: Content) -> list[str]:
    """Return `total` or `record` for each row."""
    totals = View(Result(columns=[], rows=[]), content, _default_settings).totals()
    return ["total" if row in totals else "record" for row in range(content.height)]


def _roles_of(result: Result) -> list[str]:
    return roles_in(content_of(result))


def _default_settings() -> Settings:
    return load_rules().settings


def typing_settings(types: Types, locale: str | None) -> dict[str, SettingValue]:
    """The settings by which these two reach an extraction."""
    fixed = [f"{title}={checked_type(type)}" for title, type in types.items()] if isinstance(types, Mapping) else []
    return {name: value for name, value in (("column_types", fixed), ("locale", locale)) if value}


def places_named(name: str, titles: Sequence[str]) -> list[int]:
    """Return the places of the columns that a user means by a name. `Name_2` is the second `Name`.

    A title that is spelled just so goes before one in another case or spacing.
    """
    for is_exact, names in product((True, False), (titles, unique_names(titles))):
        if places := [at for at, one in enumerate(names) if (one == name if is_exact else folded(one) == folded(name))]:
            return places
    return []


def place_named(name: str, table: Table) -> int | None:
    """Return the place of the first column that a user means by a name."""
    return min(places_named(name, table.columns), default=None)


def fixed_types(types: Iterable[tuple[str, str]], titles: Sequence[str]) -> dict[int, str]:
    """Return by their places the types of the columns that are named."""
    checked = [(name, checked_type(type)) for name, type in types]
    return {at: type for name, type in checked for at in places_named(name, titles)}


def check_titles(titles: Iterable[str], tables: Sequence[Table]) -> None:
    for title in titles:
        if tables and not any(places_named(title, table.columns) for table in tables):
            known = [column for table in tables for column in table.columns]
            raise OptionError(f"there is no column '{title}' to give a type{did_you_mean(title, known)}")


def checked_type(type: str) -> str:
    if type not in COLUMN_TYPES:
        raise OptionError(f"unknown type '{type}'; use one of {', '.join(COLUMN_TYPES)}")
    return type


def _elements(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>".replace("\n", "<br>") for text in texts)
