"""Read each text of a table as a number or a date, in the light of its column, its table and its page."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from wrapper.lazy import lazy
from wrapper.model.columns import Original, Reference
from wrapper.model.readings import MISSING, TEXT, PlainNumbers, Reading, adorned
from wrapper.settings import Settings
from wrapper.values.amounts import Written
from wrapper.values.dates import could_be_date, is_year, read_dates
from wrapper.values.marks import footnotes_in, split_marks
from wrapper.values.notation import Notation, choose_notation, find_locale, locale_of, of_locale, with_point
from wrapper.values.parsing import ParsedColumn
from wrapper.values.signs import Brackets
from wrapper.values.statements import STARTS_WITH_MARK, ScaleStatement, is_only_measure, read_statement
from wrapper.values.words import Searches, words_of

_DRESSED_MARK = re.compile(r"([A-Z]{0,2}[$€£¥₹])? ?(.+?) ?(%)?")
_SCORE = re.compile(r"\d+ ?[-–] ?\d+")
_DAY_PAST_TWELFTH = re.compile(r"(?:\d\d?[/.-])?(?:1[3-9]|[23]\d)[/.-](?:\d\d?[/.-])?\d{4}")
_JAPANESE = re.compile("[ぁ-ヺ円]")


class ColumnReading(NamedTuple):
    readings: Sequence[Reading]
    ambiguities: Sequence[str] = ()


class TableReader:
    """Reads the columns of one original, each when it is first asked for."""

    def __init__(self, original: Original, settings: Settings, types: Mapping[int, str] = {}) -> None:
        """`types` fixes those of some columns, in place of the original's."""
        self.original = original
        self.settings = settings
        self.columns = original.columns
        self.height = len(original.columns[0].texts) if original.columns else 0
        self.words = words_of(settings)
        self.has_phrase = Searches(self.words)
        self.types = [types.get(at) or column.type for at, column in enumerate(original.columns)]
        self._given_locale = "en" if original.is_plain else settings.locale
        self._missing = {"", *settings.missing_marks}
        self._read_columns: dict[int, ColumnReading] = {}
        if settings.locale:
            find_locale(settings.locale)  # an unknown one is an error even where no number needs it

    def column(self, at: int) -> ColumnReading:
        if at not in self._read_columns:
            self._read_columns[at] = self._read(at)
        return self._read_columns[at]

    def label(self, row: int) -> Sequence[str]:
        """Return the levels of a row's label."""
        return self.columns[0].levels.get(row) or (self.columns[0].texts[row],)

    def date_of(self, text: str) -> date | None:
        """Read a text of the header. A day past the twelfth in any title shows the order for all."""
        return read_dates([text, *self._numeric_titles], self.locale, is_given=bool(self._given_locale))[0].get(text)

    @lazy
    def _numeric_titles(self) -> list[str]:
        return [text for column in self.columns for text in column.path if _DAY_PAST_TWELFTH.match(text)][:1]

    @lazy
    def footnotes(self) -> dict[str, str]:
        return footnotes_in([*self.original.about, *self.original.footnotes])

    def notes(self, at: int) -> dict[int, list[str]]:
        """Return the footnotes of a column's values, by row."""
        marks = {row: one.marks for row, one in adorned(self.column(at).readings) if one.marks}
        references = self.columns[at].references
        rows = sorted(marks.keys() | references.keys())
        return {row: self.explained(marks.get(row, ()), references.get(row, ())) for row in rows}

    def explained(self, marks: Sequence[str], references: Sequence[Reference]) -> list[str]:
        """Return the footnote for each, or else the mark itself."""
        linked = [text or self.footnotes.get(mark, mark) for mark, text in references]
        return list(dict.fromkeys([*(self.footnotes.get(mark, mark) for mark in marks), *linked]))

    def is_aside_row(self, row: int) -> bool:
        return self._brackets.is_aside_row(row)

    @lazy
    def statements(self) -> list[ScaleStatement]:
        """What is said of the whole table, the most binding first."""
        original = self.original
        if original.statement == "none":
            return []
        corner = reversed(self.columns[0].path) if self._has_corner else ()
        own = [*corner, *(text for text in original.about if not self._is_footnote(text))]
        texts = [*own, original.statement] if original.is_assumed else [original.statement, *own]
        said = {text: read_statement(text, self.words) for text in texts if text}
        binding = (original.statement, *original.about[-1:])  # a long note may name the unit of anything
        return [
            one for text, one in said.items() if one.has_scale or (one.unit and (len(text) < 40 or text in binding))
        ]

    def _is_footnote(self, note: str) -> bool:
        """Tell whether a note explains the mark of a value, or of a title other than the corner's."""
        marks = footnotes_in([note]).keys() if STARTS_WITH_MARK.match(note) else ()
        return bool(marks) and not self._marks.isdisjoint(marks)

    @lazy
    def _marks(self) -> set[str]:
        split = [
            *(one for column in self.parsed for one in column.marked.values()),
            *(split_marks(text, self.footnotes) for column in self.columns[1:] for text in column.path),
        ]
        return {mark for _, marks in split for mark in marks}

    def footnoted_scale(self, marks: Sequence[str]) -> ScaleStatement | None:
        """Return what the footnotes of these marks state, as `* In thousands.` does."""
        said = (read_statement(self.footnotes[mark], self.words) for mark in marks if mark in self.footnotes)
        return next((one for one in said if one.has_scale), None)

    @property
    def knows_more(self) -> bool:
        """Whether anything outside the values and their titles bears on them."""
        return bool(self.statements or self.footnotes or any(column.references for column in self.columns))

    @property
    def _has_corner(self) -> bool:
        """The first title may speak for all, unless its own column holds the amounts that it speaks of."""
        first, title = self.parsed[0], self.columns[0].path[-1]
        is_scale = is_only_measure(title, self.words) and read_statement(title, self.words).has_scale
        return is_scale or 2 * len([text for text in first.amounts if not is_year(text)]) <= len(first.texts)

    @lazy
    def _is_japanese(self) -> bool:
        texts = [*self.original.about, *(column.title for column in self.columns)]
        return self.locale.startswith("ja") or any(map(_JAPANESE.search, texts))

    @lazy
    def locale(self) -> str:
        """The one that was given, or the page's, or nothing."""
        return self._given_locale or (self.original.language and locale_of(self.original.language))

    @lazy
    def parsed(self) -> list[ParsedColumn]:
        explained = None if self.original.is_plain else self.footnotes
        return [
            ParsedColumn(column, self.words, self._missing, explained, may_hold_amounts=type in ("", "number"))
            for column, type in zip(self.columns, self.types, strict=True)
        ]

    @lazy
    def _brackets(self) -> Brackets:
        return Brackets(self.columns, self.parsed, self.words, is_scaled=any(one.has_scale for one in self.statements))

    def _read(self, at: int) -> ColumnReading:
        texts, parsed, type = self.columns[at].texts, self.parsed[at], self.types[at]
        found: dict[str, Reading] = {}
        ambiguities: list[str] = []
        if type not in ("text", "flag") and (type or not parsed.holds_codes):
            notation, ambiguities = self._notation(parsed)
            if parsed.is_plain and all(notation.read(text.lstrip("-")) is not None for text in parsed.sample):
                return ColumnReading(PlainNumbers(parsed.digits(notation.point)), ambiguities)
            found, unclear_dates = self._read_distinct(parsed, notation, type)
        else:
            unclear_dates = []
        for text, (_, marks) in parsed.marked.items():
            found[text] = found.get(text, TEXT)._replace(marks=marks)
        readings = [found.get(text, TEXT) for text in texts]
        if any(one.is_aside for one in found.values()):
            ambiguities += self._negate_bracketed(at, readings)
        return ColumnReading(readings, [*ambiguities, *unclear_dates])

    def _read_distinct(
        self, parsed: ParsedColumn, notation: Notation, type: str
    ) -> tuple[dict[str, Reading], list[str]]:
        """Return the readings of the texts that are more than text, and what is unclear about the dates among them."""
        written = parsed.written
        found = {text: number for text, one in written.items() if (number := self._number(text, one, notation, type))}
        if any(_SCORE.fullmatch(text) for text in written.keys() - found.keys()):  # where `3–1` is, `1–3` is no range
            found = {text: one for text, one in found.items() if not _SCORE.fullmatch(text)}
        dated = {text: parsed.bare(text) for text in parsed.of_shapes(could_be_date) if text not in found}
        dates, unclear = read_dates(
            [*dated.values()] * (type != "number"), self.locale, is_given=bool(self._given_locale)
        )
        found |= {text: Reading("date", dates[bare]) for text, bare in dated.items() if bare in dates}
        for text in (*parsed.absent, *parsed.marked, *parsed.of_shapes(_has_missing_sign)):
            if text not in found and (missing := self._no_value(parsed.bare(text))):
                found[text] = missing
        return found, unclear

    def _negate_bracketed(self, at: int, readings: list[Reading]) -> list[str]:
        """Give a minus to the numbers whose brackets mean one, and say so if that is not sure."""
        negated = [
            (row, one.value)
            for row, one in enumerate(readings)
            if one.is_aside and isinstance(one.value, Decimal) and self._brackets.mean_minus(row, at)
        ]
        for row, value in negated:
            readings[row] = readings[row]._replace(value=value.copy_negate(), is_aside=False)
        if not negated or self._brackets.are_sure(at):
            return []
        return [
            f"'{self.columns[at].texts[negated[0][0]]}' is read as negative, but its brackets may mean something else"
        ]

    def _no_value(self, text: str) -> Reading | None:
        """`$—` and `—%` are missing too."""
        if text in self._missing:
            return MISSING
        found = _DRESSED_MARK.fullmatch(text) if len(text) < 12 else None
        return Reading("missing", unit=found[1] or found[3]) if found and found[2] in self._missing else None

    def _number(self, text: str, written: Written, notation: Notation, type: str) -> Reading | None:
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

    def _notation(self, parsed: ParsedColumn) -> tuple[Notation, list[str]]:
        if self._given_locale:
            return of_locale(self._given_locale), []
        if not parsed.points:
            return with_point("."), []
        numbers = {text: next(iter(one.amounts.values())).digits for text, one in parsed.sample.items()}
        return choose_notation(numbers, parsed.points, self._table_points, self.locale)

    @lazy
    def _table_points(self) -> Counter[str]:
        """Of the columns that are mostly numbers, but for those that only number the rows."""
        columns = (one for one in self.parsed if 2 * len(one.amounts) > len(one.texts) - 2)
        return sum((one.points for one in columns if not one.holds_codes), Counter())


def _has_missing_sign(text: str) -> bool:
    return len(text) < 12 and (found := _DRESSED_MARK.fullmatch(text)) is not None and bool(found[1] or found[3])
