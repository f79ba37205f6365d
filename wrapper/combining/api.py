"""The library's `merge` and `join`, and the tables of their inputs: pages, or our own XML."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import get_args

from wrapper.choosing import Choice, Extraction
from wrapper.combining import join as joining
from wrapper.combining import merge as merging
from wrapper.combining.mixtures import mixture_warnings
from wrapper.errors import OptionError, warn_caller
from wrapper.language import load_rules
from wrapper.model.changes import content_of
from wrapper.model.columns import originals_of, with_settings
from wrapper.model.result import with_content
from wrapper.model.verdict import Doubt
from wrapper.pipeline import Pipeline
from wrapper.settings import Settings, SettingValue
from wrapper.sources.sniffing import is_our_xml
from wrapper.sources.source import Markup
from wrapper.sources.unpacking import unpack
from wrapper.table import Table, Tables, checked_tables


def read_tables(markup: Markup, pipeline: Pipeline) -> Extraction:
    """Return all tables of a page or of our XML. The caller applies the choice, since a miss may be no error."""
    markup = unpack(markup, pipeline.settings)
    if is_our_xml(markup.content):
        from wrapper.formats.xml.reading import tables_in

        return stored(tables_in(markup, Table, pipeline.settings))
    return replace(pipeline, choice=Choice()).extract(markup)


def stored(tables: list[Table]) -> Extraction:
    # The parts of one table repeat its doubts.
    doubts = dict.fromkeys(Doubt(table.index, text) for table in tables for text in table.doubts)
    return Extraction(tables, [], [], list(doubts))


def merge(
    tables: Tables,
    union: bool = False,
    *,
    title_column: bool = False,
    headings_column: bool = False,
    **settings: SettingValue,
) -> list[Table]:
    """One table for each set of columns, with a last column that names each row's source.

    `union` also unites tables whose columns overlap. `title_column` and `headings_column` add a column with each
    table's title, or with the headings above it. A merged table can be merged again.
    Any other keyword changes a setting that the tables were extracted with, as in `union_overlap=0.7`.
    """
    if not all(isinstance(flag, bool) for flag in (union, title_column, headings_column)):
        raise OptionError("union, title_column and headings_column are True or False; give all tables in one list")
    given = _changed(checked_tables(tables), settings)
    added = merging.asked_columns(title_column, headings_column)
    merged = merging.merge(given, _settings_of(given, settings), union=union, added=added)
    warn_caller(mixture_warnings(merged))
    return merged


def join(
    left: Tables,
    right: Tables,
    on: str | Sequence[str],
    *,
    right_on: str | Sequence[str] | None = None,
    how: joining.How = "inner",
    **settings: SettingValue,
) -> Table:
    """The pairs of rows that have the same text or date in the columns `on`, in the order of those texts.

    A side is a table, or several of which only one has the key. `right_on` is the right key, if it is titled otherwise.
    `how` is `inner`, `left` or `outer`. Any other keyword changes a setting, as in `merge`.
    """
    keys = _titles(on, "on")
    right_keys = keys if right_on is None else _titles(right_on, "right_on")
    if len(right_keys) != len(keys):
        raise OptionError("right_on needs as many titles as on")
    if how not in get_args(joining.How):
        raise OptionError(f"how is one of {', '.join(get_args(joining.How))}, not {how!r}")
    ours = joining.find_side(
        _changed(checked_tables(left, "left"), settings), keys, "the left side", "its place in the list"
    )
    theirs = joining.find_side(
        _changed(checked_tables(right, "right"), settings), right_keys, "the right side", "its place in the list"
    )
    shared = _settings_of([ours.table, theirs.table], settings)
    return joining.join(ours, theirs, joining.paired_keys(ours, theirs, shared), how, shared)


def _titles(given: str | Sequence[str], name: str) -> Sequence[str]:
    titles = [given] if isinstance(given, str) else given
    if not isinstance(titles, Sequence) or not titles or not all(isinstance(title, str) for title in titles):
        raise OptionError(f"{name} takes the title of a column, or a list of titles")
    return titles


def _settings_of(tables: Sequence[Table], changes: Mapping[str, SettingValue]) -> Settings:
    """Return the settings that the tables were extracted with, the default where they differ, and the changes."""
    default = load_rules().settings
    originals = originals_of(column for table in tables for column in content_of(table).columns)
    known = {one.settings for one in originals if one.settings} or {default}
    shared = {
        name: merging.agreed([getattr(one, name) for one in known], usual) for name, usual in vars(default).items()
    }
    return replace(default, **shared).changed(changes)


def _changed(tables: list[Table], changes: Mapping[str, SettingValue]) -> list[Table]:
    """Return the tables, to be read by their own settings with these changes."""
    if not changes:
        return tables
    change = cache(lambda own: (own or load_rules().settings).changed(changes))
    contents = (one._replace(columns=with_settings(one.columns, change)) for one in map(content_of, tables))
    return list(map(with_content, tables, contents))
