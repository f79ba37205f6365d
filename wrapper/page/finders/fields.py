"""The table that a `fields` rule gives: a column for each field, and a row for each record."""

from collections.abc import Mapping, Sequence
from itertools import islice

from turbohtml import Element

from wrapper.model.cell import HAS_UNORDERED_LIST, HEADER, Cell
from wrapper.model.fields import FIELDS, Finding, Findings, Template
from wrapper.model.grid import Grid, Row
from wrapper.page.context import ElementContext
from wrapper.page.fields.records import PageReader, Record, signs_of_record
from wrapper.page.page import Page
from wrapper.page.queries import common_ancestor

_ReadRecord = tuple[Record, list[Finding]]

_MOST_BESIDE = 20


def find_fields(page: Page, templates: Mapping[str, Template], first_index: int) -> list[Grid]:
    """Return a table for each template. The page keeps the findings, for rules about its other tables too."""
    reader = PageReader(page)
    return [_grid(reader, *pair, index) for index, pair in enumerate(templates.items(), first_index)]


def _grid(reader: PageReader, name: str, template: Template, index: int) -> Grid:
    page, fields = reader.page, template.fields
    records = reader.records(template)
    page.budget.count_written(len(records) * len(fields))
    page.budget.spend_cells(len(records) * len(fields))
    read = [(record, [record.find(field) for field in fields]) for record in records]
    read = [(record, findings) for record, findings in read if any(one.value.text for one in findings)]
    read = _without_copies(read)
    page.findings[name] = Findings([findings for _, findings in read], _left_out(reader, template, records))
    holder = page.document.select("body,frameset")[0]
    ends = None
    if template.each and read:
        ends = read[0][0].elements[0], read[-1][0].elements[-1]
        holder = common_ancestor(ends[0].parent or holder, ends[1])
    titles = [Cell(field.name, HEADER) for field in fields]
    rows = [Row(titles, titles, "thead", holder, [holder] * len(fields))]
    for record, findings in read:
        cells, origin = list(map(_cell, findings)), record.elements[0]
        rows.append(Row(cells, cells, "tbody", origin, [one.value.origin or origin for one in findings]))
    return Grid(ElementContext(page, holder, index, ends), rows, markup=f"{FIELDS} {name}")


def _without_copies(read: list[_ReadRecord]) -> list[_ReadRecord]:
    """Pages repeat a whole list for small screens."""
    texts, half = [[one.value.text for one in findings] for _, findings in read], len(read) // 2
    if not half or texts[:half] != texts[half:]:
        return read
    first, last, copy = (read[at][0].elements[0] for at in (0, half - 1, half))
    return read if common_ancestor(first.parent or first, last) in copy.ancestors else read[:half]


def _left_out(reader: PageReader, template: Template, records: Sequence[Record]) -> str:
    """A list may give a promoted record another class. What a `:not()` leaves out is meant to be."""
    if not template.each or template.with_siblings or ":not(" in template.each or len(template.fields) < 2:
        return ""
    taken = dict.fromkeys(record.elements[0] for record in records)
    lists = dict.fromkeys((one.parent or (), one.tag) for one in taken)
    beside = (one for own, tag in lists for one in own if type(one) is Element and one.tag == tag and one not in taken)
    for element in islice(filter(reader.is_shown, beside), _MOST_BESIDE):
        record = Record(reader, [element])
        is_likely = any(signs_of_record(element)) and not reader.is_aside(element)
        if is_likely and all(texts := [record.find(field).value.text for field in template.fields]):
            return texts[0]
    return ""


def _cell(finding: Finding) -> Cell:
    return Cell(finding.value.text, HAS_UNORDERED_LIST if finding.field.is_list else 0)
