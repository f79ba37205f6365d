"""The warnings and remarks about written tables: doubtful types, and what the format has no place for."""

from collections.abc import Iterator, Mapping, Sequence

from wrapper.errors import OptionError
from wrapper.formats.catalogue import FORMATS
from wrapper.output.destination import Output
from wrapper.table import Table, check_titles
from wrapper.values.statements import read_statement
from wrapper.values.view import Annotation, View
from wrapper.values.words import Words


def type_warnings(tables: Sequence[Table], output: Output) -> list[str]:
    try:
        check_titles(output.types if isinstance(output.types, Mapping) else (), tables)
    except OptionError as error:
        return [str(error)]
    return [f"table {table.index}: {text}" for table in tables for text in output.view(table).warnings]


def type_remarks(tables: Sequence[Table], output: Output) -> list[str]:
    return [f"table {table.index}: {text}" for table in tables for text in output.view(table).remarks]


def remarks(tables: Sequence[Table], output: Output) -> list[str]:
    """Return the remarks on a result that is correct but may surprise. Those about one table start with `table`."""
    counts = type_remarks(tables, output)
    format = FORMATS[output.format]
    if output.format == "xml" and not output.annotate and any(output.view(table).has_linked_notes for table in tables):
        counts.append("plain XML has no place for linked footnotes; --annotate keeps them")
    views = [] if format.keeps == "all" else list(map(output.view, tables))
    lost = list(dict.fromkeys(what for view in views for what in _lost(view, format.keeps)))
    if not lost:
        return counts
    advice = (
        "XLSX, SQLite and Parquet keep them"
        if all(one.content.is_tidy for one in views)
        else "try --shape tidy, or XLSX"
    )
    return [*counts, f"{format.label} has no place for {' and '.join(sorted(lost))}; {advice}"]


def _lost(view: View, keeps: str) -> Iterator[str]:
    """Yield what a format would leave out that the titles and the values do not say."""
    if keeps == "values":
        if _has_notes(view) or view.has_linked_notes or any(_is_footnote_text(one) for one in view.annotations):
            yield "notes"
        scaled = (one for one in view.annotations if one.key == "scale" and one.row is None)
        if any(not _is_scale_in_title(one, view) for one in scaled):
            yield "scales"
    taken = (one for one in view.annotations if view.is_typed and one.key != "scale")
    if any(one.key == "note" or str(one.value) not in view.columns[one.column].title for one in taken):
        yield "the units and marks that types take off"


def _is_footnote_text(annotation: Annotation) -> bool:
    """Tell whether it is the text of a footnote, and not a bare mark."""
    return annotation.key == "note" and " " in str(annotation.value)


def _is_scale_in_title(scale: Annotation, view: View) -> bool:
    """Tell whether the column's own title states its scale, or the first column's does."""
    titles = (view.columns[at].title for at in (scale.column, 0))
    return any(read_statement(title, view.words).scale == scale.value for title in titles)


def _has_notes(view: View) -> bool:
    table = view.table
    if not view.content.is_tidy:
        return bool(table.notes)
    placed = "\n".join({text for column in view.columns if column.role == "note" for text in column.texts})
    return any(not _is_placed(note, placed, view.words) for note in table.notes)


def _is_placed(note: str, placed: str, words: Words) -> bool:
    """Whether the columns of a tidy table say all that the note does."""
    from wrapper.values.marks import footnotes_in

    footnotes, said = footnotes_in([note]).values(), read_statement(note, words)
    return (said.has_scale and not said.rest) or (bool(footnotes) and all(text in placed for text in footnotes))
