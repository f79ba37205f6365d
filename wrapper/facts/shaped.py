"""Facts about the pieces of a table while it is shaped: a column, two columns, a list of attributes or a part."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from wrapper.facts.content import DATED, HAS_DIGIT, NUMBER, YEAR, TextMarks, are_alike, share_among, text_marks
from wrapper.facts.registry import FactSet, fact, function, given
from wrapper.lazy import lazy
from wrapper.model import cell as mark
from wrapper.model.cell import EMPHASIS, Cell
from wrapper.model.draft import Attribute, Block, Draft, has_text
from wrapper.model.text import folded, split_value
from wrapper.settings import Settings
from wrapper.values.dates import is_period
from wrapper.values.figures import figure_in
from wrapper.values.words import words_of

_CELLS_SAMPLED = 200
_BETWEEN_ITEMS = re.compile(r"\n|; |(?<=\d), (?=\W{0,5}\d{1,3}(?!\d))")
_is_year = re.compile(r"(?:1[89]|20)\d\d(?![\d.,])").match


class PairFacts(FactSet):
    """A column of the page with text, and the nearest such to its left with any that were combined with it."""

    scope = "pair"
    number: int = given(int, "The place of the right column in the grid, from 1.")
    in_labels: bool = given(bool, "Both lie in the label columns.")
    in_irregular_grid: bool = given(bool, "The table has merged cells, rejoined signs or several label columns.")

    def __init__(self, block: Block, left: Sequence[Cell], right: Sequence[Cell], number: int, labels: int) -> None:
        self.number = number
        self.in_labels = number <= labels
        self.in_irregular_grid = block.is_irregular
        self._block, self._header_size = block, len(block.header)
        self._left, self._right = left, right

    @fact
    def is_spanned(self) -> bool:
        """A cell with text lies in both."""
        return any(one is other and one.text for one, other in zip(self._left, self._right, strict=True))

    @fact
    def is_title_beside_values(self) -> bool:
        """One has text only in the header, and the other only below it. The title reaches over no further values."""
        size = self._header_size
        left, right = ((has_text(cells[:size]), has_text(cells[size:])) for cells in (self._left, self._right))
        return {left, right} == {(True, False), (False, True)} and not (right[0] and self._reaches_on())

    def _reaches_on(self) -> bool:
        header, records, at = self._block.header, self._block.records, self.number
        lowest = next(row for row in reversed(header) if row[at - 1].text)
        return at < len(lowest) and lowest[at] is lowest[at - 1] and any(row[at].text for row in records)


class AttributesFacts(FactSet):
    """The rows of a vertical table, or of one of its parts, before they are transposed."""

    scope = "attributes"
    number: int = given(int, "The part's place among those of its element, from 1.")
    count: int = given(int, "How many rows there are.")

    def __init__(self, attributes: Sequence[Attribute], number: int, marks: TextMarks) -> None:
        self._marks = marks
        self.number = number
        self.count = len(attributes)
        self._attributes = attributes

    @fact
    def several_share(self) -> float:
        """The share of the rows with several values. Beside a name that spans rows, the first is a name too."""
        return sum([len(one.values) > 1 + one.heads_group for one in self._attributes]) / self.count

    @fact
    def has_titles(self) -> bool:
        """The first row has several values, all `th` or bold, and the second row's are not."""
        marked = [all(cell.marks & EMPHASIS for cell in one.values) for one in self._attributes[:2]]
        return marked == [True, False] and len(self._attributes[0].values) > 1

    @fact
    def dated_share(self) -> float:
        """The share of the names below the first that hold a year or a date."""
        names = [one.name[0].text for one in self._attributes[1:] if one.name]
        return sum([self._marks[name] & DATED != 0 for name in names]) / (len(names) or 1)


class PartFacts(FactSet):
    """One of the finished tables that an element gives."""

    scope = "part"
    title: str = given(str, "The part's title.")
    number: int = given(int, "The part's place among those of its element, from 1.")

    def __init__(self, title: str, number: int, columns: list[str]) -> None:
        self.title = title
        self.number = number
        self._columns = columns

    @function
    def column_share(self, titles: tuple[str, ...]) -> float:
        """The share of these titles that the part's columns have, case and spacing aside."""
        return share_among(titles, set(map(folded, self._columns)))


