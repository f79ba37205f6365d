"""For each decision, the rules that would decide otherwise. `benchmarks/offers.py` tries them on real pages."""

import re
from collections.abc import Callable, Iterator

from wrapper.bundled import bundled_name
from wrapper.deciding.layout import decide_layout
from wrapper.deciding.plan import Plan
from wrapper.explaining.inspection import Inspection
from wrapper.explaining.report.elements import KIND_WORDS, TRAIT_WORDS
from wrapper.explaining.report.offers import Alternative, Offer, OfferedRule, RuleWriter, other_headers, other_roles
from wrapper.explaining.steps import Step
from wrapper.facts import Evidence
from wrapper.language import RuleSet
from wrapper.model.fields import FIELDS
from wrapper.model.taxonomy import BLOCK_MARKUPS, DATA_KINDS

# By stage and outcome, the purpose and the action of the other reading. `*` stands for any other outcome.
_OPPOSITES = {
    ("grid", "*"): ("To read the grid as it stands on the page", "use rows 1..rows columns 1..columns"),
    ("nest", "under"): ("To put these rows under no other", "use beside"),
    ("nest", "beside"): ("To put these rows under the nearest head", "use under"),
    ("title", "*"): ("To give a title of your own", 'use "Your title"'),
    ("measure", "none"): ("To state a scale of your own", 'use "in thousands"'),
    ("measure", "*"): ("To give the numbers no scale", "use none"),
    ("combine", "together"): ("To keep these columns apart", "use apart"),
    ("combine", "apart"): ("To combine each with the column to its left", "use together"),
    ("fill", "none"): ("To fill the blanks from above", "use down"),
    ("fill", "down"): ("To leave the blanks", "use none"),
    ("unpivot", "label"): ("To un-pivot these columns too", "use value"),
    ("unpivot", "value"): ("To keep these columns as labels", "use label"),
    ("type", "text"): ("To read numbers", "use number"),
    ("type", "*"): ("To keep the values as text", "use text"),
    ("columns", "*"): ("To keep all the columns", 'drop ""'),
}
_KEEP_BLOCKS = "# Else blocks are searched only on a page without data tables.\nset blocks = true"
_CUMULATIVE = ("note", "footnote")
_LIST_SEPARATOR = re.compile(r", |\n")


class Overruler:
    """Makes the offers for the tables of one page. It has none for a stage that it does not know."""

    def __init__(self, inspection: Inspection) -> None:
        self._rules = inspection.rules
        self._writer = RuleWriter(inspection.contexts, inspection.rules)
        plans = [account.plan for account in inspection.accounts]
        self._has_fallback_blocks = any(
            plan.kept and plan.facts.grid.markup in BLOCK_MARKUPS and not plan.evidence.settings.blocks
            for plan in plans
        )

    def offers(self, step: Step, plan: Plan) -> list[Offer]:
        if step.stage == "doubt":
            return [self.other_reading(step.suggestion, plan)] if step.suggestion else []
        if plan.facts.markup.startswith(FIELDS):
            return []  # its own rule says how it is read
        if step.stage in _CUMULATIVE:
            return list(_disabling(step, self._rules))
        if not plan.kept and step.stage not in ("grid", "join", "validity"):
            return []  # nothing else matters until it is kept
        readings = _READINGS.get(step.stage, _opposite)(step, plan, self._rules)
        return [self._offer(reading, plan) for reading in readings]

    def other_reading(self, suggestion: str, plan: Plan) -> Offer:
        """Return the offer for the rule that a doubt suggests."""
        return Offer("For the other reading", self._rule_text([suggestion], plan))

    def _offer(self, reading: Alternative, plan: Plan) -> Offer:
        purpose, changes = reading
        texts = [self._writer.write(change, plan.facts.context) for change in changes]
        return Offer(purpose, self._rule_text(texts, plan), changes[0].numbers)

    def _rule_text(self, texts: list[str], plan: Plan) -> str:
        ends_search = self._has_fallback_blocks and not plan.kept and plan.facts.grid.markup not in BLOCK_MARKUPS
        return "\n\n".join([*texts, _KEEP_BLOCKS] if ends_search else texts)


