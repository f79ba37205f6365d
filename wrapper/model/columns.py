"""A result as columns that carry their meaning.

A value is always read in its original: the table that it first stood in, with that page's language, notes and labels.
Merging, joining and arranging only move columns, which remember the original of each value. So `1.234` from a German
page stays 1234 beside an English one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from wrapper.model.cell import Link
from wrapper.model.readings import NO_MEASURE, Values, plain_readings
from wrapper.settings import Settings

T = TypeVar("T")
Path = tuple[str, ...]
"""The levels of a column title or a row label. Empty for a column without a title."""

DETAILS = {
    **dict.fromkeys(("low", "high", "error", "percent", "bracketed"), "number"),
    "bound": "text",
    "unit": "text",
    "scale": "number",
    "note": "text",
}
"""The roles and types of the detail columns that the tidy shape may add after a column of values, in order."""

COLUMN_ROLES = ("", "group", "value", *DETAILS, "total")
"""The roles that a column can have. A column of the page has none; the tidy shape gives the others."""

ROW_STEP = 1 << 32
"""A place in the page's grid is `row * ROW_STEP + column`, both from 1. A value that no cell holds has the place 0."""


class Reference(NamedTuple):
    """A mark that is not in a cell's text, and the footnote that it links to, if any."""

    mark: str
    text: str


class OriginalColumn(NamedTuple):
    """The texts of one column as they were found, and what the markup says of each. The mappings are by row."""

    title: str
    path: Path
    texts: Sequence[str]
    type: str = ""
    """The type that a rule or an option has fixed, or empty."""
    places: Sequence[int] = ()
    levels: Mapping[int, Path] = {}
    """The path of each label that is nested under others."""
    references: Mapping[int, Sequence[Reference]] = {}
    links: Mapping[int, Sequence[Link]] = {}
    lines: Mapping[int, Sequence[str]] = {}
    """The lines of each text that has a line break before a digit, and so may hold two values."""
    title_references: Sequence[Reference] = ()
    known: Values | None = None
    """The values as they were read earlier, by the tidy shape or by the writer of the XML that the column came from."""
    edited: frozenset[int] = frozenset()
    """The rows whose texts have changed since `known` was read."""


@dataclass(frozen=True, eq=False)
class Original:
    """A table as it was first found, with all that is needed to read its values. It keeps nothing else of its page."""

    columns: Sequence[OriginalColumn]
    settings: Settings | None = None
    """None stands for the settings of the default rules."""
    about: Sequence[str] = ()
    """Its notes, and then its title."""
    language: str = ""
    statement: str = ""
    """What a `measure` rule says of the scale and the unit. After `none`, only a cell's own word gives a scale."""
    is_assumed: bool = False
    """Whether `statement` is only a fallback, for a table that states no scale itself."""
    footnotes: Sequence[str] = ()
    is_plain: bool = False
    """Its numbers and dates are written as the tidy shape writes them."""
    totals: frozenset[int] = field(default_factory=frozenset)
    """The rows that are known to be totals, from 0."""
    records: frozenset[int] = field(default_factory=frozenset)
    """The rows that a user's rule has made records. They are no totals, whatever they add up to."""
    may_have_totals: bool = False
    """Whether further total rows may still be found by adding up its numbers."""
    is_turned: bool = False
    """Titles have become values, by transposing or un-pivoting."""
    unfiltered: Sequence[OriginalColumn] = ()
    """Its columns before an `edit` rule left out rows. They still show how the page writes numbers and dates."""
    added: Sequence[str] = ()
    """The titles of the columns that `edit` rules have added, which say nothing of how the page writes values."""
    cross_tab: "Original | None" = None
    """What it was before it was un-pivoted. Its numbers have their units and scales from there."""


class Run(NamedTuple):
    """Values that follow each other in a column, and come from one column of one original."""

    original: Original | None
    """None for values that no table gave, such as the blanks of a union."""
    at: int
    rows: Sequence[int]


