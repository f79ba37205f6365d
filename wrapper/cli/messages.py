"""What the command says to people. A page's text never reaches the terminal as control codes or markup."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from typer import BadParameter

from wrapper.errors import OptionError, WrapperError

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


def about(name: str, error: object) -> str:
    """Return an error's message with the name of its input in front, unless it has the name already."""
    return str(error) if name in str(error) else f"{name}: {error}"


@contextmanager
def blaming(option: str) -> Iterator[None]:
    """Turn an `OptionError` of the block into a usage error about this option."""
    try:
        yield
    except OptionError as error:
        raise BadParameter(str(error), param_hint=option) from error


def remark(remarks: Iterable[str]) -> None:
    for text in remarks:
        say(f"remark: {text}")
