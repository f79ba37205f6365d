"""Facts about a column and a part of a table after flattening."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from wrapper.facts.content import NUMBER, YEAR, are_alike, folded, share_among, text_marks
from wrapper.facts.registry import Subject, fact, function, given, lazy
from wrapper.reading import cell as mark
from wrapper.reading.cell import Cell

if TYPE_CHECKING:
    from wrapper.facts.table import TableFacts

_CELLS_SAMPLED = 200


def split_value(text: str, separator: re.Pattern[str], keep_whole: re.Pattern[str]) -> list[str]:
    """The pieces between the separators that lie outside every match of `keep_whole`."""
    cuts = [cut.span() for cut in separator.finditer(text)]
    if not cuts:
        return [text]
    guarded = bytearray(len(text) + 1)
    for match in keep_whole.finditer(text):
        guarded[match.start() : match.end()] = b"\1" * len(match[0])
    pieces, start = [], 0
    for cut_start, cut_end in cuts:
        if not guarded[cut_start]:
            pieces.append(text[start:cut_start].strip())
            start = cut_end
    return [piece for piece in (*pieces, text[start:].strip()) if piece] or [text]


class ColumnFacts(Subject):
    scope = "column"
    title: str = given(str, "The column's title, or nothing if the page gives none.")
    number: int = given(int, "The column's place, from 1.")

    def __init__(self, table: TableFacts, title: str, number: int, rows: list[list[Cell]]) -> None:
        self.table = table
        self.title = title
        self.number = number
        self._rows = rows
        self._splits: dict[re.Pattern[str], list[list[str]]] = {}

    @lazy
    def _sample(self) -> list[Cell]:
        filled = [cell for row in self._rows if (cell := row[self.number - 1]).text]
        return filled[:: len(filled) // _CELLS_SAMPLED + 1]

    @fact
    def values(self) -> int:
        """How many values the other facts are measured on: all, or 200 at most, evenly spread."""
        return len(self._sample)

    @fact
    def number_share(self) -> float:
        """The share of the values that are numbers."""
        return self._share_of([text_marks(cell.text) & (NUMBER | YEAR) for cell in self._sample])

    @fact
    def list_share(self) -> float:
        """The share of the values that are `ul` or `ol` lists of several lines."""
        lists = mark.HAS_ORDERED_LIST | mark.HAS_UNORDERED_LIST
        return self._share_of([cell.marks & lists and "\n" in cell.text for cell in self._sample])

    @fact
    def link_share(self) -> float:
        """The share of the values that hold a link."""
        return self._share_of([cell.marks & mark.HAS_LINK for cell in self._sample])

    @function
    def share(self, pattern: re.Pattern[str]) -> float:
        """The share of the values in which the pattern is found. A line break is `\\n`."""
        return self._share_of([pattern.search(cell.text) is not None for cell in self._sample])

    @function
    def split_share(self, separator: re.Pattern[str]) -> float:
        """The share of the values that the separator splits."""
        return len(self._split(separator)) / (self.values or 1)

    @function
    def alike_share(self, separator: re.Pattern[str]) -> float:
        """Of the values that it splits, the share whose pieces look alike: with or without digits and brackets."""
        return self._share_of([are_alike(pieces) for pieces in self._split(separator)])

    @function
    def most_pieces(self, separator: re.Pattern[str]) -> int:
        """The most pieces that it makes of one value."""
        return max(map(len, self._split(separator)), default=1)

    @function
    def fewest_pieces(self, separator: re.Pattern[str]) -> int:
        """The fewest pieces that it makes of one value."""
        return min(map(len, self._split(separator)), default=1) if self.split_share(separator) == 1 else 1

    @function
    def longest_piece(self, separator: re.Pattern[str]) -> int:
        """The most words in a piece of a value that it splits."""
        return max([len(piece.split()) for pieces in self._split(separator) for piece in pieces], default=0)

    def _split(self, separator: re.Pattern[str]) -> list[list[str]]:
        if separator not in self._splits:
            keep_whole = self.table.page.settings.keep_whole
            splits = (split_value(cell.text, separator, keep_whole) for cell in self._sample)
            self._splits[separator] = [pieces for pieces in splits if len(pieces) > 1]
        return self._splits[separator]

    @staticmethod
    def _share_of(found: list[object]) -> float:
        return sum(map(bool, found)) / (len(found) or 1)


class PartFacts(Subject):
    """One of the finished tables that an element gives."""

    scope = "part"
    title: str = given(str, "The part's title.")
    number: int = given(int, "The part's place among those of its element, from 1.")

    def __init__(self, table: TableFacts, title: str, number: int, columns: list[str]) -> None:
        self.table = table
        self.title = title
        self.number = number
        self._columns = columns

    @function
    def column_share(self, titles: tuple[str, ...]) -> float:
        """The share of these titles that the part's columns have, case and spacing aside."""
        return share_among(titles, set(map(folded, self._columns)))
