"""The options that say where tables are written, and how."""

from pathlib import Path
from typing import Annotated

from typer import Option

from wrapper.writers.output import Output


def output_options(
    target: Annotated[
        Path | None, Option("--output", "-o", help="The file to write, or - for standard output.")
    ] = None,
    split: Annotated[bool, Option("--split", help="Write one numbered file for each table.")] = False,
    annotate: Annotated[bool, Option("--annotate", help="Add origin, kind, rules and levels to the XML.")] = False,
) -> Output:
    return Output(None if target == Path("-") else target, split, annotate)
