"""What each row of a table is, and what the table is called: the stages from header to trait."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wrapper.deciding.assembly import span_of
from wrapper.deciding.parts import decide_parts
from wrapper.deciding.plan import Plan, Ruling, decide_traits, ruling_of
from wrapper.facts import Evidence, HeaderFacts
from wrapper.language import Rule, RuleSet
from wrapper.model import regrid
from wrapper.model.grid import Row
from wrapper.model.layout import Layout
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.networks.scores import KIND_SCORES


class _Rows(NamedTuple):
    """The outcome of the stages header, indent and row."""

    evidence: Evidence
    rulings: tuple[Ruling, ...] = ()
    name_columns: range = range(1)
    rules: tuple[Rule | None, ...] = ()


class _Captions(NamedTuple):
    """The outcome of the stages title, note, measure and footnote."""

    evidence: Evidence
    rulings: list[Ruling]
    title: str | None
    notes: list[str]
    statement: str = ""
    footnotes: Sequence[str] = ()


def decide_layouts(plans: Sequence[Plan], rules: RuleSet) -> list[Plan]:
    """Return the plans with their layouts. A rejected table gets only its title and notes.

    Each stage is decided for all the tables before the next stage begins.
    """
    rows = [_Rows(_read_whole(plan.evidence)) for plan in plans]
    for stage in (_decide_header, _decide_indents, _decide_roles):
        rows = [stage(own, rules) if plan.kept else own for plan, own in zip(plans, rows, strict=True)]
    are_kept = [not set(own.evidence.roles).isdisjoint(RECORD_ROLES) for own in rows]
    captions = [_decide_title(own.evidence, rules) for own in rows]
    captions = [_decide_notes(own, rules) for own in captions]
    captions = [_decide_measure(own, rules) if kept else own for own, kept in zip(captions, are_kept, strict=True)]
    return [
        _laid_out(plan, own, named, rules) if kept else _rejected(plan, own, named)
        for kept, plan, own, named in zip(are_kept, plans, rows, captions, strict=True)
    ]


def decide_layout(plan: Plan, rules: RuleSet) -> Plan:
    return decide_layouts([plan], rules)[0]


def _rejected(plan: Plan, rows: _Rows, captions: _Captions) -> Plan:
    evidence, rulings = captions.evidence, [*plan.rulings, *rows.rulings, *captions.rulings]
    layout = Layout(evidence.table.grid, plan.kind, captions.title, captions.notes, title_rows=_title_rows(captions))
    rejection = "no records" if plan.kept else plan.rejection
    return Plan(evidence, rulings, rejection, plan.sure, layout, rows.rules, is_absorbed=plan.is_absorbed)


def _laid_out(plan: Plan, rows: _Rows, captions: _Captions, rules: RuleSet) -> Plan:
    evidence, title_rows, is_vertical = captions.evidence, _title_rows(captions), plan.kind == "vertical"
    traits, trait_rules = decide_traits(evidence, rules)
    parts, nesting = decide_parts(evidence, title_rows, rules)
    layout = Layout(
        evidence.table.grid,
        plan.kind,
        captions.title,
        captions.notes,
        header=evidence.header.span,
        title_rows=title_rows,
        parts=parts,
        margin=evidence.table.margin,
        label_columns=1 if is_vertical else evidence.header.label_columns,
        name_columns=rows.name_columns,
        has_blocks=(not is_vertical or evidence.table.label_pairs > 1) and "splitted" in traits,
        statement=captions.statement,
        is_assumed=bool(evidence.assumption),
        footnotes=captions.footnotes,
    )
    rulings = [*plan.rulings, *rows.rulings, *captions.rulings, *(ruling_of(rule, evidence) for rule in trait_rules)]
    return Plan(evidence, rulings, None, plan.sure, layout, rows.rules, traits, nesting)


def _title_rows(captions: _Captions) -> frozenset[Row]:
    return frozenset([row.source for row in captions.evidence.rows_of("title") if row.text == captions.title])


def with_indents(evidence: Evidence, rules: RuleSet) -> Evidence:
    """Return the evidence with the indents of its rows decided. Training uses this."""
    return _decide_indents(_Rows(evidence), rules).evidence


def _read_whole(evidence: Evidence) -> Evidence:
    """Return evidence for the whole table, measured afresh if the glance that selected it cut some cells short."""
    table = evidence.table
    if table.grid.is_whole:
        return evidence
    memo: dict[object, object] = {key: value for key, value in evidence.memo.items() if key == KIND_SCORES}
    return Evidence.of(table.of_grid(regrid.whole(table.grid)), evidence.shape)._replace(kind=evidence.kind, memo=memo)


def _decide_header(rows: _Rows, rules: RuleSet) -> _Rows:
    evidence, table = rows.evidence, rows.evidence.table
    if (rule := rules.first("header", evidence)) is None:
        return rows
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
    evidence, table = rows.evidence, rows.evidence.table
    start, end = table.position_of(evidence.header.header_start), table.position_of(evidence.header.header_end + 1)
    deciding = rules.first_of_each("row", evidence, table.text_rows[:start] + table.text_rows[end:])
    deciding[start:start] = [None] * (end - start)
    roles = [rule.outcome if rule else "record" for rule in deciding]
    roles[start:end] = ["header"] * (end - start)
    for at in range(start):
        if roles[at] in (*RECORD_ROLES, "header"):  # it would start a table of its own
            deciding[at], roles[at] = None, "note"
    return _Rows(evidence._replace(roles=roles), rows.rulings, rows.name_columns, tuple(deciding))


def _decide_title(evidence: Evidence, rules: RuleSet) -> _Captions:
    rulings = _first_text("title", evidence, rules)
    title = rulings[0].outcome if rulings and rulings[0].rule and rulings[0].rule.outcome != "none" else None
    caption = evidence.table.place.caption
    return _Captions(evidence, rulings, title, [] if caption in ("", title) else [caption])


def _decide_notes(captions: _Captions, rules: RuleSet) -> _Captions:
    evidence, rulings, title, notes, *_ = captions
    noting = list(_all_lines("note", evidence, rules, {title}))
    return _Captions(evidence, rulings + noting, title, notes + [ruling.outcome for ruling in noting])


def _decide_measure(captions: _Captions, rules: RuleSet) -> _Captions:
    """Decide the statement of scale, and the footnotes, which may qualify it."""
    evidence, rulings, title, notes, *_ = captions
    evidence = evidence._replace(captions=[*notes, title or ""])
    measuring = _first_text("measure", evidence, rules)
    statement = measuring[0].outcome if measuring else ""
    if any(one.rule and one.rule.outcome == "assume" for one in measuring):
        evidence = evidence._replace(assumption=statement)
    footnoting = list(_all_lines("footnote", evidence, rules, {title, *notes}))
    footnotes = [ruling.outcome for ruling in footnoting]
    return _Captions(evidence, rulings + measuring + footnoting, title, notes, statement, footnotes)


def _first_text(stage: str, evidence: Evidence, rules: RuleSet) -> list[Ruling]:
    """Return the ruling of the first rule that gives a text or says `none`, in a list that is empty if none does."""
    for rule in rules.holding(stage, evidence):
        if rule.outcome == "none":
            return [ruling_of(rule, evidence)]
        if text := rule.values(evidence)[0]:
            return [ruling_of(rule, evidence, text)]
    return []


def _all_lines(stage: str, evidence: Evidence, rules: RuleSet, said: set[str | None]) -> Iterator[Ruling]:
    for rule in rules.holding(stage, evidence):
        for line in rule.values(evidence)[0].split("\n"):
            if line and line not in said:
                said.add(line)
                yield ruling_of(rule, evidence, line)
