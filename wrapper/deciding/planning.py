"""Make the plans of a page: decide the stages from `grid` to `doubt` for each of its tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from wrapper.deciding.assembly import Assembled, assemble, batches
from wrapper.deciding.layout import decide_layout, decide_layouts
from wrapper.deciding.plan import Plan, Ruling, ruling_of
from wrapper.facts import Evidence, TableFacts
from wrapper.language import Rule, RuleSet
from wrapper.model.grid import Candidate, Grid
from wrapper.model.taxonomy import DATA_KINDS
from wrapper.model.verdict import Doubt
from wrapper.networks.scores import choose_kind, kind_scores, score_kinds
from wrapper.page.finders import find_blocks, find_tables
from wrapper.page.page import Page


class Planner(NamedTuple):
    """Plans the tables of one page. A rejected table gets a kind only with `classify`, and a layout with `lay_out`."""

    page: Page
    rules: RuleSet
    shape: str
    classify: bool
    lay_out: bool

    def plans(self, highest_wanted: int) -> Iterator[Plan]:
        """Yield a plan for every table. Blocks follow on request, or where the page has no data table."""
        page = self.page
        elements = find_tables(page, self.rules.selectors())
        fields = self._field_tables(len(elements) + 1)
        tables: list[Candidate] = [*elements, *fields]
        has_data = False
        for plan in chain(self.plans_of(elements), map(self._plan_of_fields, fields, self.rules.stages["fields"])):
            has_data = has_data or plan.kept
            yield plan
        if page.settings.blocks or highest_wanted > len(tables):
            yield from self.plans_of(find_blocks(page, tables))
        elif page.settings.blocks_if_none and not has_data:
            blocks = list(self.plans_of(find_blocks(page, tables)))
            yield from blocks if any(block.kept for block in blocks) else ()

    def plans_of(self, candidates: Iterable[Candidate]) -> Iterator[Plan]:
        for tables in batches(assemble(candidates, self.rules, self.page.settings, self.shape)):
            yield from self._plans(tables, self.rules)

    def _field_tables(self, first_index: int) -> list[Grid]:
        if not self.rules.templates:
            return []
        from wrapper.page.finders.fields import find_fields

        return find_fields(self.page, self.rules.templates, first_index)

    def _plan_of_fields(self, grid: Grid, rule: Rule) -> Plan:
        evidence = Evidence.of(TableFacts(grid, self.page.settings, None), self.shape)
        return self._plans([Assembled(evidence, (ruling_of(rule, evidence),))], self.rules.about(grid.markup))[0]

    def _plans(self, tables: Sequence[Assembled], rules: RuleSet) -> list[Plan]:
        plans = select(tables, rules, classify_rejected=self.classify)
        if self.classify:
            plans = [_with_traits(plan, rules) if plan.is_absorbed else plan for plan in plans]
        laid_out = iter(decide_layouts([plan for plan in plans if plan.kept or self.lay_out], rules))
        return [with_doubts(next(laid_out) if plan.kept or self.lay_out else plan, rules) for plan in plans]


def _with_traits(part: Plan, rules: RuleSet) -> Plan:
    """Return the plan of an absorbed table with its traits, if it is of a data kind."""
    is_data = part.kind in DATA_KINDS
    return replace(part, traits=decide_layout(replace(part, rejection=None), rules).traits) if is_data else part


def select(tables: Sequence[Assembled], rules: RuleSet, *, classify_rejected: bool) -> list[Plan]:
    """Decide whether each table holds data, and of what kind."""
    plans = [_with_validity(table, rules) for table in tables]
    ruled = {plan: _ruled_kind(plan, rules) for plan in plans if plan.rejection is None or classify_rejected}
    score_kinds(plan.evidence for plan, (_, is_final) in ruled.items() if not is_final)
    return [_with_kind(plan, *ruled[plan]) if plan in ruled else plan for plan in plans]


def _with_validity(table: Assembled, rules: RuleSet) -> Plan:
    evidence, rulings, rejection = table
    if rejection is None and (rule := rules.first("validity", evidence)):
        rulings = (*rulings, ruling_of(rule, evidence))
        if rule.outcome == "reject":
            rejection = next(iter(rule.values(evidence)), f"rejected by the rule {rule.name}")
        elif any(one.outcome == "expect one" for one in rules.stages["validity"]):
            evidence = evidence._replace(is_pinned=True)
    return Plan(evidence, rulings, rejection, is_absorbed=table.absorbed is not None)


def _is_accepted(plan: Plan) -> bool:
    return plan.rejection is None and bool(plan.rulings) and plan.rulings[-1].stage == "validity"


def _ruled_kind(plan: Plan, rules: RuleSet) -> tuple[Ruling | None, bool]:
    """Return the rules' ruling on the kind, and whether it is final. A preferred kind holds only for a data table."""
    evidence, preferred = plan.evidence, None
    for rule in rules.holding("kind", evidence):
        if (kind := rule.outcome.removeprefix("prefer ")) not in DATA_KINDS and _is_accepted(plan):
            continue
        if kind == rule.outcome:
            return preferred if preferred and kind in DATA_KINDS else ruling_of(rule, evidence), True
        preferred = preferred or ruling_of(rule, evidence, kind)
    return preferred, False


