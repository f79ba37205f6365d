"""What the command says to people. A page's text never reaches the terminal as control codes or markup."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wrapper.choosing import Extraction
from wrapper.errors import WrapperError

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]], caption: str | None = None) -> None:
    from rich import box
    from rich.table import Column, Table

    titles = (Column(printable(title), overflow="fold") for title in columns)
    table = Table(*titles, box=box.ROUNDED, caption=caption and printable(caption), caption_justify="left")
    for row in rows:
        table.add_row(*map(printable, row))
    console().print(table)


def warn(warnings: Sequence[str], *, strict: bool = False) -> None:
    for warning in warnings:
        say(f"warning: {warning}")
    if warnings and strict:
        raise WrapperError("stopped by --strict, since there are warnings")


def remark(remarks: Iterable[str]) -> None:
    for text in remarks:
        say(f"remark: {text}")


def report(extraction: Extraction, *, strict: bool = False) -> None:
    """Print all warnings, and say why if the page gave no table."""
    warn(extraction.all_warnings, strict=strict)
    if not extraction.rejections:
        say("no data table: the page has no tables; if scripts draw them, try --render")
    elif not extraction.tables:
        reasons = Counter(one or "skipped by a columns rule" for one in extraction.rejections)
        listed = "; ".join(f"{reason} ({count})" for reason, count in reasons.most_common())
        say(f"no data table. Rejected: {listed}. `wrapper explain` says why, and --all keeps them")
