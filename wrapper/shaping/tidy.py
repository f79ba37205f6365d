"""The tidy shape: plain values, with their groups, units, scales and footnotes in columns of their own."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wrapper.model.budget import check_cells
from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import Draft, Path, PathCell
from wrapper.model.provenance import Reference
from wrapper.names import unique_names
from wrapper.shaping.dimensions import read_header
from wrapper.shaping.undressing import Dressed, TidyColumn, undressed, with_errors_folded
from wrapper.values.marks import split_marks
from wrapper.values.measures import NO_MEASURE, Measures
from wrapper.values.reading import Reading, TableReader
from wrapper.values.totals import roles_of, total_columns

_FLAGS = (Cell("false"), Cell("true"))


class Tidied(NamedTuple):
    draft: Draft
    types: Sequence[str]
    roles: list[str]
    notes: Sequence[str]


class Tidier:
    def __init__(self, draft: Draft, reader: TableReader, references: Mapping[str, Sequence[Reference]]) -> None:
        """`reader` reads the flat draft. `references` are those of titles and sections, by their texts."""
        self._draft = draft
        self._reader = reader
        self._references = references
        self._measures = Measures(reader)
        self._roles = roles_of(reader)
        self._end = len(draft.columns) - draft.shared
        self._added = [at for at in range(self._end, len(draft.columns)) if draft.columns[at]]
        """By an edit. They stand among the sections, which have no titles."""
        self._warnings = list(draft.warnings)
        self._labels: dict[str, tuple[str, list[str]]] = {}

    def wide(self) -> Tidied:
        """One row for each record. What a column's values were dressed in stands beside it."""
        groups, group_notes = self._groups()
        columns, notes = [], []
        for at in (*range(self._end), *self._added):
            path, values = self._draft.columns[at], self._values(at)
            title = tuple([self._label(level)[0] for level in path]) or (self._reader.texts.columns[at],)
            notes += [f"{title[-1]}: {note}" for level in path for note in self._label(level)[1]]
            is_label = at == 0 and self._end > 1 and len(values) > 1
            type = self._type_of([at], values, 1 if is_label else self._reader.provenance.settings.number_share)
            first, *dress = undressed(values, type, self._reader, group_notes if at == 0 else None)
            columns += [first._replace(title=title), *(one._replace(title=(*title, *one.title)) for one in dress)]
        return self._tidied([*groups, *columns], self._roles, notes)

    def long(self, labels: int) -> Tidied | None:
        """One row for each value of a matrix with this many label columns, or None if it has no header or no value."""
        draft, reader = self._draft, self._reader
        is_reference = partial(reader.words.has, "note_titles")
        references = [at for at in range(labels, self._end) if is_reference("".join(draft.columns[at][-1:]))]
        valued = [at for at in range(labels, self._end) if at not in references]
        valueless = [texts for texts in reader.texts.rows if not any(texts[at] for at in valued)]
        if not any(draft.columns[at] for at in valued) or len(valueless) == len(draft.rows):
            return None
        bare = [tuple([self._label(level)[0] for level in path]) for path in draft.columns]
        title_notes = [[note for level in path for note in self._label(level)[1]] for path in draft.columns]
        header = read_header(bare[0], [bare[at] for at in valued], reader)
        self._check_size(len(draft.rows) * len(valued) * (labels + len(header.dimensions) + 1))
        naming = [*range(labels), *references, *self._added]
        titles = {at: bare[at] for at in naming} | {0: (header.label_title or "item",)}
        left, row_notes = self._label_columns(titles, references)
        by_column = {at: self._values(at) for at in valued}
        places = with_errors_folded(by_column, reader)
        columns = [one._replace(cells=[one.cells[row] for row, _ in places]) for one in left]
        for name, type, texts in header.dimensions:
            cells = dict(zip(valued, map(Cell, texts), strict=True))
            columns.append(TidyColumn((name,), type, [cells[at] for _, at in places]))
        values = [by_column[at][row] for row, at in places]
        shared_notes = [[*row_notes[row], *title_notes[at]] for row, at in places]
        own_columns = undressed(values, self._type_of(valued, values, 0.5), reader, shared_notes)
        taken = [*(one.title[0] for one in own_columns), "total"]
        names = unique_names([reader.provenance.settings.separator.join(one.title) for one in columns], taken=taken)
        columns = [one._replace(title=(name,)) for one, name in zip(columns, names, strict=True)]
        totals = total_columns(reader, valued)
        roles = ["total" if at in totals else self._roles[row] for row, at in places]
        unplaced = [text for texts in valueless if (text := " ".join(filter(None, map(texts.__getitem__, naming))))]
        notes = [*header.notes, *(note for at in naming for note in title_notes[at]), *unplaced]
        return self._tidied([*columns, *own_columns], roles, notes)

    def _label_columns(
        self, titles: Mapping[int, Path], references: Sequence[int]
    ) -> tuple[list[TidyColumn], list[list[str]]]:
        """Those that name the rows of a matrix, after its groups, and for each row their footnotes."""
        columns, row_notes = self._groups()
        for at, title in titles.items():
            own = self._values(at)
            is_plain = at not in references and all(one.measure == NO_MEASURE for one in own)
            column = undressed(own, self._type_of([at], own, 1) if is_plain else "text", self._reader)[0]
            columns.append(column._replace(title=title or ("item",)))
            row_notes = [[*notes, *one.notes] for notes, one in zip(row_notes, own, strict=True)]
        return columns, row_notes

    def _check_size(self, cells: int) -> None:
        check_cells(cells, "the number of cells in the tidy shape", self._reader.provenance.settings)

    def _tidied(self, columns: list[TidyColumn], roles: list[str], notes: Sequence[str]) -> Tidied:
        if "total" in roles:
            title = unique_names(["total"], taken=[one.title[0] for one in columns if not one.title[1:]])
            columns.append(TidyColumn((*title,), "flag", [_FLAGS[role == "total"] for role in roles]))
        self._check_size(len(columns) * len(roles))
        rows = list(zip(*(one.cells for one in columns), strict=True))
        draft = Draft([one.title for one in columns], rows, 0, tuple(self._warnings), (*self._draft.steps, "tidied"))
        return Tidied(draft, [one.type for one in columns], roles, notes)

    def _groups(self) -> tuple[list[TidyColumn], list[list[str]]]:
        """The columns for sections and ancestors, and for each row the footnotes of those."""
        paths = []
        for row in self._draft.rows:
            label = next((cell for cell in row[: self._end] if type(cell) is PathCell), None)
            shared = (cell for at, cell in enumerate(row[self._end :], self._end) if at not in self._added)
            sections = [level for cell in shared if type(cell) is PathCell for level in cell.levels]
            paths.append([self._label(level) for level in (*sections, *(label.levels[:-1] if label else ()))])
        depth = max(map(len, paths), default=0)
        self._check_size(depth * len(paths))
        names = unique_names(["group"] * depth, taken=self._reader.texts.columns)
        columns = [
            TidyColumn((name,), "text", [Cell(path[level][0]) if level < len(path) else BLANK for path in paths])
            for level, name in enumerate(names)
        ]
        return columns, [[note for _, notes in path for note in notes] for path in paths]

    def _label(self, text: str) -> tuple[str, list[str]]:
        """A title or an ancestor without its marks, and their footnotes."""
        if text not in self._labels:
            bare, marks = split_marks(text, self._reader.footnotes)
            self._labels[text] = bare, self._reader.explained(marks, self._references.get(text, ()))
        return self._labels[text]

    def _values(self, at: int) -> list[Dressed]:
        readings, measures = self._reader.column(at).readings, self._measures.column(at)
        values = []
        for number, row in enumerate(self._draft.rows):
            reading, cell = readings[number], row[at]
            if type(cell) is PathCell and cell.levels[1:]:  # it was read with its ancestors
                reading = Reading("text", marks=reading.marks)
            elif reading.parts and self._measures.is_frequency(number, at):
                reading = reading._replace(parts={"percent": reading.parts["bracketed"]})
            values.append(Dressed(cell, reading, measures[number], self._reader.notes(number, at)))
        return values

    def _type_of(self, columns: Sequence[int], values: Sequence[Dressed], share: float) -> str:
        """That which this share of the values have, unless a rule has fixed one."""
        present = [one.reading for one in values if one.reading.kind != "missing"]
        fixed = {self._reader.types[at] for at in columns}
        type = fixed.pop() if len(fixed) == 1 else ""
        for kind in () if type else ("number", "date"):
            own = [one for one in present if one.kind == kind and (share < 1 or not one.parts)]
            # Whole ranges with nothing else beside them are as often classes, seasons or telephone numbers.
            if len(own) >= share * len(present) and not all(map(_is_whole_range, own)):
                type = type or kind
        if type in ("number", "date"):
            titles, column = self._reader.texts.columns, self._reader.column
            self._warnings += [f"column '{titles[at]}': {text}" for at in columns for text in column(at).ambiguities]
        return type or "text"


def _is_whole_range(reading: Reading) -> bool:
    ends = [str(reading.parts.get(end, "")) for end in ("low", "high")]
    return reading.value is None and not reading.unit and all(map(str.isdecimal, ends))
