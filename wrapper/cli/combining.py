"""The commands that make one table of several: merge and join."""

from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from wrapper.choosing import Choice
from wrapper.cli.doubts import DoubtSummary
from wrapper.cli.gathering import Gathering, naming, warn_of
from wrapper.cli.messages import blaming, remark, say, warn
from wrapper.cli.options import FailOnDoubtOption, StrictOption, read_page
from wrapper.cli.output_options import with_typing, write_tables
from wrapper.combining import join as joining
from wrapper.combining import merge as merging
from wrapper.combining.api import read_tables
from wrapper.combining.join import find_side
from wrapper.combining.keys import unmatched_remarks
from wrapper.combining.mixtures import mixture_warnings
from wrapper.errors import counted
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import is_address
from wrapper.sources.secrets import masked, redacted

SideArgument = Annotated[str, Argument(help="A page or our XML: a file, an http(s) address, or - for standard input.")]


def merge(
    inputs: Annotated[list[str], Argument(help="Pages or our XML: files, folders, globs, addresses, lists, WARC.")],
    output: Output,
    pipeline: Pipeline,
    union: Annotated[bool, Option("--union", help="Also unite tables whose columns overlap.")] = False,
    title_column: Annotated[bool, Option("--title-column", help="Add a column with each table's title.")] = False,
    headings_column: Annotated[
        bool, Option("--headings-column", help="Add a column with the headings above each table.")
    ] = False,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Report a bad input, merge the others, and end with status 1.")
    ] = False,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Unite the tables that have the same columns, with a column for the source."""
    pipeline = with_typing(pipeline, output)
    found = Gathering(pipeline, strict, fail_on_doubt, keep_going)
    found.read(inputs, output)
    added = merging.asked_columns(title_column, headings_column) | found.added
    merged = merging.merge(found.tables, pipeline.settings, union=union, added=added)
    is_multiplied = pipeline.settings.multiply_scales and bool(output.typing())
    warn(list(mixture_warnings(merged, is_multiplied=is_multiplied)), strict=strict)
    write_tables(merged, output, pipeline, found.files, strict=strict)
    tables, pages = counted(len(found.tables), "table"), counted(found.pages - found.failed, "input")
    say(f"merged {tables} of {pages} into {len(merged)}" + (f"; {found.failed:,} failed" if found.failed else ""))
    if found.failed:
        raise Exit(1)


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
    names = {one: masked(one, pipeline.settings) if is_address(one) else redacted(one) for one in (left, right)}
    extractions, sides, doubts = {}, [], DoubtSummary()
    for given, keys, option, choice in wanted:
        name = names[given]
        with naming(name):
            if given not in extractions:
                extractions[given] = read_tables(read_page(given, pipeline), pipeline)
                warn_of(name, extractions[given].warnings, [], strict)
            tables = choice.tables(extractions[given].tables, extractions[given].rejections)
        sides.append(find_side(tables, keys, name, option))
        warn_of(name, [], [sides[-1].table], strict)
    for name, index in dict.fromkeys([(left, sides[0].table.index), (right, sides[1].table.index)]):
        doubts.add((doubt for doubt in extractions[name].all_doubts if doubt.table == index), names[name])
    doubts.tell(fail=fail_on_doubt)
    paired = joining.paired_keys(sides[0], sides[1], pipeline.settings)
    joined = joining.join(sides[0], sides[1], paired, how, pipeline.settings)
    remark(unmatched_remarks(*paired))
    if not joined.rows:
        say("no rows: the tables have no key in common; --how outer shows the keys of both")
    write_tables([joined], output, pipeline, [left, right], strict=strict)


def _choice(number: str | None, option: str) -> Choice | None:
    with blaming(option):
        return None if number is None else Choice(number)
