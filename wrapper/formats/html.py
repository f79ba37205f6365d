"""Write tables as plain HTML, with the levels of their titles as merged cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count, groupby
from typing import BinaryIO

from wrapper.formats.catalogue import FormatOptions
from wrapper.formats.display import Display, ShownCell, Span, headings_of
from wrapper.model.columns import Path, language_of, originals_of
from wrapper.values.view import View


def write_html(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    title = next((view.table.title for view in views if view.table.title), "Tables")
    stream.write(f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{escape(title)}</title>\n'.encode())
    numbers, above = count(1), list[str]()
    for view in views:
        headings = headings_of(view.table)[: -1 if view.table.title else None]
        new = [(level, one) for level, one in enumerate(headings, 1) if headings[:level] != above[:level]]
        lines = [f"<h{min(level, 6)}>{_text(one)}</h{min(level, 6)}>" for level, one in new]
        stream.write("\n".join([*lines, *_table(view, numbers), ""]).encode())
        above = headings


def _table(view: View, numbers: Iterator[int]) -> Iterator[str]:
    table, display, footnotes = view.table, Display(view), defaultdict[str, int](numbers.__next__)
    language = language_of(originals_of(view.columns)) if not view.is_typed else ""
    yield f'<table lang="{escape(language.replace("_", "-"))}">' if language else "<table>"
    if table.title:
        yield f"<caption>{_text(table.title)}</caption>"
    if any(display.paths):
        yield from ("<thead>", *_header_rows(display.paths), "</thead>")
    yield "<tbody>"
    for first, *others in display.rows():
        label = _cell(first, footnotes)
        start = f'<th scope="row">{label}</th>' if table.kind == "matrix" else f"<td>{label}</td>"
        yield f"<tr>{start}{''.join(f'<td>{_cell(cell, footnotes)}</td>' for cell in others)}</tr>"
    yield "</tbody>\n</table>"
    yield from (f"<p>{_text(note)}</p>" for note in display.notes)
    yield from (f'<p id="note-{number}">[{number}] {_text(note)}</p>' for note, number in footnotes.items())


def _header_rows(paths: Sequence[Path]) -> Iterator[str]:
    """Yield the header's rows. Neighbours share their common levels, and a title's last level spans the rest."""
    depth, filled = max(map(len, paths)), [path or ("",) for path in paths]
    for level in range(depth):
        cells = []
        keys = ((path[: level + 1], at if len(path) <= level + 1 else None) for at, path in enumerate(filled))
        for (path, last), run in groupby(keys):
            spans = {"colspan": len(list(run)), "rowspan": 1 if last is None else depth - level}
            attributes = "".join(f' {name}="{size}"' for name, size in spans.items() if size > 1)
            if len(path) > level:
                cells.append(f"<th{attributes}>{_text(path[-1])}</th>")
        yield f"<tr>{''.join(cells)}</tr>"


def _cell(cell: ShownCell, footnotes: dict[str, int]) -> str:
    marks = (f'<sup><a href="#note-{footnotes[note]}">[{footnotes[note]}]</a></sup>' for note in cell.footnotes)
    return "".join([*map(_span, cell.spans), *marks])


def _span(span: Span) -> str:
    """Return a span as HTML. A picture is linked and not shown, so that opening the file makes no request."""
    return f'<a href="{escape(span.link.address)}">{_text(span.text)}</a>' if span.link else _text(span.text)


def _text(text: str) -> str:
    return escape(text, quote=False).replace("\r", "&#13;").replace("\n", "<br>")
