"""Write tables as GitHub-flavoured Markdown, each under its headings and above its notes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import BinaryIO
from urllib.parse import quote

from wrapper.formats.catalogue import FormatOptions
from wrapper.formats.display import Display, ShownCell, Span, headings_of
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
_SAFE_IN_ADDRESS = "%/:?#[]@!$&'*+,;=~"
_LINE_END = re.compile(r"\r\n?|\n")
_LIST_OR_RULE_MARK = re.compile(r"^\d+(?=[.)](?:\s|$))|^(?=[-+])")


def write_markdown(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    footnotes, above = count(1), list[str]()
    for number, view in enumerate(views):
        headings = headings_of(view.table)
        blocks = [*heading_lines(headings, above), *_blocks(view, footnotes)]
        stream.write((("\n" if number else "") + "\n\n".join(blocks) + "\n").encode())
        above = headings


def _blocks(view: View, numbers: Iterator[int]) -> Iterator[str]:
    display, footnotes, source = Display(view), defaultdict[str, int](numbers.__next__), view.table.source or ""
    yield "\n".join([*header_lines(display.titles), *(row_line(cells, footnotes) for cells in display.rows())])
    yield from map(paragraph, display.notes)
    if source.startswith(("http://", "https://")):
        yield paragraph(f"Source: {source}")
    yield from (footnote_line(number, note) for note, number in footnotes.items())


def heading_lines(headings: Sequence[str], above: Sequence[str] = ()) -> Iterator[str]:
    """Yield the last heading, and those before it that the table above does not have too."""
    for at, heading in enumerate(headings, 1):
        if at == len(headings) or headings[:at] != above[:at]:
            yield f"{'#' * min(at if headings[1:] else 2, 6)} {_escaped(heading)}"


def header_lines(titles: Sequence[str]) -> list[str]:
    return [f"| {' | '.join(map(_escaped, titles))} |", "|" + " --- |" * len(titles)]


def row_line(cells: Sequence[ShownCell], footnotes: Mapping[str, int]) -> str:
    """Return a row as a line of Markdown. `footnotes` maps each footnote to its number."""
    texts = ("".join([*_spans(cell.spans), *(f"[^{footnotes[note]}]" for note in cell.footnotes)]) for cell in cells)
    return f"| {' | '.join(texts)} |"


def paragraph(text: str) -> str:
    return _LIST_OR_RULE_MARK.sub(r"\g<0>\\", _escaped(text.strip()))


def footnote_line(number: int, note: str) -> str:
    return f"[^{number}]: {paragraph(note)}"


def _spans(spans: Sequence[Span]) -> Iterator[str]:
    for text, link in spans:
        if link:
            label = _LINE_END.sub("<br>", _unlinked(text))
            yield f"{'!' * (link.kind == 'image')}[{label}]({quote(link.address, _SAFE_IN_ADDRESS)})"
        else:
            # Beside a link, an exclamation mark would make it a picture, and a bare address would run into it.
            yield _LINE_END.sub("<br>", _unlinked(text)).replace("!", "\\!") if spans[1:] else _escaped(text)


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
