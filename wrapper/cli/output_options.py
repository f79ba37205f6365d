"""The options that say where tables are written, and how."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NewType

from typer import BadParameter, Context, Option

from wrapper.cli.messages import blaming, remark, warn
from wrapper.cli.options import input_files
from wrapper.formats.catalogue import CHUNK_SIZE, FORMATS, FormatName, UnknownSuffixError, format_named
from wrapper.model.readings import COLUMN_TYPES
from wrapper.output.destination import Output
from wrapper.output.files import replace_file
from wrapper.output.notices import remarks, type_warnings
from wrapper.pipeline import Pipeline
from wrapper.table import Table, typing_settings

Formatting = NewType("Formatting", Output)
"""An output with no target, for a command that names its files itself."""


def formatting_options(
    format: Annotated[FormatName | None, Option(help="The format, if not XML or that of the output's suffix.")] = None,
    split: Annotated[bool, Option("--split", help="Write one numbered file for each table.")] = False,
    annotate: Annotated[bool, Option("--annotate", help="Add origin, kind, rules and levels to the XML.")] = False,
    doctype: Annotated[bool, Option("--doctype", help="Put the DTD into the XML, for other validators.")] = False,
    types: Annotated[bool, Option("--types", help="Convert columns of numbers, dates and times.")] = False,
    fixed: Annotated[
        list[str] | None,
        Option("--type", metavar="COLUMN=TYPE", help="As --types, and make a column number, text, date… Repeatable."),
    ] = None,
    locale: Annotated[
        str | None, Option(metavar="NAME", help="How --types reads them, as in de or pt_BR.  [default: the page's]")
    ] = None,
    unguarded: Annotated[
        bool, Option("--no-formula-guard", help="In CSV and TSV, put no ' before what looks like a formula.")
    ] = False,
    chunk_size: Annotated[
        int, Option(min=1, metavar="N", help="The most characters in a chunk of several rows.")
    ] = CHUNK_SIZE,
) -> Output:
    name = format_named(format or "xml")
    typing = dict(map(_fixed_type, fixed)) if fixed else types or None
    if locale is not None:
        _check_locale(locale)
    output = Output(
        format=name,
        split=split,
        annotate=annotate,
        doctype=doctype,
        types=typing,
        locale=locale,
        formula_guard=not unguarded,
        chunk_size=chunk_size,
    )
    return _with_writer_loaded(output)


def output_options(
    context: Context,
    formatting: Formatting,
    target: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="The file to write, or with --split a folder.")
    ] = "-",
) -> Output:
    if target == "-":
        return formatting
    try:
        return _with_writer_loaded(formatting.to(target, by_suffix=not context.params["format"]))
    except UnknownSuffixError as error:
        raise BadParameter(f"{error} with --format", param_hint="--output") from error


def with_typing(pipeline: Pipeline, output: Output) -> Pipeline:
    """Return the pipeline with the output's types and locale, since the tidy shape reads values during extraction."""
    if output.locale is not None and not output.typing() and pipeline.shape != "tidy":
        raise BadParameter("it has no effect without --types or --shape tidy", param_hint="--locale")
    return replace(pipeline, settings=pipeline.settings.changed(typing_settings(output.types, output.locale)))


def write_tables(
    tables: Sequence[Table], output: Output, pipeline: Pipeline, pages: Iterable[str | Path], *, strict: bool
) -> None:
    """Print any warnings about the types or the target, write the tables, and print the remarks."""
    input_files(pipeline, pages).protect(output.paths(tables))
    warn([*type_warnings(tables, output), *output.warnings(tables)], strict=strict)
    output.write(tables)
    remark(remarks(tables, output))


def write_file(target: Path | None, content: bytes) -> None:
    """Write to a file, or to standard output if `target` is None."""
    if target:
        replace_file(target, content)
    else:
        sys.stdout.buffer.write(content)


def _with_writer_loaded(output: Output) -> Output:
    """Import a binary format's writer, so that a missing extra is found before any page is read. Return `output`."""
    if not FORMATS[output.format].is_text:
        FORMATS[output.format].load_writer()
    return output


def _fixed_type(text: str) -> tuple[str, str]:
    title, sign, type = text.rpartition("=")
    if not sign or type.strip() not in COLUMN_TYPES:
        raise BadParameter(f"'{text}' is not COLUMN=TYPE, with one of {', '.join(COLUMN_TYPES)}", param_hint="--type")
    return title, type.strip()


def _check_locale(name: str) -> None:
    from wrapper.values.notation import find_locale

    with blaming("--locale"):
        find_locale(name)
