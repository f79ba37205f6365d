"""Write one table as CSV or TSV, in which no cell is a formula to a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from typing import BinaryIO

from wrapper.formats.catalogue import FormatOptions
from wrapper.values.view import View

# What a spreadsheet may take for a formula when it opens the file.
_FORMULA_START = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER_OR_DASH = re.compile(r"[-+][$€£¥]?[.,]?\d[\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)?[%€]?|-+")


class _Lines:
    """A stream that ends rows with LF. The csv writer must keep CRLF, since it quotes only the line ends it uses."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def write(self, row: str) -> None:
        self._stream.write(row.removesuffix("\r\n").encode() + b"\n")


def write_csv(views: Sequence[View], stream: BinaryIO, options: FormatOptions, delimiter: str = ",") -> None:
    (view,) = views
    write_rows(chain([view.table.columns], view.text_rows), stream, options, delimiter)


def write_rows(rows: Iterable[Sequence[str]], stream: BinaryIO, options: FormatOptions, delimiter: str = ",") -> None:
    writer = csv.writer(_Lines(stream), delimiter=delimiter)
    writer.writerows((map(guarded, row) for row in rows) if options.formula_guard else rows)


write_tsv = partial(write_csv, delimiter="\t")


def guarded(text: str) -> str:
    return "'" + text if _FORMULA_START.match(text) and not _SIGNED_NUMBER_OR_DASH.fullmatch(text) else text