class Column(NamedTuple):
    """One column of a result."""

    title: str
    path: Path
    texts: tuple[str, ...]
    runs: Sequence[Run]
    type: str = ""
    role: str = ""

    def take(self, rows: Sequence[int | None]) -> "Column":
        """Return the column with these of its rows, in this order. None stands for a blank."""
        sources = [(run.original, run.at, row) for run in self.runs for row in run.rows]
        taken = ((None, 0, 0) if row is None else sources[row] for row in rows)
        runs = [Run(original, at, [row for *_, row in own]) for (original, at), own in groupby(taken, itemgetter(0, 1))]
        return self._replace(texts=tuple(["" if row is None else self.texts[row] for row in rows]), runs=runs)

    def by_row(self, read: Callable[[Original, int], Mapping[int, T]]) -> dict[int, T]:
        """Return what `read` gives for the rows of each original's column, keyed by the rows of this column."""
        found, start = dict[int, T](), 0
        for original, at, rows in self.runs:
            if original and (own := read(original, at)):
                found |= {number: own[row] for number, row in enumerate(rows, start) if row in own}
            start += len(rows)
        return found

    def cut(self, sizes: Iterable[int]) -> Iterator["Column"]:
        """Yield consecutive slices of the column, with these numbers of rows."""
        waiting, end = list(reversed(self.runs)), 0
        for size in sizes:
            runs, lacking = [], size
            while lacking:
                run = waiting.pop()
                if len(run.rows) > lacking:
                    waiting.append(run._replace(rows=run.rows[lacking:]))
                runs.append(run._replace(rows=run.rows[:lacking]))
                lacking -= len(runs[-1].rows)
            start, end = end, end + size
            yield self._replace(texts=self.texts[start:end], runs=runs)


def columns_of(original: Original) -> list[Column]:
    """Return the columns of a result whose values all come from one original."""
    return [
        Column(one.title, one.path, tuple(one.texts), [Run(original, at, range(len(one.texts)))], one.type)
        for at, one in enumerate(original.columns)
    ]


def text_column(title: str, path: Path, texts: Iterable[str], type: str = "text") -> Column:
    """Return a column that no table gave, such as that of the sources of a merge."""
    own = tuple(texts)
    return Column(title, path, own, [Run(None, 0, range(len(own)))], type)


def plain_column(title: str, path: Path, texts: Sequence[str], type: str) -> OriginalColumn:
    """Return a column whose texts are plain values of this type, with no unit and no scale."""
    return OriginalColumn(
        title, path, texts, type, known=Values(plain_readings(texts, type), [NO_MEASURE] * len(texts))
    )


def stacked(columns: Sequence[Column]) -> Column:
    """Return the columns one under the other, with the title and the role of the first."""
    texts = tuple(chain.from_iterable(one.texts for one in columns))
    return columns[0]._replace(texts=texts, runs=[run for one in columns for run in one.runs])


def originals_of(columns: Iterable[Column]) -> list[Original]:
    return list(dict.fromkeys(run.original for column in columns for run in column.runs if run.original))


def rows_of(columns: Iterable[Column]) -> list[list[str]]:
    return list(map(list, zip(*(column.texts for column in columns), strict=True)))


def owners_of(columns: Sequence[Column]) -> dict[int, int]:
    """Map the index of each detail column (see `DETAILS`) to the index of the column that it describes."""
    names = [() if one.role == "value" else one.path for one in columns]
    latest = {name: at for at, name in reversed(list(enumerate(names))) if columns[at].role not in DETAILS}
    owners = {}
    for at, column in enumerate(columns):
        if column.role not in DETAILS:
            latest[names[at]] = at
        elif column.path[-1] == column.role and column.path[:-1] in latest:
            owners[at] = latest[column.path[:-1]]
    return owners


def with_settings(columns: Sequence[Column], change: Callable[[Settings | None], Settings]) -> list[Column]:
    """Return the columns with `change` applied to the settings of each of their originals."""
    changed = {one: replace(one, settings=change(one.settings)) for one in originals_of(columns)}
    return [
        column._replace(runs=[run._replace(original=run.original and changed[run.original]) for run in column.runs])
        for column in columns
    ]


def language_of(originals: Iterable[Original]) -> str:
    """Return the language in which all the originals' values are read, or nothing."""
    languages = {(one.settings and one.settings.locale) or one.language for one in originals if not one.is_plain}
    return languages.pop() if len(languages) == 1 else ""
