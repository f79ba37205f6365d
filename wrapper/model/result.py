"""The fields of a result. `Table` adds the ways to read and write it."""

from collections.abc import Callable, Sequence
from dataclasses import InitVar, dataclass, field, fields
from functools import partial
from typing import Any, NamedTuple, TypeVar

from wrapper.model.columns import Column, rows_of
from wrapper.model.merger import Merger
from wrapper.model.readings import Time
from wrapper.names import short_digest


@dataclass(frozen=True, slots=True)
class Cell:
    """One value of a table. The amount that it stands for is `value * scale`."""

    text: str
    row: int | None = None
    """Its place in the page's grid, from 1. None for a value that no cell of the page holds."""
    column: int | None = None
    value: int | float | Time | None = None
    """As shown, with its sign. None for text, and for a bound, a range or a number with its spread."""
    unit: str | None = None
    scale: int = 1
    notes: list[str] = field(default_factory=list, hash=False)
    """The footnotes that its marks refer to, or the bare marks where the page does not explain them."""


class Content(NamedTuple):
    """What a result is made of. Its `columns`, `column_paths` and `rows` are views of this."""

    columns: Sequence[Column]
    is_tidy: bool = False
    merger: Merger | None = None
    origins: tuple[str, ...] = ()
    """For a merged or joined table, the digests of the tables that it was made of."""

    @property
    def height(self) -> int:
        return len(self.columns[0].texts) if self.columns else 0

    @property
    def is_long(self) -> bool:
        """Whether it is a tidy matrix, which has a row for each value."""
        return any(column.role == "value" for column in self.columns)


class _Deferred:
    """A field that can be given as a function, which is called when the field is first read."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, result: object, owner: type | None = None) -> Any:
        if result is None:
            return self
        if callable(value := vars(result)[self._name]):
            value = vars(result)[self._name] = value()
        return value

    def __set__(self, result: object, value: list[Any] | Callable[[], list[Any]]) -> None:
        vars(result)[self._name] = value


@dataclass(frozen=True, kw_only=True)
class Result:
    title: str | None = None
    columns: list[str]
    rows: list[list[str]] = field(repr=False)
    column_paths: list[list[str]] = field(default_factory=list, repr=False)
    """The levels of each column title, unjoined."""
    row_paths: list[list[str]] = field(default_factory=list, repr=False)
    """The levels of each row's label, unjoined."""
    roles: list[str] = field(default_factory=list, repr=False)
    """For each row, `record` or `total`."""
    notes: list[str] = field(default_factory=list, repr=False)
    warnings: list[str] = field(default_factory=list, repr=False)
    doubts: list[str] = field(default_factory=list, repr=False)
    """The decisions that were close, each with its other reading."""
    headings: list[str] = field(default_factory=list, repr=False)
    """The page's headings above the table, outermost first."""
    kind: str = "horizontal"
    traits: list[str] = field(default_factory=list)
    source: str | None = None
    index: int = 1
    """The place of the element among the page's tables, rejected ones too, from 1."""
    part: int = 1
    line: int | None = None
    decided_by: dict[str, str] = field(default_factory=dict, repr=False)
    """For find, grid, join, validity, kind, header and title, the name of the rule that decided, or `network`."""
    _content: InitVar[Content | None] = None

    def __post_init__(self, _content: Content | None) -> None:
        vars(self)["_content"] = _content


# These fields are made on first use: many callers want none of them, and each takes time on a long table.
for _name in ("rows", "row_paths", "roles", "traits"):
    setattr(Result, _name, _Deferred(_name))


R = TypeVar("R", bound=Result)


def made_of(cls: type[R], content: Content, **others: Any) -> R:
    """Return the result that has this content, and these other fields."""
    rows: Any = partial(rows_of, content.columns)
    titles, paths = [one.title for one in content.columns], [list(one.path) for one in content.columns]
    return cls(columns=titles, column_paths=paths, rows=rows, **others, _content=content)


def with_content(result: R, content: Content, **changes: Any) -> R:
    """Return a copy with other columns. Unlike `dataclasses.replace`, it leaves deferred fields unevaluated."""
    kept = {one.name: vars(result)[one.name] for one in fields(result)}
    del kept["columns"], kept["column_paths"], kept["rows"]
    return made_of(type(result), content, **kept | changes)


def origins_of(result: Result, content: Content) -> tuple[str, ...]:
    """Return a digest for each page table in a result, by which a later version of that table is recognised.

    A table whose page has no lasting name, as a piped one, is known only by its texts.
    """
    if content.origins:
        return content.origins
    if result.source is None or result.source == "-" or result.source.startswith(("<", "/dev/", "/proc/")):
        return (short_digest((result.columns, result.rows)),)
    return (short_digest((result.source, result.index, result.part)),)
