"""The cells of a table."""

from datetime import date
from decimal import Decimal

from wrapper.values.cell import Cell
from wrapper.values.measures import Measures
from wrapper.values.reading import Reading, TableReader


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
