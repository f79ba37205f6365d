"""The rule language's functions on texts and numbers, and those that pick a row or a line."""

from __future__ import annotations

import re
from typing import cast

from wrapper.facts.evidence import Evidence
from wrapper.facts.line import NearbyLines
from wrapper.facts.registry import LineTest, RowTest, RowValue, Template, derived_function
from wrapper.facts.row import RowFacts
from wrapper.model.budget import check_text
from wrapper.settings import Settings
from wrapper.values.figures import first_number
from wrapper.values.notation import of_locale
from wrapper.values.words import any_phrase

_NEUTRAL = Settings()


@derived_function(None)
def length(text: str) -> int:
    """The number of characters."""
    return len(text)


@derived_function(None)
def lower(text: str) -> str:
    """The text in lower case."""
    return text.lower()


@derived_function(None)
def phrases(text: str) -> re.Pattern[str]:
    """A pattern that finds any phrase of a list of words, such as `setting.total_labels`."""
    return any_phrase(text)


@derived_function(None)
def replace(evidence: Evidence | None, _: None, text: str, pattern: re.Pattern[str], by: str) -> str:
    """The text with each match of the pattern replaced, and its ends trimmed."""
    _check_replacing(evidence, text, pattern, len(by), 0)
    return pattern.sub(lambda _: by, text).strip()


@derived_function(None)
def substitute(evidence: Evidence | None, _: None, text: str, pattern: re.Pattern[str], template: Template) -> str:
    """The text with each match replaced by the template, in which `\\1` or `\\g<name>` stands for a group."""
    _check_replacing(evidence, text, pattern, len(template), template.count("\\"))
    return pattern.sub(template, text).strip()


def _check_replacing(evidence: Evidence | None, text: str, pattern: re.Pattern[str], length: int, groups: int) -> None:
    """Work out the size of a result before it is made, since a few replacements in a row can fill the memory.

    Each match is replaced by `length` characters and `groups` of its groups.
    """
    size = len(text)
    if (2 * size + 1) * (length + groups * size) <= _limits(evidence).max_output_characters:
        return
    for found in pattern.finditer(text):
        longest = groups and max(end - start for start, end in found.regs)
        size += length + groups * longest - len(found[0])
        check_made_text(evidence, size)


def check_made_text(evidence: Evidence | None, size: int) -> None:
    """Refuse a text that a rule is about to make, if its size is past the limit."""
    check_text(size, "the number of characters in a text that a rule makes", _limits(evidence))


def _limits(evidence: Evidence | None) -> Settings:
    """A constant is worked out while its rule file is loaded, before there is any evidence."""
    return evidence.settings if evidence else _NEUTRAL


@derived_function(None)
def capture(text: str, pattern: re.Pattern[str]) -> str:
    """The first match of the pattern, or its first group if it has groups. Nothing if it is not found."""
    found = pattern.search(text)
    return (found[min(1, pattern.groups)] or "") if found else ""


@derived_function("table")
def number(evidence: Evidence, _: None, text: str) -> float:
    """The first number in the text, as the page's language writes it. Without one, every comparison but `!=` fails."""
    from wrapper.values.notation import locale_of

    locale = evidence.settings.locale or locale_of(evidence.table.context.language)
    return first_number(text, of_locale(locale).point if locale else ".")


@derived_function(None)
def digits(number: float) -> str:
    """The number as text."""
    return f"{number:.15g}"


@derived_function(None)
def min_(a: float, b: float) -> float:
    """The smaller number."""
    return min(a, b)


@derived_function(None)
def max_(a: float, b: float) -> float:
    """The larger number."""
    return max(a, b)


@derived_function("table")
def first_row(evidence: Evidence, _: None, test: RowTest) -> int:
    """The number of the first row with text that passes the test, or 0."""
    for row in evidence.table.text_rows:
        if test(evidence, row):
            return row.number
    return 0


@derived_function("table")
def last_row(evidence: Evidence, _: None, test: RowTest) -> int:
    """The number of the last row with text that passes the test, or 0."""
    return next((row.number for row in reversed(evidence.table.text_rows) if test(evidence, row)), 0)


