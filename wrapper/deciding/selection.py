"""Which tables of a page hold data, and of what kind: the stages grid, validity and kind."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wrapper.deciding.plan import Plan, Ruling, ruling_of
from wrapper.facts import Evidence, TableFacts
from wrapper.language import Rule, RuleSet
from wrapper.learning.choice import choose_kind
from wrapper.model import regrid
from wrapper.model.grid import Candidate, Grid
from wrapper.model.taxonomy import DATA_KINDS
from wrapper.scores import kind_scores
from wrapper.settings import Settings


def select_tables(
    candidates: Iterable[Candidate], rules: RuleSet, settings: Settings, shape: str, *, classify_rejected: bool
) -> Iterator[Plan]:
    """Each plan waits for the next table, which may take it for its header."""
    last: Plan | None = None
    for candidate in candidates:
        evidence = Evidence.of(TableFacts(candidate, settings, last.facts.candidate if last else None), shape)
        rulings = []
        if (rule := rules.first("grid", evidence)) and (grid := _regridded(rule, evidence)):
            rulings.append(ruling_of(rule, evidence))
            evidence = Evidence.of(evidence.table.of_grid(grid), shape)
            if last and rule.outcome == "table above":
                last = replace(last, rejection=f"the header of table {candidate.context.index}")
        if last:
            yield last
        last = _select(evidence, rulings, rules, classify_rejected)
    if last:
        yield last


def span_of(first: float, last: float, size: int) -> range:
    """The positions from 0 that a rule's `first..last` names among `size`."""
    return range(int(min(size, max(0, first - 1))), int(max(0, min(size, last))))


def _regridded(rule: Rule, evidence: Evidence) -> Grid | None:
    table = evidence.table
    if rule.outcome == "paragraphs":
        return regrid.paragraphs_as_rows(table.grid)
    if rule.outcome == "rows columns":
        top, bottom, left, right = rule.values(evidence)
        return regrid.crop(table.grid, span_of(top, bottom, table.rows), span_of(left, right, table.columns))
    if table.previous and (above := table.previous.glance()).width == table.columns:
        return regrid.stack(above, table.grid)
    return None


def _select(evidence: Evidence, rulings: list[Ruling], rules: RuleSet, classify_rejected: bool) -> Plan:
    rejection = None
    if rule := rules.first("validity", evidence):
        rulings = [*rulings, ruling_of(rule, evidence)]
        if rule.outcome == "reject":
            rejection = next(iter(rule.values(evidence)), f"rejected by the rule {rule.name}")
            if not classify_rejected:
                return Plan(evidence, rulings, rejection)
    kind, sure = _decide_kind(evidence, rules, accepted=rule is not None and rejection is None)
    if rejection is None and kind.outcome not in DATA_KINDS:
        rejection = f"a {kind.outcome} table"
    return Plan(evidence._replace(kind=kind.outcome), [*rulings, kind], rejection, sure)


def _decide_kind(evidence: Evidence, rules: RuleSet, *, accepted: bool) -> tuple[Ruling, bool]:
    """The ruling, and whether it is sure."""
    for rule in rules.stages["kind"]:
        if (not accepted or rule.outcome in DATA_KINDS) and rule.holds(evidence, None):
            return ruling_of(rule, evidence), True
    probabilities = kind_scores(evidence)
    kind, sure = choose_kind(probabilities, evidence.settings, accepted=accepted)
    return Ruling("kind", kind, None, evidence, probabilities=probabilities), sure
