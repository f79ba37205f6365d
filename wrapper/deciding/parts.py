"""Divide a table into its parts (the thesis's algorithm 4), and find what each row stands under (Suárez's figure 3)."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from wrapper.deciding.plan import Ruling
from wrapper.facts import Evidence, RowFacts
from wrapper.facts.branch import BranchFacts, Head, inset, is_open, with_member
from wrapper.facts.content import DATED
from wrapper.facts.decided import has_label, own_text, skips
from wrapper.language import RuleSet
from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import column_paths
from wrapper.model.grid import Row
from wrapper.model.layout import Part, RowLabel
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.model.text import folded

# Each record repeats its sections and prefixes, so without these limits a long run of them would give a result of
# quadratic size.
_MOST_SECTIONS = 12
_MOST_PREFIXES = 32


@dataclass(eq=False)
class _PartRows:
    """The rows of a part, while they are gathered."""

    header: list[RowFacts] = field(default_factory=list)
    body: list[RowFacts] = field(default_factory=list)
    """Records, totals and the sections among them."""
    heading: str = ""
    notes: list[str] = field(default_factory=list)
    orders: dict[Row, Sequence[int]] = field(default_factory=dict)
    details: dict[Row, list[Cell]] = field(default_factory=dict)


def decide_parts(evidence: Evidence, title_rows: frozenset[Row], rules: RuleSet) -> tuple[list[Part], list[Ruling]]:
    """Return the parts of a table, and the rulings on how their rows are nested."""
    roles, is_vertical = evidence.roles, evidence.kind == "vertical"
    rows = evidence.table.text_rows
    if title_rows:
        rows = [row for row in rows if row.source not in title_rows]
    parts: list[Part] = []
    nesting: list[Ruling] = []
    runs = _by_section(rows, evidence) if is_vertical else _with_insets(_by_header(rows, evidence), evidence)
    for run in _with_records(runs, evidence):
        records = [row.source for row in run.body if roles[row.position] != "section"]
        labels, sections, memberships, rulings = decide_outline(run.body, evidence, rules)
        header = [row.source for row in run.header]
        if is_vertical:
            memberships = ()
        elif corner := _first_period(run, evidence):
            header, memberships = _as_first_section(corner, header, memberships, run, evidence)
        parts.append(
            Part(header, records, labels, sections, memberships, run.heading, run.notes, run.orders, run.details)
        )
        nesting += rulings
    return parts, nesting


def _first_period(run: _PartRows, evidence: Evidence) -> Cell | None:
    """Return the header's corner, if it names a period and the header is stated again for other periods."""
    marks, roles = evidence.table.marks, evidence.roles
    corner = next((row.filled[0] for row in run.header if not skips(evidence, row) and marks[row.label] & DATED), None)
    restated = (row for row in run.body if roles[row.position] == "section" and row.values > 1)
    return corner if corner and any(marks[row.label] & DATED for row in restated) else None


def _as_first_section(
    corner: Cell, header: list[Row], memberships: Sequence[tuple[RowLabel, ...]], run: _PartRows, evidence: Evidence
) -> tuple[list[Row], list[tuple[RowLabel, ...]]]:
    """Return the header without its corner, and the memberships with the corner as the first period's section."""
    roles, label = evidence.roles, RowLabel(corner, corner.line)
    first = takewhile(lambda row: roles[row.position] != "section" or row.values == 1, run.body)
    count = sum([roles[row.position] != "section" for row in first])
    blanked = [row.with_slots([BLANK if cell is corner else cell for cell in row.slots]) for row in header]
    return blanked, [(label, *own) if at < count else own for at, own in enumerate(memberships)]


def _by_header(rows: list[RowFacts], evidence: Evidence) -> list[_PartRows]:
    """Divide the rows into parts: each new header starts one, and a section row just above it is the heading.

    A header that only repeats the last one is dropped.
    """
    runs, roles = [_PartRows()], evidence.roles
    order: Sequence[int] = ()
    for role, group in groupby(rows, lambda row: roles[row.position]):
        run = runs[-1]
        if role in RECORD_ROLES or role == "section":
            run.body += (added := list(group))
            if order:
                run.orders.update({row.source: order for row in added})
        elif role == "detail" and run.body and roles[run.body[-1].position] in RECORD_ROLES:
            run.details.setdefault(run.body[-1].source, []).extend(cell for row in group for cell in row.filled)
        elif role in ("note", "title", "detail"):
            run.notes += [row.text for row in group]
        elif role == "header" and _repeats(header := _without_repeats(group), run.header):
            order = _order(header, run.header)
        elif role == "header":
            order = ()
            heading = run.body.pop().text if run.body and roles[run.body[-1].position] == "section" else ""
            header = _with_other_levels(header, run.header)
            if run.body or run.header:
                runs.append(run := _PartRows())
            run.header, run.heading = header, heading
    return runs


