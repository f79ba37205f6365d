"""Facts about the values that `fields` rules have found on the page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from wrapper.facts.evidence import Evidence
from wrapper.facts.registry import derived_fact, derived_function
from wrapper.model.fields import FIELDS, Finding, letters
from wrapper.model.text import folded, quoted

_LONGEST_PRICE = 40


@derived_fact("table")
def is_fields(evidence: Evidence, _: None) -> bool:
    """A `fields` rule has made the table."""
    return evidence.table.markup.startswith(FIELDS)


@derived_function("table")
def field(evidence: Evidence, _: None, name: str) -> str:
    """The first value that a `fields` rule has found on the page for the field of this name."""
    records = (record for own in evidence.table.context.findings.values() for record in own.records)
    named = (one for record in records for one in record if folded(one.field.name) == folded(name))
    return next((one.value.text for one in named if one.value.text), "")


@derived_fact("table")
def field_doubt(evidence: Evidence, _: None) -> str:
    """A sentence on the fields whose addresses disagree or nearly fit, and on doubtful records. Else nothing."""
    pages = dict.fromkeys(map(evidence.table.context.of_row, evidence.table.grid.rows))
    said: dict[str, str] = {}
    found = [own for page in pages for own in page.findings.values()]
    for record in (record for own in found for record in own.records):
        for finding in record:
            for text in (*_disagreements(finding, evidence.settings.two_amounts), *_twins(finding, record)):
                said.setdefault(finding.field.name, f"the field '{finding.field.name}' {text}")
    heading = "" if said else evidence.table.context.text_at("h1")
    sparse = [text for own in found for text in _sparse(own.records, heading)]
    missed = [
        f"{quoted(own.left_out)} looks like a record, but `each` does not select it" for own in found if own.left_out
    ]
    return "; ".join([*said.values(), *sparse[:1], *missed[:1]])


def _sparse(records: Sequence[Sequence[Finding]], heading: str) -> Iterator[str]:
    """Yield a sentence on a page or a list that has too few of its fields, and on each such record."""
    texts = [[one.value.text for one in record if one.value.text] for record in records]
    has_one_value = [len(own) for own in texts] == [1] and len(records[0]) > 1
    if has_one_value and texts[0][0] in heading:
        yield "only the page's heading has given a value, so it may be a page of another sort"
    if texts[2:] and not any(record[0].value.text for record in records):
        yield f"no record has the field '{records[0][0].field.name}'"
    usual = sorted(map(len, texts))[len(texts) // 2] if texts else 0
    for own in (own for own in texts if own and 2 * len(own) <= usual > 2):
        yield f"the record {quoted(own[0])} has only {len(own)} of the fields, and may be a heading or an advertisement"


def _disagreements(finding: Finding, two_amounts: re.Pattern[str]) -> Iterator[str]:
    given = finding.value.text
    if len(given) < _LONGEST_PRICE and not finding.field.is_list and two_amounts.search(given):
        yield f"has {quoted(given)}, which holds two amounts"
    for value in finding.values:
        if not given and value.rival:
            yield f"is left blank, since its address fits several values, such as {quoted(value.rival)}"
        elif not given and value.near_label:
            yield f"is left blank, but the page has the label {quoted(value.near_label)}"
        elif not given and value.misfit:
            yield f"is left blank, since its place has only a text of another form, {quoted(value.misfit)}"
        elif value is finding.value and value.rival:
            yield f"has {quoted(given)}, but its address also fits {quoted(value.rival)}"
        elif value.text and not value.rival and letters(value.text) != letters(given):
            if not finding.field.is_list:
                yield f"has {quoted(given)}, but {quoted(value.text)} at another of its addresses"
            elif lacked := _lacked(value.text.split("\n"), given.split("\n")):
                yield f"lacks the item {quoted(lacked[0])}, which another of its addresses gives"


def _lacked(items: Sequence[str], given: Sequence[str]) -> list[str]:
    """Return the items that were not given. One that only joins the given ones, as `Ann and Bob` does, is none."""
    own = dict.fromkeys(map(letters, given))
    others = [item for item in items if letters(item) not in own]
    is_joining = len(others) == len(items) == 1 and len(own) > 1 and all(one in letters(items[0]) for one in own)
    return [] if is_joining and len(letters(items[0])) <= len("and".join(own)) else others


def _twins(finding: Finding, record: Sequence[Finding]) -> Iterator[str]:
    for other in takewhile(lambda one: one is not finding, record) if finding.value.origin is not None else ():
        if other.value == finding.value and other.field.addresses != finding.field.addresses:
            yield f"has the very text of '{other.field.name}', {quoted(finding.value.text)}"
