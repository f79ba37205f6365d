"""The library's main functions."""

import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from wrapper.browsing import with_browsing
from wrapper.choosing import Choice, HeaderRows, TableNumbers, repaired
from wrapper.errors import OptionError, warn_caller
from wrapper.language.loader import Rules, load_rules
from wrapper.model.verdict import Verdict
from wrapper.pipeline import Pipeline
from wrapper.settings import Settings, SettingValue
from wrapper.sources.source import Markup, Source, read_source
from wrapper.sources.unpacking import unpack
from wrapper.table import Table, Types, check_titles, places_named, typing_settings

if TYPE_CHECKING:
    import pandas

_OF_PANDAS = {
    "header": "the header is found, and `header_rows` overrules that",
    "skiprows": "rows above the header become notes, and `header_rows` says where it is",
    "attrs": "choose a table by `select`, a CSS selector",
    "index_col": "call `set_index` on the frame",
    "na_values": "set `missing_marks`",
    "extract_links": "set `links=True`",
    **dict.fromkeys(("thousands", "decimal"), "the notation is found, and `locale` overrules that"),
    **dict.fromkeys(("parse_dates", "converters"), "types are found, and `types` overrules that"),
}


def extract(
    source: Source | None = None,
    rules: Rules = "default",
    shape: str = "flat",
    *,
    html: str | None = None,
    table: TableNumbers = None,
    match: str | None = None,
    title: str | Iterable[str] | None = None,
    select: str | None = None,
    columns: str | Iterable[str] | None = None,
    kind: str | None = None,
    header_rows: HeaderRows = None,
    keep_rejected: bool = False,
    encoding: str | None = None,
    headers: Mapping[str, str] | None = None,
    render: bool = False,
    follow: int = 1,
    base_url: str | None = None,
    **settings: SettingValue,
) -> list[Table]:
    """The data tables of a page.

    `source` is a path, an http(s) address, bytes or a binary file; markup in a `str` goes in as `html`.
    `rules` is a bundled name, a path or a loaded set. `shape` is `grid`, `flat`, `relational` or `tidy`.
    `table` chooses by number (`3`, `"3.2"`, or several), `match` by a text that the table holds, `title` by one in
    its title, `select` by a CSS selector, and `columns` by titles, which are then the only ones.
    `kind` and `header_rows` (`1`, `(1, 2)`, or `0` for none) say how the chosen tables are read.
    `render` runs the page's scripts in a browser, and `follow` is the most pages to read of a paged table.
    `base_url` is the address of a page that is given as markup or as a file.
    Any other keyword changes the setting of that name, as in `links=True`.
    """
    choice = Choice(table, match, select, columns, title)
    loaded = repaired(load_rules(rules), choice, kind, header_rows)
    pipeline = Pipeline(
        loaded, loaded.settings.changed(settings), shape, encoding, headers or {}, choice, keep_rejected, base_url
    )
    extraction = with_browsing(pipeline, render, follow).extract(_one_of(source, html))
    warn_caller(extraction.warnings)
    return extraction.tables


def classify(
    source: Source | None = None,
    rules: Rules = "default",
    *,
    html: str | None = None,
    encoding: str | None = None,
    headers: Mapping[str, str] | None = None,
    render: bool = False,
    base_url: str | None = None,
    **settings: SettingValue,
) -> list[Verdict]:
    """A verdict on every table of a page, rejected ones too. The arguments are those of `extract`."""
    loaded = load_rules(rules)
    pipeline = Pipeline(
        loaded, loaded.settings.changed(settings), encoding=encoding, headers=headers or {}, base_url=base_url
    )
    page = with_browsing(pipeline, render, 1).read(_one_of(source, html))
    warn_caller(page.warnings)
    return [planned.plan.verdict() for planned in pipeline.examine(page)]


def read_html(
    source: Source | io.StringIO | None = None,
    *,
    types: Types = True,
    locale: str | None = None,
    levels: bool = False,
    **options: Any,
) -> "list[pandas.DataFrame]":
    """The data tables of a page as typed frames. The arguments are those of `Table.to_pandas` and of `extract`."""
    if foreign := next((name for name in options if name in _OF_PANDAS), None):
        raise OptionError(f"'{foreign}' is an argument of pandas.read_html; {_OF_PANDAS[foreign]}")
    if isinstance(source, io.StringIO):  # as pandas takes markup
        options["html"], source = source.read(), None
    options.update(typing_settings(types, locale))
    tables = extract(source, **options)
    # A frame has no room for them.
    warn_caller(f"table {table.index}: {warning}" for table in tables for warning in table.warnings)
    check_titles(types if isinstance(types, Mapping) else (), tables)
    return [table.to_pandas(types=_own_types(types, table), locale=locale, levels=levels) for table in tables]


def _own_types(types: Types, table: Table) -> Types:
    if isinstance(types, Mapping):
        return {title: type for title, type in types.items() if places_named(title, table.columns)}
    return types


def _one_of(source: Source | None, html: str | None) -> Source | Markup:
    if html is not None and source is None:
        return Markup(html)
    if source is not None and html is None:
        return source
    raise OptionError("give either a source or html=")


def read_xml(source: Source) -> list[Table]:
    """The tables of a document that `wrapper` wrote. `source` is a path, an http(s) address, bytes or a binary file.

    A document that is not valid is refused. Only one written with `--annotate` says where its tables came from;
    otherwise their `source` is the document itself and their `index` is their place in it.
    """
    from wrapper.formats.xml.reading import tables_in

    if isinstance(source, str) and source.lstrip().startswith("<"):
        raise OptionError("a str is a path or an address; pass XML as bytes")
    settings = Settings()
    return tables_in(unpack(read_source(source, settings), settings), Table, None)
