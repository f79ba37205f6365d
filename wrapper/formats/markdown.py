"""Write tables as GitHub-flavoured Markdown, each under its title and above its notes."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from wrapper.formats.options import FormatOptions
from wrapper.table import Table

# An underscore inside a word, an ampersand before a space and a lone dollar sign mean nothing, and stay readable.
_MARKUP = re.compile(r"[\\`*\[\]<>|~#]|&(?=\S)|(?<![^\W_])_|_(?![^\W_])|\$(?=.*\$)", re.DOTALL)
_LINE_END = re.compile(r"\r\n?|\n")
_LIST_OR_RULE_MARK = re.compile(r"^\d+(?=[.)](?:\s|$))|^(?=[-+])")


def write_markdown(tables: Sequence[Table], stream: BinaryIO, options: FormatOptions) -> None:
    for number, table in enumerate(tables):
        stream.write((("\n" if number else "") + "\n\n".join(_blocks(table, options)) + "\n").encode())


def _blocks(table: Table, options: FormatOptions) -> Iterator[str]:
    if table.title:
        yield f"## {_escaped(table.title)}"
    rule = "|" + " --- |" * len(table.columns)
    yield "\n".join([_row(table.columns), rule, *map(_row, options.view(table).text_rows)])
    for note in table.notes:
        yield _LIST_OR_RULE_MARK.sub(r"\g<0>\\", _escaped(note.strip()))


def _row(texts: Sequence[str]) -> str:
    return f"| {' | '.join(map(_escaped, texts))} |"


def _escaped(text: str) -> str:
    return _LINE_END.sub("<br>", _MARKUP.sub(r"\\\g<0>", text))