def _with_other_levels(header: list[RowFacts], earlier: list[RowFacts]) -> list[RowFacts]:
    """Return a later header with the levels of the earlier one that it leaves out.

    Those are all the levels below a new period, or the upper ones that tell the columns apart.
    """
    is_lone = [row.values for row in header] == [1]
    if is_lone and earlier[1:] and earlier[0].values == 1:
        return [*header, *earlier[1:]]
    if len(header) >= len(earlier) or _texts(header[-1]) != _texts(earlier[-1]):
        return header
    whole, width = [*earlier[: -len(header)], *header], len(header[0].source.slots)
    own, told = (len(set(column_paths([row.source.slots for row in rows], width))) for rows in (header, whole))
    return whole if told > own + 1 else header


def _with_insets(runs: list[_PartRows], evidence: Evidence) -> list[_PartRows]:
    """Make a part of each section that is laid across the columns, since their titles are not about its figures."""
    roles, parts = evidence.roles, []
    for run in runs:
        parts.append(run)
        starts = [at for at, row in enumerate(run.body) if roles[row.position] == "section"] if run.header else []
        full = next((row for row in run.body if row.values > 3), None) if starts else None
        spans = [range(start, end) for start, end in pairwise([*starts, len(run.body)]) if end - start > 2]
        insets = [span for span in spans if full and all(_lies_across(run.body[at], full) for at in span[1:])]
        for span in insets:
            heading, *body = run.body[span.start : span.stop]
            parts.append(_PartRows([], body, heading.text, details=run.details))
        for span in reversed(insets):
            del run.body[span.start : span.stop]
    return parts


def _lies_across(row: RowFacts, full: RowFacts) -> bool:
    """Tell whether a row's label covers the first value of a full row, and its one value stops short of the last."""
    slots, (first, last) = row.source.slots, map(full.source.slots.index, (full.filled[1], full.filled[-1]))
    return row.values == 2 and slots[first] is row.filled[0] and slots.index(row.filled[1]) < last - 1


def _by_section(rows: list[RowFacts], evidence: Evidence) -> list[_PartRows]:
    """Divide a vertical table into parts: each section starts one, unless its members are indented under it."""
    runs = [_PartRows()]
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        run, role = runs[-1], evidence.roles[row.position]
        if role == "section" and not (below and inset(evidence, below, row) >= evidence.settings.indent_step):
            runs.append(_PartRows(heading=row.text))
        elif role in ("note", "title", "detail"):
            run.notes.append(row.text)
        elif role == "header" and not run.body:
            run.header.append(row)
        elif role != "dropped":
            run.body.append(row)
    if runs[1:] and (names := _shared_header(runs[0], evidence)):
        runs[0].body = [row for row in runs[0].body if row not in names]
        runs[0].header = names if runs[0].body else []
        for run in runs[1:]:
            run.header = run.header or ([] if run.body and _names_compared(run.body[0], evidence) else names)
    return runs


def _shared_header(first: _PartRows, evidence: Evidence) -> list[RowFacts]:
    """Return the rows above the sections that name the things compared, which every part needs."""
    rows = [] if first.heading else first.header or first.body[:1]
    return rows if rows and _names_compared(rows[-1], evidence) else []


def _names_compared(row: RowFacts, evidence: Evidence) -> bool:
    has_blank_corner = skips(evidence, row) > 0
    is_marked = row.in_head or row.bold_share == 1 or has_blank_corner
    width = row.values + has_blank_corner
    return is_marked and width > 2 and width == evidence.table.most_values


def _without_repeats(rows: Iterable[RowFacts]) -> list[RowFacts]:
    """Return the rows without consecutive repeats. A header row may be written twice, as for a floating copy."""
    runs = groupby(rows, lambda row: [cell.text for cell in row.source.slots])
    return [next(run) for _, run in runs]


def _repeats(rows: list[RowFacts], header: list[RowFacts]) -> bool:
    return bool(header) and set(map(_texts, rows)) <= set(map(_texts, header))


def _order(again: list[RowFacts], header: list[RowFacts]) -> Sequence[int]:
    """Return each title's new column if a repeated header has the same titles in another order, or else nothing."""
    width = len(header[0].source.slots)
    first, now = (column_paths([row.source.slots for row in rows], width) for rows in (header, again))
    if first == now or sorted(first) != sorted(now):
        return ()
    columns = defaultdict[tuple[str, ...], deque[int]](deque)
    for column, path in enumerate(now):
        columns[path].append(column)
    return [columns[path].popleft() for path in first]


def _texts(row: RowFacts) -> tuple[str, ...]:
    return tuple([folded(cell.text) for cell in row.filled])


