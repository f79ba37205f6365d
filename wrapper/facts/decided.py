"""Facts that need the table around a row, or the outcome of an earlier stage."""

from __future__ import annotations

from wrapper.facts.evidence import Evidence
from wrapper.facts.registry import derived_fact
from wrapper.facts.row import RowFacts
from wrapper.model.cell import EMPHASIS
from wrapper.model.plain import TextRow

_DASHES = frozenset(dash * 4 for dash in "-=_─━")


@derived_fact("table", after="kind")
def kind(evidence: Evidence, _: None) -> str:
    """The table's kind."""
    return evidence.kind


@derived_fact("table", after="validity")
def is_pinned(evidence: Evidence, _: None) -> bool:
    """A `validity` rule has taken the table, and one says `expect one`, as in a wrapper."""
    return evidence.is_pinned


@derived_fact("table")
def shape(evidence: Evidence, _: None) -> str:
    """The shape that was asked for: grid, flat, relational or tidy."""
    return evidence.shape


@derived_fact("table", after="row")
def title_row(evidence: Evidence, _: None) -> str:
    """The text of the first row whose role is title."""
    return evidence.table.text_rows[evidence.roles.index("title")].text if "title" in evidence.roles else ""


@derived_fact("row")
def skips(evidence: Evidence, row: RowFacts) -> int:
    """How many of the table's columns with text lie before the first value."""
    return evidence.table.skips(row)


@derived_fact("row")
def cover(evidence: Evidence, row: RowFacts) -> float:
    """The share of the table's columns with text that the row's values cover."""
    own, used, slots = set(row.filled), evidence.table.used_columns, row.source.slots
    return sum([slots[column] in own for column in used]) / len(used)


@derived_fact("row", after="header")
def own_text(evidence: Evidence, row: RowFacts) -> str:
    """The row's text without the values that only repeat the header."""
    return " ".join([cell.line for cell in row.filled if cell.text not in evidence.header.texts]) or row.text


@derived_fact("row", after="header")
def is_plain(evidence: Evidence, row: RowFacts) -> bool:
    """The row's last value is no `th`, not bold, no line of dashes and no text of the header. It is quick to ask."""
    filled = row.filled
    marks, text = (
        (filled.marks[-1], filled.texts[-1]) if type(filled) is TextRow else (filled[-1].marks, filled[-1].text)
    )
    return not marks & EMPHASIS and text not in evidence.header.texts and text[:4] not in _DASHES


@derived_fact("row", after="header")
def repeats_header(evidence: Evidence, row: RowFacts) -> float:
    """The share of the values that are also texts of the header."""
    titles = evidence.header.texts
    return len([cell for cell in row.filled if cell.text in titles]) / row.values


@derived_fact("row", after="header")
def has_label(evidence: Evidence, row: RowFacts) -> bool:
    """The first value lies in the label columns."""
    return row.start == 1 or row.start <= max(evidence.header.label_columns, evidence.table.margin + 1)


@derived_fact("row", after="header")
def empty_cells(evidence: Evidence, row: RowFacts) -> int:
    """How many of the label columns are empty before the first value, apart from a margin that all rows have."""
    return row.start - 1 - evidence.table.margin if row.start > 1 and has_label(evidence, row) else 0


@derived_fact("row", after="indent")
def indent(evidence: Evidence, row: RowFacts) -> float:
    """The row's indentation as the `indent` rules measure it."""
    return evidence.indents[row.position] if evidence.indents else 0.0


@derived_fact("row", after="row")
def role(evidence: Evidence, row: RowFacts) -> str:
    """What the row is: title, header, section, record, total, detail, note or dropped."""
    return evidence.roles[row.position] if evidence.roles else ""


@derived_fact("table", after="indent")
def is_indented(evidence: Evidence, _: None) -> bool:
    """Some rows are set in further than others, as the `indent` rules measure it."""
    return len(set(evidence.indents)) > 1


@derived_fact("row")
def is_sum(evidence: Evidence, row: RowFacts) -> bool:
    """The row's numbers are the sums, or the differences, of rows above it, beyond what chance would give."""
    return row.position in evidence.table.sums


@derived_fact("row")
def is_ruled_off(evidence: Evidence, row: RowFacts) -> bool:
    """A line is drawn between the row's last number and the row above."""
    return row.borders[0] or (row.position > 0 and evidence.table.text_rows[row.position - 1].borders[1])


@derived_fact("row")
def lookalikes(evidence: Evidence, row: RowFacts) -> int:
    """If the row has one value: how many others of one value agree with it in place, span, emphasis and capitals."""
    return evidence.table.lone_looks[row.look, row.spans_columns, row.start] - 1 if row.values == 1 else 0
