"""Say in what a table falls short of a rule's condition."""

from typing import Any

from wrapper.errors import listed
from wrapper.facts import Evidence
from wrapper.language import Rule
from wrapper.language.compiled import Expression


def nearness(rule: Rule, evidence: Evidence) -> float:
    """Above 0 if the table has anything that the rule names, and the higher the more it has."""
    return sum(_share(test, evidence) for test in _tests(rule.condition))


def shortfall(rule: Rule, evidence: Evidence) -> str:
    return " and ".join(
        failure_of(test, evidence) for test in _tests(rule.condition) if not test.evaluate(evidence, None)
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
    """What a test asks the function about, if it wants the answer to be high. Of alternatives, the first's."""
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


def failure_of(test: Expression, evidence: Evidence, title: str | None = None) -> str:
    if (name := _argument(test, "name_likeness")) is not None:
        return f"it is no longer called '{name}'" + (f" but '{title}'" if title and title != name else "")
    if missing := [title for title in _wanted_titles(test) if not evidence.table.title_share((title,))]:
        return f"it lacks {listed(missing)}"
    failure = f"{' '.join(test.source.split())} does not hold"
    if test.form in ("==", "~", "<", "<=", ">", ">=") and test.operands[0].scope:
        found = test.operands[0].evaluate(evidence, None)
        return f"{failure} (found '{found[:200]}')" if isinstance(found, str) else f"{failure} (found {found:g})"
    return failure