def _disabling(step: Step, rules: RuleSet) -> Iterator[Offer]:
    """Yield an offer to disable every rule that gives the line, since no rule can take back what another adds."""
    holding = rules.holding(step.stage, step.evidence)
    giving = [rule for rule in holding if step.outcome in rule.values(step.evidence)[0].split("\n")]
    if giving and all(bundled_name(rule.file) for rule in giving):
        yield Offer(
            "To take no such lines, for any table", "\n".join(f"disable {one.stage} {one.name}" for one in giving)
        )


def _opposite(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    if other := _OPPOSITES.get((step.stage, step.outcome)) or _OPPOSITES.get((step.stage, "*")):
        yield other[0], [OfferedRule(step.stage, other[1], step.numbers)]


def _other_join(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    if step.evidence.table.context.index == plan.index and step.outcome != "none":  # it is about the later table
        yield "To keep it apart from the table before", [OfferedRule("join", "use none")]


def _other_validity(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    if plan.kept:
        yield "To leave the table out", [OfferedRule("validity", 'reject "not wanted"')]
    elif plan.facts.text_rows and not plan.is_absorbed:
        changes = [OfferedRule("validity", "accept")]
        if plan.row_rules or sum(row.values == plan.facts.most_values for row in plan.facts.text_rows) < 2:
            # Else it could still have no records.
            changes += [OfferedRule("header", "use none"), OfferedRule("row", "use record")]
        yield "To keep the table", changes


def _other_kinds(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    for kind in DATA_KINDS:
        evidence = Evidence.of(plan.facts, plan.evidence.shape)._replace(kind=kind)
        if kind != plan.kind and decide_layout(Plan(evidence, ()), rules).kept:  # it may have no records
            yield f"To read it with {KIND_WORDS[kind]}", [OfferedRule("kind", f"use {kind}")]


def _other_indent(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    parts = plan.layout.parts if plan.layout else ()
    # In a vertical table, only its indented members keep a section from starting a part.
    would_divide = plan.kind == "vertical" and any(part.sections for part in parts)
    if any(part.labels for part in parts) and not would_divide:
        yield "To ignore how the labels are set in", [OfferedRule("indent", "use none")]


def _other_transposition(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    if step.outcome != "one-record":
        yield "To get one record", [OfferedRule("transpose", "use one-record", step.numbers)]
    elif several := [part.number for part in step.subjects if part.several_share]:
        yield "To get a record for each column of values", [OfferedRule("transpose", "use many-records", several)]


def _other_split(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    if step.outcome != "whole":
        yield "To leave the values whole", [OfferedRule("split", "use whole", step.numbers)]
    elif listing := sorted({column.number for column in step.subjects if column.split_share(_LIST_SEPARATOR)}):
        yield (
            "To give each item of a list a row",
            [OfferedRule("split", f"use rows at /{_LIST_SEPARATOR.pattern}/", listing)],
        )


def _other_traits(step: Step, plan: Plan, rules: RuleSet) -> Iterator[Alternative]:
    trait = step.odds[0][0] if step.odds else step.outcome.removeprefix("not ")
    if trait in plan.trait_names:
        yield f"To take back “{TRAIT_WORDS[trait]}”", [OfferedRule("trait", f"use not {trait}")]
    else:
        yield f"To say that it has {TRAIT_WORDS[trait]}", [OfferedRule("trait", f"use {trait}")]


_READINGS: dict[str, Callable[[Step, Plan, RuleSet], Iterator[Alternative]]] = {
    "join": _other_join,
    "validity": _other_validity,
    "kind": _other_kinds,
    "header": other_headers,
    "indent": _other_indent,
    "row": other_roles,
    "trait": _other_traits,
    "transpose": _other_transposition,
    "split": _other_split,
}
