"""A result's values as they are asked for, as text or with types, and all that goes with them.

Every result is written through a view, so the modules that read values are imported only once something is read.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import chain, compress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from wrapper.lazy import lazy
from wrapper.model.columns import ROW_STEP, Column, Original, originals_of
from wrapper.model.readings import (
    MISSING,
    NO_MEASURE,
    TEXT,
    TIME_TYPES,
    Measure,
    PlainNumbers,
    Reading,
    Time,
    Values,
    plain_readings,
    rescaled,
    with_unit_or_mark,
)
from wrapper.model.result import Cell, Content, Result
from wrapper.settings import Settings
from wrapper.values.types import Typed, Value, as_text, typed
from wrapper.values.words import Words, words_of

if TYPE_CHECKING:
    from wrapper.values.originals import OriginalValues

T = TypeVar("T")

_KINDS = {type: kind for kind, type in TIME_TYPES.items()}
_MOST_AMBIGUITIES = 3
"""Of a merged column, in which each page may have its own."""


class Annotation(NamedTuple):
    """Something that is known of a value beyond the value, for the formats that can keep it."""

    key: str
    """unit, scale or note."""
    value: str | int
    column: int
    """From 0."""
    row: int | None = None
    """From 0. Without one a note is the title's, and a unit or a scale holds for each row that has no other."""


