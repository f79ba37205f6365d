"""Write tables into an SQLite database, which keeps whatever else it holds.

A table is replaced only by its successor, and only while it is as it was written. A comment in its definition has a
digest of its origin and one of its content.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from wrapper.errors import OutputError
from wrapper.formats.catalogue import FormatOptions, name_of
from wrapper.model.result import origins_of
from wrapper.names import short_digest, unique_names
from wrapper.values.view import View

_TYPES = {str: "TEXT", int: "INTEGER", float: "REAL", date: "TEXT", bool: "INTEGER"}
_TYPES |= {datetime: "TEXT", time: "TEXT", timedelta: "REAL"}
_STORED: dict[type, Callable[[Any], object]] = {
    **dict.fromkeys((date, datetime, time), lambda moment: moment and str(moment)),  # as its date functions write them
    timedelta: lambda duration: None if duration is None else duration.total_seconds(),
    bool: int,
    float: lambda number: None if number is None else number + 0.0,  # SQLite keeps no -0.0
}
_ABOUT = "_wrapper_about"
_RESERVED_PREFIX = "sqlite_"
# Release 1.1 wrote no digest of the content.
_MARK = re.compile(r'CREATE TABLE "(?:[^"]|"")*+" \(/\* wrapper (?P<origin>\w{16})(?: (?P<content>\w{16}))? \*/')


class _StoredTable(NamedTuple):
    """A table as SQLite holds it."""

    titles: list[str]
    rows: list[tuple[object, ...]]

    @property
    def digest(self) -> str:
        return short_digest(tuple(self))


def write_sqlite(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    with _transaction(":memory:") as database:
        _store(database, views)
        database.commit()
        stream.write(database.serialize())


def update_database(path: Path, views: Sequence[View]) -> None:
    """Store the tables in place, in one transaction. A copy would miss what other programs have not checkpointed."""
    with _transaction(path.absolute()) as database:
        _store(database, views)
        database.commit()


def name_clashes(path: Path, views: Sequence[View]) -> list[str]:
    """Return a warning for each table that cannot have its name, since something in the database must keep it."""
    with _transaction(path.absolute()) as database:
        names, kept = _names(database, views, list(map(_content, views)))
    return [
        f"{path} already has {kept.get(_ascii_lower(usual), 'another {}').format(repr(usual))}, which is kept; "
        f"this table is written as '{name}'"
        for usual, name in zip(_unique(views, ()), names, strict=True)
        if name != usual
    ]


@contextmanager
def _transaction(place: Path | str) -> Iterator[sqlite3.Connection]:
    """Open a database in a transaction, which is rolled back unless the block commits it."""
    try:
        with closing(sqlite3.connect(place, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield database
    except sqlite3.Error as error:
        raise OutputError(f"cannot write {place if isinstance(place, Path) else 'the database'}: {error}") from error


def _store(database: sqlite3.Connection, views: Sequence[View]) -> None:
    most = database.getlimit(sqlite3.SQLITE_LIMIT_COLUMN)
    contents = list(map(_content, views))
    for view, content, name in zip(views, contents, _names(database, views, contents)[0], strict=True):
        table = view.table
        if (width := len(table.columns)) > most:
            raise OutputError(
                f"table {table.index} has {width:,} columns, and SQLite holds {most:,}; use another format"
            )
        origins, digest = origins_of(table, view.content), content.digest
        mark = _mark_of(database, name)
        # If nothing is new, the table stays, with any columns that the user has added.
        if not mark or mark["content"] != digest:
            declared = (
                f"{_quoted(title)} {_TYPES[one.type]}" for title, one in zip(content.titles, view.typed, strict=True)
            )
            dependants = _dependants(database, name)
            database.execute(f"DROP TABLE IF EXISTS {_quoted(name)}")
            database.execute(
                f"CREATE TABLE {_quoted(name)} (/* wrapper {origins[0]} {digest} */ {', '.join(declared)})"
            )
            database.executemany(f"INSERT INTO {_quoted(name)} VALUES ({','.join('?' * width)})", content.rows)
            for definition in dependants:
                database.execute(definition)
        several = [(None, None, "origins", " ".join(origins))] if origins[1:] else []
        _describe(database, name, [*_about(view, content.titles), *several])


def _content(view: View) -> _StoredTable:
    columns = [list(map(_STORED[one.type], one.values)) if one.type in _STORED else one.values for one in view.typed]
    titles = unique_names(list(map(_without_nul, view.table.columns)), key=_ascii_lower)
    return _StoredTable(titles, list(zip(*columns, strict=True)))


def _about(view: View, titles: Sequence[str]) -> list[tuple[str | None, int | None, str, str | int]]:
    """Return the table's metadata as tuples of column, row, key and value. A row is named by its `rowid`."""
    table = view.table
    whole = [("title", table.title), ("source", table.source), *(("note", note) for note in table.notes)]
    return [
        *((None, None, key, text) for key, text in whole if text),
        *((titles[at], None if row is None else row + 1, key, value) for key, value, at, row in view.annotations),
    ]


