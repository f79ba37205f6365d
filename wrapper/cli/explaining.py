"""The commands that show why a page gives what it gives: explain and report."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from wrapper.cli.messages import printable, warn
from wrapper.cli.options import PageArgument, TextOrJson, input_files, read_page
from wrapper.cli.output_options import write_file
from wrapper.errors import OutputError
from wrapper.pipeline import Pipeline

if TYPE_CHECKING:
    from wrapper.explaining.inspection import Inspection


def explain(
    page: PageArgument,
    pipeline: Pipeline,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Add the rules that did not hold, and why.")] = False,
    format: TextOrJson = "text",
) -> None:
    """Say which rule decided what about each table, and on which values."""
    from wrapper.explaining.explanation import explain_as_data, explain_in_words

    inspection = _inspect(page, pipeline)
    if format == "json":
        print(json.dumps(explain_as_data(inspection, verbose=verbose), indent=2))
    else:
        for line in explain_in_words(inspection, verbose=verbose):
            print(printable(line))


def report(
    page: PageArgument,
    pipeline: Pipeline,
    target: Annotated[str, Option("--output", "-o", metavar="FILE", help="The HTML file to write.")] = "-",
) -> None:
    """Draw each table beside its result, with the reasons and the rules that would overrule them."""
    from wrapper.explaining.report.page import render_report

    try:
        input_files(pipeline, [page]).protect([] if target == "-" else [target])
    except OutputError as error:  # released with exit status 2, where the other commands have 1
        raise BadParameter(str(error), param_hint="--output") from error
    write_file(None if target == "-" else Path(target), render_report(_inspect(page, pipeline)))


def _inspect(page: str, pipeline: Pipeline) -> "Inspection":
    from wrapper.explaining.inspection import inspect_page

    inspection = inspect_page(pipeline, read_page(page, pipeline))
    warn([*inspection.warnings, *(f"extract would fail: {failure}" for failure in inspection.failures)])
    return inspection
