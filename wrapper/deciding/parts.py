"""Algorithm 4: a table that is made of several tables gives each on its own."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from wrapper.deciding.outline import decide_outline
from wrapper.deciding.plan import Ruling
from wrapper.facts import Evidence, RowFacts
from wrapper.facts.branch import inset
from wrapper.language import RuleSet
from wrapper.model.draft import column_paths
from wrapper.model.grid import Row
from wrapper.model.layout import Part
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.model.text import folded


@dataclass(eq=False)
class _Run:
    """The rows of a part, while they are gathered."""

    header: list[RowFacts] = field(default_factory=list)
    body: list[RowFacts] = field(default_factory=list)
    """Records, totals and the sections among them."""
    heading: str = ""
    notes: list[str] = field(default_factory=list)
    orders: dict[Row, Sequence[int]] = field(default_factory=dict)


def decide_parts(evidence: Evidence, title_rows: frozenset[Row], rules: RuleSet) -> tuple[list[Part], list[Ruling]]:
    """The parts, and the rulings on what their rows stand under."""
    roles, is_vertical = evidence.roles, evidence.kind == "vertical"
    rows = evidence.table.text_rows
    if title_rows:
        rows = [row for row in rows if row.source not in title_rows]
    parts: list[Part] = []
    nesting: list[Ruling] = []
    for run in _with_records(_by_section(rows, evidence) if is_vertical else _by_header(rows, evidence), evidence):
        records = [row.source for row in run.body if roles[row.position] != "section"]
        labels, sections, memberships, rulings = decide_outline(run.body, evidence, rules)
        header, memberships = [row.source for row in run.header], () if is_vertical else memberships
        parts.append(Part(header, records, labels, sections, memberships, run.heading, run.notes, run.orders))
        nesting += rulings
    return parts, nesting


def _by_header(rows: list[RowFacts], evidence: Evidence) -> list[_Run]:
    """A header unlike the last one starts a part, headed by the section row above it. A repeated header goes."""
    runs, roles = [_Run()], evidence.roles
    order: Sequence[int] = ()
    for role, group in groupby(rows, lambda row: roles[row.position]):
        run = runs[-1]
        if role in RECORD_ROLES or role == "section":
            run.body += (added := list(group))
            if order:
                run.orders.update({row.source: order for row in added})
        elif role in ("note", "title"):
            run.notes += [row.text for row in group]
        elif role == "header" and _repeats(header := _once(group), run.header):
            order = _order(header, run.header)
        elif role == "header":
            order = ()
            heading = run.body.pop().text if run.body and roles[run.body[-1].position] == "section" else ""
            if run.body or run.header:
                runs.append(run := _Run())
            run.header, run.heading = header, heading
    return runs


def _by_section(rows: list[RowFacts], evidence: Evidence) -> list[_Run]:
    """In a vertical table a section starts a part, unless its members are indented under it."""
    runs = [_Run()]
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        run, role = runs[-1], evidence.roles[row.position]
        if role == "section" and not (below and inset(evidence, below, row) >= evidence.settings.indent_step):
            runs.append(_Run(heading=row.text))
        elif role in ("note", "title"):
            run.notes.append(row.text)
        elif role == "header" and not run.body:
            run.header.append(row)
        elif role != "dropped":
            run.body.append(row)
    return runs


def _once(rows: Iterable[RowFacts]) -> list[RowFacts]:
    """A header row may be written twice, as for a floating copy."""
    runs = groupby(rows, lambda row: [cell.text for cell in row.source.slots])
    return [next(run) for _, run in runs]


def _repeats(rows: list[RowFacts], header: list[RowFacts]) -> bool:
    return bool(header) and set(map(_texts, rows)) <= set(map(_texts, header))


def _order(again: list[RowFacts], header: list[RowFacts]) -> Sequence[int]:
    """If a repeated header has the same titles in other columns, then for each title its new column."""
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


def _with_records(runs: list[_Run], evidence: Evidence) -> list[_Run]:
    """The text of a part without records is kept as notes of its neighbour."""
    kept: list[_Run] = []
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
