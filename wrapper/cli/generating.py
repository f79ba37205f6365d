"""The generate command."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from wrapper.cli.doubts import DoubtSummary
from wrapper.cli.messages import blaming, remark, warn
from wrapper.cli.options import FailOnDoubtOption, StrictOption, input_files, read_page, site_pages
from wrapper.cli.output_options import write_file
from wrapper.errors import ExpectationError, SourceError, did_you_mean
from wrapper.language import load_rules
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import is_address
from wrapper.sources.secrets import redacted


def generate(
    pages: Annotated[
        list[str], Argument(help="Pages of one site, or a folder. --table and --example are about the first.")
    ],
    pipeline: Pipeline,
    output: Annotated[str | None, Option("--output", "-o", metavar="FILE", help="The rule file to write.")] = None,
    example: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A value that the first page shows. Repeatable.")
    ] = None,
    examples: Annotated[
        Path | None, Option(metavar="FILE", help="A CSV file of such values: a column `page`, and one for each field.")
    ] = None,
    update: Annotated[
        Path | None,
        Option(metavar="FILE", help="Add what the pages show to this wrapper, in place unless -o is given."),
    ] = None,
    keep_new: Annotated[bool, Option("--keep-new", help="Keep the columns that later pages add.")] = False,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Write a rule file that finds one table, or the fields of examples, on further pages."""
    from wrapper.generating.fields.given import GivenExamples, encoding_advice, entries_in, entry_of
    from wrapper.generating.generator import generate_wrapper
    from wrapper.generating.updating import update_wrapper

    if update and keep_new:
        raise BadParameter("add the line `keep others` to the wrapper instead", param_hint="--keep-new")
    target = update if output is None else None if output == "-" else Path(output)
    if example and examples:
        raise BadParameter("give the values in one place, not also in a file", param_hint="--example")
    with blaming("--example"):
        entries = {"": entry_of(example)} if example else entries_in(examples) if examples else {}
    named = {_page_named(name, pages, examples): entry for name, entry in entries.items()}
    pages = list(dict.fromkeys([*named, *site_pages(pages)]))
    read = [*pages, *([examples] if examples else ()), *(_needed_by(update) if update else ())]
    input_files(pipeline, read).protect([target] if target else [])
    markups = [read_page(page, pipeline) for page in pages]
    given = GivenExamples(list(named.values()), len(markups)) if named else None
    try:
        if update:
            generated = update_wrapper(update, markups, pipeline, target, given)
        else:
            generated = generate_wrapper(markups, pipeline, target, keep_new=keep_new, given=given)
    except ExpectationError as error:
        raise ExpectationError(f"{error}{encoding_advice(examples, str(error)) if examples else ''}") from error
    warn(generated.warnings, strict=strict)
    remark(generated.remarks)
    DoubtSummary(generated.doubts).tell(fail=fail_on_doubt)
    write_file(target, generated.text.encode())


def _page_named(name: str, inputs: list[str], examples: Path | None) -> str:
    """Return the page that a row of examples is about: an input that ends with the name, or a file beside them."""
    pages = site_pages(inputs, None)
    if not name or name in pages or is_address(name):
        return name or pages[0]
    wanted = f"/{name}".casefold().replace("\\", "/").replace("/./", "/")
    ends = {page: f"/{page}".casefold().replace("\\", "/") for page in pages}
    fitting = [page for page, own in ends.items() if own.endswith(wanted)]
    fitting = fitting or [page for page, own in ends.items() if re.sub(r"\.\w+(?:\.gz)?$", "", own).endswith(wanted)]
    if not fitting and examples and (beside := examples.parent / name).is_file():
        return str(beside)
    if len(fitting) != 1:
        advice = did_you_mean(name, [Path(page).name for page in pages if not is_address(page)]) * (not fitting)
        how = "fits several" if fitting else "is none"
        raise SourceError(f"the page '{redacted(name)}' of {examples} {how} of the given pages{advice}")
    return fitting[0]


def _needed_by(wrapper: Path) -> list[str]:
    """Return the files that a wrapper extends, and its model."""
    rules = load_rules(wrapper)
    return [*rules.files[:-1], rules.settings.model]
