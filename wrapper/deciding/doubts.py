"""The doubt stage: every rule that holds says where another reading was close."""

from dataclasses import replace

from wrapper.deciding.plan import Plan, Ruling, ruling_of
from wrapper.language import RuleSet
from wrapper.model.doubt import Doubt


def with_doubts(plan: Plan, rules: RuleSet) -> Plan:
    """A table that a rule has rejected was no close call."""
    if not plan.kept and plan.rejection != f"a {plan.kind} table":
        return plan
    evidence = plan.evidence._replace(settled=_settled(plan, rules))
    rulings: list[Ruling] = []
    doubts, warnings = [], []
    for rule in rules.stages["doubt"]:
        if not rule.holds(evidence, None):
            continue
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
    """The stages that a file decided which extends the one with the first rules."""
    if len(rules.layers) < 2:
        return set()
    deciding = (*(ruling.rule for ruling in (*plan.rulings, *plan.nesting)), *plan.row_rules)
    # How a table is transposed is decided later, while it is shaped, so any rule that could decide it counts.
    later = rules.stages["transpose"]
    return {rule.stage for rule in (*deciding, *later) if rule and rule.file not in rules.first_files}


def _rule_for(index: int, name: str, suggestion: str) -> str:
    """`header: use none` becomes a whole rule, with a name and for this table alone."""
    stage, _, body = map(str.strip, suggestion.partition(":"))
    if body.startswith("when "):
        condition, use, action = body.removeprefix("when ").rpartition(" use ")
        body = f"and {f'({condition})' if ' or ' in condition else condition}{use}{action}"
    return f"{stage} {name}-{index}: when index == {index} {body}"