class View:
    def __init__(
        self,
        table: Result,
        content: Content,
        default: Callable[[], Settings],
        changes: Mapping[str, Any] = {},
        *,
        is_typed: bool = False,
    ) -> None:
        """`default` gives the settings for an original that has none, and `changes` are made to those of all."""
        self.table = table
        self.content = content
        self.columns = content.columns
        self.is_typed = is_typed
        self._default = default
        self._changes = changes

    def readings(self, at: int) -> Sequence[Reading]:
        column = self.columns[at]
        readings = self._gathered(column, lambda values, at: values.readings(at), TEXT)
        if column.runs[1:] or not all(run.original for run in column.runs):
            return [one if text else MISSING for one, text in zip(readings, column.texts, strict=True)]
        return readings

    def measures(self, at: int) -> Sequence[Measure]:
        return self._gathered(self.columns[at], lambda values, at: values.measures(at), NO_MEASURE)

    def notes(self, at: int) -> dict[int, Sequence[str]]:
        """Return the footnotes of a column's values, by row."""
        return self.columns[at].by_row(self._notes)

    def ambiguities(self, at: int) -> list[str]:
        sources = dict.fromkeys((original, column) for original, column, _ in self.columns[at].runs if original)
        said = (text for original, column in sources for text in self._originals[original].ambiguities(column))
        return list(dict.fromkeys(said))[:_MOST_AMBIGUITIES]

    def values(self, at: int) -> Values:
        """Return all that is known of a column, as `text_columns` writes it."""
        readings, measures = self._as_written(at)
        if not self.is_typed or (type := self.typed[at].type) in (str, bool):
            return Values(readings, measures, self.notes(at), self.ambiguities(at))
        plain = plain_readings(self.text_columns[at], _KINDS.get(type, "number"))
        outer = [Measure(unit, scale // one.scale or 1) for one, (unit, scale) in zip(readings, measures, strict=True)]
        return Values(plain, outer, self.notes(at), self.ambiguities(at))

    def cells(self) -> list[list[Cell]]:
        columns = []
        for at, column in enumerate(self.columns):
            notes = self.notes(at)
            places = (divmod(place, ROW_STEP) if place else (None, None) for place in places_of(column))
            known = zip(column.texts, places, self.readings(at), self.measures(at), strict=True)
            columns.append(
                [
                    Cell(text, top, left, _value(reading), unit or None, scale, list(notes.get(row, ())))
                    for row, (text, (top, left), reading, (unit, scale)) in enumerate(known)
                ]
            )
        return list(map(list, zip(*columns, strict=True)))

    def totals(self) -> set[int]:
        """Return the rows that hold a value from a total row of its original."""
        from wrapper.values.totals import total_rows

        totals: dict[Original | None, set[int]] = {one: total_rows(own.reader) for one, own in self._originals.items()}
        flags = ((row in totals.get(run.original, ()) for run in one.runs for row in run.rows) for one in self.columns)
        return {row for column in flags for row, is_total in enumerate(column) if is_total}

    @lazy
    def typed(self) -> list[Typed]:
        if not self.is_typed:
            return [Typed(str, column.texts) for column in self.columns]
        columns = enumerate(self.columns)
        return [typed(one, self._on_one_scale(at)[0], self.ambiguities(at), self.words) for at, one in columns]

    def _on_one_scale(self, at: int) -> tuple[Sequence[Reading], Sequence[Measure]]:
        """Return a column as types have it: `$40 million` among thousands is 40,000, so that it can be added up."""
        readings = self.readings(at)
        if self._settings.multiply_scales and not self.content.is_tidy:
            return rescaled(readings, self.measures(at), 1)
        if not any(one.scale > 1 for _, one in with_unit_or_mark(readings)):
            return readings, ()
        measures = self.measures(at)
        pairs = zip(readings, measures, strict=True)
        outer = {measure.scale for one, measure in pairs if one.kind == "number" and one.scale == 1}
        return rescaled(readings, measures, outer.pop()) if len(outer) == 1 and max(outer) > 1 else (readings, ())

    def _as_written(self, at: int) -> tuple[Sequence[Reading], Sequence[Measure]]:
        """Return the readings and measures of a column's values as the formats write them."""
        is_converted = self.is_typed and self.typed[at].type is not str
        readings, measures = self._on_one_scale(at) if is_converted else (self.readings(at), ())
        return readings, measures or self.measures(at)

    @lazy
    def words(self) -> Words:
        return words_of(self._settings)

    @lazy
    def _settings(self) -> Settings:
        return next((one.settings for one in originals_of(self.columns)), None) or self._default()

    def linked_notes(self, at: int) -> dict[int, list[str]]:
        """Return the footnotes that a column's values link to, by row. Their marks are in no text."""
        linked = self.columns[at].by_row(lambda original, column: original.columns[column].references)
        return {row: texts for row, found in linked.items() if (texts := [text for _, text in found if text])}

    def title_notes(self, at: int) -> list[str]:
        """Return the footnotes that a column's title links to."""
        sources = (original.columns[column] for original, column, _ in self.columns[at].runs[:1] if original)
        return list(dict.fromkeys(text for one in sources for _, text in one.title_references if text))

    @property
    def has_linked_notes(self) -> bool:
        return any(self.linked_notes(at) or self.title_notes(at) for at in range(len(self.columns)))

    @property
    def rows(self) -> Iterable[Sequence[Value]]:
        return zip(*(one.values for one in self.typed), strict=True)

    @lazy
    def text_columns(self) -> list[Sequence[str]]:
        """For a format without types. The texts of a tidy table are plain already."""
        if not self.is_typed or (self.content.is_tidy and not self.remarks):
            return [column.texts for column in self.columns]
        return [list(map(as_text, one.values)) for one in self.typed]

    @property
    def text_rows(self) -> Iterable[Sequence[str]]:
        return zip(*self.text_columns, strict=True)

    @property
    def warnings(self) -> list[str]:
        return [text for column in self.typed for text in column.warnings]

    @property
    def remarks(self) -> list[str]:
        return [text for column in self.typed for text in column.remarks]

    @property
    def knows_more(self) -> bool:
        """Whether anything outside the values and their titles bears on them."""
        return any(values.knows_more for values in self._originals.values())

    @lazy
    def annotations(self) -> list[Annotation]:
        """A tidy table has none, since its columns say it all. Nor has one whose texts still do."""
        if self.content.is_tidy or not (self.is_typed or self.knows_more):
            return []
        return [one for at in range(len(self.columns)) for one in self._annotations_of(at)]

    def of_column(self, at: int) -> dict[str, str | int]:
        """Return the unit and the scale that most of a column's rows have."""
        return self._by_column.get(at, {})

    @property
    def has_assumed_scale(self) -> bool:
        """Whether some values have their scale only from a text that stands elsewhere on the page."""
        readers = (values.reader for original, values in self._originals.items() if original.is_assumed)
        return any(not reader.has_own_scale for reader in readers)

    def described(self, names: Sequence[str]) -> list[dict[str, str | int]]:
        """Return the annotations as JSON has them, with rows from 1."""
        return [
            {"column": names[column], **({} if row is None else {"row": row + 1}), key: value}
            for key, value, column, row in self.annotations
        ]

    def _annotations_of(self, at: int) -> Iterator[Annotation]:
        readings, measures = self._as_written(at)
        if measures.count(NO_MEASURE) < len(measures):
            # A cell's own word of scale is in its text, or else multiplied in.
            if isinstance(readings, PlainNumbers):
                outer = dict(compress(enumerate(measures), readings.digits))
            else:
                numbers = (
                    (row, measures[row], one) for row, one in enumerate(readings) if one.kind not in ("text", "missing")
                )
                outer = {row: Measure(unit, scale // one.scale or 1) for row, (unit, scale), one in numbers}
            for place, key in enumerate(Measure._fields) if outer else ():
                usual = Counter(measure[place] for measure in outer.values()).most_common(1)[0][0]
                if usual != NO_MEASURE[place]:
                    yield Annotation(key, usual, at)
                yield from (Annotation(key, one[place], at, row) for row, one in outer.items() if one[place] != usual)
        yield from (Annotation("note", note, at) for note in self.title_notes(at))
        yield from (Annotation("note", note, at, row) for row, notes in self.notes(at).items() for note in notes)

    @lazy
    def _by_column(self) -> dict[int, dict[str, str | int]]:
        columns: dict[int, dict[str, str | int]] = {}
        for key, value, column, row in self.annotations:
            if row is None and key != "note":
                columns.setdefault(column, {})[key] = value
        return columns

    def _gathered(self, column: Column, get: "Callable[[OriginalValues, int], Sequence[T]]", blank: T) -> Sequence[T]:
        """Collect something of each of a column's values from their originals."""
        known: dict[tuple[Original, int], Sequence[T]] = {}
        pieces: list[Sequence[T]] = []
        for original, at, rows in column.runs:
            if original is None:
                pieces.append([blank] * len(rows))
                continue
            if (whole := known.get((original, at))) is None:
                whole = known[original, at] = get(self._originals[original], at)
            pieces.append(whole if rows == range(len(whole)) else [whole[row] for row in rows])
        return pieces[0] if len(pieces) == 1 else list(chain.from_iterable(pieces))

    @lazy
    def _notes(self) -> Callable[[Original, int], Mapping[int, Sequence[str]]]:
        originals = self._originals
        return cache(lambda original, at: originals[original].notes(at))

    @lazy
    def _originals(self) -> "dict[Original, OriginalValues]":
        from wrapper.values.originals import OriginalValues

        types: dict[Original | None, dict[int, str]] = {original: {} for original in originals_of(self.columns)}
        for column in (column for column in self.columns if column.type):
            for original, at, _ in column.runs:
                types.get(original, {})[at] = column.type
        values = {}
        for original in filter(None, types):
            own = original.settings or self._default()
            settings = replace(own, **self._changes) if self._changes else own
            is_told = bool(settings.locale) or settings.missing_marks != own.missing_marks
            values[original] = OriginalValues(
                original, settings, types[original], reads_anew=is_told and not original.is_plain
            )
        return values


def places_of(column: Column) -> Iterator[int]:
    """Yield the place in its page's grid of each of a column's values."""
    for original, at, rows in column.runs:
        places = original.columns[at].places if original else ()
        yield from map(places.__getitem__, rows) if places else [0] * len(rows)


def _value(reading: Reading) -> int | float | Time | None:
    if reading.parts:
        return None
    if isinstance(value := reading.value, Decimal):
        if int(value.as_tuple().exponent) >= 0:
            return int(value)
        return None if value and not float(value) else float(value)  # a float has no room for 1e-600
    return value
