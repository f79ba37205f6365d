"""Keep the measure that is stated for a table off the rows and columns that hold another quantity."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from wrapper.lazy import lazy
from wrapper.model.columns import ROW_STEP
from wrapper.model.readings import MISSING, NO_MEASURE, Measure, Reading, first_readings
from wrapper.values.arithmetic import MOST_ACROSS, MOST_TERMS
from wrapper.values.headings import Heading, holds_names, is_dated
from wrapper.values.quantity_network import Line, Lines, score
from wrapper.values.reading import TableReader
from wrapper.values.rounding import size_of
from wrapper.values.statements import ScaleStatement

Position = tuple[int, int]
"""A row and a column of the result."""


class PageLine(NamedTuple):
    """A row or a column as it stood on the page."""

    line: Line
    positions: Sequence[Position]
    """Of its first numbers."""
    has_unit: bool
    """Its label names one."""
    is_open: bool
    """The stated measure reaches it, and neither its label nor its cells settle what it holds."""


class Quantities:
    def __init__(
        self, reader: TableReader, rows: Sequence[Heading], titles: Mapping[int, Heading], currency: str
    ) -> None:
        """`titles` are those of the columns of amounts, and `currency` is that of the cells, if they have just one."""
        self._reader, self._rows, self._titles, self._currency = reader, rows, titles, currency

    def applied(self, at: int, measures: list[Measure]) -> list[Measure]:
        """Return a column's measures without the stated one where it is not meant."""
        if self._stated == NO_MEASURE:
            return measures
        rows, columns = self._others
        readings = self._reader.column(at).readings
        for row, keeps_unit in (dict.fromkeys(range(len(measures)), columns[at]) if at in columns else rows).items():
            (unit, scale), reading = measures[row], readings[row]
            if (scale > reading.scale or unit == self._stated.unit) and (unit or not self._stated.unit):
                measures[row] = Measure(unit if keeps_unit else reading.unit, reading.scale)
        return measures

    @lazy
    def _others(self) -> tuple[dict[int, bool], dict[int, bool]]:
        """The rows and the columns that hold another quantity, and whether each keeps its unit, as a price does."""
        rows, columns = self._unasked_staff()
        for lines, table in self.questions:
            for own, (probability, is_price) in zip(lines, score(table), strict=True):
                if own.is_open and probability > self._threshold(own.line, is_price=is_price):
                    keeps_unit = own.has_unit or (is_price and table.is_money)
                    if lines is self._page_lines[1] and not self._is_unpivoted:
                        columns[own.positions[0][1]] = keeps_unit
                    else:
                        rows |= {row: keeps_unit for row, _ in own.positions}
        return rows, columns

    def _unasked_staff(self) -> tuple[dict[int, bool], dict[int, bool]]:
        """Where the lines are too few or too many for the network, a label such as `Employees` decides alone."""
        reader, (rows, columns) = self._reader, self._page_lines

        def counts(label: str, heading: Heading, row: int, at: int) -> bool:
            if self._stated.unit == "%" or heading.sort or heading.statement:
                return False
            return reader.words.has("staff_labels", label) and not reader.column(at).readings[row].unit

        at = next(iter(self._titles), 0)
        down = enumerate(() if _is_asked(rows) else self._rows)
        across = () if _is_asked(columns) else self._titles.items()
        return (
            {row: False for row, heading in down if counts(reader.label(row)[-1], heading, row, at)},
            {at: False for at, heading in across if counts(reader.columns[at].path[-1], heading, 0, at)},
        )

    def _threshold(self, line: Line, *, is_price: bool) -> float:
        reader, settings = self._reader, self._reader.settings
        if not is_price and any(one.unit for one in line.numbers):  # its own `$` makes it a sum or a price
            return 1
        may_count = self._stated.unit != "%" and size_of(line.numbers[0]) >= 0
        is_staff = may_count and reader.has_phrase["staff_labels", line.path[-1]]
        return settings.staff_threshold if is_staff else settings.quantity_threshold

    @property
    def questions(self) -> list[tuple[list[PageLine], Lines]]:
        """What the network is asked: about the rows, and about the columns."""
        if self._stated == NO_MEASURE:
            return []
        is_money = self._reader.words.is_currency(self._stated.unit)
        return [
            (lines, Lines([one.line for one in lines], [one.line for one in across], self._stated, is_money))
            for lines, across in (self._page_lines, self._page_lines[::-1])
            if _is_asked(lines) and any(one.is_open for one in lines)
        ]

    @lazy
    def _stated(self) -> Measure:
        """What reaches all the rows: from the table's notes, the first title, their section, or from a first `$`."""
        reader = self._reader
        titles = [one for at, one in islice(self._titles.items(), 1) if not one.is_own_label or is_dated(at, reader)]
        said = [*reader.statements, *filter(None, [*(one.statement for one in titles), self._of_all_rows])]
        scale = next((one.scale or one.count_scale for one in said if one.has_scale), None) or 1
        return Measure(self._currency or next((one.unit for one in said if one.unit), ""), scale)

    @lazy
    def _of_all_rows(self) -> ScaleStatement | None:
        """The statement of a section that all the rows stand in."""
        return self._rows[0].statement if len({one.statement for one in self._rows}) == 1 else None

    @lazy
    def _is_numbered(self) -> bool:
        """Whether the labels stand after a column of numbers, such as ranks."""
        reader = self._reader
        return bool(reader.columns[2:]) and not holds_names(0, reader) and holds_names(1, reader)

    @lazy
    def _is_unpivoted(self) -> bool:
        """Whether one column has all the values, and the one before it their titles on the page."""
        at, columns = max(self._titles, default=0), self._reader.columns
        is_placed = at > 1 and any(columns[at].places) and not any(columns[at - 1].places)
        return self._reader.original.is_turned and is_placed

    @lazy
    def _page_lines(self) -> tuple[list[PageLine], list[PageLine]]:
        """The first rows that have numbers, and the columns."""
        reader, last = self._reader, max(self._titles, default=0)
        height = min(reader.height, MOST_TERMS * (MOST_ACROSS if self._is_unpivoted else 1))
        readings = {at: first_readings(reader.column(at).readings, height) for at in islice(self._titles, MOST_TERMS)}
        numbers = [(row, at) for row in range(height) for at, own in readings.items() if own[row].kind == "number"]
        if self._is_unpivoted:
            cells = {divmod(reader.columns[at].places[row], ROW_STEP): (row, at) for row, at in numbers if at == last}
        else:
            cells = {position: position for position in numbers}
        tops, lefts = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
        grid = [[cells.get((top, left)) for left in lefts] for top in tops]
        return (
            [self._page_line(own, readings, is_row=True) for own in grid],
            [self._page_line(own, readings, is_row=False) for own in zip(*grid, strict=True)],
        )

    def _page_line(
        self, slots: Sequence[Position | None], readings: Mapping[int, Sequence[Reading]], *, is_row: bool
    ) -> PageLine:
        reader = self._reader
        numbers = [readings[slot[1]][slot[0]] if slot else MISSING for slot in slots]
        row, at = (positions := list(filter(None, slots)))[0]
        if is_row:
            path = [reader.columns[1].texts[row]] if self._is_numbered else reader.label(row)
            heading = self._rows[row]
        elif self._is_unpivoted:
            path, heading = [one.texts[row] for one in reader.columns if not any(one.places)], self._rows[row]
        else:
            path, heading = reader.columns[at].path, self._titles[at]
        line = Line(path, numbers, reader.has_phrase["total_titles", path[-1]])
        has_unit = bool(heading.unit) and not heading.statement
        is_reached = heading.statement in (None, self._of_all_rows) and (is_row or bool(reader.statements))
        return PageLine(line, positions, has_unit, is_reached and self._is_open(line, heading))

    def _is_open(self, line: Line, heading: Heading) -> bool:
        """`Revenue` is listed as money, but that does not settle `Revenue retention`, nor `Price`."""
        words, label, (unit, scale) = self._reader.words, line.path[-1], self._stated
        if heading.sort not in ("", "money") or heading.is_own_label or words.has("sum_labels", label):
            return False
        is_sum = words.phrases("money_labels").fullmatch(label) and not words.has("price_titles", label)
        if is_sum and (not unit or words.is_currency(unit)):
            return False
        units = {one.unit or heading.unit for one in line.numbers if one.kind == "number" and one.scale == 1}
        own = {one.unit for one in line.numbers} - {"", unit}
        return not own and (bool(units) if scale > 1 else "" in units)


def _is_asked(lines: Sequence[PageLine]) -> bool:
    """One line has no others to differ from, and many are a list of like things."""
    return 1 < len(lines) < MOST_TERMS
