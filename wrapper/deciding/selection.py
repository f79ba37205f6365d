"""Which tables of a page hold data, and of what kind: the stages validity and kind."""

from wrapper.deciding.assembly import Assembled
from wrapper.deciding.plan import Plan, Ruling, ruling_of
from wrapper.facts import Evidence
from wrapper.language import RuleSet
from wrapper.learning.choice import choose_kind
from wrapper.model.taxonomy import DATA_KINDS
from wrapper.scores import kind_scores


def select(table: Assembled, rules: RuleSet, *, classify_rejected: bool) -> Plan:
    evidence, rulings, rejection = table
    is_absorbed = rejection is not None
    if rule := None if is_absorbed else rules.first("validity", evidence):
        rulings = (*rulings, ruling_of(rule, evidence))
        if rule.outcome == "reject":
            rejection = next(iter(rule.values(evidence)), f"rejected by the rule {rule.name}")
    if rejection is not None and not classify_rejected:
        return Plan(evidence, rulings, rejection, is_absorbed=is_absorbed)
    kind, sure = _decide_kind(evidence, rules, accepted=rule is not None and rejection is None)
    if rejection is None and kind.outcome not in DATA_KINDS:
        rejection = f"a {kind.outcome} table"
    return Plan(evidence._replace(kind=kind.outcome), [*rulings, kind], rejection, sure, is_absorbed=is_absorbed)


def _decide_kind(evidence: Evidence, rules: RuleSet, *, accepted: bool) -> tuple[Ruling, bool]:
    """The ruling, and whether it is sure."""
    preferred = None
    for rule in rules.stages["kind"]:
        if (kind := rule.outcome.removeprefix("prefer ")) not in DATA_KINDS and accepted:
            continue
        if rule.holds(evidence, None):
            if kind == rule.outcome:
                return preferred if preferred and kind in DATA_KINDS else ruling_of(rule, evidence), True
            preferred = preferred or ruling_of(rule, evidence, kind)
    probabilities = kind_scores(evidence)
    kind, sure = choose_kind(probabilities, evidence.settings, accepted=accepted)
    if preferred and kind in DATA_KINDS:
        return preferred, True
    return Ruling("kind", kind, None, evidence, probabilities=probabilities), sure
