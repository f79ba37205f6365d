"""Values as plain numbers, with their parts, units, scales and footnotes in columns beside them."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import DerivedCell, Path, TidyCell
from wrapper.model.provenance import Measure
from wrapper.values.marks import split_marks
from wrapper.values.measures import NO_MEASURE
from wrapper.values.reading import Reading, TableReader

DRESS = {
    **dict.fromkeys(("low", "high", "error", "percent", "bracketed"), "number"),
    "bound": "text",
    "unit": "text",
    "scale": "number",
    "note": "text",
}
"""The columns that may follow one of values, in their order, with their types."""


class TidyColumn(NamedTuple):
    title: Path
    type: str
    cells: Sequence[Cell]


class Dressed(NamedTuple):
    cell: Cell
    reading: Reading
    measure: Measure
    notes: Sequence[str]
    below: Cell | None = None
    """The cell that its part came from, if that is another."""


def with_errors_folded(columns: dict[int, list[Dressed]], reader: TableReader) -> list[tuple[int, int]]:
    """The places of the values that get a row. A row of standard errors becomes a part of the values above it."""
    places = []
    for row in range(len(reader.texts.rows)):
        for at, values in columns.items():
            own, above = values[row], values[row - 1]
            is_error = own.reading.is_aside and isinstance(own.reading.value, Decimal) and reader.is_aside_row(row)
            if (
                is_error
                and isinstance(above.reading.value, Decimal)
                and not (above.reading.parts or above.reading.is_aside)
            ):
                reading = above.reading._replace(parts={"bracketed": Decimal(str(own.reading.value))})
                values[row - 1] = above._replace(reading=reading, notes=[*above.notes, *own.notes], below=own.cell)
            elif own.cell.text:
                places.append((row, at))
    return places


def undressed(
    values: Sequence[Dressed], type: str, reader: TableReader, shared_notes: Sequence[Sequence[str]] | None = None
) -> list[TidyColumn]:
    """`value`, and then each further column that any of the values needs."""
    plain, dress = [], {name: [BLANK] * len(values) for name in DRESS}
    note_cell = cache(lambda notes: Cell("; ".join(dict.fromkeys(notes))))  # many values share a long one
    for number, (cell, reading, measure, notes, below) in enumerate(values):
        text = split_marks(cell.text, reader.footnotes)[0] if reading.marks else cell.text
        remarks = [*notes, *(shared_notes[number] if shared_notes else ())]
        if type == reading.kind != "text":
            text = _plain(reading.value)
            for name, part in reading.parts.items():
                dress[name][number] = DerivedCell(_plain(part), 0, (), below or cell)
        elif type != "text":
            remarks, text = [text, *remarks] if reading.kind != "missing" else remarks, ""
        if type == reading.kind == "number":
            dress["unit"][number], dress["scale"][number] = Cell(measure.unit), Cell(str(measure.scale))
        else:
            measure = NO_MEASURE
        if remarks:
            dress["note"][number] = note_cell(tuple(remarks))
        plain.append(TidyCell(text, cell, measure, notes))
    needed = {
        name: cells
        for name, cells in dress.items()
        if any(cell.text not in ("", "1" if name == "scale" else "") for cell in cells)
    }
    return [
        TidyColumn(("value",), type, plain),
        *(TidyColumn((name,), DRESS[name], cells) for name, cells in needed.items()),
    ]


def _plain(value: object) -> str:
    return "" if value is None else format(value, "f") if isinstance(value, Decimal) else str(value)


def dress_columns(paths: Sequence[Sequence[str]]) -> dict[int, int]:
    """The columns of a tidy table that hold the units, scales or notes of another, each with that one."""
    places = {tuple(path): at for at, path in enumerate(paths)}
    owners = {at: places.get(tuple(path[:-1])) for at, path in enumerate(paths) if path[-1] in DRESS}
    return {at: owner for at, owner in owners.items() if owner is not None}
