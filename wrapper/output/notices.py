"""What is to be said of tables as they are written: doubtful types, and what the format has no place for."""

from collections.abc import Mapping, Sequence

from wrapper.errors import OptionError
from wrapper.formats.catalogue import FORMATS
from wrapper.output.destination import Output
from wrapper.table import Table, check_titles
from wrapper.values.statements import read_statement
from wrapper.values.view import View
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
    """They are no warnings: nothing is wrong with the result. Those about one table start with `table`."""
    counts = type_remarks(tables, output)
    format = FORMATS[output.format]
    if output.format == "xml" and not output.annotate and any(output.view(table).has_linked_notes for table in tables):
        counts.append("plain XML has no place for linked footnotes; --annotate keeps them")
    if format.keeps == "all" or not any(_loses(table, output.view(table), format.keeps) for table in tables):
        return counts
    if all(output.view(table).content.is_tidy for table in tables):
        return [*counts, f"{format.label} has no place for notes; XLSX, SQLite and Parquet keep them"]
    lost = "notes, units and scales" if format.keeps == "values" else "the units and marks that types take off"
    return [*counts, f"{format.label} has no place for {lost}; try --shape tidy, or XLSX"]


def _loses(table: Table, view: View, keeps: str) -> bool:
    if keeps == "notes":
        return view.is_typed and any(one.key != "scale" for one in view.annotations)
    return _has_notes(table, view) or any(view.is_typed or one.key != "unit" for one in view.annotations)


def _has_notes(table: Table, view: View) -> bool:
    if not view.content.is_tidy:
        return bool(table.notes)
    placed = "\n".join({text for column in view.columns if column.role == "note" for text in column.texts})
    return any(not _is_placed(note, placed, view.words) for note in table.notes)


def _is_placed(note: str, placed: str, words: Words) -> bool:
    """Whether the columns of a tidy table say all that the note does."""
    from wrapper.values.marks import footnotes_in

    footnotes, said = footnotes_in([note]).values(), read_statement(note, words)
    return (said.has_scale and not said.rest) or (bool(footnotes) and all(text in placed for text in footnotes))
