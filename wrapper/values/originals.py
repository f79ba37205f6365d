"""The values of one original, as far as they are known already, and read where they are not."""

from collections.abc import Mapping, Sequence

from wrapper.lazy import lazy
from wrapper.model.columns import Original
from wrapper.model.readings import Measure, Reading, Values
from wrapper.settings import Settings
from wrapper.values.measures import Measures
from wrapper.values.reading import TableReader


class OriginalValues:
    def __init__(self, original: Original, settings: Settings, types: Mapping[int, str], *, reads_anew: bool) -> None:
        """With `reads_anew`, the caller has said how the texts are written, so an earlier reading does not count."""
        self._original = original
        self._types = types
        self._reads_anew = reads_anew
        self.reader = TableReader(original, settings, types)

    def readings(self, at: int) -> Sequence[Reading]:
        known, rows = self._known(at)
        if known and not rows:
            return known.readings
        fresh = self.reader.column(at).readings
        return [(fresh if row in rows else known.readings)[row] for row in range(len(fresh))] if known else fresh

    def ambiguities(self, at: int) -> Sequence[str]:
        known, rows = self._known(at)
        kept = known.ambiguities if known and len(rows) < len(known.readings) else ()
        return [*kept, *(self.reader.column(at).ambiguities if rows or not known else ())]

    def measures(self, at: int) -> Sequence[Measure]:
        known, rows = self._known(at)
        if not known:
            return self._measures.column(at)
        measures = list(known.measures)
        for row in rows:
            old, new = known.readings[row], self.reader.column(at).readings[row]
            # What the page said beside a number holds for the one that took its place, unless that says otherwise.
            if not (old.kind == new.kind == "number" and (old.unit, old.scale) == (new.unit, new.scale)):
                measures[row] = self._measures.column(at)[row]
        return measures

    def notes(self, at: int) -> Mapping[int, Sequence[str]]:
        known = self._original.columns[at].known
        return known.notes if known else self.reader.notes(at)

    @property
    def knows_more(self) -> bool:
        """Whether a value has a unit, a scale or a footnote that its own text and its titles may not tell."""
        known = [column.known for column in self._original.columns if column.known]
        return any(map(_says_more, known)) if known else self.reader.knows_more

    def _known(self, at: int) -> tuple[Values | None, frozenset[int] | range]:
        """Return the earlier reading of a column, if it has one, and the rows for which that no longer holds."""
        column = self._original.columns[at]
        is_asked_otherwise = self._reads_anew or self._types.get(at, column.type) != column.type
        return column.known, range(len(column.texts)) if is_asked_otherwise else column.edited

    @lazy
    def _measures(self) -> Measures:
        return Measures(self.reader)


def _says_more(values: Values) -> bool:
    pairs = zip(values.readings, values.measures, strict=True)
    return bool(values.notes) or any(measure != (reading.unit, reading.scale) for reading, measure in pairs)
