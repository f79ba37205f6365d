"""Other readings of a table's header and rows, each of which leaves it records and cuts no new part off it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from wrapper.deciding import Plan
from wrapper.deciding.parts import decide_parts
from wrapper.explaining.steps import Step
from wrapper.facts import Evidence, HeaderFacts
from wrapper.language import RuleSet
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.reporting.offers import Change, Reading

_OTHER_ROLES = {"record": ("note",), "note": ("record", "dropped")}


def other_roles(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Reading]:
    """For all the rows of the step. Records are seldom all wrong, so also for the last of them alone."""
    numbers, roles = step.numbers, _roles(plan)
    # Transposed, a total is an attribute like any other.
    now = "record" if plan.kind == "vertical" and step.outcome in RECORD_ROLES else step.outcome
    for some in [numbers, numbers[-1:]] if now == "record" and numbers[1:] else [numbers]:
        for role in _OTHER_ROLES.get(now, ("record", "note")):
            if _is_sound(plan.evidence, roles | dict.fromkeys(some, role), plan, rules):
                rows = f"these {len(some):,} rows" if some[1:] else f"row {some[0]}"
                noun = f"{role}s" if some[1:] else f"a {role}"
                purpose = f"To leave out {rows}" if role == "dropped" else f"To make {rows} {noun}"
                yield purpose, [Change("row", f"use {role}", some)]
                break


def other_headers(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Reading]:
    if plan.kind == "vertical" and not plan.evidence.header.span:
        if plan.layout and plan.layout.name_columns:
            yield "To take no column for names", [Change("header", "use none", comment="or, such as: columns 1..2")]
        elif plan.facts.most_values > 1:
            yield "To take the names from column 1", [Change("header", "use columns 1")]
        return
    for purpose, rows in _headers(plan):
        if changes := _with_header(rows, plan, rules):
            yield purpose, changes


def _headers(plan: Plan) -> Iterator[tuple[str, list[int]]]:
    """With the rows of each that have text."""
    roles, header = _roles(plan), [row.number for row in plan.evidence.header.rows]
    if not header:
        first = [number for number, role in roles.items() if role in RECORD_ROLES][:1]
        yield from ((f"To make row {number} the header", [number]) for number in first)
        return
    if header[1:]:
        yield f"To take the titles from row {header[-1]} alone", header[-1:]
        yield f"To end the header above row {header[-1]}", header[:-1]
    for below in [number for number in roles if number > header[-1]][:1]:
        yield f"To add row {below} to the header", [*header, below]
    yield "To read the table without a header", []


def _with_header(rows: Sequence[int], plan: Plan, rules: RuleSet) -> list[Change]:
    """The row rules look at the header. Where they would now start a part, the rows get rules of their own."""
    span = range(rows[0] - 1, rows[-1]) if rows else range(0)
    evidence = plan.evidence._replace(header=HeaderFacts(plan.facts, span), memo={})
    before, after = _roles(plan), dict.fromkeys(_roles(plan), "header")
    old_header = plan.evidence.header.span
    pinned: dict[str, list[int]] = defaultdict(list)
    for row in (row for row in plan.facts.text_rows if row.number - 1 not in span):
        rule = rules.first("row", evidence, row)
        role = wanted = rule.outcome if rule else "record"
        if row.number <= span.start and role in (*RECORD_ROLES, "header"):
            wanted = "note"
        elif row.number - 1 in old_header:
            wanted = "record" if role == "header" else role
        elif role == "header" or (rows and before[row.number] == "header"):
            wanted = before[row.number]
        if wanted != role:
            pinned[wanted].append(row.number)
        after[row.number] = wanted
    if not _is_sound(evidence, after, plan, rules):
        return []
    action = "use none" if not rows else f"use rows {rows[0]}" + (f"..{rows[-1]}" if rows[1:] else "")
    return [Change("header", action), *(Change("row", f"use {role}", own) for role, own in pinned.items())]


def _roles(plan: Plan) -> dict[int, str]:
    return {row.number: role for row, role in zip(plan.facts.text_rows, plan.evidence.roles, strict=True)}


def _is_sound(evidence: Evidence, roles: Mapping[int, str], plan: Plan, rules: RuleSet) -> bool:
    assert plan.layout
    evidence = evidence._replace(roles=list(roles.values()), memo={})
    parts, _ = decide_parts(evidence, frozenset(), rules)
    return 0 < len(parts) <= len(plan.layout.parts) and not any(
        role in RECORD_ROLES and plan.evidence.roles[at] not in RECORD_ROLES and number < evidence.header.header_start
        for at, (number, role) in enumerate(roles.items())
    )
