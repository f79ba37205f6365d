"""Make a column's values plain, and put their parts, units, scales and footnotes into columns beside it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from wrapper.model.cell import Link
from wrapper.model.columns import DETAILS, OriginalColumn, plain_column
from wrapper.model.readings import (
    NO_MEASURE,
    Measure,
    PlainNumbers,
    Reading,
    Values,
    as_type,
    plain_readings,
    plain_text,
)
from wrapper.values.marks import split_marks
from wrapper.values.reading import TableReader

Notes = Mapping[int, Sequence[str]]
"""Footnotes, by row."""
_PADDED = re.compile(r"\n-?0\d")


class ReadColumn(NamedTuple):
    """The values of a flat column as they are written and as they are read."""

    texts: Sequence[str]
    readings: Sequence[Reading]
    measures: Sequence[Measure]
    notes: Notes
    places: Sequence[int]
    links: Mapping[int, Sequence[Link]]
    part_places: Mapping[int, int] = {}
    """The place of a value's part, by row, where the part stood in a cell of its own."""


def with_errors_folded(column: ReadColumn, reader: TableReader) -> ReadColumn:
    """Move each standard error from a row of them into the value above it, as a part, and blank its own text."""
    if isinstance(column.readings, PlainNumbers) or not any(one.is_aside for one in column.readings):
        return column
    texts, readings, notes, part_places = list(column.texts), list(column.readings), dict(column.notes), {}
    for row, own in enumerate(column.readings[1:], 1):
        above = readings[row - 1]
        is_free = isinstance(above.value, Decimal) and not (above.parts or above.is_aside)
        if own.is_aside and isinstance(own.value, Decimal) and is_free and reader.is_aside_row(row):
            readings[row - 1] = above._replace(parts={"bracketed": own.value})
            if row in notes:
                notes[row - 1] = [*notes.get(row - 1, ()), *notes[row]]
            texts[row], part_places[row - 1] = "", column.places[row]
    return column._replace(texts=texts, readings=readings, notes=notes, part_places=part_places)


def with_flags(column: ReadColumn, flags: Sequence[str], reader: TableReader) -> ReadColumn:
    """Return the column with the letters beside its values as their footnotes."""
    marks = {row: reader.explained(list(flag.strip("()")), ()) for row, flag in enumerate(flags) if flag}
    return column._replace(notes={**column.notes, **{row: [*column.notes.get(row, ()), *marks[row]] for row in marks}})


def gathered(columns: Mapping[int, ReadColumn], cells: Sequence[tuple[int, int]]) -> ReadColumn:
    """Return one column of the values at these rows and columns."""

    def listed(field: str, of: Mapping[int, object] = columns) -> list:  # type: ignore[type-arg]
        lists = {at: getattr(one, field) for at, one in of.items()}
        return [lists[at][row] for row, at in cells]

    def mapped(field: str) -> dict:  # type: ignore[type-arg]
        known = {(row, at): value for at, one in columns.items() for row, value in getattr(one, field).items()}
        return {number: known[cell] for number, cell in enumerate(cells) if cell in known} if known else {}

    plain = {at: one.readings for at, one in columns.items() if isinstance(one.readings, PlainNumbers)}
    readings = PlainNumbers(listed("digits", plain)) if len(plain) == len(columns) else listed("readings")
    return ReadColumn(
        listed("texts"),
        readings,
        listed("measures"),
        mapped("notes"),
        listed("places"),
        mapped("links"),
        mapped("part_places"),
    )


def split_details(column: ReadColumn, type: str, reader: TableReader, shared: Notes) -> dict[str, OriginalColumn]:
    """Return, by role, the `value` column and each of the `DETAILS` that any value needs. They have no titles yet.

    `shared` has the footnotes of each value's labels and titles.
    """
    height, readings, measures = len(column.texts), as_type(column.readings, type), column.measures
    details: dict[str, list[str]] = defaultdict(lambda: [""] * height)
    remarks = {row: [*column.notes.get(row, ()), *shared.get(row, ())] for row in column.notes.keys() | shared.keys()}
    if (
        type == "number"
        and isinstance(readings, PlainNumbers)
        and not _PADDED.search("\n".join(["", *readings.digits]))
    ):
        texts, are_numbers = readings.digits, list(map(bool, readings.digits))
    else:
        texts, are_numbers = [], [type == one.kind == "number" for one in readings]
        measures = [
            own if type == one.kind != "text" else NO_MEASURE for own, one in zip(measures, readings, strict=True)
        ]
        for row, (text, reading) in enumerate(zip(column.texts, readings, strict=True)):
            text = split_marks(text, reader.footnotes)[0] if reading.marks else text
            if type == reading.kind != "text":
                text = plain_text(reading.value)
                for role, part in reading.parts.items():
                    details[role][row] = plain_text(part)
            elif type != "text":
                if reading.kind != "missing":
                    remarks[row] = [text, *remarks.get(row, ())]
                text = ""
            texts.append(text)
    if measures.count(NO_MEASURE) < height:
        details["unit"] = [one.unit for one in measures]
        details["scale"] = [
            str(one.scale) if is_number else "" for one, is_number in zip(measures, are_numbers, strict=True)
        ]
    if type == "text":  # a text keeps its bracketed remarks, so they are not repeated as notes
        remarks = {row: [one for one in own if not _has_aside(texts[row], one)] for row, own in remarks.items()}
    joined = cache(lambda notes: "; ".join(dict.fromkeys(notes)))  # many values share a long one
    for row, notes in remarks.items():
        details["note"][row] = joined(tuple(notes))
    known = Values(plain_readings(texts, type), measures, column.notes)
    split = {"value": OriginalColumn("", (), texts, type, column.places, links=column.links, known=known)}
    for role in (role for role in DETAILS if role in details and _is_informative(role, details[role])):
        places = []
        if role not in ("unit", "scale", "note"):
            places = [
                column.part_places.get(row, column.places[row]) if text else 0 for row, text in enumerate(details[role])
            ]
        split[role] = plain_column("", (), details[role], DETAILS[role])._replace(places=places)
    return split


def _has_aside(text: str, note: str) -> bool:
    return text.endswith((f"({note})", f"[{note}]", f"/ {note}"))


def _is_informative(role: str, texts: Iterable[str]) -> bool:
    return bool(set(texts) - {"", "1" if role == "scale" else ""})
