"""Write tables as JSON, with all that is known of them, or one table as JSON Lines."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import BinaryIO

from wrapper.formats.catalogue import FormatOptions
from wrapper.model.readings import plain_text
from wrapper.names import unique_names
from wrapper.values.view import View

_encode = json.JSONEncoder(ensure_ascii=False, default=plain_text).encode
# Valid inside a JSON string, but line ends to some of the programs that split JSON Lines.
_LINE_ENDS = {ord(end): f"\\u{ord(end):04x}" for end in "\x85\u2028\u2029"}
_LARGEST_INTEGER = 2**53 - 1


def write_json(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    """Write an array of objects with the fields of `Table`, laid out with one row to a line."""
    stream.write(b"[")
    for number, view in enumerate(views):
        table = view.table
        rows = "[" + ",".join(f"\n      {_encode(row)}" for row in _rows(view)) + "\n    ]"
        members = {one.name: rows if one.name == "rows" else _encode(getattr(table, one.name)) for one in fields(table)}
        if (view.is_typed or view.has_linked_notes) and view.annotations:
            members["values"] = _encode(view.described(unique_names(table.columns)))
        body = ",".join(f'\n    "{name}": {member}' for name, member in members.items())
        stream.write(f"{',' * (number > 0)}\n  {{{body}\n  }}".encode())
    stream.write(b"\n]\n" if views else b"]\n")


def write_json_lines(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    (view,) = views
    names = unique_names(view.table.columns)
    for row in _rows(view):
        stream.write(json_line(dict(zip(names, row, strict=True))))


def json_line(record: object) -> bytes:
    return _encode(record).translate(_LINE_ENDS).encode() + b"\n"


def _rows(view: View) -> Iterable[Sequence[object]]:
    """Return the rows, with a column as text if a reader of doubles would change an integer (RFC 8259, section 6)."""
    if not view.is_typed:
        return view.rows
    columns = [
        [None if value is None else str(value) for value in one.values] if _is_too_long(one.values) else one.values
        for one in view.typed
    ]
    return zip(*columns, strict=True)


def _is_too_long(values: Iterable[object]) -> bool:
    return any(type(value) is int and abs(value) > _LARGEST_INTEGER for value in values)
