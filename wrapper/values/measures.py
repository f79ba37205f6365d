"""The unit and the scale of each number: from its cell, its labels, the cells above it, or the whole table."""

from collections.abc import Sequence
from functools import cache
from itertools import compress

from wrapper.lazy import lazy
from wrapper.model.draft import is_generated_title
from wrapper.model.readings import NO_MEASURE, Measure, PlainNumbers, Reading, with_unit_or_mark
from wrapper.values.arithmetic import MOST_ACROSS
from wrapper.values.carrying import Carrier, Signs
from wrapper.values.comparisons import comparison
from wrapper.values.dates import YEAR_INSIDE, is_period, is_year
from wrapper.values.headings import (
    NO_HEADING,
    Heading,
    column_heading,
    holds_names,
    is_dated,
    names_period,
    row_headings,
    with_listed,
)
from wrapper.values.quantities import Quantities
from wrapper.values.reading import TableReader
from wrapper.values.rounding import LARGEST_PRICE, decimals_of, size_of
from wrapper.values.scope import last_quantity, named_columns, named_rows
from wrapper.values.statements import ScaleStatement, is_only_measure, read_statement

_FEWEST_LINES = 4
_UNITLESS = ("count", "tally", "unscaled")


class Measures:
    def __init__(self, reader: TableReader) -> None:
        self._reader = reader
        self._is_currency = reader.words.is_currency
        self._units_rows: dict[int, bool] = {}
        self._titles: dict[int, Heading] = {}
        self._columns: dict[int, Sequence[Measure]] = {}

    def column(self, at: int) -> Sequence[Measure]:
        if at not in self._columns:
            measures = self._measure(at)
            if self._cross_tab:
                measures = self._cross_tab.applied(self._reader, at, measures)
            elif measures.count(NO_MEASURE) < len(measures):
                measures = self.quantities.applied(at, measures)
            self._columns[at] = self._by_arithmetic(at, measures)
        return self._columns[at]

    def _measure(self, at: int) -> list[Measure]:
        reader = self._reader
        column, readings, original = reader.columns[at], reader.column(at).readings, reader.original
        measures = [NO_MEASURE] * len(readings)
        for row, one in with_unit_or_mark(readings):
            measures[row] = Measure(one.unit, one.scale)
        title = self._title(at)
        if title.stems and any(one.others for one in reader.statements) and is_dated(at, reader):
            title = title._replace(stems=frozenset())  # `except years` does not mean `Years ended 31 March`
        if not self._holds_amounts(at, title):
            return measures
        is_apart = self._named_columns and at not in self._named_columns and not any(one.unit for one in measures)
        statements = [] if is_apart else reader.statements
        if (
            isinstance(readings, PlainNumbers)
            and not (column.references or self._named_rows)
            and self._rows.count(NO_HEADING) == len(readings)
        ):
            # Nothing tells one of its numbers from another.
            measure = self._of(Reading("number"), title.sort, "", NO_HEADING, title, statements)
            measure = measure._replace(scale=1) if original.statement == "none" else measure
            return measures if measure == NO_MEASURE else [measure if one else NO_MEASURE for one in readings.digits]
        are_alike = title.sort or title.statement or any(one.has_scale for one in statements) or is_dated(at, reader)
        carrier = Carrier(
            reader,
            at,
            self._rows,
            has_currency=bool(self._currency),
            is_stated=bool(statements),
            is_rounded=self._is_rounded,
            are_alike=bool(are_alike),
        )
        known: dict[tuple[object, ...], Measure] = {}
        for row, reading in enumerate(readings):
            if reading.kind == "text" and at and not original.is_turned and self._is_units_row(row):
                title = column_heading(at, reader, column.texts[row])
                known.clear()
            if reading.kind == "number":
                signs = carrier.above(row)
                sort = self._sort(reading, self._rows[row], title, signs)
                sort = "tally" if reading.parts and self.is_frequency(row, at) else sort
                sort = "unscaled" if sort == "percent" and "percent" in reading.parts else sort  # `+0.59 (0.26%)`
                if sort == "percent" and column.texts[row].startswith("."):  # `.933` is a share of one
                    sort = "unscaled"
                heading = NO_HEADING if at > self._last_quantity else self._rows[row]
                is_named = not self._named_rows or row in self._named_rows
                carried = carrier.unit(row, sort)
                linked = tuple(column.references.get(row, ()))
                key = (reading.unit, reading.scale, reading.marks, linked, sort, carried, id(heading), is_named)
                if key not in known:
                    noted = reader.footnoted_scale(reading.marks, linked)
                    heading = heading._replace(statement=noted or heading.statement)
                    known[key] = self._of(reading, sort, carried, heading, title, statements if is_named else ())
                measures[row] = known[key]
                signs.counts = [*signs.counts[-3:], size_of(reading)] if sort == "count" else []
            if reading.unit:
                carrier.take_up(row)
        if original.statement == "none":
            return [one._replace(scale=reading.scale) for one, reading in zip(measures, readings, strict=True)]
        return measures

    @lazy
    def _cross_tab(self) -> "_CrossTab | None":
        cross_tab = self._reader.original.cross_tab
        return _CrossTab(TableReader(cross_tab, self._reader.settings)) if cross_tab else None

    @lazy
    def quantities(self) -> Quantities:
        titles = {at: self._title(at) for at in range(len(self._reader.columns))}
        titles = {at: title for at, title in titles.items() if self._holds_amounts(at, title)}
        return Quantities(self._reader, self._rows, titles, self._currency)

    def _by_arithmetic(self, at: int, measures: list[Measure]) -> list[Measure]:
        """A difference is measured as its terms are, and a growth or a share has no scale."""
        reader, title = self._reader, self._title(at)
        if at not in reader.amount_columns[1:MOST_ACROSS] or title.unit or title.statement or reader.original.is_turned:
            return measures
        is_stated = reader.statements or self._rows.count(NO_HEADING) < reader.height
        if not is_stated or not (found := comparison(reader, at)):
            return measures
        readings, terms = reader.column(at).readings, list(map(self.column, found.terms))
        first, second = terms[0], terms[-1]
        bare = {row for row, one in enumerate(readings) if one.kind == "number" and not one.unit and one.scale == 1}
        for row in bare.intersection(found.differences):
            if first[row] == second[row] != NO_MEASURE and measures[row].unit != "%":
                measures[row] = NO_MEASURE if first[row].unit == "%" else first[row]  # points, which no text names
        percent = Measure("%") if any(one.unit == "%" for one in readings) else NO_MEASURE
        for row in bare.intersection(found.percents):
            if measures[row].unit != "%" and (first[row].unit == "%") == (second[row].unit == "%"):
                measures[row] = percent
        return measures

    def is_frequency(self, row: int, at: int) -> bool:
        """`25 (50.0)` under `n (%)` is a count with its percent."""
        reading = self._reader.column(at).readings[row]
        is_shaped = "bracketed" in reading.parts and not reading.unit and not decimals_of(reading)
        return is_shaped and "%" in (self._rows[row].unit, self._title(at).unit)

    def _title(self, at: int) -> Heading:
        if at not in self._titles:
            self._titles[at] = self._listed_across.get(at) or column_heading(at, self._reader)
        return self._titles[at]

    @lazy
    def _listed(self) -> Sequence[Measure]:
        return next((one.listed for one in self._reader.statements if one.has_scale), ())

    @lazy
    def _listed_across(self) -> dict[int, Heading]:
        """A list of measures follows the order of the columns' titles, at whichever level has as many and no period."""
        reader = self._reader
        valued = reader.amount_columns if self._listed else []
        if valued and any(one.sort in ("money", "count", "tally") for one in self._labels):
            return {}  # the rows are the things measured
        titles = [column_heading(at, reader) for at in valued]
        for level in (-1, 0) if valued else ():
            own = [reader.columns[at].path[level] for at in valued]
            names = list(dict.fromkeys(own))
            if len(names) == len(self._listed) and not any(names_period(name, reader) for name in names):
                listed = with_listed(titles, [self._listed[names.index(name)] for name in own], reader.words)
                return dict(zip(valued, listed, strict=True)) if listed else {}
        return {}

    @lazy
    def _last_quantity(self) -> int:
        return last_quantity(self._reader)

    def _is_units_row(self, row: int) -> bool:
        """One that gives the units of the columns, though it was not taken for a part of the header."""
        if row not in self._units_rows:
            texts = filter(None, (column.texts[row] for column in self._reader.columns[1:]))
            self._units_rows[row] = all(len(text) < 40 and is_only_measure(text, self._reader.words) for text in texts)
        return self._units_rows[row]

    def _holds_amounts(self, at: int, title: Heading) -> bool:
        """Not years, and not the numbers that name the rows or refer to notes."""
        reader = self._reader
        column, readings = reader.columns[at], reader.column(at).readings
        are_numbers = (
            readings.digits if isinstance(readings, PlainNumbers) else [one.kind == "number" for one in readings]
        )
        if not any(are_numbers) or (reader.statements and reader.refers_to_notes(at)):
            return False
        if reader.statements and is_generated_title(column.title) and _are_line_numbers(column.texts):
            return False
        shown = (text.strip("()") for text in compress(column.texts, are_numbers))
        if all(map(is_year, shown)) and not YEAR_INSIDE.search(column.title):
            own = read_statement(column.path[-1], reader.words)  # `Speed (rpm)`
            return bool(at and own.unit and not own.has_scale and not reader.words.is_time_unit(own.unit))
        is_label = at == 0 and len(reader.columns) > 1 and reader.height > 1
        return (
            not is_label
            or bool(title.unit and not title.statement)
            or any(one.unit for _, one in with_unit_or_mark(readings))
        )

    def _sort(self, reading: Reading, row: Heading, title: Heading, signs: Signs) -> str:
        sort = _ruling_sort(row.sort, title.sort)
        has_currency = reading.unit and self._is_currency(reading.unit)
        if sort in ("percent", "count", "tally") and has_currency:
            sort = "money"
        # `Diluted` below `Basic shares`.
        if (
            signs.counts
            and not sort
            and not reading.unit
            and any(one / 2 < size_of(reading) < one * 2 for one in signs.counts)
        ):
            return "count"
        is_money = has_currency or (signs.currency and not reading.unit)
        if (
            sort not in ("", "money")
            or not is_money
            or decimals_of(reading) != 2
            or abs(size_of(reading)) >= LARGEST_PRICE
        ):
            return sort
        is_in_percents = not has_currency and signs.percent and decimals_of(signs.percent) == 2
        original = self._reader.original
        is_assumed = original.is_assumed and len(self._reader.statements) == 1
        is_bare = is_assumed and not (row.statement or title.statement or original.totals)
        is_price = self._is_rounded or (is_bare and (not sort or self._names_prices))
        return "price" if is_price and not is_in_percents else sort

    def _of(
        self,
        reading: Reading,
        sort: str,
        carried: str,
        row: Heading,
        title: Heading,
        statements: Sequence[ScaleStatement],
    ) -> Measure:
        labelled = "%" if sort == "percent" else title.unit if title.sort == "unscaled" else row.unit or title.unit
        unit = reading.unit or ("" if sort == "tally" or (labelled == "%" and "percent" in reading.parts) else labelled)
        if not unit and sort not in _UNITLESS:
            stated = (
                one.unit
                for one in statements
                if one.has_scale or not (self._currency or (reading.scale > 1 and one.unit == "%"))
            )
            unit = carried or next(filter(None, stated), "")
        is_spelt = reading.unit > "\u2e80" and reading.unit.isalpha() and self._is_currency(reading.unit)
        if reading.scale > 1 or unit == "%" or is_spelt:  # `148円` is whole, where `$148` may be millions
            return Measure(unit, reading.scale)
        statement = self._statement_for(sort, unit, row, title, statements)
        if statement is None:
            return Measure(unit or (self._currency if sort == "price" else ""))
        is_counted = sort in ("count", "tally") or not statement.scale
        is_beside_money = statement in statements and bool(self._currency or statement.unit or reading.unit)
        # Beside money in millions, neither a term in years nor the staff is.
        is_other = unit not in ("", statement.unit) and not self._is_currency(unit)
        is_of_counts = statement in statements and not statement.scale and sort not in ("count", "tally")
        if (is_beside_money and (sort == "tally" or is_other)) or (is_of_counts and is_other and not reading.unit):
            return Measure(unit)
        scale = next((scale for words, scale in statement.others if words and words <= row.stems | title.stems), None)
        if scale is not None and sort != "money" and not self._is_currency(reading.unit):  # `except store data`
            return Measure(reading.unit or labelled, scale)
        if scale is None:
            scale = self._count_scale(statement, row, title) if is_counted else statement.scale or 1
        # `Visits (in millions)` is no money only because another row or column is.
        is_own = any(statement is one.statement and one.is_own_label for one in (row, title))
        is_apart = is_counted or scale == 1 or (is_own and sort != "money")
        return Measure(unit or ("" if is_apart else self._currency), scale)

    def _statement_for(
        self, sort: str, unit: str, row: Heading, title: Heading, statements: Sequence[ScaleStatement]
    ) -> ScaleStatement | None:
        for own in (row, title):
            if own.is_own_scale and own.sort == sort:
                return own.statement
        if sort in ("price", "unscaled"):
            return None
        said = (one for one in (row.statement, title.statement, *statements) if one)
        return next((one for one in said if one.scale or (one.count_scale and not self._is_currency(unit))), None)

    def _count_scale(self, statement: ScaleStatement, row: Heading, title: Heading) -> int:
        """`dollars in millions` says nothing of shares, and an assumed scale holds only for those beside sums."""
        is_own = any(one.is_own_scale and one.statement is statement for one in (row, title))
        is_assumed = self._reader.original.is_assumed and statement is self._reader.statements[-1]
        is_assumed = is_assumed and not self._is_rounded
        is_for_all = is_own or not (is_assumed or self._is_currency(statement.unit))
        return statement.count_scale or (is_for_all and statement.scale) or 1

    @lazy
    def _money(self) -> list[Reading]:
        reader = self._reader
        columns = (
            reader.column(at).readings
            for at, one in enumerate(reader.parsed)
            if not (one.amounts and holds_names(at, reader))
        )
        with_units = [one for readings in columns for _, one in with_unit_or_mark(readings) if one.unit]
        currencies = set(filter(self._is_currency, {one.unit for one in with_units}))
        return [one for one in with_units if one.unit in currencies]

    @lazy
    def _currency(self) -> str:
        """That of the table's cells, if they have one and no other."""
        currencies = {one.unit for one in self._money}
        return currencies.pop() if len(currencies) == 1 else ""

    @lazy
    def _is_rounded(self) -> bool:
        """The table has sums without cents. One with cents is then a price."""
        return any(abs(size_of(one)) >= 100 and decimals_of(one) < 2 for one in self._money)

    @lazy
    def _names_prices(self) -> bool:
        columns = self._reader.columns
        names = [*columns[0].texts, *(column.title for column in columns)]
        return any(self._reader.has_phrase["price_titles", name] for name in names)

    @lazy
    def _named_columns(self) -> set[int]:
        return named_columns(self._reader)

    @lazy
    def _named_rows(self) -> set[int]:
        return set() if self._named_columns else named_rows(self._reader, self._labels)

    @lazy
    def _labels(self) -> list[Heading]:
        return row_headings(self._reader)

    @lazy
    def _rows(self) -> list[Heading]:
        """What the labels say, with any listed measures."""
        reader, rows = self._reader, self._labels
        if len(rows) != len(self._listed) or self._listed_across:
            return rows
        levels = {text for column in reader.columns[1:] for text in column.path}
        are_periods = all(is_period(text, reader.locale, reader.words) for text in levels)
        return (are_periods and with_listed(rows, self._listed, reader.words)) or rows


