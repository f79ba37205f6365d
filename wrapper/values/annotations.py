"""What is known of a table's values beyond the values, in one form for the formats that can keep it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wrapper.values.measures import Measures
from wrapper.values.reading import TableReader


class Annotation(NamedTuple):
    key: str
    """unit, scale or note."""
    value: str | int
    column: int
    """From 0."""
    row: int | None = None
    """From 0. Without one it holds for each row of the column that has no other of this key."""


def annotations_of(reader: TableReader, *, is_typed: bool) -> list[Annotation]:
    """A tidy table has none, since its columns say it all. Nor has one whose texts still do."""
    if reader.provenance.is_tidy or not (is_typed or reader.knows_more):
        return []
    measures = Measures(reader)
    return [one for at in range(len(reader.texts.columns)) for one in _of_column(reader, measures, at)]


def _of_column(reader: TableReader, measures: Measures, at: int) -> Iterator[Annotation]:
    readings, measured = reader.column(at).readings, measures.column(at)
    numbered = [row for row, reading in enumerate(readings) if reading.kind == "number"]
    units: dict[int, str | int] = {row: measured[row].unit for row in numbered}
    # A cell's own word of scale is in its text, or else multiplied in.
    scales: dict[int, str | int] = {row: max(1, measured[row].scale // readings[row].scale) for row in numbered}
    for key, values, neutral in (("unit", units, ""), ("scale", scales, 1)) if numbered else ():
        usual = Counter(values.values()).most_common(1)[0][0]
        if usual != neutral:
            yield Annotation(key, usual, at)
        yield from (Annotation(key, value, at, row) for row, value in values.items() if value != usual)
    for row in range(len(readings)):
        yield from (Annotation("note", note, at, row) for note in reader.notes(row, at))