def _make_about(database: sqlite3.Connection) -> None:
    database.execute(
        f"CREATE TABLE IF NOT EXISTS {_ABOUT} (table_name TEXT, column_name TEXT, row INTEGER, key TEXT, value)"
    )
    database.execute(f"CREATE INDEX IF NOT EXISTS {_ABOUT}_table ON {_ABOUT} (table_name COLLATE NOCASE)")


def _describe(database: sqlite3.Connection, name: str, entries: Sequence[tuple[object, ...]]) -> None:
    _make_about(database)
    database.execute(f"DELETE FROM {_ABOUT} WHERE table_name = ? COLLATE NOCASE", [name])
    database.executemany(f"INSERT INTO {_ABOUT} VALUES (?, ?, ?, ?, ?)", [(name, *entry) for entry in entries])


def _names(
    database: sqlite3.Connection, views: Sequence[View], contents: Sequence[_StoredTable]
) -> tuple[list[str], dict[str, str]]:
    """Return the name that each table gets, and what has kept any from its usual one, as a template for that name."""
    origins = {origin for view in views for origin in origins_of(view.table, view.content)}
    ours, kept = set(), {}
    for name, definition in database.execute("SELECT name, coalesce(sql, '') FROM sqlite_master").fetchall():
        if (mark := _MARK.match(definition)) and _stored_origins(database, name, mark) <= origins:
            ours.add(_ascii_lower(name))
        else:
            kept[_ascii_lower(name)] = "another {}"
    while True:
        names = _unique(views, kept)
        replacing = (
            (name, content) for name, content in zip(names, contents, strict=True) if _ascii_lower(name) in ours
        )
        losses = {_ascii_lower(name): loss for name, new in replacing if (loss := _loss(database, name, new))}
        if not losses:
            return names, kept
        kept |= losses


def _unique(views: Sequence[View], taken: Iterable[str]) -> list[str]:
    wanted = [_without_nul(name_of(view.table)) for view in views]
    allowed = ["_" * _ascii_lower(f"{name}_").startswith(_RESERVED_PREFIX) + name for name in wanted]
    return unique_names(allowed, taken=[*taken, _ABOUT, f"{_ABOUT}_table"], key=_ascii_lower)


def _loss(database: sqlite3.Connection, name: str, new: _StoredTable) -> str:
    """Say what the user would lose if one of our tables were replaced, or nothing."""
    mark = _mark_of(database, name)
    assert mark
    query = database.execute(f"SELECT * FROM {_quoted(name)} NOT INDEXED")
    old = _StoredTable([column[0] for column in query.description], query.fetchall())
    width = len(new.titles)
    if mark["content"] == new.digest == _StoredTable(old.titles[:width], [row[:width] for row in old.rows]).digest:
        return ""  # there is nothing new to write
    loses_columns = not set(map(_ascii_lower, old.titles)) <= set(map(_ascii_lower, new.titles))
    if mark["content"] and mark["content"] != old.digest:
        return "a table {} that was changed since it was written"
    if loses_columns and (not mark["content"] or _dependants(database, name)):
        return "a table {} with columns that this one lacks"
    return ""


def _mark_of(database: sqlite3.Connection, name: str) -> re.Match[str] | None:
    query = "SELECT sql FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE"
    return next((_MARK.match(definition) for (definition,) in database.execute(query, [name]).fetchall()), None)


def _stored_origins(database: sqlite3.Connection, name: str, mark: re.Match[str]) -> set[str]:
    """Return a stored table's origins. A merged table has too many for its definition, so its metadata lists them."""
    _make_about(database)  # the user may have dropped it
    query = f"SELECT value FROM {_ABOUT} WHERE table_name = ? COLLATE NOCASE AND key = 'origins'"
    return {mark["origin"], *(origin for (listed,) in database.execute(query, [name]) for origin in listed.split())}


def _dependants(database: sqlite3.Connection, name: str) -> list[str]:
    """Return the definitions of the user's indexes and triggers, which SQLite drops with their table."""
    query = "SELECT sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND type != 'table' AND sql NOT NULL"
    return [definition for (definition,) in database.execute(query, [name])]


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _without_nul(name: str) -> str:
    return name.replace("\0", "")


def _ascii_lower(name: str) -> str:
    """Return a name as SQLite compares it, which ignores the case of ASCII letters only."""
    return name.encode().lower().decode()
