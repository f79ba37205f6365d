"""Write tables as GitHub-flavoured Markdown, each under its title and above its notes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import BinaryIO

from wrapper.formats.catalogue import FormatOptions
from wrapper.values.view import View

# An underscore or a hash inside a word, an ampersand that starts no entity and a lone dollar sign mean nothing.
_MARKUP = r"[\\`*\[\]<>|~]|(?<!\S)#|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|\$(?=[^$]*+\$)"
# A bare address is a link up to the next space, backslashes and all: https://github.github.com/gfm/#autolinks-extension-
_MARKUP_OR_ADDRESS = re.compile(rf"{_MARKUP}|(?P<address>(?i:(?:https?|ftp)://|www\.)[^ \t\r\n]*)")
_HAS_MARKUP = re.compile(_MARKUP).search
_MARKUP_OR_LINK_SIGN = re.compile(rf"{_MARKUP}|\$|:(?=//)|(?<=(?i:www))\.")
_LINKED = re.compile(r"\w+://[^\s<>\x00-\x1f\x7f]*[^\s<>\x00-\x1f\x7f?!.,:;*_~'\"]")
# Readers differ on what these mean between angle brackets.
_UNSAFE_IN_BRACKETS = re.compile(r"\||&#?\w+;")
_LINE_END = re.compile(r"\r\n?|\n")
_LIST_OR_RULE_MARK = re.compile(r"^\d+(?=[.)](?:\s|$))|^(?=[-+])")


def write_markdown(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    footnotes = count(1)
    for number, view in enumerate(views):
        stream.write((("\n" if number else "") + "\n\n".join(_blocks(view, footnotes)) + "\n").encode())


def _blocks(view: View, numbers: Iterator[int]) -> Iterator[str]:
    table = view.table
    if table.title:
        yield f"## {_escaped(table.title)}"
    rule = "|" + " --- |" * len(table.columns)
    rows = [list(map(_escaped, row)) for row in (table.columns, *view.text_rows)]
    footnotes = defaultdict[str, int](numbers.__next__)
    linked = ((row, at, notes) for at in range(len(table.columns)) for row, notes in view.linked_notes(at).items())
    for row, at, notes in sorted(linked):
        rows[row + 1][at] += "".join([f"[^{footnotes[note]}]" for note in notes])
    header, *lines = (f"| {' | '.join(row)} |" for row in rows)
    yield "\n".join([header, rule, *lines])
    for note in table.notes:
        yield _LIST_OR_RULE_MARK.sub(r"\g<0>\\", _escaped(note.strip()))
    for note, number in footnotes.items():
        yield f"[^{number}]: " + _LIST_OR_RULE_MARK.sub(r"\g<0>\\", _escaped(note.strip()))


def _escaped(text: str) -> str:
    return _LINE_END.sub("<br>", _MARKUP_OR_ADDRESS.sub(_escape, text))


def _escape(found: re.Match[str]) -> str:
    if not (word := found["address"]):
        return f"\\{found[0]}"
    if not _HAS_MARKUP(word):
        return word
    address = linked[0] if (linked := _LINKED.match(word)) else ""
    unopened = max(0, address.count(")") - address.count("("))
    address = address[: max(len(address.rstrip(")")), len(address) - unopened)]
    if not address or _UNSAFE_IN_BRACKETS.search(address):
        return _unlinked(word)
    return f"<{address}>{_unlinked(word[len(address) :])}"


def _unlinked(text: str) -> str:
    return _MARKUP_OR_LINK_SIGN.sub(r"\\\g<0>", text)