def _with_kind(plan: Plan, ruling: Ruling | None, is_final: bool) -> Plan:
    evidence, rejection, sure = plan.evidence, plan.rejection, True
    if ruling is None or not is_final:
        probabilities = kind_scores(evidence)
        kind, is_likely = choose_kind(probabilities, evidence.settings, accepted=_is_accepted(plan))
        if ruling is None or kind not in DATA_KINDS:
            ruling, sure = Ruling("kind", kind, None, evidence, probabilities=probabilities), is_likely
    if rejection is None and ruling.outcome not in DATA_KINDS:
        rejection = f"a {ruling.outcome} table"
    evidence = evidence._replace(kind=ruling.outcome)
    return Plan(evidence, [*plan.rulings, ruling], rejection, sure, is_absorbed=plan.is_absorbed)


def with_doubts(plan: Plan, rules: RuleSet) -> Plan:
    """Add a doubt for each rule that holds. A table that a rule has rejected was no close call."""
    if not plan.kept and plan.rejection != f"a {plan.kind} table":
        return plan
    evidence = plan.evidence._replace(settled=_settled(plan, rules))
    rulings: list[Ruling] = []
    doubts, warnings = [], []
    for rule in rules.holding("doubt", evidence):
        text, *suggested = rule.values(evidence)
        if not text or any(text == ruling.outcome for ruling in rulings):
            continue
        rulings.append(ruling_of(rule, evidence, text))
        if rule.outcome == "warn":
            warnings.append(text)
        else:
            doubts.append(Doubt(plan.index, text, _rule_for(plan.index, rule.name, *suggested) if suggested else ""))
    return replace(plan, rulings=[*plan.rulings, *rulings], doubts=doubts, warnings=warnings) if rulings else plan


def _settled(plan: Plan, rules: RuleSet) -> set[str]:
    """Return the stages that were decided by a rule from a file that extends the first rule set, such as a user's."""
    if len(rules.layers) < 2:
        return set()
    deciding = (*(ruling.rule for ruling in (*plan.rulings, *plan.nesting)), *plan.row_rules)
    # How a table is transposed is decided later, while it is shaped, so any rule that could decide it counts.
    later = rules.stages["transpose"]
    return {rule.stage for rule in (*deciding, *later) if rule and rule.file not in rules.first_files}


def _rule_for(index: int, name: str, suggestion: str) -> str:
    """Expand a suggestion such as `header: use none` to a whole rule, with a name and for this table alone."""
    stage, _, body = map(str.strip, suggestion.partition(":"))
    if body.startswith("when "):
        condition, use, action = body.removeprefix("when ").rpartition(" use ")
        if " or " in condition:
            condition = f"({condition})"
        body = f"and {condition}{use}{action}"
    return f"{stage} {name}-{index}: when index == {index} {body}"
