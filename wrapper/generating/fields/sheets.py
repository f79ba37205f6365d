"""Examples as the command takes them: `NAME=VALUE` options, or a CSV file with a row for each record."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from wrapper.errors import OptionError, SourceError
from wrapper.model.text import folded
from wrapper.page.parsing import decoded
from wrapper.sources.sniffing import as_text, named_by_signature

Row = dict[str, str | list[str]]

_PAGE = "page"
_OTHER_NAMES = ("file", "filename", "path", "source")
_DELIMITERS = ",;\t|"


def entry_of(options: Sequence[str]) -> Row | list[Row]:
    """Return one record, in which a repeated name is a list, or several if the first name comes round again."""
    if faulty := [option for option in options if "=" not in option]:
        raise OptionError(f"'{faulty[0]}' is not NAME=VALUE")
    pairs = [(name.strip(), value) for name, _, value in (option.partition("=") for option in options)]
    records = list[dict[str, list[str]]]()
    for name, run in groupby(pairs, itemgetter(0)):
        if name == pairs[0][0]:
            records.append(defaultdict(list))
        records[-1][name] += [value for _, value in run]
    rows: list[Row] = [{name: own if own[1:] else own[0] for name, own in one.items()} for one in records]
    return rows[0] if len(rows) == 1 else rows


def entries_in(file: Path) -> dict[str, Row | list[Row]]:
    """Return the records by what the column `page` says, or under no name if the file has no such column."""
    titles, *rows = _table_in(file)
    if not titles[0] and [row[0] for row in rows] == list(map(str, range(len(rows)))):  # a data frame's index
        titles, *rows = (row[1:] for row in (titles, *rows))
    if (
        _PAGE not in map(folded, titles)
        and folded(titles[0]) in _OTHER_NAMES
        and ".htm" in "".join(rows[0][:1]).lower()
    ):
        titles[0] = _PAGE
    if len({folded(title) for title in titles if title}) < len(list(filter(None, titles))):
        raise SourceError(f"{file} has two columns of one name")
    if loose := [cell for row in rows for at, cell in enumerate(row) if cell and not "".join(titles[at : at + 1])]:
        raise SourceError(f"{file} has '{loose[0][:40]}' under no title; put a value with a comma in quotes")
    lists = {title for row in rows for title, cell in zip(titles, row, strict=False) if "\n" in cell}
    pages: dict[str, list[Row]] = defaultdict(list)
    page, seen = "", set[object]()
    for row in rows:
        cells = {title: cell for title, cell in zip(titles, row, strict=False) if title}
        page = "".join([cells.pop(title) for title in list(cells) if folded(title) == _PAGE]) or page
        if (key := (page, *cells.items())) not in seen:
            seen.add(key)
            pages[page].append({title: cell.splitlines() if title in lists else cell for title, cell in cells.items()})
    has_many = any(records[1:] for records in pages.values())
    return {page: records if has_many else records[0] for page, records in pages.items()}


def encoding_advice(file: Path, message: str) -> str:
    """Return advice for a message about letters of a file whose encoding could only be guessed, or else nothing."""
    is_guessed = not message.isascii() and "\ufffd" in as_text(file.read_bytes())
    return f"; {file} is not in UTF-8, and may have been misread, so save it as UTF-8" * is_guessed


def _table_in(file: Path) -> list[list[str]]:
    """Return the titles and the rows below them. Empty rows, and any above the one with `page`, are left out."""
    try:
        if sort := named_by_signature(content := file.read_bytes()):
            raise SourceError(f"{file} is {sort}; save the examples as CSV")
        text = decoded(content)
        tables = [_rows(text, delimiter) for delimiter in _DELIMITERS]
    except (OSError, csv.Error) as error:
        raise SourceError(f"cannot read the examples {file}: {getattr(error, 'strerror', error)}") from error
    titled = [rows[at:] for rows in tables for at, row in enumerate(rows[:10]) if _PAGE in map(folded, row)]
    rows = max(titled or tables, key=lambda rows: len(rows[0]) if rows else 0)
    if len(rows) < 2:
        raise SourceError(f"{file} needs a row of titles, `page` and the names of the fields, and a row of values")
    return rows


def _rows(text: str, delimiter: str) -> list[list[str]]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = ([cell.strip() for cell in row] for row in lines)
    return [row for row in rows if any(row)]
