"""The rules that a report offers for another reading, and the other readings of a table's header and rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wrapper.deciding.parts import decide_parts
from wrapper.deciding.plan import Plan
from wrapper.explaining.steps import Step, runs_of
from wrapper.facts import Evidence, HeaderFacts
from wrapper.language import RuleSet
from wrapper.language.stages import STAGES
from wrapper.language.syntax import quote
from wrapper.model.grid import Context
from wrapper.model.taxonomy import RECORD_ROLES

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_LONGEST_NAME = 60
_MOST_RUNS = 4
_OTHER_ROLES = {"record": ("note",), "note": ("record", "dropped")}


class OfferedRule(NamedTuple):
    """The content of one offered rule, before its name and condition are written."""

    stage: str
    action: str
    numbers: Sequence[int] = ()
    """The rows, columns or parts that it is about, in order."""
    comment: str = ""


Alternative = tuple[str, Sequence[OfferedRule]]
"""A purpose in words, and the changes that serve it. The first overrules the decision."""


class Offer(NamedTuple):
    purpose: str
    text: str
    numbers: Sequence[int] = ()
    """The rows, columns or parts whose decision it changes."""


class RuleWriter:
    """Writes the rules for the tables of one page."""

    def __init__(self, contexts: Iterable[Context], rules: RuleSet) -> None:
        self._taken = {(rule.stage, rule.name) for own in rules.stages.values() for rule in own}
        # Old pages match ids and classes without regard to case.
        self._uses = Counter(selector.lower() for table in contexts for selector in _selectors(table))

    def write(self, change: OfferedRule, table: Context) -> str:
        stage, action, numbers, comment = change
        condition, name = self._condition(table), f"table-{table.index}"
        # Rules that can stand together have different names.
        if numbers or stage == "trait":
            name = "-".join([name, *re.findall(r"[a-z-]+", action)[1:], *map(str, [*numbers[:1], *numbers[1:][-1:]])])
        if numbers:
            condition += f" and {_number_test(f'{STAGES[stage].scope}.number', numbers)}"
        while (stage, name) in self._taken:
            name += "-again"
        remark = f"    # {comment}\n" if comment else ""
        return f"{stage} {name}:\n    when {condition}\n{remark}    {action}"

    def _condition(self, table: Context) -> str:
        own = (selector for selector in _selectors(table) if self._uses[selector.lower()] == 1)
        return f"matches({quote(selector)})" if (selector := next(own, None)) else f"index == {table.index}"


def _number_test(fact: str, numbers: Sequence[int]) -> str:
    runs = runs_of(numbers)
    if len(runs) > _MOST_RUNS:
        return f"digits({fact}) in [{', '.join(quote(str(number)) for number in numbers)}]"
    tests = [f"{fact} >= {run[0]} and {fact} <= {run[-1]}" if run[1:] else f"{fact} == {run[0]}" for run in runs]
    return f"({' or '.join(tests)})" if tests[1:] else tests[0]


def _selectors(table: Context) -> list[str]:
    names = [("#", "id=", table.attribute("id") or "")]
    names += [
        (".", "class~=", name) for name in dict.fromkeys(re.split(r"[ \t\n\f\r]", table.attribute("class") or ""))
    ]
    return [
        sign + name if _PLAIN_NAME.fullmatch(name) else f"[{test}'{_css_text(name)}']"
        for sign, test, name in names
        if 0 < len(name) <= _LONGEST_NAME
    ]


def _css_text(text: str) -> str:
    """https://www.w3.org/TR/cssom-1/#serialize-a-string"""
    return "".join(one if one.isprintable() and one not in "'\\" else f"\\{ord(one):x} " for one in text)


def other_roles(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    """Yield another role for the step's rows. Records are seldom all wrong, so the last alone gets an offer too."""
    numbers, roles = step.numbers, _roles(plan)
    # Transposed, a total is an attribute like any other.
    now = "record" if plan.kind == "vertical" and step.outcome in RECORD_ROLES else step.outcome
    for some in [numbers, numbers[-1:]] if now == "record" and numbers[1:] else [numbers]:
        for role in _OTHER_ROLES.get(now, ("record", "note")):
            if _gives_valid_parts(plan.evidence, roles | dict.fromkeys(some, role), plan, rules):
                rows = f"these {len(some):,} rows" if some[1:] else f"row {some[0]}"
                noun = f"{role}s" if some[1:] else f"a {role}"
                purpose = f"To leave out {rows}" if role == "dropped" else f"To make {rows} {noun}"
                yield purpose, [OfferedRule("row", f"use {role}", some)]
                break


def other_headers(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    if plan.kind == "vertical" and not plan.evidence.header.span:
        if plan.layout and plan.layout.name_columns:
            yield (
                "To take no column for names",
                [OfferedRule("header", "use none", comment="or, such as: columns 1..2")],
            )
        elif plan.facts.most_values > 1:
            yield "To take the names from column 1", [OfferedRule("header", "use columns 1")]
        return
    for purpose, rows in _headers(plan):
        if changes := _with_header(rows, plan, rules):
            yield purpose, changes


def _headers(plan: Plan) -> Iterator[tuple[str, list[int]]]:
    """Yield each other possible header: its purpose in words, and the numbers of its rows that have text."""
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


def _with_header(rows: Sequence[int], plan: Plan, rules: RuleSet) -> list[OfferedRule]:
    """Return the rules that make these rows the header, or none if the table would not come out valid."""
    # The row rules look at the header. Where they would now start a part, the rows get rules of their own.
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
    if not _gives_valid_parts(evidence, after, plan, rules):
        return []
    action = "use none" if not rows else f"use rows {rows[0]}" + (f"..{rows[-1]}" if rows[1:] else "")
    return [OfferedRule("header", action), *(OfferedRule("row", f"use {role}", own) for role, own in pinned.items())]


def _roles(plan: Plan) -> dict[int, str]:
    return {row.number: role for row, role in zip(plan.facts.text_rows, plan.evidence.roles, strict=True)}


def _gives_valid_parts(evidence: Evidence, roles: Mapping[int, str], plan: Plan, rules: RuleSet) -> bool:
    assert plan.layout
    evidence = evidence._replace(roles=list(roles.values()), memo={})
    parts, _ = decide_parts(evidence, frozenset(), rules)
    return 0 < len(parts) <= len(plan.layout.parts) and not any(
        role in RECORD_ROLES and plan.evidence.roles[at] not in RECORD_ROLES and number < evidence.header.header_start
        for at, (number, role) in enumerate(roles.items())
    )
