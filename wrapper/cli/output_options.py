"""The options that say where tables are written, and how."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NewType

from typer import BadParameter, Context, Option

from wrapper.cli.inputs import input_files
from wrapper.cli.messages import warn
from wrapper.errors import OptionError
from wrapper.formats.catalogue import FORMATS, FormatName, format_of
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline
from wrapper.table import Table

Formatting = NewType("Formatting", Output)
"""An output with no target, for a command that names its files itself."""


def formatting_options(
    format: Annotated[FormatName | None, Option(help="The format, if not XML or that of the output's suffix.")] = None,
    split: Annotated[bool, Option("--split", help="Write one numbered file for each table.")] = False,
    annotate: Annotated[bool, Option("--annotate", help="Add origin, kind, rules and levels to the XML.")] = False,
    types: Annotated[bool, Option("--types", help="Convert columns of numbers and of dates.")] = False,
    locale: Annotated[
        str | None, Option(metavar="NAME", help="How --types reads them, as in de or pt_BR.  [default: en]")
    ] = None,
    unguarded: Annotated[
        bool, Option("--no-formula-guard", help="In CSV and TSV, put no ' before what looks like a formula.")
    ] = False,
) -> Output:
    if locale is not None:
        _check_locale(locale, types)
    name = "markdown" if format == "md" else format or "xml"
    return _usable(
        Output(
            format=name, split=split, annotate=annotate, types=types, locale=locale or "en", formula_guard=not unguarded
        )
    )


def output_options(
    context: Context,
    formatting: Formatting,
    target: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="The file to write, or with --split a folder.")
    ] = "-",
) -> Output:
    if target == "-":
        return formatting
    path = Path(target)
    names_folder = target.endswith(("/", os.sep)) or path.is_dir()
    if formatting.split and (names_folder or not (path.suffix or path.exists())):
        return replace(formatting, target=path / f"table{formatting.suffix}", makes_folder=True)
    if names_folder:
        raise OptionError(f"cannot write {path}: it is a folder; --split writes a file for each table into it")
    try:
        format = formatting.format if context.params["format"] else format_of(path)
    except OptionError as error:
        raise BadParameter(str(error), param_hint="--output") from error
    return _usable(replace(formatting, target=path, format=format))


def write_tables(
    tables: Sequence[Table], output: Output, pipeline: Pipeline, pages: Iterable[str | Path], *, strict: bool
) -> None:
    """Write with the missing-value marks of the rules in use, after any warning about the target."""
    input_files(pipeline, pages).protect(output.paths(tables))
    warn(output.warnings(tables), strict=strict)
    replace(output, missing_marks=pipeline.settings.missing_marks).write(tables)


def _usable(output: Output) -> Output:
    """Finds a missing extra before any page is read."""
    if not FORMATS[output.format].is_text:
        FORMATS[output.format].load_writer()
    return output


def _check_locale(name: str, types: bool) -> None:
    from wrapper.values.locales import find_locale

    if not types:
        raise BadParameter("it has no effect without --types", param_hint="--locale")
    try:
        find_locale(name)
    except OptionError as error:
        raise BadParameter(str(error), param_hint="--locale") from error
