"""Write tables as chunks for retrieval: JSON Lines, each with some whole rows and all that is needed to read them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, BinaryIO, NamedTuple

from wrapper.formats.catalogue import FormatOptions
from wrapper.formats.display import Display, ShownCell, headings_of
from wrapper.formats.json import json_line
from wrapper.formats.markdown import footnote_line, header_lines, heading_lines, paragraph, row_line
from wrapper.values.marks import footnotes_in
from wrapper.values.statements import read_statement
from wrapper.values.view import View

_LONGEST_MARK = 4
_RAISED = re.compile(r"(?<!\bm)(?<!\b[kc]m)\^\(?(\w{1,3})")
_SCALE_WORDS = {10**3: "thousands", 10**6: "millions", 10**9: "billions"}


class _ChunkRow(NamedTuple):
    line: str
    notes: Sequence[str]
    """The paragraphs that a chunk with this row must have."""


def write_chunks(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    for view in views:
        stream.writelines(map(json_line, chunks_of(view, options.chunk_size)))


def chunks_of(view: View, size: int) -> Iterator[dict[str, Any]]:
    """Yield chunks of up to `size` characters. Only one with a single row can be longer."""
    table, display = view.table, Display(view)
    stated = [note for note in table.notes if _applies_to_all_rows(note, view)]
    top = [
        *heading_lines(headings_of(table)),
        *map(paragraph, [*stated, *display.title_notes]),
        *_measures(view, display),
    ]
    head = "\n\n".join([*top, "\n".join(header_lines(display.titles))])
    rows = _rows(view, display, [note for note in table.notes if note not in stated])
    about = {"source": table.source, "table": table.index, "part": table.part, "title": table.title}
    for span in _spans(rows, size - len(head)):
        notes = dict.fromkeys(note for at in span for note in rows[at].notes)
        text = "\n\n".join(["\n".join([head, *(rows[at].line for at in span)]), *notes])
        yield {"text": text, "metadata": about | {"headings": table.headings, "rows": [span.start + 1, span.stop]}}


def _spans(rows: Sequence[_ChunkRow], room: int) -> Iterator[range]:
    start, used, said = 0, 0, set[str]()
    for at, row in enumerate(rows):
        if at > start and used + _length(row, said) > room:
            yield range(start, at)
            start, used, said = at, 0, set()
        used += _length(row, said)
        said.update(row.notes)
    if rows:
        yield range(start, len(rows))


def _length(row: _ChunkRow, said: set[str]) -> int:
    return len(row.line) + 1 + sum(len(note) + 2 for note in set(row.notes) - said)


def _applies_to_all_rows(note: str, view: View) -> bool:
    """Tell whether the note states the scale, or explains a mark in the title or the header."""
    above = " ".join([view.table.title or "", *view.table.columns])
    if marks := footnotes_in([note]):
        return any(f"^{mark}" in above or (not mark.isalnum() and mark in above) for mark in marks)
    return not view.is_typed and read_statement(note, view.words).has_scale


def _rows(view: View, display: Display, notes: Sequence[str]) -> list[_ChunkRow]:
    """Give each row its footnotes and its own measures, and the last the notes that belong to no row."""
    explaining, by_mark = {}, defaultdict(list)
    for note in notes:
        for mark, text in footnotes_in([note]).items():
            explaining[text] = note
            by_mark[mark if f"{mark} =" in note else f"^{mark}"].append(paragraph(note))
    marked = [view.notes(at) for at in display.places] if view.knows_more else []
    numbers, exceptions = defaultdict[str, int](count(1).__next__), _measure_exceptions(view, display)
    rows = []
    for at, cells in enumerate(display.rows()):
        line, linked = row_line(cells, numbers), [note for cell in cells for note in cell.footnotes]
        own = [
            paragraph(explaining.get(text, text))
            for one in marked
            for text in one.get(at, ())
            if text not in linked and (text in explaining or len(text) > _LONGEST_MARK)
        ]
        own += [note for mark in _marks_in(cells) for note in by_mark.get(mark, ())] if by_mark else []
        own += [footnote_line(numbers[one], one) for one in linked]
        rows.append(_ChunkRow(line, [*exceptions.get(at, ()), *own]))
    if rows:
        placed = {note for row in rows for note in row.notes}
        unplaced = [one for one in map(paragraph, notes) if one not in placed]
        rows[-1] = rows[-1]._replace(notes=[*rows[-1].notes, *unplaced])
    return rows


def _marks_in(cells: Sequence[ShownCell]) -> Iterator[str]:
    """Yield the raised marks of a row, those of its groups too, and the texts that may be a key of a legend."""
    for text in (span.text for cell in cells for span in cell.spans):
        yield from (f"^{mark}" for mark in _RAISED.findall(text)) if "^" in text else [text]


def _measures(view: View, display: Display) -> Iterator[str]:
    """Yield a sentence for each unit and scale that whole columns have, unless every value shows it."""
    titles = defaultdict(list)
    for number, (at, title) in enumerate(zip(display.places, display.titles, strict=True), 1):
        known = view.of_column(at)
        is_shown = [*known] == ["unit"] and all(str(known["unit"]) in text for text in view.text_columns[at] if text)
        if not is_shown and (measure := _in_words(**known)):
            titles[measure].append(title or f"column {number}")
    if titles and view.has_assumed_scale:
        yield "The table states no scale. It is taken from an earlier text."
    for measure, own in titles.items():
        is_all = len(titles) == 1 and len(own) > 1 and all(map(view.of_column, display.places[1:]))
        yield paragraph(f"Figures are in {measure}." if is_all else f"In {measure}: {'; '.join(own)}.")


def _measure_exceptions(view: View, display: Display) -> dict[int, list[str]]:
    """Return, by row, sentences on its figures whose scale or unit is not their column's, unless they show it."""
    differing: dict[tuple[int, int], dict[str, str | int]] = defaultdict(dict)
    for key, value, column, row in view.annotations:
        if row is not None and key != "note" and column in display.places:
            differing[row, column][key] = value
    measures: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for (row, column), own in differing.items():
        measure = view.of_column(column) | own
        if "scale" in own or str(own["unit"]) not in view.text_columns[column][row] or not own["unit"]:
            words = (_in_words(**measure) or "plain numbers") + (", with no scale" if own.get("scale") == 1 else "")
            measures[row][words].append(display.places.index(column) + 1)
    labels = view.text_columns[display.places[0]]
    return {
        row: [
            paragraph(f"{labels[row] or 'One row'}: {_columns(columns)} in {words}.") for words, columns in own.items()
        ]
        for row, own in measures.items()
    }


def _columns(numbers: Sequence[int]) -> str:
    return f"column{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _in_words(unit: str | int = "", scale: str | int = 1) -> str:
    multiple = "" if scale == 1 else _SCALE_WORDS.get(int(scale), f"units of {scale:,}")
    return " of ".join(filter(None, [multiple, str(unit)]))
