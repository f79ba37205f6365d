"""Find the tables that `expect` rules ask for, keep the surest, and say what the nearest lacks if there is none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from wrapper.choosing.planned import Planned
from wrapper.deciding.picking import Candidacy, candidacy_of
from wrapper.errors import ExpectationError, listed
from wrapper.facts import Evidence
from wrapper.language import Rule, RuleSet
from wrapper.language.closures import Expression
from wrapper.model.fields import FIELDS


def check_expected(examined: Iterable[Planned], rules: RuleSet) -> Iterator[str]:
    """Raise if an expected table is not there, and yield a warning for each that is in doubt."""
    for what, alternatives in _expectations(rules).items():
        best, last = alternatives[0], alternatives[-1]
        what = f"{what}, which {best.place} expects"
        rule = next((rule for rule in alternatives if _reaching(rule, examined)), None)
        if rule is None:
            raise ExpectationError(f"cannot find {what}{_nearest(last, examined)}")
        found = _reaching(rule, examined)
        first, kept = found[0].plan.index, [planned.plan for planned in found if planned.plan.kept]
        if any(planned.candidacy for planned in found):
            yield from _check_picked(found, rule, what)
        elif not kept and _is_fields(found[0]):
            raise ExpectationError(f"cannot find {what}; no address gives a value{_advice(found[0], rule)}")
        elif not kept and rule.outcome == "expect one":
            raise ExpectationError(f"cannot find {what}; table {first} may be it, but it has no records")
        elif not kept:
            raise ExpectationError(f"table {first} is {what}, but it has no records")
        if len(kept) > 1:
            yield f"tables {', '.join(str(plan.index) for plan in kept)} could each be {what}"
        elif rule is not best:
            yield f"table {kept[0].index} is taken for {what}, although {_failed_tests(best, kept[0].evidence)}"


def keep_best_matches(examined: Iterable[Planned], rules: RuleSet) -> Iterable[Planned]:
    """Reject each table that is not the best match for what the `expect` rules ask for.

    Of several rules that expect the same table, only the first that any table reaches keeps its tables. Among these,
    one that lacks an expected column gives way to one that has them all. With any such rule the result is a list, which
    `check_expected` can go through again.
    """
    for what, alternatives in _expectations(rules).items():
        examined = list(examined)
        found = [reached for rule in alternatives if (reached := _reaching(rule, examined))]
        if not found:
            continue
        best = found[0]
        if (rule := next(one for one in alternatives if _reaching(one, best))).outcome == "expect one":
            outcomes = _pick(best, rule, rules)
            examined, best = ([outcomes.get(planned, planned) for planned in own] for own in (examined, best))
            found[0] = best
        elif len(kept := [planned for planned in best if planned.plan.kept]) > 1:
            best = [planned for planned in kept if not isinstance(planned.shaped.failure, ExpectationError)] or best
        others = {planned for planned in chain.from_iterable(found) if planned.plan.kept}.difference(best)
        reason = f"table {best[-1].plan.index} is a closer match for {what}"
        examined = [planned.rejected(reason) if planned in others else planned for planned in examined]
    return examined


def expecting_rules(rules: RuleSet) -> list[Rule]:
    return [rule for rule in rules.stages["validity"] if rule.outcome.startswith("expect")]


def _expectations(rules: RuleSet) -> dict[str, list[Rule]]:
    by_table: dict[str, list[Rule]] = {}
    for rule in expecting_rules(rules):
        by_table.setdefault(rule.values(None)[0], []).append(rule)
    return by_table


def _reaching(rule: Rule, examined: Iterable[Planned]) -> list[Planned]:
    return [planned for planned in examined if any(ruling.rule is rule for ruling in planned.plan.rulings)]


def _nearest(rule: Rule, examined: Iterable[Planned]) -> str:
    """The end of a message that says what the table most like the expected one lacks."""
    plan = max((planned.plan for planned in examined), key=lambda plan: _nearness(rule, plan.evidence), default=None)
    if plan is None:
        return "; the page has no tables"
    if rule.holds(plan.evidence, None):
        return f"; an earlier validity rule decides on table {plan.index}"
    if not _nearness(rule, plan.evidence):
        return ""
    return f"; table {plan.index} comes nearest, but {_failed_tests(rule, plan.evidence)}"


def _pick(reaching: Sequence[Planned], rule: Rule, rules: RuleSet) -> dict[Planned, Planned]:
    """Map each candidate to itself, kept or rejected. Several stay only if they tie and their results differ."""
    standing = {planned: _candidacy(planned, rule, rules) for planned in reaching if planned.plan.kept}
    if not standing:
        return {}
    best = max(standing, key=lambda planned: standing[planned].rank)
    tied = [planned for planned, candidacy in standing.items() if not standing[best].outranks(candidacy)]
    outcomes = {}
    for planned, candidacy in standing.items():
        if candidacy.objection:
            reason = f"not surely {rule.values(None)[0]}: {candidacy.objection}"
        elif planned not in tied:
            reason = f"table {best.plan.index} is a closer match for {rule.values(None)[0]}"
        elif planned is not tied[0] and _are_same(planned, tied[0]):
            reason = f"a copy of table {tied[0].plan.index}"
        else:
            reason = ""
        candidate = planned.as_candidate(candidacy)
        outcomes[planned] = candidate.rejected(reason) if reason else candidate
    return outcomes


def _check_picked(reaching: Sequence[Planned], rule: Rule, what: str) -> Iterator[str]:
    """Raise unless one table has stayed, and warn of the signs that it lacks."""
    standing = {planned: planned.candidacy for planned in reaching if planned.candidacy}
    best = max(standing, key=lambda planned: (planned.plan.kept, standing[planned].rank))
    candidacy, index = standing[best], best.plan.index
    subject = "the page" if _is_fields(best) else f"table {index}"
    lacking = [test.arguments[0] for test in candidacy.failed if test.keywords == "sign"]
    changes = " and ".join(_describe_failure(sign, best.plan.evidence, best.plan.title) for sign in lacking)
    if candidacy.objection:
        raise ExpectationError(
            f"cannot find {what}; {'on this page,' if _is_fields(best) else f'{subject} comes nearest, but'} "
            + candidacy.objection
            + (f": {detail}" if (detail := candidacy.failure or changes) else "")
            + _advice(best, rule)
        )
    if len(kept := [str(planned.plan.index) for planned in standing if planned.plan.kept]) > 1:
        raise ExpectationError(
            f"tables {', '.join(kept)} could each be {what}"
            f"\n  to say which, run: wrapper generate PAGE --table N --update {rule.file}"
        )
    if len(tied := [str(one.plan.index) for one in standing if not candidacy.outranks(standing[one])]) > 1:
        yield f"tables {', '.join(tied)} could each be {what}; they hold the same, and the first is taken"
    if changes:
        yield f"{subject} is taken for {what}, although {changes}"


def _is_fields(planned: Planned) -> bool:
    return planned.plan.facts.markup.startswith(FIELDS)


def _advice(planned: Planned, rule: Rule) -> str:
    if _is_fields(planned):
        return f"\n  if it is such a page, run: wrapper generate PAGE --example NAME=VALUE --update {rule.file}"
    return f"\n  if it is that table, run: wrapper generate PAGE --table {planned.plan.index} --update {rule.file}"


def _candidacy(planned: Planned, rule: Rule, rules: RuleSet) -> Candidacy:
    shaped = planned.shaped
    return candidacy_of(planned.plan, rule, shaped.matchings, str(shaped.failure or ""), rules)


def _are_same(one: Planned, other: Planned) -> bool:
    ours, theirs = ([(table.columns, table.rows) for table in own.shaped.tables] for own in (one, other))
    return ours == theirs


def _nearness(rule: Rule, evidence: Evidence) -> float:
    """Return a score that is above 0 if the table has anything that the rule names, and grows with what it has."""
    return sum(_share(test, evidence) for test in _tests(rule.condition))


def _failed_tests(rule: Rule, evidence: Evidence) -> str:
    return " and ".join(
        _describe_failure(test, evidence) for test in _tests(rule.condition) if not test.evaluate(evidence, None)
    )


def _tests(condition: Expression | None) -> list[Expression]:
    """The conditions that must all hold."""
    if condition and condition.form in ("and", "define"):
        return [test for operand in condition.operands for test in _tests(operand)]
    return [condition] if condition else []


def _wanted_titles(test: Expression) -> tuple[str, ...]:
    """The list in a test such as `title_share(["A", "B"]) > 0.5`."""
    return _argument(test, "title_share") or _argument(test, "title_likeness") or ()


def _argument(test: Expression, function: str) -> Any:
    """Return the constant that a test passes to `function`, if it wants a high answer. Of an `or`, the first counts."""
    if test.form == "or":
        return _argument(test.operands[0], function)
    if test.form in (">", ">=", "==") and (call := test.operands[0]).named and call.named.name == function:
        return None if call.operands[0].scope else call.operands[0].constant
    return None


def _share(test: Expression, evidence: Evidence) -> float:
    if titles := _wanted_titles(test):
        return 2 * evidence.table.title_share(titles)  # titles say more than any one attribute does
    # Nearly any table passes a test for the absence of something.
    return float(test.evaluate(evidence, None) and test.form not in ("not", "!=", "<"))


def _describe_failure(test: Expression, evidence: Evidence, title: str | None = None) -> str:
    if (name := _argument(test, "name_likeness")) is not None:
        return f"it is no longer called '{name}'" + (f" but '{title}'" if title and title != name else "")
    if missing := [title for title in _wanted_titles(test) if not evidence.table.title_share((title,))]:
        return f"it lacks {listed(missing)}"
    failure = f"{' '.join(test.source.split())} does not hold"
    if test.form in ("==", "~", "<", "<=", ">", ">=") and test.operands[0].scope:
        found = test.operands[0].evaluate(evidence, None)
        return f"{failure} (found '{found[:200]}')" if isinstance(found, str) else f"{failure} (found {found:g})"
    return failure
