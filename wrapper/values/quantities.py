"""Keep the measure that is stated for a table off the rows and columns that hold another quantity."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from wrapper.lazy import lazy
from wrapper.model.readings import MISSING, NO_MEASURE, Measure, Reading, first_readings
from wrapper.values.arithmetic import MOST_TERMS
from wrapper.values.headings import Heading, holds_names, is_dated
from wrapper.values.quantity_network import Line, Lines, score
from wrapper.values.reading import TableReader
from wrapper.values.rounding import size_of
from wrapper.values.statements import ScaleStatement

_ROWS_READ = 2 * MOST_TERMS  # some have no number


class PlacedLine(NamedTuple):
    """A row or a column, with what the table says of it."""

    line: Line
    at: int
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
            scores = score(table, self._reader.settings.money_threshold)
            for own, (probability, is_price) in zip(lines, scores, strict=True):
                if own.is_open and probability > self._threshold(own.line, is_price=is_price):
                    found = rows if lines is self.lines[0] else columns
                    found[own.at] = own.has_unit or (is_price and table.is_money)
        return rows, columns

    def _unasked_staff(self) -> tuple[dict[int, bool], dict[int, bool]]:
        """Where the lines are too few or too many for the network, a label such as `Employees` decides alone."""
        reader, (rows, columns) = self._reader, self.lines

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
    def questions(self) -> list[tuple[list[PlacedLine], Lines]]:
        """What the network is asked: about the rows, and about the columns."""
        if self._stated == NO_MEASURE:
            return []
        is_money = self._reader.words.is_currency(self._stated.unit)
        return [
            (lines, Lines([one.line for one in lines], [one.line for one in across], self._stated, is_money))
            for lines, across in (self.lines, self.lines[::-1])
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
    def lines(self) -> tuple[list[PlacedLine], list[PlacedLine]]:
        """The first rows that have numbers, and the columns."""
        reader = self._reader
        wanted = islice(self._titles, MOST_TERMS)
        columns = {at: first_readings(reader.column(at).readings, _ROWS_READ) for at in wanted}
        rows = {row: own for row, own in enumerate(zip(*columns.values(), strict=True)) if _has_number(own)}
        across = {at: [own[row] for row in rows] for at, own in columns.items() if _has_number(own)}
        return (
            [self._placed(row, self._label(row), self._rows[row], own, True) for row, own in rows.items()],
            [
                self._placed(at, reader.columns[at].path, self._titles[at], own, bool(reader.statements))
                for at, own in across.items()
            ],
        )

    def _label(self, row: int) -> Sequence[str]:
        return [self._reader.columns[1].texts[row]] if self._is_numbered else self._reader.label(row)

    def _placed(
        self, at: int, path: Sequence[str], heading: Heading, readings: Sequence[Reading], is_reached: bool
    ) -> PlacedLine:
        numbers = [one if one.kind == "number" else MISSING for one in readings]
        line = Line(path, numbers, self._reader.has_phrase["total_titles", path[-1]])
        is_open = is_reached and heading.statement in (None, self._of_all_rows) and self._is_open(line, heading)
        return PlacedLine(line, at, bool(heading.unit) and not heading.statement, is_open)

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


def _has_number(readings: Sequence[Reading]) -> bool:
    return any(one.kind == "number" for one in readings)


def _is_asked(lines: Sequence[PlacedLine]) -> bool:
    """One line has no others to differ from, and many are a list of like things."""
    return 1 < len(lines) < MOST_TERMS
