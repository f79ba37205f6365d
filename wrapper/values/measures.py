"""The unit and the scale of each number: from its cell, its labels, the cells above it, or the whole table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from wrapper.lazy import lazy
from wrapper.model.provenance import Measure
from wrapper.values.headings import Heading, column_heading, row_headings
from wrapper.values.periods import is_year
from wrapper.values.reading import Reading, TableReader
from wrapper.values.statements import Statement, is_only_measure

NO_MEASURE = Measure()
_GROUPED = re.compile(r"\d[,. ']\d{3}$")
_LARGEST_PERCENT = _LARGEST_PRICE = 1000


class _Signs:
    """The signs met so far in a column of the page. Statements write one only on the first row of a run."""

    def __init__(self) -> None:
        self.currency = ""
        self.percent: Reading | None = None
        """The last, unless a currency has followed it."""
        self.is_own_percent = False
        """Its row is labelled as one of percents, and so starts no run."""
        self.counts: list[Decimal] = []
        """The last counts, unless a row of another sort has followed them."""


class Measures:
    def __init__(self, reader: TableReader) -> None:
        self._reader = reader
        self._is_currency = reader.words.is_currency
        self._units_rows: dict[int, bool] = {}
        self._columns: dict[int, Sequence[Measure]] = {}

    def column(self, at: int) -> Sequence[Measure]:
        if at not in self._columns:
            self._columns[at] = self._measure(at)
        return self._columns[at]

    def _measure(self, at: int) -> list[Measure]:
        reader = self._reader
        readings, provenance = reader.column(at).readings, reader.provenance
        if provenance.is_tidy:
            return [reader.places.measure(row, at) or NO_MEASURE for row in range(len(readings))]
        measures = [Measure(one.unit, one.scale) if one.unit or one.scale > 1 else NO_MEASURE for one in readings]
        title = column_heading(at, reader)
        if provenance.statement == "none" or not self._holds_amounts(at, title):
            return measures
        is_turned = provenance.trace and provenance.trace.is_turned
        above = defaultdict[int, _Signs](_Signs)
        for row, reading in enumerate(readings):
            # Un-pivoting mixes the page's columns.
            place = reader.places.place(row, at) if is_turned else None
            signs = above[place[1] if place else 0]
            if reading.kind == "text" and at and not is_turned and self._is_units_row(row):
                title = column_heading(at, reader, reader.texts.rows[row][at])
            if reading.kind == "number" and not (is_year(reader.texts.rows[row][at]) and self._has_grouped_digits):
                sort = self._sort(reading, self._rows[row], title, signs)
                measures[row] = self._of(reading, sort, self._rows[row], title, signs)
                signs.counts = [*signs.counts[-3:], _size(reading)] if sort == "count" else []
            if reading.unit == "%":
                signs.percent, signs.is_own_percent = reading, self._rows[row].sort == "percent"
            elif reading.unit and self._is_currency(reading.unit):
                signs.currency, signs.percent = reading.unit, None
        return measures

    def _is_units_row(self, row: int) -> bool:
        """One that gives the units of the columns, though it was not taken for a part of the header."""
        if row not in self._units_rows:
            texts = filter(None, self._reader.texts.rows[row][1:])
            self._units_rows[row] = all(len(text) < 40 and is_only_measure(text, self._reader.words) for text in texts)
        return self._units_rows[row]

    def _holds_amounts(self, at: int, title: Heading) -> bool:
        """Not years, and not the numbers that name the rows."""
        texts, readings = self._reader.texts, self._reader.column(at).readings
        numbers = [row[at] for row, reading in zip(texts.rows, readings, strict=True) if reading.kind == "number"]
        if all(map(is_year, numbers)) and (len(numbers) != 1 or not any(map(str.isdigit, texts.columns[at]))):
            return False
        is_label = at == 0 and len(texts.columns) > 1 and len(texts.rows) > 1
        return not is_label or bool(title.unit and not title.statement) or any(one.unit for one in readings)

    def _sort(self, reading: Reading, row: Heading, title: Heading, signs: _Signs) -> str:
        sort = next((one for one in ("percent", "price", "unscaled") if one in (row.sort, title.sort)), "")
        sort = sort or title.sort or row.sort
        if sort in ("percent", "count") and self._is_currency(reading.unit):
            sort = "money"
        # `Diluted` below `Basic shares`.
        if not sort and not reading.unit and any(one / 2 < _size(reading) < one * 2 for one in signs.counts):
            return "count"
        has_cents = _decimals(reading) == 2 and abs(_size(reading)) < _LARGEST_PRICE and self._is_currency(reading.unit)
        return "price" if sort in ("", "money") and has_cents and self._is_rounded else sort

    def _of(self, reading: Reading, sort: str, row: Heading, title: Heading, signs: _Signs) -> Measure:
        labelled = "%" if sort == "percent" else row.unit or title.unit
        unit = reading.unit or labelled
        if not unit and sort not in ("count", "unscaled"):
            unit = self._carried(reading, sort, signs) or self._stated_unit
        if reading.scale > 1 or unit == "%":
            return Measure(unit, reading.scale)
        statement = self._statement_for(sort, unit, row, title)
        if statement is None:
            return Measure(unit or (self._currency if sort == "price" else ""))
        is_counted = sort == "count" or not statement.scale
        # Beside money in millions, a term in years is not.
        if unit and unit != statement.unit and not self._is_currency(unit):
            is_beside_money = self._currency or statement.unit or reading.unit
            if is_beside_money and statement in self._reader.statements:
                return Measure(unit)
        scale = next((scale for words, scale in statement.others if words and words <= row.stems | title.stems), None)
        if scale is None:
            scale = self._count_scale(statement, row, title) if is_counted else statement.scale or 1
        return Measure(unit or ("" if is_counted or scale == 1 else self._currency), scale)

    def _statement_for(self, sort: str, unit: str, row: Heading, title: Heading) -> Statement | None:
        for own in (row, title):
            if own.is_own_scale and own.sort == sort:
                return own.statement
        if sort in ("price", "unscaled"):
            return None
        said = (one for one in (row.statement, title.statement, *self._reader.statements) if one)
        return next((one for one in said if one.scale or (one.count_scale and not self._is_currency(unit))), None)

    def _count_scale(self, statement: Statement, row: Heading, title: Heading) -> int:
        """`dollars in millions` says nothing of shares, and an assumed scale holds only for those beside sums."""
        is_own = any(one.is_own_scale and one.statement is statement for one in (row, title))
        is_assumed = self._reader.provenance.is_assumed and statement is self._reader.statements[-1]
        is_assumed = is_assumed and not self._is_rounded
        is_for_all = is_own or not (is_assumed or self._is_currency(statement.unit))
        return statement.count_scale or (is_for_all and statement.scale) or 1

    def _carried(self, reading: Reading, sort: str, signs: _Signs) -> str:
        if (percent := signs.percent) is None or sort == "price" or abs(_size(reading)) >= _LARGEST_PERCENT:
            return signs.currency
        is_alike = percent.value is None or _decimals(percent) == _decimals(reading)
        if not self._currency:
            return "%" if not signs.is_own_percent and (is_alike or _decimals(reading)) else ""
        is_run = not signs.is_own_percent and is_alike and (not sort or _decimals(reading) > 0)
        return "%" if is_run or not signs.currency else signs.currency

    @lazy
    def _stated_unit(self) -> str:
        units = (one.unit for one in self._reader.statements if one.has_scale or not self._currency)
        return next(filter(None, units), "")

    @lazy
    def _money(self) -> list[Reading]:
        columns = (self._reader.column(at).readings for at in range(len(self._reader.texts.columns)))
        dressed = [one for readings in columns for one in readings if one.unit]
        currencies = set(filter(self._is_currency, {one.unit for one in dressed}))
        return [one for one in dressed if one.unit in currencies]

    @lazy
    def _currency(self) -> str:
        """That of the table's cells, if they have one and no other."""
        currencies = {one.unit for one in self._money}
        return currencies.pop() if len(currencies) == 1 else ""

    @lazy
    def _is_rounded(self) -> bool:
        """The table has sums without cents. One with cents is then a price."""
        return any(abs(_size(one)) >= 100 and _decimals(one) < 2 for one in self._money)

    @lazy
    def _has_grouped_digits(self) -> bool:
        """Then an ungrouped 2031 is a year."""
        amounts = (a for column in self._reader.written for one in column.values() for a in one.amounts.values())
        return any(len(one.digits) == 5 and _GROUPED.search(one.digits) for one in amounts)

    @lazy
    def _rows(self) -> list[Heading]:
        return row_headings(self._reader)


def _size(reading: Reading) -> Decimal:
    return reading.value if isinstance(reading.value, Decimal) else Decimal(0)


def _decimals(reading: Reading) -> int:
    return -int(_size(reading).as_tuple().exponent)
