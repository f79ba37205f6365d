"""Check that the tables which `expect` rules ask for are on the page."""

from collections.abc import Iterable, Iterator
from itertools import chain

from wrapper.choosing.candidates import check_picked, picked
from wrapper.choosing.shortfall import nearness, shortfall
from wrapper.errors import ExpectationError
from wrapper.finding import Finding
from wrapper.language import Rule, RuleSet


def check_expected(findings: Iterable[Finding], rules: RuleSet) -> Iterator[str]:
    """Raise if an expected table is not there, and yield a warning for each that is in doubt."""
    for what, alternatives in _expectations(rules).items():
        best, last = alternatives[0], alternatives[-1]
        what = f"{what}, which {best.place} expects"
        rule = next((rule for rule in alternatives if _reaching(rule, findings)), None)
        if rule is None:
            raise ExpectationError(f"cannot find {what}{_nearest(last, findings)}")
        found = _reaching(rule, findings)
        first, kept = found[0].plan.index, [finding.plan for finding in found if finding.plan.kept]
        if any(finding.candidacy for finding in found):
            yield from check_picked(found, rule, what)
        elif not kept and rule.outcome == "expect one":
            raise ExpectationError(f"cannot find {what}; table {first} may be it, but it has no records")
        elif not kept:
            raise ExpectationError(f"table {first} is {what}, but it has no records")
        if len(kept) > 1:
            yield f"tables {', '.join(str(plan.index) for plan in kept)} could each be {what}"
        elif rule is not best:
            yield f"table {kept[0].index} is taken for {what}, although {shortfall(best, kept[0].evidence)}"


def keep_best_matches(findings: Iterable[Finding], rules: RuleSet) -> Iterable[Finding]:
    """Of several rules that expect the same table, only the first that any table reaches keeps its tables.

    Among these, one that lacks an expected column gives way to one that has them all. With any such
    rule the result is a list, which `check_expected` can go through again.
    """
    for what, alternatives in _expectations(rules).items():
        findings = list(findings)
        found = [reached for rule in alternatives if (reached := _reaching(rule, findings))]
        if not found:
            continue
        best = found[0]
        if (rule := next(one for one in alternatives if _reaching(one, best))).outcome == "expect one":
            outcomes = picked(best, rule, rules)
            findings, best = ([outcomes.get(finding, finding) for finding in own] for own in (findings, best))
            found[0] = best
        elif len(kept := [finding for finding in best if finding.plan.kept]) > 1:
            best = [finding for finding in kept if not isinstance(finding.shaped.failure, ExpectationError)] or best
        others = {finding for finding in chain.from_iterable(found) if finding.plan.kept}.difference(best)
        reason = f"table {best[-1].plan.index} is a closer match for {what}"
        findings = [finding.rejected(reason) if finding in others else finding for finding in findings]
    return findings


def expecting_rules(rules: RuleSet) -> list[Rule]:
    return [rule for rule in rules.stages["validity"] if rule.outcome.startswith("expect")]


def _expectations(rules: RuleSet) -> dict[str, list[Rule]]:
    by_table: dict[str, list[Rule]] = {}
    for rule in expecting_rules(rules):
        by_table.setdefault(rule.values(None)[0], []).append(rule)
    return by_table


def _reaching(rule: Rule, findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if any(ruling.rule is rule for ruling in finding.plan.rulings)]


def _nearest(rule: Rule, findings: Iterable[Finding]) -> str:
    """The end of a message that says what the table most like the expected one lacks."""
    plan = max((finding.plan for finding in findings), key=lambda plan: nearness(rule, plan.evidence), default=None)
    if plan is None:
        return "; the page has no tables"
    if rule.holds(plan.evidence, None):
        return f"; an earlier validity rule decides on table {plan.index}"
    if not nearness(rule, plan.evidence):
        return ""
    return f"; table {plan.index} comes nearest, but {shortfall(rule, plan.evidence)}"
