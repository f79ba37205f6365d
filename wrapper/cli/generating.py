"""The generate command."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wrapper.cli.messages import warn
from wrapper.cli.options import StrictOption, page_source
from wrapper.pipeline import Pipeline
from wrapper.reading.source import Markup, read_source
from wrapper.writers.files import replace_file


def generate(
    pages: Annotated[list[str], Argument(help="Pages that hold the table. --table is about the first.")],
    pipeline: Pipeline,
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The rule file to write.")] = "-",
    strict: StrictOption = False,
) -> None:
    """Write a rule file that finds one table again on later pages."""
    from wrapper.authoring.generating import generate_wrapper

    sources = (page_source(page, pipeline) for page in pages)
    read = [
        one if isinstance(one, Markup) else read_source(one, pipeline.settings, pipeline.headers) for one in sources
    ]
    target = None if output == "-" else Path(output)
    generated = generate_wrapper(read, pipeline, target)
    warn(generated.warnings, strict=strict)
    if target:
        replace_file(target, generated.text.encode())
    else:
        sys.stdout.buffer.write(generated.text.encode())
