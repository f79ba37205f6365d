"""The headings that each table of a page stands under."""

from collections.abc import Iterable, Mapping

from wrapper.facts.line import LineFacts
from wrapper.model.grid import Context, Origin

_MOST_LINES = 200
_LONGEST_BOLD_LINE = 150


def card_headings(tables: Iterable[Context]) -> dict[int, list[str]]:
    """By the table's number, outermost first. Filings have no `h1` to `h6`, so a bold line can stand in."""
    headings: dict[int, list[str]] = {}
    known: dict[Origin, list[str]] = {}
    for table in tables:
        headings[table.index] = known[next(table.origins_upwards())] = table.headings or _bold_line(table, known)
    return headings


def _bold_line(table: Context, known: Mapping[Origin, list[str]]) -> list[str]:
    lines = table.lines(before=True)
    for _ in range(_MOST_LINES):
        if (line := next(lines, None)) is None:
            break
        if line.tag == "table" and not line.content.text:
            if line.origin in known:
                return known[line.origin]
            lines = table.lines(before=True, beyond=line)
        elif _is_heading(facts := LineFacts(table, line, None)):
            return [facts.text]
    return []


def _is_heading(line: LineFacts) -> bool:
    text = line.text
    # One in brackets only qualifies the heading above it, as `(Unaudited)` does.
    is_name = len(text) <= _LONGEST_BOLD_LINE and any(map(str.isalpha, text)) and text[0] + text[-1] != "()"
    # Capitals count too, since a heading's colon or number may lie outside its bold type.
    return is_name and (line.bold or (text.isupper() and " " in text)) and not line.linked and not line.is_running