class _CrossTab:
    """A table as it was before it was un-pivoted, where each number still stood among its row and its column."""

    def __init__(self, reader: TableReader) -> None:
        self._reader, self._measures = reader, Measures(reader)
        columns = enumerate(reader.columns)
        self._positions = {place: (row, at) for at, one in columns for row, place in enumerate(one.places) if place}

    def applied(self, unpivoted: TableReader, at: int, measures: list[Measure]) -> list[Measure]:
        """Give each number of an un-pivoted column the measure that it had here, unless its cell has been split."""
        column, readings = unpivoted.columns[at], unpivoted.column(at).readings
        for row, place in enumerate(column.places):
            if readings[row].kind == "number" and place in self._positions:
                top, left = self._positions[place]
                is_same = self._reader.columns[left].texts[top] == column.texts[row]
                if is_same and self._reader.column(left).readings[top].kind == "number":
                    measures[row] = self._measures.column(left)[top]
        return measures


def _are_line_numbers(texts: Sequence[str]) -> bool:
    numbers = [int(text) if text.isdecimal() and len(text) < len("1000") else -1 for text in texts if text]
    return len(numbers) >= _FEWEST_LINES and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


@cache
def _ruling_sort(row: str, title: str) -> str:
    strong = next((one for one in ("percent", "price", "unscaled") if one in (row, title)), "")
    return title if title == "unscaled" else strong or title or row
