"""Write tables into an SQLite database, which keeps whatever else it holds.

Each table's definition has a comment that stands for its origin. Only a table of the same origin is ever replaced.
"""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import BinaryIO

from wrapper.errors import OutputError
from wrapper.formats.options import FormatOptions, name_of
from wrapper.names import unique_names
from wrapper.table import Table
from wrapper.values.view import View

_TYPES = {str: "TEXT", int: "INTEGER", float: "REAL", date: "TEXT", bool: "INTEGER"}
_ABOUT = "_wrapper_about"
_RESERVED_PREFIX = "sqlite_"


def write_sqlite(tables: Sequence[Table], stream: BinaryIO, options: FormatOptions) -> None:
    with _transaction(":memory:") as database:
        _store(database, tables, options)
        database.commit()
        stream.write(database.serialize())


def update_database(path: Path, tables: Sequence[Table], options: FormatOptions) -> None:
    """In place and in one transaction, since a copy would miss what other programs have not yet checkpointed."""
    with _transaction(path.absolute()) as database:
        _store(database, tables, options)
        database.commit()


def name_clashes(path: Path, tables: Sequence[Table]) -> list[str]:
    """A warning for each table that cannot have its name, since something else in the database has."""
    with _transaction(path.absolute()) as database:
        names = zip(_names(tables, {}), _names(tables, _definitions(database)), strict=True)
    return [
        f"{path} already has another '{usual}', which is kept; this table is written as '{name}'"
        for usual, name in names
        if name != usual
    ]


@contextmanager
def _transaction(place: Path | str) -> Iterator[sqlite3.Connection]:
    """What the block does not commit is undone."""
    try:
        with closing(sqlite3.connect(place, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield database
    except sqlite3.Error as error:
        raise OutputError(f"cannot write {place if isinstance(place, Path) else 'the database'}: {error}") from error


def _store(database: sqlite3.Connection, tables: Sequence[Table], options: FormatOptions) -> None:
    most = database.getlimit(sqlite3.SQLITE_LIMIT_COLUMN)
    for table, name in zip(tables, _names(tables, _definitions(database)), strict=True):
        if (width := len(table.columns)) > most:
            raise OutputError(
                f"table {table.index} has {width:,} columns, and SQLite holds {most:,}; use another format"
            )
        columns = options.view(table).columns
        titles = unique_names(list(map(_without_nul, table.columns)), key=_case_blind)
        declared = (f"{_quoted(title)} {_TYPES[one.type]}" for title, one in zip(titles, columns, strict=True))
        values = ([day and str(day) for day in one.values] if one.type is date else one.values for one in columns)
        database.execute(f"DROP TABLE IF EXISTS {_quoted(name)}")
        database.execute(f"CREATE TABLE {_quoted(name)} ({_origin(table)} {', '.join(declared)})")
        database.executemany(f"INSERT INTO {_quoted(name)} VALUES ({','.join('?' * width)})", zip(*values, strict=True))
        _describe(database, name, _about(table, titles, options.view(table)))


def _about(table: Table, titles: Sequence[str], view: View) -> list[tuple[str | None, int | None, str, str | int]]:
    """Column, row, key and value. A row is named by its `rowid`."""
    whole = [("title", table.title), ("source", table.source), *(("note", note) for note in table.notes)]
    return [
        *((None, None, key, text) for key, text in whole if text),
        *((titles[at], None if row is None else row + 1, key, value) for key, value, at, row in view.annotations),
    ]


def _describe(database: sqlite3.Connection, name: str, entries: Sequence[tuple[object, ...]]) -> None:
    database.execute(
        f"CREATE TABLE IF NOT EXISTS {_ABOUT} (table_name TEXT, column_name TEXT, row INTEGER, key TEXT, value)"
    )
    database.execute(f"CREATE INDEX IF NOT EXISTS {_ABOUT}_table ON {_ABOUT} (table_name COLLATE NOCASE)")
    database.execute(f"DELETE FROM {_ABOUT} WHERE table_name = ? COLLATE NOCASE", [name])
    database.executemany(f"INSERT INTO {_ABOUT} VALUES (?, ?, ?, ?, ?)", [(name, *entry) for entry in entries])


def _definitions(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT name, coalesce(sql, '') FROM sqlite_master"))


def _names(tables: Sequence[Table], definitions: dict[str, str]) -> list[str]:
    origins = set(map(_origin, tables))
    others = [name for name, sql in definitions.items() if _origin_in(sql, name) not in origins]
    wanted = [_without_nul(name_of(table)) for table in tables]
    allowed = ["_" * _case_blind(f"{name}_").startswith(_RESERVED_PREFIX) + name for name in wanted]
    return unique_names(allowed, taken=[*others, _ABOUT, f"{_ABOUT}_table"], key=_case_blind)


def _origin(table: Table) -> str:
    digest = hashlib.sha256(repr((table.source, table.index, table.part)).encode()).hexdigest()
    return f"/* wrapper {digest[:16]} */"


def _origin_in(sql: str, name: str) -> str:
    return "".join(sql.removeprefix(f"CREATE TABLE {_quoted(name)} (").partition("*/")[:2])


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _without_nul(name: str) -> str:
    return name.replace("\0", "")


def _case_blind(name: str) -> str:
    """SQLite ignores the case of ASCII letters only."""
    return name.encode().lower().decode()
