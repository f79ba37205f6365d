"""A value apart from its dress."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from wrapper.values.measures import Measures
from wrapper.values.reading import Reading, TableReader


@dataclass(frozen=True, slots=True)
class Cell:
    """One value of a table. The amount that it stands for is `value * scale`."""

    text: str
    row: int | None = None
    """Its place in the page's grid, from 1. None for a value that no cell of the page holds."""
    column: int | None = None
    value: int | float | date | None = None
    """As shown, with its sign. None for text, and for a bound, a range or a number with its spread."""
    unit: str | None = None
    scale: int = 1
    notes: list[str] = field(default_factory=list, hash=False)
    """The footnotes that its marks refer to, or the bare marks where the page does not explain them."""


def cells_of(reader: TableReader) -> list[list[Cell]]:
    measures = Measures(reader)
    columns = [(reader.column(at).readings, measures.column(at)) for at in range(len(reader.texts.columns))]
    rows = []
    for number, texts in enumerate(reader.texts.rows):
        rows.append(cells := list[Cell]())
        for at, (text, (readings, measured)) in enumerate(zip(texts, columns, strict=True)):
            row, column = reader.places.place(number, at) or (None, None)
            unit, scale = measured[number]
            cells.append(
                Cell(text, row, column, _value(readings[number]), unit or None, scale, reader.notes(number, at))
            )
    return rows


def _value(reading: Reading) -> int | float | date | None:
    if reading.parts:
        return None
    if isinstance(value := reading.value, Decimal):
        return int(value) if int(value.as_tuple().exponent) >= 0 else float(value)
    return value
