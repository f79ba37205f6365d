"""The generate command."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wrapper.cli.doubts import DoubtSummary
from wrapper.cli.inputs import input_files, read_page
from wrapper.cli.messages import warn
from wrapper.cli.options import FailOnDoubtOption, StrictOption
from wrapper.output.files import replace_file
from wrapper.pipeline import Pipeline


def generate(
    pages: Annotated[list[str], Argument(help="Pages that hold the table. --table is about the first.")],
    pipeline: Pipeline,
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The rule file to write.")] = "-",
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Write a rule file that finds one table again on later pages."""
    from wrapper.generating.generator import generate_wrapper

    target = None if output == "-" else Path(output)
    input_files(pipeline, pages).protect([target] if target else [])
    generated = generate_wrapper([read_page(page, pipeline) for page in pages], pipeline, target)
    warn(generated.warnings, strict=strict)
    DoubtSummary(generated.doubts).tell(fail=fail_on_doubt)
    if target:
        replace_file(target, generated.text.encode())
    else:
        sys.stdout.buffer.write(generated.text.encode())
