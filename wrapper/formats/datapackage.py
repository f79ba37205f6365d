"""Write tables as a zipped Frictionless Data Package: CSV files, and their schemas in `datapackage.json`.

https://specs.frictionlessdata.io/tabular-data-package/
"""

import io
import json
import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from wrapper.formats.catalogue import FormatOptions, name_of
from wrapper.formats.csv import guarded, write_rows
from wrapper.model.result import Result
from wrapper.names import unique_names
from wrapper.sources.addresses import is_address
from wrapper.values.types import Typed, as_text
from wrapper.values.view import View

_TYPES = {str: "string", int: "integer", float: "number", date: "date", bool: "boolean"}
_TYPES |= {datetime: "datetime", time: "time", timedelta: "duration"}
_DIALECT = {"delimiter": ",", "lineTerminator": "\n", "quoteChar": '"', "skipInitialSpace": False, "header": True}
_LONGEST_NAME = 60
_LONGEST_KEY = 8


def write_package(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    resources = []
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for view, name in zip(views, unique_names([_slug(view.table) for view in views]), strict=True):
            table = view.table
            titles = [" ".join(title.split()) or "untitled" for title in table.columns]
            titles = unique_names(list(map(guarded, titles)) if options.formula_guard else titles)
            columns = _without_blank_rows(table, view.typed)
            rows = zip(*(map(as_text, column.values) for column in columns), strict=True)
            write_rows([titles, *rows], data := io.BytesIO(), options)
            _add(archive, f"{name}.csv", data.getvalue())
            resources.append(_resource(view, name, titles, columns))
        package = {"profile": "tabular-data-package", "resources": resources}
        _add(archive, "datapackage.json", json.dumps(package, ensure_ascii=False, indent=2).encode() + b"\n")
    stream.write(content.getbuffer())


def _resource(view: View, name: str, titles: list[str], columns: Sequence[Typed]) -> dict[str, Any]:
    table = view.table
    fields = [
        # An empty text is a text, and may so be part of a key.
        {"name": title, "type": _TYPES[column.type], **({"missingValues": []} if column.type is str else {})}
        | view.of_column(at)
        for at, (title, column) in enumerate(zip(titles, columns, strict=True))
    ]
    key = titles[: _key_length(view, columns)]
    source = {"title": table.source, **({"path": table.source} if is_address(table.source or "") else {})}
    optional = {
        "title": table.title,
        "description": "\n\n".join(table.notes),
        "sources": [source] if table.source else None,
        "values": [one for one in view.described(titles) if "row" in one],
    }
    return {
        "name": name,
        "path": f"{name}.csv",
        "profile": "tabular-data-resource",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": _DIALECT,
        **{member: value for member, value in optional.items() if value},
        "schema": {"fields": fields, **({"primaryKey": key} if key else {})},
    }


def _key_length(view: View, columns: Sequence[Typed]) -> int:
    """How many leading columns tell the rows apart, or 0. Amounts are in no key, though they may be unique."""
    long = view.content.is_long
    most = [one.role for one in view.columns].index("value") if long else _LONGEST_KEY
    for length, column in enumerate(columns[:most], 1):
        may_be_key = long or column.type in (str, date, datetime, time) or (length, column.type) == (1, int)
        if None in column.values or not may_be_key:
            break
        keys = set(zip(*(one.values for one in columns[:length]), strict=True))
        if len(keys) == view.content.height > 1 and (length == most or not long):
            return length
    return 0


def _without_blank_rows(table: Result, columns: Sequence[Typed]) -> Sequence[Typed]:
    """Return the columns, the first as text if a row would otherwise have no value, which is invalid."""
    rows = zip(*(column.values for column in columns), strict=True)
    if all(column.type is not str for column in columns) and any(set(row) == {None} for row in rows):
        return [Typed(str, [row[0] for row in table.rows]), *columns[1:]]
    return columns


def _slug(table: Result) -> str:
    letters = unicodedata.normalize("NFKD", name_of(table)).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9_]+", letters))[:_LONGEST_NAME].rstrip("-") or f"table_{table.index}"


def _add(archive: ZipFile, name: str, content: bytes) -> None:
    """Add a file without a timestamp, so that the same tables give the same bytes."""
    entry = ZipInfo(name)
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, content, ZIP_DEFLATED)
