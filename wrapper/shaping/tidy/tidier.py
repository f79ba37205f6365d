"""The tidy shape: plain values, with their groups, units, scales and footnotes in columns of their own."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress, groupby, product
from typing import NamedTuple

from wrapper.model.budget import check_cells
from wrapper.model.columns import Original, OriginalColumn, Path, Reference, plain_column
from wrapper.model.draft import Draft, corner_of
from wrapper.model.readings import NO_MEASURE, PlainNumbers, Reading, as_type, rescaled, usual_kind
from wrapper.names import unique_names
from wrapper.shaping.tidy.details import Notes, ReadColumn, gathered, split_details, with_errors_folded, with_flags
from wrapper.shaping.tidy.dimensions import read_header
from wrapper.values.marks import split_marks, without_leader
from wrapper.values.measures import Measures
from wrapper.values.reading import TableReader
from wrapper.values.total_columns import total_columns
from wrapper.values.totals import total_rows
from wrapper.values.types import ends_in_total
from wrapper.values.words import Words

_FLAGS = re.compile(r"\(?[a-z]{1,3}\)?")


class _TidyColumn(NamedTuple):
    path: Path
    role: str
    values: OriginalColumn


class Tidied(NamedTuple):
    original: Original
    roles: Sequence[str]
    """The role of each column."""
    notes: Sequence[str]
    warnings: Sequence[str]


class Tidier:
    def __init__(self, reader: TableReader, draft: Draft, references: Mapping[str, Sequence[Reference]]) -> None:
        """`reader` reads the flat columns of `draft`. `references` are those of titles and sections, by their texts."""
        self._reader = reader
        self._paths = draft.columns
        self._references = references
        self._measures = Measures(reader)
        self._end = len(draft.columns) - draft.shared
        self._added = [at for at in range(self._end, len(draft.columns)) if draft.columns[at]]
        """The columns that an edit has added. They stand among the sections, which differ in having no titles."""
        self._warnings: list[str] = []
        self._labels: dict[str, tuple[str, list[str]]] = {}

    def wide(self) -> Tidied:
        """Give one row to each record. The details of a column's values stand beside it."""
        reader = self._reader
        columns, group_notes = self._groups()
        notes = []
        for at in (*range(self._end), *self._added):
            path, values = self._paths[at], self._read(at)
            title = tuple([self._label(level)[0] for level in path]) or reader.columns[at].path
            notes += [f"{title[-1]}: {note}" for level in path for note in self._label(level)[1]]
            is_label = at == 0 and self._end > 1 and reader.height > 1
            type = self._type_of([at], values, 1 if is_label else reader.settings.number_share)
            split = split_details(values, type, reader, {} if at else group_notes)
            columns.append(_TidyColumn(title, "", split.pop("value")))
            columns += [_TidyColumn((*title, role), role, one) for role, one in split.items()]
        return self._tidied(columns, total_rows(reader), notes)

    def long(self, labels: int) -> Tidied | None:
        """Give one row to each value of a matrix with `labels` label columns.

        Return None if the matrix has no header or no value.
        """
        paths, reader = self._paths, self._reader
        is_reference = partial(reader.words.has, "note_titles")
        references = [at for at in range(labels, self._end) if is_reference("".join(paths[at][-1:]))]
        flagged = [at for at in range(labels, self._end - 1) if at not in references and self._holds_flags(at + 1)]
        valued = [at for at in range(labels, self._end) if at not in references and at - 1 not in flagged]
        rows = zip(*(reader.columns[at].texts for at in valued), strict=True)
        valueless = [row for row, texts in enumerate(rows) if not any(texts)]
        if not any(paths[at] for at in valued) or len(valueless) == reader.height:
            return None
        bare = [tuple([self._label(level)[0] for level in path]) for path in paths]
        title_notes = [[note for level in path for note in self._label(level)[1]] for path in paths]
        corner = corner_of(bare, labels)
        header = read_header(bare[corner], _disambiguated([bare[at] for at in valued]), reader)
        self._warnings += [f"the header: {text}" for text in reader.unclear_titles]
        self._check_size(reader.height * len(valued) * (labels + len(header.dimensions) + 1))
        naming = [*range(labels), *references, *self._added]
        titles = {at: bare[at] for at in naming} | {corner: (header.label_title or "item",)}
        left, row_notes = self._label_columns(titles, references)

        read = {at: with_errors_folded(self._read(at), reader) for at in valued}
        read |= {at: with_flags(read[at], reader.columns[at + 1].texts, reader) for at in flagged}
        texts = (text for row in zip(*(one.texts for one in read.values()), strict=True) for text in row)
        cells = list(compress(product(range(reader.height), valued), texts))
        own_rows = [row for row, _ in cells]
        columns = [one._replace(values=_repeated(one.values, own_rows)) for one in left]
        for name, type, levels in header.dimensions:
            level = dict(zip(valued, levels, strict=True))
            columns.append(_TidyColumn((name,), "", plain_column("", (), [level[at] for _, at in cells], type)))
        values = gathered(read, cells)
        noted = ((number, row, at) for number, (row, at) in enumerate(cells) if row in row_notes or title_notes[at])
        shared = {number: [*row_notes.get(row, ()), *title_notes[at]] for number, row, at in noted}
        split = split_details(values, self._type_of(valued, values, 0.5), reader, shared)
        names = unique_names([reader.settings.separator.join(one.path) for one in columns], taken=[*split, "total"])
        columns = [one._replace(path=(name,)) for one, name in zip(columns, names, strict=True)]
        columns += [_TidyColumn((role,), role, one) for role, one in split.items()]

        down, across = total_rows(reader), total_columns(reader, valued)
        totals = {number for number, (row, at) in enumerate(cells) if row in down or at in across}
        unplaced = (" ".join(filter(None, [reader.columns[at].texts[row] for at in naming])) for row in valueless)
        blank = [reader.columns[at].title for at in valued if paths[at] and not any(reader.columns[at].texts)]
        notes = [*header.notes, *(note for at in naming for note in title_notes[at]), *filter(None, unplaced), *blank]
        return self._tidied(columns, totals, notes)

    def _holds_flags(self, at: int) -> bool:
        """Tell whether a column has only the letters, such as `p` for provisional, of the numbers under its title."""
        flags, numbers = self._reader.columns[at].texts, self._reader.columns[at - 1].texts
        if not self._paths[at] or self._paths[at] != self._paths[at - 1] or not self._reader.parsed[at - 1].amounts:
            return False
        if any(len(flag) > 1 and self._reader.words.is_unit(flag) for flag in set(flags)):
            return False
        return all(not flag or (number and _FLAGS.fullmatch(flag)) for flag, number in zip(flags, numbers, strict=True))

    def _label_columns(self, titles: Mapping[int, Path], references: Sequence[int]) -> tuple[list[_TidyColumn], Notes]:
        """Return the columns that name the rows of a matrix, after its groups, and the rows' footnotes."""
        columns, notes = self._groups()
        for at, title in titles.items():
            own = self._read(at)
            is_plain = at not in references and own.measures.count(NO_MEASURE) == len(own.measures)
            split = split_details(own, self._type_of([at], own, 1) if is_plain else "text", self._reader, {})
            columns.append(_TidyColumn(title or ("item",), "", split["value"]))
            notes |= {row: [*notes.get(row, ()), *more] for row, more in own.notes.items()}
        return columns, notes

    def _check_size(self, cells: int) -> None:
        check_cells(cells, "the number of cells in the tidy shape", self._reader.settings)

    def _tidied(self, columns: list[_TidyColumn], totals: set[int], notes: Sequence[str]) -> Tidied:
        settings, height = self._reader.settings, len(columns[0].values.texts)
        if totals:
            title = unique_names(["total"], taken=[one.path[0] for one in columns if not one.path[1:]])
            flags = ["true" if row in totals else "false" for row in range(height)]
            columns.append(_TidyColumn((*title,), "total", plain_column("", (), flags, "flag")))
        self._check_size(len(columns) * height)
        titled = [values._replace(title=settings.separator.join(path), path=path) for path, _, values in columns]
        original = Original(titled, settings, is_plain=True, totals=frozenset(totals))
        return Tidied(original, [one.role for one in columns], notes, self._warnings)

    def _groups(self) -> tuple[list[_TidyColumn], dict[int, Sequence[str]]]:
        """Return the columns for sections and ancestors, and the rows' footnotes from those."""
        reader = self._reader
        labels = {row: path[:-1] for one in reversed(reader.columns[: self._end]) for row, path in one.levels.items()}
        sections = [one.levels for at, one in enumerate(reader.columns) if at >= self._end and at not in self._added]
        paths = {
            row: [self._label(level) for levels in (*sections, labels) for level in levels.get(row, ())]
            for row in set(labels).union(*sections)
        }
        depth = max(map(len, paths.values()), default=0)
        self._check_size(depth * reader.height)
        columns = []
        for level, name in enumerate(unique_names(["group"] * depth, taken=[one.title for one in reader.columns])):
            texts = [path[level][0] if level < len(path := paths.get(row, ())) else "" for row in range(reader.height)]
            columns.append(_TidyColumn((name,), "group", plain_column("", (), texts, "text")))
        notes = {row: [note for _, own in path for note in own] for row, path in paths.items()}
        return columns, {row: own for row, own in notes.items() if own}

    def _label(self, text: str) -> tuple[str, list[str]]:
        """Return a title or an ancestor without its marks, and their footnotes."""
        if text not in self._labels:
            bare, marks = split_marks(text, self._reader.footnotes)
            self._labels[text] = without_leader(bare), self._reader.explained(marks, self._references.get(text, ()))
        return self._labels[text]

    def _read(self, at: int) -> ReadColumn:
        reader = self._reader
        column, readings = reader.columns[at], reader.column(at).readings
        texts = column.texts
        if column.levels or not isinstance(readings, PlainNumbers):
            texts, readings = list(texts), list(readings)
            for row in [row for row, one in enumerate(readings) if one.parts and self._measures.is_frequency(row, at)]:
                readings[row] = readings[row]._replace(parts={"percent": readings[row].parts["bracketed"]})
            for row in [row for row, path in column.levels.items() if path[1:]]:  # it was read with its ancestors
                texts[row] = column.levels[row][-1].replace("\n", reader.settings.line_break)
                readings[row] = Reading("text", marks=readings[row].marks)
            if not at and reader.amount_columns:
                texts = list(map(without_leader, texts))
        measures = self._measures.column(at)
        if reader.settings.multiply_scales:
            readings, measures = rescaled(readings, measures, 1)
        return ReadColumn(texts, readings, measures, reader.notes(at), column.places, column.links)

    def _type_of(self, columns: Sequence[int], values: ReadColumn, share: float) -> str:
        """Return the type that this share of the values have, unless a rule has fixed one."""
        reader = self._reader
        fixed = {reader.types[at] for at in columns}
        type = (fixed.pop() if len(fixed) == 1 else "") or _usual_type(values, share, reader.words)
        if type != "text":
            for at in columns:
                self._warnings += [
                    f"column '{reader.columns[at].title}': {one}" for one in reader.column(at).ambiguities
                ]
        return type


