"""The example values that a user gives: in Python, as `NAME=VALUE` options, or in a CSV file."""

import csv
import io
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from wrapper.errors import OptionError, SourceError, counted
from wrapper.model.text import folded
from wrapper.page.parsing import decoded
from wrapper.sources.sniffing import as_text, named_by_signature

ExampleRecord = Mapping[str, str | Sequence[str] | None]
Examples = Sequence[ExampleRecord | Sequence[ExampleRecord] | None]
_CsvRecord = dict[str, str | list[str]]

_PAGE = "page"
_OTHER_NAMES = ("file", "filename", "path", "source")
_DELIMITERS = ",;\t|"


class GivenExamples:
    """The examples, checked. A value is a list of texts, which is empty where the record lacks the field."""

    def __init__(self, examples: Examples | ExampleRecord, pages: int) -> None:
        entries = [examples] if isinstance(examples, Mapping) else examples
        if not isinstance(entries, list | tuple):
            raise OptionError("examples is a list with an entry for each of the first pages")
        if len(entries) > pages:
            raise OptionError(
                f"there are {len(entries)} examples for {counted(pages, 'page')}; "
                "the records of one page go in a list of their own"
            )
        self.has_many = any(isinstance(entry, list | tuple) and entry for entry in entries)
        """Whether a page holds many records."""
        self.lists: set[str] = set()
        self._names: dict[str, str] = {}
        self.pages = [
            [self._record(record) for record in (entry if isinstance(entry, list | tuple) else [entry]) if record]
            for entry in (*entries, *[None] * (pages - len(entries)))
        ]
        self.names = list(self._names.values())
        if not self.names:
            raise OptionError("the examples hold no value")

    def check_filled(self, known: Container[str] = ()) -> None:
        """Raise for a field without a value, unless a wrapper has it already: `known` holds those names, folded."""
        filled = {name for page in self.pages for record in page for name, items in record.items() if items}
        if blank := [name for name in self.names if name not in filled and folded(name) not in known]:
            raise OptionError(f"no example gives a value for '{blank[0]}'")

    def _record(self, record: object) -> dict[str, list[str]]:
        if not isinstance(record, Mapping) or not all(isinstance(name, str) and name.strip() for name in record):
            raise OptionError("an example maps the name of each field to its value, as in {'price': '$42'}")
        values = {}
        for written, value in record.items():
            name = self._names.setdefault(folded(written), " ".join(written.split()))
            items = value if isinstance(value, list | tuple) else [] if value is None else [value]
            if not all(isinstance(item, str | int | float) for item in items):
                raise OptionError(f"the example of '{name}' is neither a text nor a list of texts")
            if isinstance(value, list | tuple):
                self.lists.add(name)
            values[name] = [text for item in items if (text := str(item).strip())]
        return values


def entry_of(options: Sequence[str]) -> _CsvRecord | list[_CsvRecord]:
    """Return one record, in which a repeated name is a list, or several if the first name comes round again."""
    if faulty := [option for option in options if "=" not in option]:
        raise OptionError(f"'{faulty[0]}' is not NAME=VALUE")
    pairs = [(name.strip(), value) for name, _, value in (option.partition("=") for option in options)]
    records = list[dict[str, list[str]]]()
    for name, run in groupby(pairs, itemgetter(0)):
        if name == pairs[0][0]:
            records.append(defaultdict(list))
        records[-1][name] += [value for _, value in run]
    rows: list[_CsvRecord] = [{name: own if own[1:] else own[0] for name, own in one.items()} for one in records]
    return rows[0] if len(rows) == 1 else rows


def entries_in(file: Path) -> dict[str, _CsvRecord | list[_CsvRecord]]:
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
    pages: dict[str, list[_CsvRecord]] = defaultdict(list)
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
        tables = [_csv_rows(text, delimiter) for delimiter in _DELIMITERS]
    except (OSError, csv.Error) as error:
        raise SourceError(f"cannot read the examples {file}: {getattr(error, 'strerror', error)}") from error
    titled = [rows[at:] for rows in tables for at, row in enumerate(rows[:10]) if _PAGE in map(folded, row)]
    rows = max(titled or tables, key=lambda rows: len(rows[0]) if rows else 0)
    if len(rows) < 2:
        raise SourceError(f"{file} needs a row of titles, `page` and the names of the fields, and a row of values")
    return rows


def _csv_rows(text: str, delimiter: str) -> list[list[str]]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = ([cell.strip() for cell in row] for row in lines)
    return [row for row in rows if any(row)]
