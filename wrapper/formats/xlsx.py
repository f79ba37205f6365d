"""Write tables as the sheets of a workbook. What is past one of Excel's limits is refused, never cut."""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, BinaryIO

from wrapper.errors import OutputError
from wrapper.extras import import_extra
from wrapper.formats.catalogue import FormatOptions, name_of
from wrapper.model.result import Result
from wrapper.model.text import shortened
from wrapper.names import unique_names
from wrapper.values.types import Value, as_text
from wrapper.values.view import View

xlsxwriter = import_extra("xlsxwriter", "xlsx")

_MOST_ROWS = 1_048_576
_MOST_COLUMNS = 16_384
_MOST_CHARACTERS = 32_767
_SAFE_LENGTH = _MOST_CHARACTERS // 2  # Excel counts some characters twice
_MOST_DIGITS = 15
_LONGEST_NAME = 31
_FIRST_DATE = date(1900, 3, 1)  # Excel counts days from 1900, and takes that for a leap year
_FORMATS = {str: "@", date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}
_RESERVED_NAMES = ("History",)
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\\s\x00-\x1f\ufffe\uffff]+")
_NOT_IN_COMMENTS = re.compile(r"[\x00-\x1f\ufffe\uffff]")
_WIDEST_COLUMN = 60


def write_xlsx(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    for view in views:
        _check_limits(view.table)
    # Zipped in memory, so that a full disk is an ordinary error of `stream`.
    workbook = xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True, "use_zip64": True})
    # The text format keeps a cell from turning into a number or a formula when it is edited.
    formats = {type: workbook.add_format({"num_format": code}) for type, code in _FORMATS.items()}
    heading = workbook.add_format({"num_format": "@", "bold": True})
    wanted = [_sheet_name(name_of(view.table)) for view in views]
    *names, notes_name = unique_names([*wanted, "Notes"], taken=_RESERVED_NAMES, key=str.casefold, join=_sheet_name)
    long_notes = []
    for view, name in zip(views, names, strict=True):
        sheet = workbook.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        for (row, at), lines in _comments(view, name).items():
            text = "\n".join([_NOT_IN_COMMENTS.sub(" ", line) for line in lines])
            size = {"width": 320, "height": min(400, 40 + 18 * (len(lines) + len(text) // 50))}
            if _length(text) > _MOST_CHARACTERS:
                long_notes += [(name, xlsxwriter.utility.xl_rowcol_to_cell(row, at), line) for line in lines]
                text = f"The whole of this is on the sheet '{notes_name}'.\n{shortened(text, _SAFE_LENGTH // 2)}"
            sheet.write_comment(row, at, text, size)
        for at, (title, column) in enumerate(zip(view.table.columns, view.typed, strict=True)):
            values = column.values if all(map(_fits_excel, column.values)) else list(map(as_text, column.values))
            sheet.set_column(at, at, min(_WIDEST_COLUMN, 2 + max(len(as_text(one)) for one in [title, *values])))
            sheet.write_string(0, at, title, heading)
            for row, value in enumerate(values, 1):
                _write_cell(sheet, row, at, value, formats.get(type(value)))
    if long_notes:
        _write_notes(workbook.add_worksheet(notes_name), long_notes, heading, formats[str])
    workbook.close()
    stream.write(content.getbuffer())


def _write_notes(sheet: Any, notes: Sequence[tuple[str, str, str]], heading: Any, format: Any) -> None:
    """Give a row to each line of the comments that are too long. A line that no cell holds goes on in the next row."""
    rows = [
        (name, cell, line[start : start + _SAFE_LENGTH])
        for name, cell, line in notes
        for start in range(0, len(line), _SAFE_LENGTH)
    ]
    if len(rows) >= _MOST_ROWS:
        raise OutputError(f"the notes need {len(rows):,} rows, and XLSX holds {_MOST_ROWS:,}; use another format")
    for number, row in enumerate([("Sheet", "Cell", "Note"), *rows]):
        for at, text in enumerate(row):
            sheet.write_string(number, at, text, format if number else heading)


def _comments(view: View, name: str) -> dict[tuple[int, int], list[str]]:
    """Return the lines of each cell's comment. Comments keep notes and units out of the way of programs."""
    table, comments = view.table, defaultdict(list)
    source = f"Source: {table.source}" if table.source else ""
    if opening := list(filter(None, [table.title if table.title != name else "", *table.notes, source])):
        comments[0, 0] = opening
    for key, value, column, row in view.annotations:
        line = str(value) if key == "note" else f"{key.capitalize()}: {value or 'none'}"
        comments[0 if row is None else row + 1, column].append(line)
    return comments


def _write_cell(sheet: Any, row: int, column: int, value: Value, format: Any) -> None:
    """Write a value by its type. `sheet.write` would make formulas and links of text."""
    match value:
        case None | "":
            pass
        case str():
            sheet.write_string(row, column, value, format)
        case bool():
            sheet.write_boolean(row, column, value)
        case date() | time() | timedelta():
            sheet.write_datetime(row, column, value, format)
        case _:
            sheet.write_number(row, column, value)


def _fits_excel(value: Value) -> bool:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return len(Decimal(repr(value)).normalize().as_tuple().digits) <= _MOST_DIGITS
    return not isinstance(value, date) or value.toordinal() >= _FIRST_DATE.toordinal()


def _check_limits(table: Result) -> None:
    texts = (text for row in [[table.title or ""], table.columns, *table.rows] for text in row)
    for what, size, most in (
        ("rows with its titles", len(table.rows) + 1, _MOST_ROWS),
        ("columns", len(table.columns), _MOST_COLUMNS),
        ("characters in one cell", max(map(_length, texts)), _MOST_CHARACTERS),
    ):
        if size > most:
            raise OutputError(f"table {table.index} has {size:,} {what}, and XLSX holds {most:,}; use another format")


def _sheet_name(title: str, ending: str = "") -> str:
    name = _NOT_IN_NAMES.sub(" ", title).strip(" '") or "table"
    if _length(name + ending) > _LONGEST_NAME:
        room = _LONGEST_NAME - len(ending) - 1
        name = name.encode("utf-16-le")[: 2 * room].decode("utf-16-le", errors="ignore") + "…"
    return name + ending


def _length(text: str) -> int:
    """Return a text's length as Excel counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2
