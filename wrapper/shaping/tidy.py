"""The tidy shape: plain values, with their groups, units, scales and footnotes in columns of their own."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from wrapper.model.budget import check_cells
from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import DerivedCell, Draft, Path, PathCell, TidyCell
from wrapper.model.provenance import Measure, Reference
from wrapper.names import unique_names
from wrapper.shaping.dimensions import read_header
from wrapper.values.marks import split_marks
from wrapper.values.measures import Measures
from wrapper.values.reading import Reading, TableReader
from wrapper.values.totals import roles_of

_PARTS = ("low", "high", "error", "percent", "bracketed", "bound")
_TYPES = {**dict.fromkeys([*_PARTS[:-1], "scale"], "number"), "total": "flag"}
_FLAGS = (Cell("false"), Cell("true"))
_NO_MEASURE = Measure()


class Tidied(NamedTuple):
    draft: Draft
    types: Sequence[str]
    roles: list[str]
    notes: Sequence[str]


class _Column(NamedTuple):
    title: Path
    type: str
    cells: Sequence[Cell]


class _Value(NamedTuple):
    cell: Cell
    reading: Reading
    measure: Measure
    notes: Sequence[str]
    below: Cell | None = None
    """The cell that its part came from, if that is another."""


class Tidier:
    def __init__(self, draft: Draft, reader: TableReader, references: Mapping[str, Sequence[Reference]]) -> None:
        """`reader` reads the flat draft. `references` are those of titles and sections, by their texts."""
        self._draft = draft
        self._reader = reader
        self._references = references
        self._measures = Measures(reader)
        self._roles = roles_of(reader)
        self._end = len(draft.columns) - draft.shared
        self._warnings = list(draft.warnings)
        self._labels: dict[str, tuple[str, list[str]]] = {}

    def wide(self) -> Tidied:
        """One row for each record. What a column's values were dressed in stands beside it."""
        groups, group_notes = self._groups()
        columns, notes = [], []
        for at, path in enumerate(self._draft.columns[: self._end]):
            values = self._values(at)
            title = tuple([self._label(level)[0] for level in path]) or (self._reader.texts.columns[at],)
            notes += [f"{title[-1]}: {note}" for level in path for note in self._label(level)[1]]
            is_label = at == 0 and self._end > 1 and len(values) > 1
            type = self._type_of([at], values, 1 if is_label else self._reader.provenance.settings.number_share)
            first, *dress = _undressed(values, type, self._reader, group_notes if at == 0 else None)
            columns += [first._replace(title=title), *(one._replace(title=(*title, *one.title)) for one in dress)]
        return self._tidied([*groups, *columns], self._roles, notes)

    def long(self, labels: int) -> Tidied | None:
        """One row for each value of a matrix with this many label columns, or None if it has no header or no value."""
        draft, reader, valued = self._draft, self._reader, range(labels, self._end)
        if not any(draft.columns[at] for at in valued) or not any(row[at].text for row in draft.rows for at in valued):
            return None
        bare = [tuple([self._label(level)[0] for level in path]) for path in draft.columns]
        header = read_header(bare[0], bare[labels : self._end], reader)
        size = len(draft.rows) * len(valued) * (labels + len(header.dimensions) + 1)
        check_cells(size, "the number of cells after un-pivoting", reader.provenance.settings)
        left, row_notes = self._groups()
        for at in range(labels):
            own = self._values(at)
            type = self._type_of([at], own, 1)
            is_plain = type != "text" and all(one.measure == _NO_MEASURE for one in own)
            title = (header.label_title,) if at == 0 and header.label_title else bare[at] if at else ()
            column = _undressed(own, type if is_plain else "text", reader)[0]
            left.append(column._replace(title=title or ("item",)))
            row_notes = [[*notes, *one.notes] for notes, one in zip(row_notes, own, strict=True)]
        by_column = {at: self._values(at) for at in valued}
        places = _with_errors_folded(by_column, reader)
        title_notes = [[note for level in path for note in self._label(level)[1]] for path in draft.columns]
        values = [by_column[at][row] for row, at in places]
        columns = [one._replace(cells=[one.cells[row] for row, _ in places]) for one in left]
        for name, type, texts in header.dimensions:
            cells = list(map(Cell, texts))
            columns.append(_Column((name,), type, [cells[at - labels] for _, at in places]))
        shared_notes = [[*row_notes[row], *title_notes[at]] for row, at in places]
        own_columns = _undressed(values, self._type_of(valued, values, 0.5), reader, shared_notes)
        is_total = [any(map(reader.words.phrases("total_titles").search, path)) for path in bare]
        roles = ["total" if is_total[at] and len(valued) > 1 else self._roles[row] for row, at in places]
        taken = [*(one.title[0] for one in own_columns), "total"]
        names = unique_names([reader.provenance.settings.separator.join(one.title) for one in columns], taken=taken)
        columns = [one._replace(title=(name,)) for one, name in zip(columns, names, strict=True)]
        label_notes = [note for notes in title_notes[:labels] for note in notes]
        valueless = [texts for texts in reader.texts.rows if not any(texts[labels : self._end])]
        unplaced = [text for texts in valueless if (text := " ".join(filter(None, texts[:labels])))]
        return self._tidied([*columns, *own_columns], roles, [*header.notes, *label_notes, *unplaced])

    def _tidied(self, columns: list[_Column], roles: list[str], notes: Sequence[str]) -> Tidied:
        if "total" in roles:
            title = unique_names(["total"], taken=[one.title[0] for one in columns if not one.title[1:]])
            columns.append(_Column((*title,), "flag", [_FLAGS[role == "total"] for role in roles]))
        check_cells(
            len(columns) * len(roles), "the number of cells in the tidy shape", self._reader.provenance.settings
        )
        rows = list(zip(*(one.cells for one in columns), strict=True))
        draft = Draft([one.title for one in columns], rows, 0, tuple(self._warnings), (*self._draft.steps, "tidied"))
        return Tidied(draft, [one.type for one in columns], roles, notes)

    def _groups(self) -> tuple[list[_Column], list[list[str]]]:
        """The columns for sections and ancestors, and for each row the footnotes of those."""
        paths = []
        for row in self._draft.rows:
            label = next((cell for cell in row[: self._end] if type(cell) is PathCell), None)
            sections = [level for cell in row[self._end :] if type(cell) is PathCell for level in cell.levels]
            paths.append([self._label(level) for level in (*sections, *(label.levels[:-1] if label else ()))])
        depth = max(map(len, paths))
        check_cells(depth * len(paths), "the number of cells in the tidy shape", self._reader.provenance.settings)
        names = unique_names(["group"] * depth, taken=self._reader.texts.columns)
        columns = [
            _Column((name,), "text", [Cell(path[level][0]) if level < len(path) else BLANK for path in paths])
            for level, name in enumerate(names)
        ]
        return columns, [[note for _, notes in path for note in notes] for path in paths]

    def _label(self, text: str) -> tuple[str, list[str]]:
        """A title or an ancestor without its marks, and their footnotes."""
        if text not in self._labels:
            bare, marks = split_marks(text, self._reader.footnotes)
            self._labels[text] = bare, self._reader.explained(marks, self._references.get(text, ()))
        return self._labels[text]

    def _values(self, at: int) -> list[_Value]:
        readings, measures = self._reader.column(at).readings, self._measures.column(at)
        values = []
        for number, row in enumerate(self._draft.rows):
            reading, cell = readings[number], row[at]
            if type(cell) is PathCell and cell.levels[1:]:  # it was read with its ancestors
                reading = Reading("text", marks=reading.marks)
            values.append(_Value(cell, reading, measures[number], self._reader.notes(number, at)))
        return values

    def _type_of(self, columns: Sequence[int], values: Sequence[_Value], share: float) -> str:
        """That which this share of the values have, unless a rule has fixed one."""
        present = [one.reading for one in values if one.reading.kind != "missing"]
        fixed = {self._reader.types[at] for at in columns}
        type = fixed.pop() if len(fixed) == 1 else ""
        for kind in () if type else ("number", "date"):
            own = [one for one in present if one.kind == kind and (share < 1 or not one.parts)]
            # Whole ranges with nothing else beside them are as often classes, seasons or telephone numbers.
            if len(own) >= share * len(present) and any(
                one.value is not None or one.unit or "bound" in one.parts for one in own
            ):
                type = type or kind
        if type in ("number", "date"):
            titles, column = self._reader.texts.columns, self._reader.column
            self._warnings += [f"column '{titles[at]}': {text}" for at in columns for text in column(at).ambiguities]
        return type or "text"


def _with_errors_folded(columns: dict[int, list[_Value]], reader: TableReader) -> list[tuple[int, int]]:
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


def _undressed(
    values: Sequence[_Value], type: str, reader: TableReader, shared_notes: Sequence[Sequence[str]] | None = None
) -> list[_Column]:
    """`value`, and then each further column that any of the values needs."""
    plain, dress = [], {name: [BLANK] * len(values) for name in (*_PARTS, "unit", "scale", "note")}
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
            measure = _NO_MEASURE
        if remarks:
            dress["note"][number] = Cell("; ".join(dict.fromkeys(remarks)))
        plain.append(TidyCell(text, cell, measure, notes))
    needed = {
        name: cells
        for name, cells in dress.items()
        if any(cell.text not in ("", "1" if name == "scale" else "") for cell in cells)
    }
    return [
        _Column(("value",), type, plain),
        *(_Column((name,), _TYPES.get(name, "text"), cells) for name, cells in needed.items()),
    ]


def _plain(value: object) -> str:
    return "" if value is None else format(value, "f") if isinstance(value, Decimal) else str(value)
