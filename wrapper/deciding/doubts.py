"""The doubt stage: every rule that holds says where another reading was close."""

from dataclasses import replace

from wrapper.deciding.plan import Plan, ruling_of
from wrapper.language import RuleSet
from wrapper.model.doubt import Doubt


def with_doubts(plan: Plan, rules: RuleSet) -> Plan:
    """A table that a rule has rejected was no close call."""
    if not plan.kept and plan.rejection != f"a {plan.kind} table":
        return plan
    evidence = plan.evidence
    rulings, doubts, warnings = [], [], []
    for rule in rules.stages["doubt"]:
        if not rule.holds(evidence, None):
            continue
        text, *suggested = rule.values(evidence)
        rulings.append(ruling_of(rule, evidence, text))
        if rule.outcome == "warn":
            warnings.append(text)
        else:
            doubts.append(Doubt(plan.index, text, _rule_for(plan.index, rule.name, *suggested) if suggested else ""))
    return replace(plan, rulings=[*plan.rulings, *rulings], doubts=doubts, warnings=warnings) if rulings else plan


def _rule_for(index: int, name: str, suggestion: str) -> str:
    """`header: use none` becomes a whole rule, with a name and for this table alone."""
    stage, _, body = map(str.strip, suggestion.partition(":"))
    body = f"and {body.removeprefix('when ')}" if body.startswith("when ") else body
    return f"{stage} {name}-{index}: when index == {index} {body}"
