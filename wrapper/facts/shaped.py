"""Facts about the pieces of a table while it is shaped: two columns, a list of attributes, a finished part."""

from __future__ import annotations

from collections.abc import Sequence

from wrapper.facts.content import DATED, TextMarks, share_among
from wrapper.facts.registry import Measures, fact, function, given
from wrapper.model.cell import EMPHASIS, Cell
from wrapper.model.draft import Attribute, Block, has_text
from wrapper.model.text import folded


class PairFacts(Measures):
    """A column of the page with text, and the nearest such to its left with any that were combined with it."""

    scope = "pair"
    number: int = given(int, "The place of the right column in the grid, from 1.")
    in_labels: bool = given(bool, "Both lie in the label columns.")
    in_irregular_grid: bool = given(bool, "The table has merged cells, rejoined signs or several label columns.")

    def __init__(self, block: Block, left: Sequence[Cell], right: Sequence[Cell], number: int, labels: int) -> None:
        self.number = number
        self.in_labels = number <= labels
        self.in_irregular_grid = block.is_irregular
        self._header_size = len(block.header)
        self._left, self._right = left, right

    @fact
    def is_spanned(self) -> bool:
        """A cell with text lies in both."""
        return any(one is other and one.text for one, other in zip(self._left, self._right, strict=True))

    @fact
    def is_title_beside_values(self) -> bool:
        """One has text only in the header, and the other only below it."""
        size = self._header_size
        left, right = ((has_text(cells[:size]), has_text(cells[size:])) for cells in (self._left, self._right))
        return {left, right} == {(True, False), (False, True)}


class AttributesFacts(Measures):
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


class PartFacts(Measures):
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
