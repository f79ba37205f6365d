"""The generate command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from wrapper.cli.doubts import DoubtSummary
from wrapper.cli.messages import remark, warn
from wrapper.cli.options import FailOnDoubtOption, StrictOption, input_files, read_page
from wrapper.cli.output_options import write_file
from wrapper.language import load_rules
from wrapper.pipeline import Pipeline


def generate(
    pages: Annotated[list[str], Argument(help="Pages that hold the table. --table is about the first.")],
    pipeline: Pipeline,
    output: Annotated[str | None, Option("--output", "-o", metavar="FILE", help="The rule file to write.")] = None,
    update: Annotated[
        Path | None,
        Option(metavar="FILE", help="Add what the pages show to this wrapper, in place unless -o is given."),
    ] = None,
    keep_new: Annotated[bool, Option("--keep-new", help="Keep the columns that later pages add.")] = False,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Write a rule file that finds one table again on later pages."""
    from wrapper.generating.generator import generate_wrapper
    from wrapper.generating.updating import update_wrapper

    if update and keep_new:
        raise BadParameter("add the line `keep others` to the wrapper instead", param_hint="--keep-new")
    target = update if output is None else None if output == "-" else Path(output)
    input_files(pipeline, [*pages, *(_needed_by(update) if update else ())]).protect([target] if target else [])
    markups = [read_page(page, pipeline) for page in pages]
    if update:
        generated = update_wrapper(update, markups, pipeline, target)
    else:
        generated = generate_wrapper(markups, pipeline, target, keep_new=keep_new)
    warn(generated.warnings, strict=strict)
    remark(generated.remarks)
    DoubtSummary(generated.doubts).tell(fail=fail_on_doubt)
    write_file(target, generated.text.encode())


def _needed_by(wrapper: Path) -> list[str]:
    """The files that it extends, and its model."""
    rules = load_rules(wrapper)
    return [*rules.files[:-1], rules.settings.model]
