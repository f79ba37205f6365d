"""The addresses in a list: one on each line, or a column of a CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from wrapper.batch.job import FoundPage
from wrapper.errors import SourceError
from wrapper.sources.addresses import is_address
from wrapper.sources.secrets import redacted
from wrapper.sources.sniffing import as_text, is_binary, other_than_html, unicode_encoding

_LIST_NAME = re.compile(r"\.(?:txt|urls|list)(?:\.gz)?$", re.IGNORECASE)
_CSV_NAME = re.compile(r"\.[ct]sv(?:\.gz)?$", re.IGNORECASE)
_DELIMITERS = "\t,;|"
_ADDRESS_CELL = re.compile(rf"""(?:^|[{_DELIMITERS}])[^\S\n\t]*["'<]?https?://""", re.IGNORECASE | re.MULTILINE)
_TAG = re.compile(r"<[a-z!?/]", re.IGNORECASE)
_ENCLOSED = re.compile(r""""(.*)"|'(.*)'|<(.*)>""")
_LATE_COMMENT = re.compile(r"\s#.*")
_MISTYPED = re.compile(r"^\S*(?:\w\.[^\W\d]{2}|:/|\w:\d|\d/)")
_SAMPLE_LINES = 100
_LONGEST_ROW = 500_000
_LONGEST_LINE = 1200
"""How much of a line is searched for delimiters or passwords. It keeps a sample below csv's field limit."""


def is_list(head: bytes, name: str) -> bool:
    text = "\n".join(filter(_has_content, as_text(head).splitlines()))
    first = _ADDRESS_CELL.search(text)
    if not head or is_binary(head) or _TAG.search(text, 0, first.start() if first else len(text)):
        return False
    return other_than_html(text) not in (None, "JSON") and bool(first or _LIST_NAME.search(name))


def pages_in_list(file: io.BufferedReader, head: bytes, name: str) -> Iterator[FoundPage]:
    """Yield a page for each address, and an error for each line without one, except for titles above the first."""
    text = io.TextIOWrapper(file, unicode_encoding(head), errors="replace")
    pieces = iter(partial(text.readline, _LONGEST_ROW + 1), "")
    lines = (line if _has_content(line) or len(line) > _LONGEST_ROW else "\n" for line in pieces)
    sample = list(islice(lines, _SAMPLE_LINES))
    start = next((place for place, line in enumerate(sample) if _ADDRESS_CELL.search(line)), 0)
    delimiter = _delimiter(sample[:start], sample[start:], is_csv=bool(_CSV_NAME.search(name)))
    number = 0
    try:
        for number, cells in _rows(chain(sample, lines), delimiter):
            is_title = number <= start and not any(map(_MISTYPED.search, cells))
            if any(cells) and not is_title:
                yield _page_in(cells, f"{name}:{number}")
    except csv.Error as error:
        yield FoundPage(f"{name}:{number + 1}", SourceError(f"the list is not read from here on: {error}"))


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _delimiter(above: list[str], lines: list[str], *, is_csv: bool) -> str | None:
    """Return the list's delimiter, or None if it has one column."""
    # An address may hold a comma, so a comma divides columns only if a header, a CSV name or a quote shows it.
    header, lines = list(filter(_has_content, above))[-1:], list(filter(_has_content, lines))
    if not lines:
        return None
    if not is_address(lines[0].strip()):
        splitting = (one for one in _DELIMITERS if _widths(lines[:1], one)[0] > 1)
        return next((one for one in splitting if any(map(is_address, _cells(lines[0].split(one))))), None)
    for delimiter in _DELIMITERS if header or is_csv else "":
        width, widths = _widths(header or lines[:1], delimiter)[0], _widths(lines, delimiter)
        if width > 1 and (widths.count(width) * 2 > len(widths) or (header and is_csv and widths[0] > 1)):
            return delimiter
    return "\t" if any("\t" in _LATE_COMMENT.sub("", line).strip() for line in lines) else None


def _widths(lines: list[str], delimiter: str) -> list[int]:
    return [len(row) for row in csv.reader((line[:_LONGEST_LINE] for line in lines), delimiter=delimiter)]


def _rows(lines: Iterable[str], delimiter: str | None) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each row's last line, and its cells. A quoted cell can span any number of lines."""
    number = size = 0

    def counted() -> Iterator[str]:
        nonlocal number, size
        for line in lines:
            number, size = number + 1, size + len(line)
            if size > _LONGEST_ROW:
                raise csv.Error(f"a row has more than {_LONGEST_ROW:,} characters")
            yield line

    rows: Iterable[list[str]] = ([_LATE_COMMENT.sub("", line)] for line in counted())
    if delimiter:
        rows = csv.reader(counted(), delimiter=delimiter, skipinitialspace=True, strict=True)
    for row in rows:
        size = 0
        yield number, _cells(row)


def _cells(row: list[str]) -> list[str]:
    cells = [cell.strip().strip("\ufeff\u200b") for cell in row]  # lists that were joined keep their byte order marks
    return [(cell[1:-1].strip() if _ENCLOSED.fullmatch(cell) else cell.strip('"')) for cell in cells]


def _page_in(cells: list[str], place: str) -> FoundPage:
    addresses = list(dict.fromkeys(filter(is_address, cells)))
    if not addresses:
        fault = f"'{redacted(', '.join(filter(None, cells))[:_LONGEST_LINE])[:80]}' is not an http(s) address"
    elif len(addresses) > 1 or re.search(r"\shttps?://", addresses[0], re.IGNORECASE):
        fault = "the line holds several addresses; keep one column of them"
    elif "\ufffd" in addresses[0]:
        fault = "the address is neither UTF-8 nor UTF-16; save the list as UTF-8"
    else:
        return FoundPage(addresses[0], addresses[0])
    return FoundPage(place, SourceError(fault))
