"""The commands that make one table of several: merge and join."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from wrapper.choosing import Choice, Extraction
from wrapper.cli.doubts import DoubtSummary
from wrapper.cli.inputs import read_page
from wrapper.cli.messages import say, warn
from wrapper.cli.options import FailOnDoubtOption, StrictOption
from wrapper.cli.output_options import with_typing, write_tables
from wrapper.errors import ExpectationError, OptionError, WrapperError, counted
from wrapper.integration import join as joining
from wrapper.integration import merge as merging
from wrapper.integration.inputs import read_tables
from wrapper.integration.sides import find_side
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline
from wrapper.table import Table

SideArgument = Annotated[str, Argument(help="A page or our XML: a file, an http(s) address, or - for standard input.")]


def merge(
    inputs: Annotated[list[str], Argument(help="Pages or our XML: files, folders, globs, addresses, lists, WARC.")],
    output: Output,
    pipeline: Pipeline,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Unite the tables that have the same columns, with a column for the source."""
    from wrapper.batch.inputs import find_pages, is_page

    pipeline = with_typing(pipeline, output)
    tables: list[Table] = []
    files: list[str | Path] = list(inputs)
    pages, unmet, doubts = 0, [], DoubtSummary()
    for page in find_pages(inputs, pipeline.settings, xml=True):
        if isinstance(page.source, Path):
            if page.name not in inputs and output.writes_to(page.source) and not is_page(page.source):
                continue  # the result of an earlier run, in a folder that is read
            files.append(page.source)
        elif page.archive:
            files.append(page.archive)
        pages += 1
        with _naming(page.name):
            extraction = read_tables(page.read(pipeline), pipeline)
        try:
            chosen = extraction.narrowed(pipeline.choice)
        except ExpectationError as error:
            chosen = Extraction([], [], [])
            unmet.append(f"{page.name}: {error}")
        _warn_of(page.name, [*page.warnings, *extraction.warnings], chosen.tables, strict)
        doubts.add(chosen.all_doubts, page.name)
        tables += chosen.tables
    if not pages or len(unmet) == pages:
        raise ExpectationError(unmet[0] if unmet else "the inputs hold no pages")
    warn(unmet, strict=strict)
    doubts.tell(fail=fail_on_doubt)
    merged = merging.merge(tables, pipeline.settings)
    warn(merging.scale_warnings(merged), strict=strict)
    write_tables(merged, output, pipeline, files, strict=strict)
    say(f"merged {counted(len(tables), 'table')} of {counted(pages, 'input')} into {len(merged)}")


def join(
    left: SideArgument,
    right: SideArgument,
    on: Annotated[list[str], Option(metavar="TITLE", help="The key column. Repeat it for a key of several.")],
    output: Output,
    pipeline: Pipeline,
    how: Annotated[joining.How, Option(help="Keep only pairs, all left rows too, or all rows.")] = "inner",
    right_on: Annotated[list[str] | None, Option(metavar="TITLE", help="The right key, if titled otherwise.")] = None,
    left_table: Annotated[str | None, Option(metavar="N", help="The left table, or part as in 3.2.")] = None,
    right_table: Annotated[str | None, Option(metavar="N", help="The right table, or part.")] = None,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Join two tables on a column, after shaping."""
    if right_on and len(right_on) != len(on):
        raise BadParameter("give it once for each --on", param_hint="--right-on")
    pipeline = with_typing(pipeline, output)
    wanted = [
        (name, keys, option, _choice(number, option) or pipeline.choice)
        for name, keys, option, number in (
            (left, on, "--left-table", left_table),
            (right, right_on or on, "--right-table", right_table),
        )
    ]
    extractions, sides, doubts = {}, [], DoubtSummary()
    for name, keys, option, choice in wanted:
        with _naming(name):
            if name not in extractions:
                extractions[name] = read_tables(read_page(name, pipeline), pipeline)
                _warn_of(name, extractions[name].warnings, [], strict)
            tables = choice.tables(extractions[name].tables, extractions[name].rejections)
        sides.append(find_side(tables, keys, name, option))
        _warn_of(name, [], [sides[-1].table], strict)
    for name, index in dict.fromkeys([(left, sides[0].table.index), (right, sides[1].table.index)]):
        doubts.add((doubt for doubt in extractions[name].all_doubts if doubt.table == index), name)
    doubts.tell(fail=fail_on_doubt)
    joined = joining.join(sides[0], sides[1], how, pipeline.settings)
    if not joined.rows:
        say("no rows: the tables have no key in common; --how outer shows the keys of both")
    write_tables([joined], output, pipeline, [left, right], strict=strict)


def _choice(number: str | None, option: str) -> Choice | None:
    try:
        return None if number is None else Choice(number)
    except OptionError as error:
        raise BadParameter(str(error), param_hint=option) from error


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Says which of several inputs an error is about."""
    try:
        yield
    except WrapperError as error:
        raise WrapperError(str(error) if name in str(error) else f"{name}: {error}") from error


def _warn_of(name: str, warnings: list[str], tables: list[Table], strict: bool) -> None:
    warn([f"{name}: {warning}" for warning in Extraction(tables, [], warnings).all_warnings], strict=strict)
