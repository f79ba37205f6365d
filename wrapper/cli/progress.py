"""Show how far a run over many pages has come."""

import sys
import time
from collections.abc import Generator, Iterable
from typing import TypeVar

from wrapper.cli.messages import console, say

T = TypeVar("T")

_LOG_SECONDS = 10


def with_progress(pages: Iterable[T], total: int | None) -> Generator[T, None, None]:
    """A bar on a terminal, and a line now and then in a log."""
    return _with_bar(pages, total) if sys.stderr.isatty() else _with_lines(pages, total)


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
