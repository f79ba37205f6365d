"""Read each text of a table as a number or a date, in the light of its column, its table and its page."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from wrapper.lazy import lazy
from wrapper.model.provenance import Provenance, Reference, Texts
from wrapper.values.amounts import Written, take_apart
from wrapper.values.lookalikes import are_codes, vouched_for
from wrapper.values.marks import footnotes_in, split_marks
from wrapper.values.notation import Notation, choose_notation, of_locale, points_in, with_point
from wrapper.values.periods import is_year, read_dates
from wrapper.values.places import Places
from wrapper.values.signs import Brackets
from wrapper.values.statements import STARTS_WITH_MARK, Statement, is_only_measure, read_statement
from wrapper.values.words import Searches, words_of

_DRESSED_MARK = re.compile(r"([A-Z]{0,2}[$€£¥₹])? ?(.+?) ?(%)?")
_SCORE = re.compile(r"\d+ ?[-–] ?\d+")
_DAY_PAST_TWELFTH = re.compile(r"(?:\d\d?[/.-])?(?:1[3-9]|[23]\d)[/.-](?:\d\d?[/.-])?\d{4}")
_JAPANESE = re.compile("[ぁ-ヺ円]")
_OF_SOME_ROWS = re.compile(r"rows? \d+(?:-\d+)?: ")  # as `merge` writes it


class Reading(NamedTuple):
    kind: str
    """number, date, missing or text."""
    value: Decimal | date | None = None
    unit: str = ""
    scale: int = 1
    parts: Mapping[str, Decimal | str] = {}
    """What a number has beside its value or in its place: low, high, error, percent, bracketed and bound."""
    marks: tuple[str, ...] = ()
    is_aside: bool = False
    """It stands in brackets that are no minus sign."""


class ColumnReading(NamedTuple):
    readings: Sequence[Reading]
    ambiguities: Sequence[str] = ()


TEXT, MISSING = Reading("text"), Reading("missing")


class TableReader:
    """Reads a column when it is first asked for."""

    def __init__(self, texts: Texts, provenance: Provenance, about: Sequence[str], locale: str | None = None) -> None:
        """`about` are the table's notes, and then its title."""
        self.texts = texts
        self.provenance = provenance
        self.words = words_of(provenance.settings)
        self.has_phrase = Searches(self.words)
        self.places = Places(provenance.trace, texts)
        self.types = provenance.types if len(provenance.types) == len(texts.columns) else [""] * len(texts.columns)
        self._about = about
        self._locale = "en" if provenance.is_tidy else locale or provenance.settings.locale
        self._missing = {"", *provenance.settings.missing_marks}
        self._columns: dict[int, ColumnReading] = {}
        if locale is not None:
            of_locale(locale)  # an unknown one is an error even where no number needs it

    def column(self, at: int) -> ColumnReading:
        if at not in self._columns:
            self._columns[at] = self._read(at)
        return self._columns[at]

    def path(self, at: int) -> Sequence[str]:
        paths = self.texts.column_paths
        return paths[at] if len(paths) == len(self.texts.columns) else [self.texts.columns[at]]

    def label(self, row: int) -> Sequence[str]:
        paths, text = self.texts.row_paths, self.texts.rows[row][0]
        return paths[row] if len(paths) == len(self.texts.rows) and text.endswith(paths[row][-1]) else [text]

    def date_of(self, text: str) -> date | None:
        """Of a text in the header. A day past the twelfth in any title shows the order for all."""
        return read_dates([text, *self._numeric_titles], self.locale, is_given=bool(self._locale))[0].get(text)

    @lazy
    def _numeric_titles(self) -> list[str]:
        titles = [text for path in self.texts.column_paths for text in path if _DAY_PAST_TWELFTH.match(text)]
        return titles[:1]

    @lazy
    def footnotes(self) -> dict[str, str]:
        return footnotes_in([*self._about, *self.provenance.footnotes])

    def notes(self, row: int, column: int) -> list[str]:
        marks, references = self.column(column).readings[row].marks, self.places.references(row, column)
        return self.explained(() if self.provenance.is_measured else marks, references) if marks or references else []

    def explained(self, marks: Sequence[str], references: Sequence[Reference]) -> list[str]:
        """The footnote for each, or else the mark itself."""
        linked = [text or self.footnotes.get(mark, mark) for mark, text in references]
        return list(dict.fromkeys([*(self.footnotes.get(mark, mark) for mark in marks), *linked]))

    def is_aside_row(self, row: int) -> bool:
        return self._brackets.is_aside_row(row)

    @lazy
    def statements(self) -> list[Statement]:
        """What is said of the whole table, the most binding first."""
        provenance = self.provenance
        if provenance.statement == "none" or provenance.is_measured:
            return []
        corner = reversed(self.path(0)) if self._has_corner else ()
        own = [
            *corner,
            *(text for text in self._about if not _OF_SOME_ROWS.match(text) and not self._is_footnote(text)),
        ]
        texts = [*own, provenance.statement] if provenance.is_assumed else [provenance.statement, *own]
        said = {text: read_statement(text, self.words) for text in texts if text}
        binding = (provenance.statement, *self._about[-1:])  # a long note may name the unit of anything
        return [
            one for text, one in said.items() if one.has_scale or (one.unit and (len(text) < 40 or text in binding))
        ]

    def _is_footnote(self, note: str) -> bool:
        """Of a value, or of a title other than the corner's."""
        marks = footnotes_in([note]).keys() if STARTS_WITH_MARK.match(note) else ()
        return bool(marks) and not self._marks.isdisjoint(marks)

    @lazy
    def _marks(self) -> set[str]:
        titles = [text for at in range(1, len(self.texts.columns)) for text in self.path(at)]
        split = [
            *(one for column in self._bare for one in column.values()),
            *(split_marks(text, self.footnotes) for text in titles),
        ]
        return {mark for _, marks in split for mark in marks}

    def footnoted_scale(self, marks: Sequence[str]) -> Statement | None:
        """What the footnotes of these marks state, as `* In thousands.` does."""
        said = (read_statement(self.footnotes[mark], self.words) for mark in marks if mark in self.footnotes)
        return next((one for one in said if one.has_scale), None)

    @property
    def knows_more(self) -> bool:
        """Whether anything outside the values and their titles bears on them."""
        trace = self.provenance.trace
        return bool(self.statements or self.footnotes or (trace and (trace.references or trace.measures)))

    @property
    def _has_corner(self) -> bool:
        """The first title may speak for all, unless its own column holds the amounts that it speaks of."""
        amounts = [text for text in self.written[0] if not is_year(text)]
        title = self.path(0)[-1]
        is_scale = is_only_measure(title, self.words) and read_statement(title, self.words).has_scale
        return is_scale or 2 * len(amounts) <= len(self._bare[0])

    @lazy
    def _is_japanese(self) -> bool:
        return self.locale.startswith("ja") or any(map(_JAPANESE.search, [*self._about, *self.texts.columns]))

    @lazy
    def locale(self) -> str:
        """The one that was given, or the page's, or nothing."""
        if self._locale or not self.provenance.language:
            return self._locale or ""
        from wrapper.values.locales import locale_of

        return locale_of(self.provenance.language)

    @lazy
    def _bare(self) -> list[dict[str, tuple[str, tuple[str, ...]]]]:
        """For each column and each of its texts, that text without its marks, and those."""
        explained, is_plain = self.footnotes, self.provenance.is_tidy
        return [
            {text: (text, ()) if is_plain or text.isdecimal() else split_marks(text, explained) for text in texts}
            for texts in map(dict.fromkeys, zip(*self.texts.rows, strict=True))
        ] or [{} for _ in self.texts.columns]

    @lazy
    def written(self) -> list[dict[str, Written]]:
        """For each column, its texts that are written as amounts."""
        columns = []
        for bare, type in zip(self._bare, self.types, strict=True):
            texts = {
                text: own for text, (own, _) in bare.items() if type in ("", "number") and own not in self._missing
            }
            found = {text: one for text, own in texts.items() if (one := take_apart(own, self.words))}
            columns.append(vouched_for(found, len(texts)))
        return columns

    @lazy
    def _brackets(self) -> Brackets:
        is_scaled = any(one.has_scale for one in self.statements)
        return Brackets(self.texts, self.written, self.words, is_scaled=is_scaled)

    def _read(self, at: int) -> ColumnReading:
        bare, written, type = self._bare[at], self.written[at], self.types[at]
        if type in ("text", "flag") or (not type and self._holds_codes(at)):
            return ColumnReading([Reading("text", marks=bare[row[at]][1]) for row in self.texts.rows])
        notation, ambiguities = self._notation(at)
        numbers = {text: found for text, one in written.items() if (found := self._number(text, one, notation, type))}
        if any(_SCORE.fullmatch(text) for text in written.keys() - numbers.keys()):  # where `3–1` is, `1–3` is no range
            numbers = {text: one for text, one in numbers.items() if not _SCORE.fullmatch(text)}
        rest = [own for text, (own, _) in bare.items() if text not in numbers and type != "number"]
        dates, ambiguity = read_dates(rest, self.locale, is_given=bool(self._locale))
        by_text = {}
        for text, (own, marks) in bare.items():
            reading = numbers.get(text) or (Reading("date", dates[own]) if own in dates else self._no_value(own))
            by_text[text] = reading._replace(marks=marks) if marks else reading
        readings = [by_text[row[at]] for row in self.texts.rows]
        is_sure = None
        for row in [row for row, reading in enumerate(readings) if reading.is_aside]:
            if isinstance(value := readings[row].value, Decimal) and self._brackets.mean_minus(row, at):
                readings[row] = readings[row]._replace(value=value.copy_negate(), is_aside=False)
                if is_sure is None and not (is_sure := self._brackets.are_sure(at)):
                    ambiguities += [
                        f"'{self.texts.rows[row][at]}' is read as negative, but its brackets may mean something else"
                    ]
        return ColumnReading(readings, [*ambiguities, *ambiguity])

    def _no_value(self, text: str) -> Reading:
        """`$—` and `—%` are missing too."""
        dressed = _DRESSED_MARK.fullmatch(text) if len(text) < 12 else None
        if text in self._missing:
            return MISSING
        return Reading("missing", unit=dressed[1] or dressed[3]) if dressed and dressed[2] in self._missing else TEXT

    def _holds_codes(self, at: int) -> bool:
        title = "".join(self.path(at)[-1:])
        return are_codes(self.written[at].keys(), title, self.words)

    def _number(self, text: str, written: Written, notation: Notation, type: str) -> Reading | None:
        if written.is_plain:
            number = notation.read(written.amounts["value"].digits, has_codes=not type)
            return None if number is None else Reading("number", number)
        parts: dict[str, Decimal] = {}
        for name, amount in written.amounts.items():
            if (value := notation.read(amount.digits, has_codes=not type)) is None:
                return None
            if amount.sign == "triangle" and not self._is_japanese:  # elsewhere it points up
                return None
            value = value.scaleb(amount.power) if amount.power else value
            parts[name] = value.copy_negate() if amount.sign not in ("", "brackets") else value
        if "low" in parts and "high" in parts and parts["low"] > parts["high"]:
            return None
        first = next(iter(written.amounts.values()))
        value = parts.pop("value", None)
        others: Mapping[str, Decimal | str] = {**parts, "bound": written.bound} if written.bound else parts
        unit = first.unit if "^" in text else first.unit.replace("^2", "²").replace("^3", "³")  # as it is written
        return Reading("number", value, unit, first.scale, others, (), first.sign == "brackets")

    def _notation(self, at: int) -> tuple[Notation, list[str]]:
        if self._locale:
            return of_locale(self._locale), []
        if not self._points[at]:
            return with_point("."), []
        numbers = {text: next(iter(one.amounts.values())).digits for text, one in self.written[at].items()}
        return choose_notation(numbers, self._points[at], self._table_points, self.locale)

    @lazy
    def _points(self) -> list[Counter[str]]:
        return [points_in(a.digits for one in column.values() for a in one.amounts.values()) for column in self.written]

    @lazy
    def _table_points(self) -> Counter[str]:
        """Of the columns that are mostly numbers, but for those that only number the rows."""
        columns = (at for at, own in enumerate(self.written) if 2 * len(own) > len(self._bare[at]) - 2)
        return sum((self._points[at] for at in columns if not self._holds_codes(at)), Counter())
