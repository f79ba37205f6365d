"""Check that the tables which `expect` rules ask for are on the page."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from wrapper.choosing.shortfall import nearness, shortfall
from wrapper.deciding import Case
from wrapper.errors import ExpectationError
from wrapper.language import Rule, RuleSet
from wrapper.shaping import shape_table


def check_expected(cases: list[Case], rules: RuleSet) -> Iterator[str]:
    """Raise if an expected table is not there, and yield a warning for each that is in doubt."""
    for what, alternatives in _expectations(rules).items():
        best, last = alternatives[0], alternatives[-1]
        what = f"{what}, which {best.file}:{best.line} expects"
        rule = next((rule for rule in alternatives if _reaching(rule, cases)), None)
        if rule is None:
            raise ExpectationError(f"cannot find {what}{_nearest(last, cases)}")
        found = _reaching(rule, cases)
        kept = [case.facts for case in found if case.kept]
        if not kept:
            raise ExpectationError(f"table {found[0].facts.index} is {what}, but it has no records")
        if len(kept) > 1:
            yield f"tables {', '.join(str(facts.index) for facts in kept)} could each be {what}"
        elif rule is not best:
            yield f"table {kept[0].index} is taken for {what}, although {shortfall(best, kept[0])}"


def pass_over_runners_up(cases: list[Case], rules: RuleSet) -> None:
    """Of several rules that expect the same table, only the first that any table reaches keeps its tables.

    Among these, one that lacks an expected column gives way to one that has them all.
    """
    for what, alternatives in _expectations(rules).items():
        found = [reached for rule in alternatives if (reached := _reaching(rule, cases))]
        if not found:
            continue
        best = found[0]
        if len(kept := [case for case in best if case.kept]) > 1:
            best = list(filter(_has_its_columns, kept)) or best
        for case in chain.from_iterable(found):
            if case.kept and case not in best:
                case.rejection = f"table {best[-1].facts.index} is a closer match for {what}"


def _has_its_columns(case: Case) -> bool:
    try:
        shape_table(replace(case, rulings=list(case.rulings), transformations=[]), "flat")
    except ExpectationError:
        return False
    return True


def _expectations(rules: RuleSet) -> dict[str, list[Rule]]:
    by_table: dict[str, list[Rule]] = {}
    for rule in rules.stages["validity"]:
        if rule.outcome == "expect":
            by_table.setdefault(rule.values(None)[0], []).append(rule)
    return by_table


def _reaching(rule: Rule, cases: list[Case]) -> list[Case]:
    return [case for case in cases if any(ruling.rule is rule for ruling in case.rulings)]


def _nearest(rule: Rule, cases: list[Case]) -> str:
    """The end of a message that says what the table most like the expected one lacks."""
    facts = max((case.facts for case in cases), key=lambda facts: nearness(rule, facts), default=None)
    if facts is None:
        return "; the page has no tables"
    if rule.holds(facts):
        return f"; an earlier validity rule decides on table {facts.index}"
    return f"; table {facts.index} comes nearest, but {shortfall(rule, facts)}" if nearness(rule, facts) else ""