def _holds_amounts(texts: list[str]) -> bool:
    """Look at each item of a list too. Years are no amounts, unless they are all round."""
    numbers = list(filter(figure_in, (item for text in texts for item in _BETWEEN_ITEMS.split(text))))
    return not all(map(_is_year, numbers)) or (len(numbers) > 1 and all(text[2:] in ("00", "50") for text in numbers))


class ColumnFacts(FactSet):
    scope = "column"
    title: str = given(str, "The column's title, or nothing if the page gives none.")
    number: int = given(int, "The column's place, from 1.")

    def __init__(self, draft: Draft, number: int, settings: Settings) -> None:
        self.title = settings.separator.join(draft.columns[number - 1])
        self.number = number
        self._draft = draft
        self._settings = settings
        self._splits: dict[re.Pattern[str], list[list[str]]] = {}

    @lazy
    def _sample(self) -> list[Cell]:
        filled = [cell for row in self._draft.rows if (cell := row[self.number - 1]).text]
        return filled[:: len(filled) // _CELLS_SAMPLED + 1]

    @fact
    def first_title(self) -> str:
        """The title of the first column."""
        return self._settings.separator.join(self._draft.columns[0])

    @fact
    def word_share(self) -> float:
        """Of all the values with letters or digits, the share that have no digit."""
        marks, texts = text_marks(self._settings), (row[self.number - 1].text for row in self._draft.rows)
        return self._share_of([not marks[text] & HAS_DIGIT for text in texts if any(map(str.isalnum, text))])

    @fact
    def last_word_share(self) -> float:
        """As `column.word_share`, for the last column, that of sections aside."""
        return ColumnFacts(self._draft, len(self._draft.columns) - self._draft.shared, self._settings).word_share

    @fact
    def values(self) -> int:
        """How many values the other facts are measured on: all, or 200 at most, evenly spread."""
        return len(self._sample)

    @fact
    def number_share(self) -> float:
        """The share of the values that are numbers."""
        marks = text_marks(self._settings)
        return self._share_of([marks[cell.text] & (NUMBER | YEAR) for cell in self._sample])

    @fact
    def is_label(self) -> bool:
        """It is the first column that is no numbering, and others follow."""
        first = 2 if self._numbering == [0] else 1
        return self.number == first < len(self._draft.columns) and len(self._draft.rows) > 1

    @fact
    def opens_runs(self) -> bool:
        """Its blanks stand beside labels that differ down to the next value, and come again or are parts of a year."""
        rows, at = self._draft.rows[:_CELLS_SAMPLED], self.number - 1
        if at + 2 >= len(self._draft.columns) or not rows[0][at].text:
            return False
        starts = [number for number, row in enumerate(rows) if row[at].text]
        runs = [[row[at + 1].text for row in rows[start:end]] for start, end in pairwise([*starts, len(rows)])]
        if len(runs) == len(rows) or not all(all(run[1:]) and len(set(run)) == len(run) for run in runs):
            return False
        labels = {label for run in runs for label in run}
        if "" not in labels and len(rows) >= max(2 * len(runs), 1.5 * len(labels)):
            return True
        marks, words = text_marks(self._settings), words_of(self._settings)
        are_periods = all(is_period(label, "", words) for label in labels - {""})
        return are_periods and all(marks[rows[start][at].text] & YEAR for start in starts)

    @fact
    def text(self) -> str:
        """The first 200 values, each on a line."""
        return "\n".join([row[self.number - 1].line for row in self._draft.rows[:_CELLS_SAMPLED]])

    @fact
    def is_beside_amounts(self) -> bool:
        """Another column that is no numbering holds an amount: a number other than a year, perhaps with a unit."""
        others = [at for at in range(len(self._draft.columns)) if at != self.number - 1 and at not in self._numbering]
        return any(_holds_amounts([row[at].text for row in self._draft.rows]) for at in others)

    @lazy
    def _numbering(self) -> list[int]:
        """The first column, if it only counts the rows."""
        texts = [row[0].text.rstrip(".") for row in self._draft.rows]
        return [0] if len(texts) > 1 and texts == [str(number) for number in range(1, len(texts) + 1)] else []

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
            keep_whole = self._settings.keep_whole
            splits = (split_value(cell.text, separator, keep_whole) for cell in self._sample)
            self._splits[separator] = [pieces for pieces in splits if len(pieces) > 1]
        return self._splits[separator]

    @staticmethod
    def _share_of(found: list[object]) -> float:
        return sum(map(bool, found)) / (len(found) or 1)