def _disambiguated(paths: Sequence[Path]) -> list[Path]:
    """Put a title that comes again, as `Change` does after each year, under the one that it follows.

    Several in a row, as `Change.$` and `Change.%`, go under the group that they follow.
    """
    counts = Counter(paths)
    told: list[Path] = []
    for is_repeat, group in groupby(paths, lambda path: bool(path) and counts[path] > 1):
        run = list(group)
        if not is_repeat:
            told += run
        elif not told or len(set(run)) < len(run) or (run[1:] and not run[0][1:]):  # `Q1` may precede its year
            return list(paths)
        elif run[1:]:
            above = told[-1][:-1] or told[-1]
            told += [(*above, *[level for level in path if level not in above]) for path in run]
        else:
            told.append((*told[-1], run[0][-1]))
    return told


def _usual_type(values: ReadColumn, share: float, words: Words) -> str:
    if isinstance(readings := values.readings, PlainNumbers):
        return "number"
    present = [one for one in readings if one.kind != "missing"]
    kind = usual_kind(present)
    own = [one for one in as_type(present, kind) if one.kind == kind and (share < 1 or not one.parts)]
    odd = [row for row, one in enumerate(as_type(readings, kind)) if one.kind not in (kind, "missing")]
    # Among single values, a repeated word such as `Ref` counts once.
    are_single = 0 < len(odd) < len(own) and all(one.value is not None for one in own)
    worded = [text for row in odd if not any(map(str.isdigit, text := values.texts[row]))] if are_single else []
    repeats = len(worded) - len(set(worded))
    is_usual = len(own) >= share * (len(present) - repeats) or ends_in_total(values.texts, odd, kind, words)
    # Ranges of whole numbers with nothing else beside them are just as often classes, seasons or telephone numbers.
    return kind if is_usual and not all(map(_is_whole_range, own)) else "text"


def _is_whole_range(reading: Reading) -> bool:
    ends = [str(reading.parts.get(end, "")) for end in ("low", "high")]
    return reading.value is None and not reading.unit and all(map(str.isdecimal, ends))


def _repeated(column: OriginalColumn, rows: Sequence[int]) -> OriginalColumn:
    """Return a column of labels with each label repeated for every value of its row."""
    assert column.known
    repeated = plain_column("", (), [column.texts[row] for row in rows], column.type)
    assert repeated.known
    notes, links = column.known.notes, column.links
    return repeated._replace(
        places=column.places and [column.places[row] for row in rows],
        links={number: links[row] for number, row in enumerate(rows) if row in links},
        known=repeated.known._replace(notes={number: notes[row] for number, row in enumerate(rows) if row in notes}),
    )