@derived_function("table")
def run_end(evidence: Evidence, _: None, after: float, test: RowTest) -> int:
    """The number of the last row in the unbroken run that passes the test after row `after`, or `after`."""
    rows, end = evidence.table.text_rows, after
    for position in range(evidence.table.position_of(after + 1), len(rows)):
        if not test(evidence, rows[position]):
            break
        end = rows[position].number
    return cast(int, end)


@derived_function("table")
def count_rows(evidence: Evidence, _: None, test: RowTest) -> int:
    """How many rows with text pass the test."""
    return len([row for row in evidence.table.text_rows if test(evidence, row)])


@derived_function("table")
def at_row(evidence: Evidence, _: None, number: float, value: RowValue) -> object:
    """The value for the row with that number; false, 0 or nothing if that row has no text."""
    rows, position = evidence.table.text_rows, evidence.table.position_of(number)
    return value(evidence, rows[position]) if position < len(rows) and rows[position].number == number else None


@derived_function("row")
def above(evidence: Evidence, row: RowFacts, value: RowValue) -> object:
    """The value for the row with text above this one."""
    return value(evidence, evidence.table.text_rows[row.position - 1]) if row.position else None


@derived_function("row")
def below(evidence: Evidence, row: RowFacts, value: RowValue) -> object:
    """The value for the row with text below this one."""
    rows = evidence.table.text_rows
    return value(evidence, rows[row.position + 1]) if row.position + 1 < len(rows) else None


@derived_function("table")
def line_before(evidence: Evidence, _: None, within: float, test: LineTest) -> str:
    """The text of the nearest line that passes the test, among that many lines before the table."""
    return _nearest(evidence, evidence.table.place.before, within, test)


@derived_function("table")
def line_after(evidence: Evidence, _: None, within: float, test: LineTest) -> str:
    """The text of the nearest line that passes the test, among that many lines after the table."""
    return _nearest(evidence, evidence.table.place.behind, within, test)


@derived_function("table")
def lines_before(evidence: Evidence, _: None, gap: float, test: LineTest) -> str:
    """The texts of the lines before the table that pass the test, one a line. `gap` others in a row end the search."""
    return "\n".join(reversed(_passing(evidence, evidence.table.place.before, gap, test)))


@derived_function("table")
def lines_after(evidence: Evidence, _: None, gap: float, test: LineTest) -> str:
    """As `lines_before`, for the lines after the table. A heading ends the search too."""
    return "\n".join(_passing(evidence, evidence.table.place.behind, gap, test))


@derived_function("table")
def is_settled(evidence: Evidence, _: None, stage: str) -> bool:
    """In the doubt stage: a rule of a file that extends another has decided something in the named stage."""
    return stage in evidence.settled


@derived_function("table")
def text_before(evidence: Evidence, _: None, test: LineTest) -> str:
    """The text of the nearest of 16 lines before the table that passes the test. Other tables are passed over."""
    return next((line.text for line in evidence.table.place.before.past_tables() if test(evidence, line)), "")


@derived_function("table")
def text_after(evidence: Evidence, _: None, test: LineTest) -> str:
    """The text of the nearest of 16 lines after the table that passes the test. Other tables are passed over."""
    return next((line.text for line in evidence.table.place.behind.past_tables() if test(evidence, line)), "")


def _passing(evidence: Evidence, lines: NearbyLines, gap: float, test: LineTest) -> list[str]:
    texts: list[str] = []
    position = others = 0
    while others < gap and (line := lines.at(position)):
        position += 1
        if test(evidence, line):
            texts.append(line.text)
            others = 0
        elif line.heading:
            break
        else:
            others += 1
    return texts


def _nearest(evidence: Evidence, lines: NearbyLines, within: float, test: LineTest) -> str:
    position = 0
    while position < within and (line := lines.at(position)):
        if test(evidence, line):
            return line.text
        position += 1
    return ""
