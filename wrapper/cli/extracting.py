"""The commands that read one page: extract, show and classify."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wrapper.choosing import Extraction
from wrapper.cli.doubts import DoubtSummary
from wrapper.cli.messages import console, print_table, printable, say, warn
from wrapper.cli.options import (
    FailOnDoubtOption,
    PageArgument,
    ReadingPipeline,
    StrictOption,
    TextOrJson,
    read_page,
    site_pages,
)
from wrapper.cli.output_options import with_typing, write_tables
from wrapper.errors import counted
from wrapper.model.text import shortened
from wrapper.model.verdict import Verdict
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline
from wrapper.sources.unpacking import other_than_page


def extract(
    page: PageArgument,
    output: Output,
    pipeline: Pipeline,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Write the data tables of a page."""
    pipeline = with_typing(pipeline, output)
    extraction = _extraction(page, pipeline, strict, fail_on_doubt)
    write_tables(extraction.tables, output, pipeline, [page], strict=strict)


def show(
    pages: Annotated[list[str], Argument(help="A file, an http(s) address or -. Or several of one site, or a folder.")],
    pipeline: Pipeline,
    rows: Annotated[int, Option(min=0, help="How many rows of each table to show.")] = 5,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Show a page's tables, those made of divs and lists too, to pick one from.

    Of several pages of a site, show the fields that vary between them.
    """
    page, *others = site_pages(pages)
    if others:
        _show_fields([page, *others], pipeline, strict)
        return
    if pipeline.settings.blocks_if_none:  # else the rules know nothing of blocks
        pipeline = replace(pipeline, settings=replace(pipeline.settings, blocks=True))
    extraction = _extraction(page, pipeline, strict, fail_on_doubt)
    parts = Counter(table.index for table in extraction.tables)
    most_columns = max(2, console().width // 10)
    for table in extraction.tables:
        number = f"{table.index}.{table.part}" if parts[table.index] > 1 or table.part > 1 else table.index
        size = f"{len(table.rows)} × {len(table.columns)}"
        if table.index in extraction.blocks:
            size += f", blocks: extract it with --table {table.index} or --blocks"
        console().print(
            printable(f"Table {number}: {table.title or '(no title)'}  [{table.kind}, {size}]"), style="bold"
        )
        unshown = {"row": len(table.rows) - rows, "column": len(table.columns) - most_columns}
        more = " and ".join(f"{count} more {what}{'s' * (count > 1)}" for what, count in unshown.items() if count > 0)
        shown = [[shortened(value, 80) for value in row[:most_columns]] for row in [table.columns, *table.rows[:rows]]]
        print_table(shown[0], shown[1:], more or None)
        _print_doubts(table.doubts)
        print()


def _show_fields(pages: list[str], pipeline: Pipeline, strict: bool) -> None:
    from wrapper.generating.fields.survey import survey

    read = [pipeline.read(read_page(page, pipeline)) for page in pages]
    warn([f"{page.name}: {warning}" for page in read for warning in page.warnings], strict=strict)
    if not (found := survey(read)):
        say("no field: the pages differ in nothing that has a lasting address; are they of one site?")
        return
    shown = max(2, console().width // 30 - 1)
    more = f"and {counted(len(read) - shown, 'more page')}" if read[shown:] else None
    rows = ([field.name, *(shortened(one.replace("\n", " | "), 60) for one in own[:shown])] for field, own in found)
    print_table(["Field", *(Path(page.name or "-").name for page in read[:shown])], rows, more)
    say(f"to take some, run: wrapper generate {read[0].name or '-'} --example NAME=VALUE ...")


def classify(
    page: PageArgument, reading: ReadingPipeline, format: TextOrJson = "text", strict: StrictOption = False
) -> None:
    """Give the kind and traits of every table of a page."""
    read = reading.read(read_page(page, reading))
    warn(read.warnings, strict=strict)
    verdicts = [planned.plan.verdict() for planned in reading.examine(read)]
    if format == "json":
        print(json.dumps(list(map(asdict, verdicts)), indent=2))
    else:
        print_table(["Table", "Line", "Kind", "Decided by", "Traits", "Kept"], map(_summary, verdicts))
        _print_doubts(f"table {verdict.index}: {doubt}" for verdict in verdicts for doubt in verdict.doubts)


def _extraction(page: str, pipeline: Pipeline, strict: bool, fail_on_doubt: bool) -> Extraction:
    """Extract a page's tables, print the warnings and doubts, and say why if there is no table."""
    extraction = pipeline.extract(markup := read_page(page, pipeline))
    warn(extraction.all_warnings, strict=strict)
    if not extraction.rejections and (what := other_than_page(markup, pipeline.settings)):
        say(f"no data table: the input is {what}, not a web page, so it has no tables")
    elif not extraction.rejections:
        say("no data table: the page has no tables; if scripts draw them, try --render")
    elif not extraction.tables:
        reasons = Counter(one or "skipped by a columns rule" for one in extraction.rejections)
        listed = "; ".join(f"{reason} ({count})" for reason, count in reasons.most_common())
        say(f"no data table. Rejected: {listed}. `wrapper explain` says why, and --all keeps them")
    DoubtSummary(extraction.all_doubts).tell(fail=fail_on_doubt)
    return extraction


def _print_doubts(doubts: Iterable[str]) -> None:
    for doubt in doubts:
        print(printable(f"Doubt: {doubt}").replace("\n", " "))


def _summary(verdict: Verdict) -> list[str]:
    decision = next(decision for decision in verdict.decisions if decision.stage == "kind")
    odds = decision.probabilities
    by = f"network, {odds[verdict.kind]:.2f}{'' if verdict.sure else ', unsure'}" if odds else f"rule {decision.rule}"
    kept = "yes" if verdict.kept else f"no: {verdict.reason}"
    return [str(verdict.index), str(verdict.line or ""), verdict.kind, by, ", ".join(verdict.traits), kept]
