"""Of the tables that a rule with `expect one` lets through, keep the one that is most surely meant."""

from collections.abc import Iterator, Sequence

from wrapper.choosing.shortfall import failure_of
from wrapper.deciding.picking import Candidacy, candidacy_of
from wrapper.errors import ExpectationError
from wrapper.finding import Finding
from wrapper.language import Rule, RuleSet


def picked(reaching: Sequence[Finding], rule: Rule, rules: RuleSet) -> dict[Finding, Finding]:
    """What becomes of each. Several stay only if nothing tells them apart, and their results differ."""
    standing = {finding: _candidacy(finding, rule, rules) for finding in reaching if finding.plan.kept}
    if not standing:
        return {}
    best = max(standing, key=lambda finding: standing[finding].rank)
    tied = [finding for finding, candidacy in standing.items() if not standing[best].outranks(candidacy)]
    outcomes = {}
    for finding, candidacy in standing.items():
        if candidacy.objection:
            reason = f"not surely {rule.values(None)[0]}: {candidacy.objection}"
        elif finding not in tied:
            reason = f"table {best.plan.index} is a closer match for {rule.values(None)[0]}"
        elif finding is not tied[0] and _are_same(finding, tied[0]):
            reason = f"a copy of table {tied[0].plan.index}"
        else:
            reason = ""
        outcomes[finding] = finding.standing(candidacy).rejected(reason) if reason else finding.standing(candidacy)
    return outcomes


def check_picked(reaching: Sequence[Finding], rule: Rule, what: str) -> Iterator[str]:
    """Raise unless one table has stayed, and warn of the signs that it lacks."""
    standing = {finding: finding.candidacy for finding in reaching if finding.candidacy}
    best = max(standing, key=lambda finding: (finding.plan.kept, standing[finding].rank))
    candidacy, index = standing[best], best.plan.index
    update = f"wrapper generate PAGE --table {{}} --update {rule.file}"
    lacking = [test for test in candidacy.failed if test.keywords == "sign"]
    changes = " and ".join(failure_of(test.arguments[0], best.plan.evidence, best.plan.title) for test in lacking)
    if candidacy.objection:
        raise ExpectationError(
            f"cannot find {what}; table {index} comes nearest, but {candidacy.objection}"
            + (f": {detail}" if (detail := candidacy.failure or changes) else "")
            + f"\n  if it is that table, run: {update.format(index)}"
        )
    if len(kept := [str(finding.plan.index) for finding in standing if finding.plan.kept]) > 1:
        raise ExpectationError(
            f"tables {', '.join(kept)} could each be {what}\n  to say which, run: {update.format('N')}"
        )
    if len(tied := [str(one.plan.index) for one in standing if not candidacy.outranks(standing[one])]) > 1:
        yield f"tables {', '.join(tied)} could each be {what}; they hold the same, and the first is taken"
    if changes:
        yield f"table {index} is taken for {what}, although {changes}"


def _candidacy(finding: Finding, rule: Rule, rules: RuleSet) -> Candidacy:
    shaped = finding.shaped
    return candidacy_of(finding.plan, rule, shaped.matchings, str(shaped.failure or ""), rules)


def _are_same(one: Finding, other: Finding) -> bool:
    ours, theirs = ([(table.columns, table.rows) for table in own.shaped.tables] for own in (one, other))
    return ours == theirs
