"""Read each text of a table as a number, a date or a time, in the light of its column, its table and its page."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from wrapper.lazy import lazy
from wrapper.model.columns import Original, OriginalColumn, Reference
from wrapper.model.readings import MISSING, TEXT, PlainNumbers, Reading, plain_duration, plain_text, with_unit_or_mark
from wrapper.settings import Settings
from wrapper.values.amounts import Written, take_apart
from wrapper.values.cldr import language_of_scale
from wrapper.values.clocks import Clocks
from wrapper.values.dates import (
    COMPACT_DATE,
    YEAR_INSIDE,
    compact_dates,
    could_be_date,
    is_year,
    order_in_title,
    read_dates,
    shown_order,
)
from wrapper.values.marks import footnotes_in, split_marks
from wrapper.values.notation import (
    Notation,
    beside_whole_numbers,
    choose_notation,
    find_locale,
    locale_of,
    of_locale,
    with_point,
)
from wrapper.values.parsing import ParsedColumn
from wrapper.values.signs import Brackets
from wrapper.values.statements import (
    STARTS_WITH_MARK,
    ScaleStatement,
    is_only_measure,
    is_unit_note,
    read_statement,
)
from wrapper.values.times import (
    could_be_time,
    hours_and_minutes,
    may_be_dotted_times,
    primed_durations,
    read_moments,
    read_times,
    worded_durations,
)
from wrapper.values.units import names_unit, two_units
from wrapper.values.words import Searches, Words, words_of

_DRESSED_MARK = re.compile(r"([A-Z]{0,2}[$€£¥₹])? ?(.+?) ?(%)?")
_BRACKETED_MARK = re.compile(r"[$€£]? ?\((\d)\)")
_SCORE = re.compile(r"\d+ ?[-–] ?\d+")
_TWO_AMOUNTS = re.compile(r"\d+ ?[^\W\d_]+\.?,? ?(?:[a-z]{1,3} )?\d+ ?(?:[^\W\d_]|['′’])")
_REFERENCE = re.compile(r"\d{1,5}(?:[.,]\d\d?)?")
_JAPANESE = re.compile("[ぁ-ヺ円増売経営収単総価]")  # with characters that Chinese writes otherwise
_SCRIPTS = {
    "ja": _JAPANESE,
    "ko": re.compile("[가-힣]"),
    "zh": re.compile("[一-鿿]"),
    "th": re.compile("[ก-๛]"),
}
_NUMBERED = re.compile(r"^\w+\.? [A-Z]?\d[\d.]*\W+(?=[A-ZÀ-Ý])")
_LONGEST_LINKED, _LONGEST_MARK = 120, 5
_LABELS_READ = 100
_ASIDE_AMOUNT = re.compile(r"[(（][^\d()]{0,5}\d[\d,. ]*[^\d()]{0,6}[)）]")
_OLDEST_BORN = 1915
_CYRILLIC = re.compile("[а-я]")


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
        self.types = [types.get(at) or column.type for at, column in enumerate(original.columns)]
        self._given_locale = "en" if original.is_plain else settings.locale
        self._missing = {"", *settings.missing_marks}
        self._read_columns: dict[int, ColumnReading] = {}
        if settings.locale:
            find_locale(settings.locale)  # an unknown one is an error even where no number needs it

    @lazy
    def words(self) -> Words:
        return words_of(self.settings, self._language or ("ru" if _CYRILLIC.search(self._titles) else ""))

    @lazy
    def has_phrase(self) -> Searches:
        return Searches(self.words)

    def column(self, at: int) -> ColumnReading:
        if at not in self._read_columns:
            self._read_columns[at] = self._read(at)
        return self._read_columns[at]

    @lazy
    def amount_columns(self) -> list[int]:
        """Those after the first that hold any amounts."""
        return [at for at, one in enumerate(self.parsed) if at and one.amounts]

    def label(self, row: int) -> Sequence[str]:
        """Return the levels of a row's label."""
        return self.columns[0].levels.get(row) or (self.columns[0].texts[row],)

    def date_of(self, text: str) -> date | None:
        """Read a text of the header. A day past the twelfth in any title shows the order for all."""
        return self._read_titles([text])[0].get(text)

    @lazy
    def unclear_titles(self) -> list[str]:
        """What is ambiguous about the dates in the header."""
        return self._read_titles(dict.fromkeys(text for column in self.columns for text in column.path))[1]

    def _read_titles(self, texts: Collection[str]) -> tuple[dict[str, date], list[str]]:
        return read_dates(texts, self.locale, is_given=bool(self._given_locale), order=self._title_order)

    @lazy
    def _title_order(self) -> str:
        return shown_order(word for column in self.columns for text in column.path for word in text.split())

    @lazy
    def footnotes(self) -> dict[str, str]:
        return footnotes_in([*self.original.about, *self.original.footnotes])

    def notes(self, at: int) -> dict[int, list[str]]:
        """Return the footnotes of a column's values, by row."""
        marks = {row: one.marks for row, one in with_unit_or_mark(self.column(at).readings) if one.marks}
        references = self.columns[at].references
        rows = sorted(marks.keys() | references.keys())
        return {row: self.explained(marks.get(row, ()), references.get(row, ())) for row in rows}

    def explained(self, marks: Sequence[str], references: Sequence[Reference]) -> list[str]:
        """Return the footnote for each, or else the mark itself."""
        linked = [text or self.footnotes.get(mark, mark) for mark, text in references]
        return list(dict.fromkeys([*(self.footnotes.get(mark, mark) for mark in marks), *linked]))

    def refers_to_notes(self, at: int) -> bool:
        """Tell whether a column has the numbers of notes. One of debts may be titled `Notes` too."""
        amounts = (one for own in self.parsed[at].sample.values() for one in own.amounts.values())
        is_titled = self.has_phrase["note_titles", self.columns[at].path[-1]]
        return is_titled and all(_REFERENCE.fullmatch(one.digits) and not one.unit for one in amounts)

    def is_aside_row(self, row: int) -> bool:
        return self._brackets.is_aside_row(row)

    @lazy
    def statements(self) -> list[ScaleStatement]:
        """What is said of the whole table, the most binding first."""
        original = self.original
        if original.statement == "none":
            return []
        corner = self.columns[0].path[::-1] if self._has_corner else ()
        own = [
            *corner,
            *self._unit_notes_in_header(),
            *(text for text in original.about if not self._is_footnote(text)),
        ]
        texts = [*own, original.statement] if original.is_assumed else [original.statement, *own]
        said = {text: read_statement(text, self.words) for text in texts if text and not self._is_of_column(text)}
        if not any(one.has_scale for one in said.values()):
            said = {text: self.settled(one) for text, one in said.items()}
        binding = (original.statement, *original.about[-1:])  # a long note may name the unit of anything
        found = [
            one
            for text, one in said.items()
            if one.has_scale or (one.unit and (len(text) < 50 or text in binding or names_unit(text, self.words)))
            if one.unit != "%" or not self.settings.count_legends.search(text)
        ]
        return found or [ScaleStatement(unit="%")] * self._is_in_percents()

    def _is_of_column(self, note: str) -> bool:
        """Tell whether a note is the footnote that one title links to. That of a year is about the other years too."""
        linking = (one for one in self.columns[1:] if one.title_references and not YEAR_INSIDE.search(one.title))
        linked = (text for column in linking for _, text in column.title_references if text)
        is_linked = any(note.endswith(text) and len(note) <= len(text) + _LONGEST_MARK for text in linked)
        return is_linked and note not in self.original.about[-1:] and not self.has_phrase["whole_labels", note]

    def _unit_notes_in_header(self) -> list[str]:
        """`Unit: million yen` over the last columns is for all, unless others have such a note of their own."""
        notes = [text for text in self.columns[-1].path[:-1] if is_unit_note(text, self.words)]
        if not (scales := [text for text in notes if read_statement(text, self.words).has_scale]):
            return []
        others = {text for column in self.columns for text in column.path}.difference(scales)
        return [] if any(is_unit_note(text, self.words) for text in others) else scales

    def settled(self, said: ScaleStatement, *, titles_column: bool = False) -> ScaleStatement:
        """`Sales ($1,000)` states a scale, unless the numbers have a currency, or another heading has `($500)`.

        Away from the head of its column it must name money, as `Spring Open ($1,000)` does not.
        """
        scaled = said.if_no_amount
        if not scaled or self._has_amounts_of_money or self.has_phrase["term_labels", scaled.rest]:
            return said
        return scaled if titles_column or not scaled.rest or self.has_phrase["money_labels", scaled.rest] else said

    @lazy
    def _has_amounts_of_money(self) -> bool:
        amounts = (one for column in self.parsed for own in column.sample.values() for one in own.amounts.values())
        headings = [*self.columns[0].texts[:_LABELS_READ], *(text for column in self.columns for text in column.path)]
        said = (read_statement(text, self.words) for text in headings if _ASIDE_AMOUNT.search(text))
        asides = [one.rest for one in said if not (one.has_scale or one.if_no_amount)]
        return any(self.words.is_currency(one.unit) for one in amounts) or any(map(self.words.currency.search, asides))

    @property
    def has_own_scale(self) -> bool:
        """Whether its titles or its notes state one."""
        texts = [*(text for column in self.columns for text in column.path), *self.original.about]
        return any(read_statement(text, self.words).has_scale for text in texts)

    def _is_in_percents(self) -> bool:
        """Tell whether the title says so, as `Percentage of farms` does, and no number contradicts it."""
        title = _NUMBERED.sub("", "".join(self.original.about[-1:]))
        found = self.words.phrases("percent_labels").search(title)
        if not found or (found.start() and not found[0].startswith("as ")):
            return False
        amounts = [one for column in self.parsed[1:] for own in column.sample.values() for one in own.amounts.values()]
        return not any(one.unit or len(re.split("[.,]", one.digits)[0]) > 3 for one in amounts)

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

    def footnoted_scale(self, marks: Sequence[str], references: Sequence[Reference] = ()) -> ScaleStatement | None:
        """Return what the footnotes of these marks and references state, as `* In thousands.` does."""
        texts = [self.footnotes[mark] for mark in marks if mark in self.footnotes]
        # A long linked note is a citation, whose words say nothing of the table.
        texts += [text for text in self.explained((), references) if len(text) < _LONGEST_LINKED]
        said = (read_statement(text, self.words) for text in texts)
        return next((one for one in said if one.has_scale), None)

    @property
    def knows_more(self) -> bool:
        """Whether anything outside the values and their titles bears on them."""
        is_linked = any(column.references or column.title_references for column in self.columns)
        return bool(self.statements or self.footnotes or is_linked)

    @property
    def _has_corner(self) -> bool:
        """The first title may speak for all, unless its own column holds the amounts that it speaks of."""
        first, title = self.parsed[0], self.columns[0].path[-1]
        is_scale = is_only_measure(title, self.words) and read_statement(title, self.words).has_scale
        is_shared = any(one.path == self.columns[0].path for one in self.columns[1:2]) and not self.parsed[1].amounts
        return (
            is_scale or is_shared or 2 * len([text for text in first.amounts if not is_year(text)]) <= len(first.texts)
        )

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
        return list(map(self._parse, self.columns, self.types))

    def _parse(self, column: OriginalColumn, type: str) -> ParsedColumn:
        explained = None if self.original.is_plain else self.footnotes
        return ParsedColumn(column, self.words, self._missing, explained, may_hold_amounts=type in ("", "number"))

    @lazy
    def _brackets(self) -> Brackets:
        notes = [*self.original.about, *self.original.footnotes]
        scales = [one for one in self.statements if one.has_scale]
        return Brackets(self.columns, self.parsed, self.words, notes, scales, self.settings.part_labels)

    @lazy
    def _clocks(self) -> Clocks:
        return Clocks(self.columns, self.parsed, self.types, self.has_phrase)

    def _read(self, at: int) -> ColumnReading:
        texts, parsed, type = self.columns[at].texts, self.parsed[at], self.types[at]
        found: dict[str, Reading] = {}
        ambiguities: list[str] = []
        dotted = self._clocks.times_like_numbers(at) if type in ("", "time") else {}
        if parsed.is_plain and parsed.has_shape(COMPACT_DATE.fullmatch) and self._may_hold_dates(at):
            dotted = {text: Reading("date", day) for text, day in compact_dates(parsed.amounts).items()}
        if type not in ("text", "flag") and (type or dotted or not parsed.holds_codes):
            notation, ambiguities = self._notation(parsed)
            is_plain = parsed.is_plain and not dotted
            if is_plain and all(notation.read(text.lstrip("-")) is not None for text in parsed.sample):
                return ColumnReading(PlainNumbers(parsed.digits(notation.point)), ambiguities)
            found, unclear_dates = self._read_distinct(at, notation)
            found, ambiguities = found | dotted, [] if dotted else ambiguities
        else:
            unclear_dates = []
        for text, (_, marks) in parsed.marked.items():
            found[text] = (one := found.get(text, TEXT))._replace(marks=(*one.marks, *marks))
        readings = [found.get(text, TEXT) for text in texts]
        for row, lines in self.columns[at].lines.items() if type in ("", "number") else ():
            readings[row] = self._read_lines(lines, readings[row], at)
        if any("bracketed" in one.parts for one in found.values()):
            self._set_conversions_aside(at, readings)
        if any(one.is_aside for one in found.values()) and not self.refers_to_notes(at):
            ambiguities += self._negate_bracketed(at, readings)
        return ColumnReading(readings, [*ambiguities, *unclear_dates])

    def _may_hold_dates(self, at: int) -> bool:
        title, type = self.columns[at].path[-1], self.types[at]
        is_serial = any(self.has_phrase[name, title] for name in ("code_titles", "serial_titles"))
        return type == "date" or not (type or is_serial)

    def _read_lines(self, lines: Sequence[str], whole: Reading, at: int) -> Reading:
        """`251` over `341` is no number, and `48 cm` over `19 in` is one with its conversion."""
        if whole.kind == "number":
            return TEXT if any(one[-1:].isdecimal() and two[:1].isdecimal() for one, two in pairwise(lines)) else whole
        if whole.kind == "text" and (written := take_apart(text := " / ".join(lines), self.words)) and written.aside:
            return self._number(text, written, self._notation(self.parsed[at])[0], at) or whole
        return whole

    def _read_distinct(self, at: int, notation: Notation) -> tuple[dict[str, Reading], list[str]]:
        """Return the readings of the texts that are more than text, and what is unclear about the dates among them."""
        parsed, type = self.parsed[at], self.types[at]
        written = parsed.written
        found = {text: number for text, one in written.items() if (number := self._number(text, one, notation, at))}
        if any(_SCORE.fullmatch(text) for text in written.keys() - found.keys()):  # where `3–1` is, `1–3` is no range
            found = {text: one for text, one in found.items() if not _SCORE.fullmatch(text)}
        times, unclear = self._read_times(at, found.keys()) if type != "number" else ({}, [])
        found |= times
        if (mark := self._mark_for_amounts) and parsed.texts.keys() & mark:
            found |= {text: MISSING._replace(marks=(name,)) for text, name in mark.items()}
        for text in (*parsed.absent, *parsed.marked, *parsed.of_shapes(_has_missing_sign)):
            if text not in found and (missing := self._no_value(parsed.bare(text))):
                found[text] = missing
        return found, unclear

    @lazy
    def _mark_for_amounts(self) -> dict[str, str]:
        """The texts such as `$(1)` that stand for most amounts of the table, each with the footnote that it marks."""
        if not self.footnotes or any(one.has_scale for one in self.statements):
            return {}
        texts = [text for column in self.columns[not self.original.is_turned :] for text in column.texts[:_LABELS_READ]]
        marks = {text: one[1] for text in texts if (one := _BRACKETED_MARK.fullmatch(text))}
        count = sum(text in marks for text in texts)
        is_mark = len(set(marks.values())) == 1 and count > 2 and 2 * count > len(texts)
        return marks if is_mark and self.footnotes.keys() >= set(marks.values()) else {}

    def _read_times(self, at: int, numbers: Set[str]) -> tuple[dict[str, Reading], list[str]]:
        parsed = self.parsed[at]
        dated = [parsed.bare(text) for text in parsed.of_shapes(could_be_date) if text not in numbers]
        dated = [] if dated and not self.types[at] and may_be_dotted_times(dated, self._clocks.hints(at)) else dated
        order = (order_in_title(self.columns[at].title) or self._date_order) if dated else ""
        found, unclear = read_moments(dated, self._language, is_given=bool(self._given_locale), order=order)
        are_births = found and self.has_phrase["birth_titles", self.columns[at].title]
        if are_births and any(_may_be_century_older(text, one) for text, one in found.items()):
            found = {text: one for text, one in found.items() if YEAR_INSIDE.search(text)}
        if parsed.of_shapes(could_be_time):
            texts, hints = [parsed.bare(text) for text in parsed.texts], self._clocks.hints(at)
            found = read_times(texts, hints) | hours_and_minutes(texts if hints.is_duration else ()) | found
        if self.types[at] == "duration" or self.original.is_plain:
            lengths = ((text, plain_duration(text)) for text in parsed.texts)
            found |= {text: Reading("duration", one) for text, one in lengths if one is not None}
        if parsed.of_shapes(_TWO_AMOUNTS.match):
            texts = [parsed.bare(text) for text in parsed.texts]
            spelt = worded_durations(texts, self.words) | primed_durations(texts)
            found = spelt | found if self._clocks.hints(at).is_clock else found | spelt
        return {
            text: found[parsed.bare(text)] for text in parsed.texts if parsed.bare(text) in found
        } if found else {}, unclear

    @lazy
    def _date_order(self) -> str:
        """A table writes all its dates alike."""
        return shown_order(text for one in self._of_page for text in one.of_shapes(could_be_date))

    @lazy
    def _of_page(self) -> list[ParsedColumn]:
        """What shows how the page writes its values, whatever `edit` rules have added or left out."""
        whole = self.original.unfiltered
        pairs = zip(whole or self.columns, [self._parse(one, "") for one in whole] or self.parsed, strict=True)
        return [parsed for column, parsed in pairs if column.title not in self.original.added]

    @lazy
    def _language(self) -> str:
        """The locale, or for dates and words that of the titles' script, where only one language has it."""
        return self.locale or next((name for name, script in _SCRIPTS.items() if script.search(self._titles)), "")

    @lazy
    def _titles(self) -> str:
        return " ".join([*self.original.about[-1:], *(column.title for column in self.columns)])

    def _set_conversions_aside(self, at: int, readings: list[Reading]) -> None:
        """Under `°F (°C)`, `44.6 (7.0)` is one number, with the other as its note."""
        for row, one in enumerate(readings):
            names = (self.label(row)[-1], self.columns[at].path[-1]) if one.parts.keys() == {"bracketed"} else ()
            if units := next(filter(None, (two_units(name, self.words) for name in names)), None):
                note = f"{plain_text(one.parts['bracketed'])} {units[1]}"
                readings[row] = one._replace(parts={}, marks=(note, *one.marks))

    def _arrow_sign(self, arrow: str, at: int) -> int | None:
        """Return the sign that an arrow gives. `▼` is a minus before a change, and a trend before a level."""
        if arrow != "down" and self._has_falls:
            return 1
        if arrow == "hollow":  # a minus in the accounts of East Asia, and elsewhere a delta
            return -1 if self._language[:2] in ("ja", "ko", "zh") else None
        if arrow == "triangle":  # a title of Han characters alone may be Japanese
            return -1 if self._is_japanese else None if self._language == "zh" and not self.locale else 1
        if self.has_phrase["change_labels", self.words.phrases("level_words").sub("", self.columns[at].title)]:
            return -1
        return 1 if self.height == 1 and self.original.is_turned else None

    @lazy
    def _has_falls(self) -> bool:
        return any(text.startswith(("▼", "▽")) for column in self.parsed for text in column.texts)

    def _negate_bracketed(self, at: int, readings: list[Reading]) -> list[str]:
        """Give a minus to the numbers whose brackets mean one, and say so if that is not sure."""
        negated = [
            (row, one.value)
            for row, one in enumerate(readings)
            if one.is_aside
            and isinstance(one.value, Decimal)
            and not self._is_japanese
            and self._brackets.mean_minus(row, at)
        ]
        for row, value in negated:
            readings[row] = readings[row]._replace(value=value.copy_negate(), is_aside=False)
        if not negated or self._brackets.are_sure(at):
            return []
        is_summed = self.original.totals and not self.original.is_turned
        may_be_sums = is_summed or self._brackets.are_sure_anywhere
        if not may_be_sums and all(value == int(value) for _, value in negated):  # as often goals, seeds or repeats
            for row, _ in negated:
                readings[row] = TEXT._replace(marks=readings[row].marks)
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

    def _number(self, text: str, written: Written, notation: Notation, at: int) -> Reading | None:
        parts: dict[str, Decimal] = {}
        for name, amount in written.amounts.items():
            if (value := notation.read(amount.digits, has_codes=not self.types[at])) is None:
                return None
            is_negative = amount.sign == "minus" or (amount.sign == "accounting" and not self._brackets.are_uncertain)
            if amount.sign in ("triangle", "hollow", "down"):
                if (sign := self._arrow_sign(amount.sign, at)) is None:
                    return None
                is_negative = sign < 0
            value = value.scaleb(amount.power) if amount.power else value
            parts[name] = value.copy_negate() if is_negative else value
        if "low" in parts and "high" in parts and parts["low"] > parts["high"]:
            return None
        first = next(iter(written.amounts.values()))
        value = parts.pop("value", None)
        others: Mapping[str, Decimal | str] = {**parts, "bound": written.bound} if written.bound else parts
        unit = first.unit if "^" in text else first.unit.replace("^2", "²").replace("^3", "³")  # as it is written
        return Reading(
            "number",
            value,
            unit,
            first.scale,
            others,
            (written.aside,) if written.aside else (),
            first.sign == "brackets",
        )

    def _notation(self, parsed: ParsedColumn) -> tuple[Notation, list[str]]:
        if self._given_locale:
            return of_locale(self._given_locale), []
        if not parsed.points:
            return with_point("."), []
        locale = self.locale or self._scale_locale(parsed) or self._table_locale
        return choose_notation(_digits(parsed), parsed.points, self._table_points, locale)

    @lazy
    def _table_locale(self) -> str:
        return next(filter(None, map(self._scale_locale, self.parsed)), "")

    def _scale_locale(self, parsed: ParsedColumn) -> str:
        """Return a language that has the column's word of scale, if English does not: `23,901 miljarder`."""
        scaled = (text for text, one in parsed.sample.items() if any(own.scale > 1 for own in one.amounts.values()))
        word = self.words.scale_word.search(next(scaled, ""))
        return language_of_scale(word[1].lower()) if word else ""

    @lazy
    def _table_points(self) -> Counter[str]:
        """Of the columns that are mostly numbers, but for those that only number the rows."""
        is_numbered = len(self.parsed) > 2 and not self.parsed[1].amounts
        columns = (one for one in self._of_page[is_numbered:] if 2 * len(one.amounts) > len(one.texts) - 2)
        counted = [one for one in columns if not one.holds_codes]
        points = sum((one.points for one in counted), Counter[str]())
        if points.keys() == {"?"}:  # a column in which `2.233` stands beside 845 speaks for the others
            points = sum((beside_whole_numbers(_digits(one), one.points) for one in counted), points)
        return points


def _may_be_century_older(text: str, born: Reading) -> bool:
    return isinstance(born.value, date) and born.value.year >= _OLDEST_BORN + 100 and str(born.value.year) not in text


def _digits(column: ParsedColumn) -> dict[str, str]:
    return {text: next(iter(one.amounts.values())).digits for text, one in column.sample.items()}


def _has_missing_sign(text: str) -> bool:
    return len(text) < 12 and (found := _DRESSED_MARK.fullmatch(text)) is not None and bool(found[1] or found[3])