def _with_records(runs: list[_PartRows], evidence: Evidence) -> list[_PartRows]:
    """Return the parts that have records. The text of any other part becomes notes of its neighbour."""
    kept: list[_PartRows] = []
    loose: list[str] = []
    for run in runs:
        end = len(run.body)
        while end and evidence.roles[run.body[end - 1].position] == "section":
            end -= 1
        run.notes[:0] = [row.text for row in run.body[end:]]
        del run.body[end:]
        if run.body:
            run.notes[:0], loose = loose, []
            kept.append(run)
        else:
            texts = filter(None, [run.heading, *(row.text for row in run.header), *run.notes])
            (kept[-1].notes if kept else loose).extend(texts)
    return kept


class Outline(NamedTuple):
    """How the rows of one part are nested. `Part` describes the attributes of the same names."""

    labels: Mapping[Row, RowLabel] = {}
    sections: Mapping[Row, RowLabel] = {}
    memberships: Sequence[tuple[RowLabel, ...]] = ()
    rulings: Sequence[Ruling] = ()


class _Ancestry(NamedTuple):
    """What the members of a head get from it and from the heads above it."""

    prefix: RowLabel | None = None
    sections: tuple[RowLabel, ...] = ()


def decide_outline(body: list[RowFacts], evidence: Evidence, rules: RuleSet) -> Outline:
    """Decide what each row of `body`, the records, totals and sections of one part, is nested under.

    Each row is tried under the open heads, the nearest first, and closes those that it does not stand under. A head
    whose first member is indented becomes a prefix of labels; any other is a section of its records.
    """
    roles, step = evidence.roles, evidence.settings.indent_step
    if not any(evidence.indents) and all(roles[row.position] != "section" for row in body):
        return Outline()
    labels, sections, memberships, rulings = {}, {}, [], []
    heads: list[Head] = []
    ancestries = [_Ancestry()]  # one for the top, and one for each head that has members
    for row in body:
        role = roles[row.position]
        while heads:
            head = heads[-1]
            if is_open(evidence, row, head):
                rule = rules.first("nest", evidence, branch := BranchFacts(evidence, row, heads, body))
                rulings.append(Ruling("nest", rule.outcome if rule else "beside", rule, evidence, branch))
                if rule and rule.outcome == "under":
                    if not head.members:
                        is_prefix = branch.inset >= step and not _opens_flush(row, evidence)
                        ancestries.append(_descend(ancestries[-1], head.row, is_prefix, evidence))
                    break
            if heads.pop().members:
                ancestries.pop()
        prefix, around = ancestries[-1]
        if role == "section":
            sections[row.source] = _label(row, None, evidence)
        else:
            memberships.append(around)
            if has_label(evidence, row) or (prefix and heads[-1].row.start == row.start):
                if prefix or (evidence.indents and evidence.indents[row.position] and row.dashes):
                    labels[row.source] = _label(row, prefix, evidence)
            elif prefix and role == "record" and not row.source.slots[evidence.table.margin].text:
                labels[row.source] = RowLabel(BLANK, "", prefix, prefix.depth + 1)
        heads[-1:] = with_member(evidence, heads[-1:], row, body[0])
    return Outline(labels, sections, memberships if any(memberships) else (), rulings)


def _opens_flush(row: RowFacts, evidence: Evidence) -> bool:
    """Tell whether a row is a section whose members are not indented. The head above it is then a section too."""
    below = evidence.table.text_rows[row.position + 1 : row.position + 2]
    is_flush = bool(below) and inset(evidence, below[0], row) < evidence.settings.indent_step
    return is_flush and evidence.roles[row.position] == evidence.roles[row.position - 1] == "section"


def _descend(ancestry: _Ancestry, head: RowFacts, is_prefix: bool, evidence: Evidence) -> _Ancestry:
    if is_prefix or ancestry.prefix:  # sections come before the label, so none can lie within a prefix
        outer = ancestry.prefix
        if outer and outer.depth + 1 >= _MOST_PREFIXES:
            outer = outer.parent
        return _Ancestry(_label(head, outer, evidence), ancestry.sections)
    return _Ancestry(ancestry.prefix, (*ancestry.sections[1 - _MOST_SECTIONS :], _label(head, None, evidence)))


def _label(row: RowFacts, parent: RowLabel | None, evidence: Evidence) -> RowLabel:
    if row.values > 1 and evidence.roles[row.position] == "section":
        text = own_text(evidence, row)
    else:
        is_indented = evidence.indents and evidence.indents[row.position]
        marks = evidence.settings.indent_marks.match(row.label) if is_indented else None
        text = (row.label[marks.end() :].strip() if marks else "") or row.label
    return RowLabel(row.filled[0], text, parent, parent.depth + 1 if parent else 0)
