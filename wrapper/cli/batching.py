"""The commands that read a collection of pages: batch and census."""

import json
import sys
import time
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from typer import Argument, Option

from wrapper.choosing import PageDoubt
from wrapper.cli.doubts import DoubtSummary
from wrapper.cli.messages import about, console, remark, say, warn
from wrapper.cli.options import FailOnDoubtOption, ReadingPipeline, StrictOption, TextOrJson, require_pages
from wrapper.cli.output_options import Formatting, with_typing
from wrapper.errors import counted
from wrapper.pipeline import Pipeline

if TYPE_CHECKING:
    from wrapper.batch.pool import PoolOptions

T = TypeVar("T")

Inputs = Annotated[
    list[str], Argument(metavar="INPUT...", help="Files, folders, globs, addresses, lists of addresses, web archives.")
]
Jobs = Annotated[
    int | None, Option("--jobs", "-j", min=1, metavar="N", help="Pages to work on at once.  [default: all cores]")
]
Timeout = Annotated[float, Option(metavar="SECONDS", help="Give up on a page after this long.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Work on the Dask cluster of this scheduler.")]

_TIMEOUT = 300
_LONGEST_TIMEOUT = 1_000_000
_BAR_WIDTH = 40
_LOG_SECONDS = 10


def batch(
    inputs: Inputs,
    target: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write into.")],
    formatting: Formatting,
    pipeline: Pipeline,
    jobs: Jobs = None,
    timeout: Timeout = _TIMEOUT,
    scheduler: Scheduler = None,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Write the data tables of many pages, and go on where the last run stopped."""
    from wrapper.batch.manifest import MANIFEST
    from wrapper.batch.run import run_batch

    if target == Path("-"):
        raise typer.BadParameter("batch writes a folder, not standard output", param_hint="--output")
    counts: Counter[str] = Counter()
    doubts, workers = DoubtSummary(), _pool_options(jobs, timeout, scheduler)
    pipeline, said = with_typing(pipeline, formatting), set[str]()
    run = run_batch(inputs, target, pipeline, formatting, workers, strict=strict, fail_on_doubt=fail_on_doubt)
    with _showing_progress(run, inputs) as outcomes:
        for outcome in outcomes:
            entry = outcome.entry
            counts["unchanged" if outcome.unchanged else "failed" if entry.error else "done"] += 1
            counts.update(pages=1, warnings=len(entry.warnings), doubts=len(entry.doubts))
            counts["tables"] += 0 if entry.error else entry.tables
            if not outcome.unchanged:
                _report(entry.source, entry.warnings, entry.error)
                doubts.add((PageDoubt(**doubt) for doubt in entry.doubts), entry.source)
                own = [f"{entry.source}: {text}" if text.startswith("table") else text for text in outcome.remarks]
                remark(text for text in own if text not in said)
                said.update(set(own) & set(outcome.remarks))
            else:
                remark(outcome.remarks)
    require_pages(counts["pages"])
    doubts.tell(listing="the manifest")
    parts = ", ".join(f"{counts[name]:,} {name}" for name in ("done", "unchanged", "failed"))
    pages, *totals = (counted(counts[f"{noun}s"], noun) for noun in ("page", "table", "warning", "doubt"))
    say(f"{pages}: {parts}. {', '.join(totals)}. See {target / MANIFEST}")
    raise typer.Exit(1 if counts["failed"] else 0)


def census(
    inputs: Inputs,
    reading: ReadingPipeline,
    format: TextOrJson = "text",
    jobs: Jobs = None,
    timeout: Timeout = _TIMEOUT,
    scheduler: Scheduler = None,
    strict: StrictOption = False,
) -> None:
    """Count the distinct tables of many pages by kind and trait."""
    from wrapper.batch.census import Census
    from wrapper.batch.job import Failure

    workers = _pool_options(jobs, timeout, scheduler)
    warned = False
    with closing(Census()) as counting, _showing_progress(counting.take(inputs, reading, workers), inputs) as results:
        for page, result in results:
            warnings = [*page.warnings, *(() if isinstance(result, Failure) else result.warnings)]
            _report(page.name, warnings, result.message if isinstance(result, Failure) else None)
            warned |= bool(warnings)
        figures = counting.figures()
    require_pages(figures["pages"])
    if format == "json":
        print(json.dumps(figures, indent=2))
    else:
        _print_census(figures)
    raise typer.Exit(1 if figures["failed_pages"] or (strict and warned) else 0)


def _pool_options(jobs: int | None, timeout: float, scheduler: str | None) -> "PoolOptions":
    from wrapper.batch.pool import PoolOptions

    if not timeout > 0:
        raise typer.BadParameter("it must be more than 0", param_hint="--timeout")
    return PoolOptions(jobs, min(timeout, _LONGEST_TIMEOUT), scheduler)


@contextmanager
def _showing_progress(run: Generator[T, None, None], inputs: Sequence[str]) -> Iterator[Iterator[T]]:
    """Show a bar on a terminal, or a line now and then in a log. However the block ends, the workers stop."""
    from wrapper.batch.inputs import count_pages

    with_progress = _with_bar if sys.stderr.isatty() else _with_lines
    with closing(run), closing(with_progress(run, count_pages(inputs))) as shown:
        yield shown


def _with_bar(pages: Iterable[T], total: int | None) -> Generator[T, None, None]:
    from rich import progress

    clock = progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn()
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "pages", clock)
    with progress.Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=total)
        for page in pages:
            yield page
            bar.advance(task)


def _with_lines(pages: Iterable[T], total: int | None) -> Generator[T, None, None]:
    due = time.monotonic() + _LOG_SECONDS
    for done, page in enumerate(pages, 1):
        yield page
        if time.monotonic() > due:
            say(f"{done:,}{f' of {total:,}' if total else ''} pages so far")
            due = time.monotonic() + _LOG_SECONDS


def _report(page: str, warnings: Sequence[str], error: str | None) -> None:
    warn([f"{page}: {warning}" for warning in warnings])
    if error:
        say(f"error: {about(page, error)}")


def _print_census(figures: Mapping[str, Any]) -> None:
    pages, tables = counted(figures["pages"], "page"), counted(figures["tables"], "table")
    print(f"{pages}: {figures['pages_with_tables']:,} with tables, {figures['failed_pages']:,} failed")
    print(f"{tables}: {figures['distinct_tables']:,} distinct")
    _print_bars(
        f"Of {counted(figures['distinct_tables'], 'distinct table')}",
        {**figures["kinds"], "kept as data": figures["data"], "model unsure": figures["unsure"]},
    )
    _print_bars(
        f"Of {counted(figures['data']['count'], 'data table')}",
        {**figures["traits"], "relational already": figures["relational"]},
    )


def _print_bars(title: str, parts: Mapping[str, Mapping[str, float]]) -> None:
    block = "#" if console().options.ascii_only else "█"
    print(f"\n{title}")
    for name, part in parts.items():
        bar = block * round(part["share"] * _BAR_WIDTH)
        print(f"  {name:<20} {part['count']:>9,} {part['share']:>6.1%} {bar}".rstrip())
