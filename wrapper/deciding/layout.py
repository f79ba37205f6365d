"""What each row of a table is, and what the table is called: the stages from header to trait."""

from collections.abc import Iterator
from typing import NamedTuple

from wrapper.deciding.assembly import span_of
from wrapper.deciding.parts import decide_parts
from wrapper.deciding.plan import Plan, Ruling, decide_traits, ruling_of
from wrapper.facts import Evidence, HeaderFacts
from wrapper.language import Rule, RuleSet
from wrapper.model import regrid
from wrapper.model.layout import Layout
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.networks.scores import KIND_SCORES


class _Rows(NamedTuple):
    """The outcome of the stages header, indent and row."""

    evidence: Evidence
    rulings: tuple[Ruling, ...] = ()
    name_columns: range = range(1)
    rules: tuple[Rule | None, ...] = ()


def decide_layout(plan: Plan, rules: RuleSet) -> Plan:
    rows, rejection = _Rows(_read_whole(plan.evidence)), plan.rejection
    if plan.kept:
        rows = _decide_roles(_decide_indents(_decide_header(rows.evidence, rules), rules), rules)
        if set(rows.evidence.roles).isdisjoint(RECORD_ROLES):
            rejection = "no records"
    evidence, table = rows.evidence, rows.evidence.table
    titling = _first_text("title", evidence, rules)
    title = titling[0].outcome if titling and titling[0].rule and titling[0].rule.outcome != "none" else None
    noting = list(_all_lines("note", evidence, rules, {title}))
    caption = [table.place.caption] if table.place.caption not in ("", title) else []
    notes = [*caption, *(ruling.outcome for ruling in noting)]
    title_rows = frozenset([row.source for row in evidence.rows_of("title") if row.text == title])
    rulings = [*plan.rulings, *rows.rulings, *titling, *noting]
    if rejection is not None:
        layout = Layout(table.grid, plan.kind, title, notes, title_rows=title_rows)
        return Plan(evidence, rulings, rejection, plan.sure, layout, rows.rules, is_absorbed=plan.is_absorbed)
    evidence = evidence._replace(captions=[*notes, title or ""])
    measuring = _first_text("measure", evidence, rules)
    statement = measuring[0].outcome if measuring else ""
    if is_assumed := any(one.rule and one.rule.outcome == "assume" for one in measuring):
        evidence = evidence._replace(assumption=statement)
    footnoting = list(_all_lines("footnote", evidence, rules, {title, *notes}))
    traits, trait_rules = decide_traits(evidence, rules)
    is_vertical = plan.kind == "vertical"
    parts, nesting = decide_parts(evidence, title_rows, rules)
    layout = Layout(
        table.grid,
        plan.kind,
        title,
        notes,
        header=evidence.header.span,
        title_rows=title_rows,
        parts=parts,
        label_columns=1 if is_vertical else evidence.header.label_columns,
        name_columns=rows.name_columns,
        has_blocks=(not is_vertical or table.label_pairs > 1) and "splitted" in traits,
        statement=statement,
        is_assumed=is_assumed,
        footnotes=[ruling.outcome for ruling in footnoting],
    )
    rulings += [*measuring, *footnoting, *(ruling_of(rule, evidence) for rule in trait_rules)]
    return Plan(evidence, rulings, None, plan.sure, layout, rows.rules, traits, nesting)


def under_header(evidence: Evidence, rules: RuleSet) -> Evidence:
    """Return the evidence with the indents of its rows, as training needs it."""
    return _decide_indents(_Rows(evidence), rules).evidence


def _read_whole(evidence: Evidence) -> Evidence:
    """A glance was enough to select the table. If that cut some cells short, it is measured afresh."""
    table = evidence.table
    if table.grid.is_whole:
        return evidence
    memo: dict[object, object] = {key: value for key, value in evidence.memo.items() if key == KIND_SCORES}
    return Evidence.of(table.of_grid(regrid.whole(table.grid)), evidence.shape)._replace(kind=evidence.kind, memo=memo)


def _decide_header(evidence: Evidence, rules: RuleSet) -> _Rows:
    rule, table = rules.first("header", evidence), evidence.table
    if rule is None:
        return _Rows(evidence)
    if rule.outcome == "none":
        return _Rows(evidence, (ruling_of(rule, evidence),), range(0))
    first, last = rule.values(evidence)
    span = span_of(first, last, table.rows if rule.outcome == "rows" else table.columns)
    rulings = (ruling_of(rule, evidence, f"{rule.outcome} {span.start + 1}..{span.stop}" if span else "none"),)
    if rule.outcome == "columns":
        return _Rows(evidence, rulings, span)
    return _Rows(evidence._replace(header=HeaderFacts(table, span or range(0))), rulings)


def _decide_indents(rows: _Rows, rules: RuleSet) -> _Rows:
    evidence = rows.evidence
    if (rule := rules.first("indent", evidence)) is None:
        return rows
    ruling = ruling_of(rule, evidence, "none" if rule.outcome == "none" else "measured")
    for measure in rule.actions[0].arguments:
        evidence = evidence._replace(indents=[measure.evaluate(evidence, row) for row in evidence.table.text_rows])
    return _Rows(evidence, (*rows.rulings, ruling), rows.name_columns)


def _decide_roles(rows: _Rows, rules: RuleSet) -> _Rows:
    evidence, first = rows.evidence, rules.first
    start, end = evidence.header.header_start, evidence.header.header_end
    roles, deciding = [], []
    for row in evidence.table.text_rows:
        in_header = start <= row.number <= end
        rule = None if in_header else first("row", evidence, row)
        role = rule.outcome if rule else "header" if in_header else "record"
        if row.number < start and role in (*RECORD_ROLES, "header"):  # it would start a table of its own
            rule, role = None, "note"
        deciding.append(rule)
        roles.append(role)
    return _Rows(evidence._replace(roles=roles), rows.rulings, rows.name_columns, tuple(deciding))


def _first_text(stage: str, evidence: Evidence, rules: RuleSet) -> list[Ruling]:
    """The ruling of the first rule that gives a text or says `none`, if there is one."""
    for rule in rules.stages[stage]:
        if not rule.holds(evidence, None):
            continue
        if rule.outcome == "none":
            return [ruling_of(rule, evidence)]
        if text := rule.values(evidence)[0]:
            return [ruling_of(rule, evidence, text)]
    return []


def _all_lines(stage: str, evidence: Evidence, rules: RuleSet, said: set[str | None]) -> Iterator[Ruling]:
    for rule in rules.stages[stage]:
        for line in rule.values(evidence)[0].split("\n") if rule.holds(evidence, None) else ():
            if line and line not in said:
                said.add(line)
                yield ruling_of(rule, evidence, line)
