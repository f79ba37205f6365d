"""An inspection in words for people, and as data for scripts."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from wrapper.bundled import bundled_name
from wrapper.errors import counted
from wrapper.explaining.inspection import Account, Inspection
from wrapper.explaining.steps import Step, steps_of
from wrapper.explaining.trace import Check, statements
from wrapper.language import Rule
from wrapper.table import Table

NO_TABLES = "The page has no tables. If scripts draw them, try --render."

_MARGIN = " " * 12
_WIDTH = 110


def explain_in_words(inspection: Inspection, *, verbose: bool) -> Iterator[str]:
    if not inspection.accounts:
        yield NO_TABLES
    for account in inspection.accounts:
        if account is not inspection.accounts[0]:
            yield ""
        yield f"{heading(account)}: {fate(account)}"
        for step in steps_of(account):
            if not step.is_routine or (verbose and step.tried):
                yield from _step_lines(step, account, verbose)
        yield from _labelled("shaping", list(account.transformations))
        yield from _labelled("result", [f"{size(table)}: {' | '.join(table.columns)}" for table in account.tables])
        yield from _labelled("warning", [warning for table in account.tables for warning in table.warnings])
        yield from _labelled("failure", [account.failure] if account.failure else [])


def explain_as_data(inspection: Inspection, *, verbose: bool) -> list[dict[str, Any]]:
    """Return the verdicts of `classify`, each with its steps, results and warnings added."""
    return [
        asdict(account.plan.verdict())
        | {
            "decisions": [_step_data(step, verbose) for step in steps_of(account) if verbose or not step.is_routine],
            "transformations": list(account.transformations),
            "results": [
                {"part": one.part, "title": one.title, "columns": one.columns, "row_count": len(one.rows)}
                for one in account.tables
            ],
            "warnings": [warning for table in account.tables for warning in table.warnings],
            "failure": account.failure,
        }
        for account in inspection.accounts
    ]


def heading(account: Account) -> str:
    context = account.plan.facts.context
    return f"Table {context.index}" + (f", line {context.line}" if context.line else "")


def fate(account: Account) -> str:
    plan = account.plan
    if not plan.kept:
        return f"rejected ({plan.rejection})"
    return "kept" if account.tables else "failed" if account.failure else "skipped"


def decider(step: Step, account: Account) -> str:
    if step.rule:
        return f"rule {step.rule.name}, {place(step.rule)}"
    if step.probabilities is None:
        return "no rule held"
    return "network, unsure" if step.stage == "kind" and not account.plan.sure else "network"


def place(rule: Rule) -> str:
    return f"{file_name(rule.file)}:{rule.line}"


def file_name(file: str) -> str:
    """Return a rule file's name as it is shown, which for a bundled file has no path."""
    return bundled_name(file) or file


def size(table: Table) -> str:
    return f"{counted(len(table.rows), 'row')} × {counted(len(table.columns), 'column')}"


def _step_lines(step: Step, account: Account, verbose: bool) -> Iterator[str]:
    yield from _labelled(step.stage, [f"{step.summary}  [{decider(step, account)}]"])
    if step.odds:
        yield f"{_MARGIN}  " + ", ".join(f"{name} {probability:.2f}" for name, probability in step.odds)
    yield from _check_lines(step.checks(brief=not verbose), f"{_MARGIN}  ")
    if step.suggestion:
        yield f"{_MARGIN}  for the other reading: {step.suggestion}".replace("\n", " ")
    for miss in step.misses() if verbose else ():
        yield f"{_MARGIN}  not {miss.rule.name} ({place(miss.rule)}), since {miss.remark or ''}".rstrip()
        yield from _check_lines(miss.checks, f"{_MARGIN}    ")


def _check_lines(checks: list[Check], margin: str) -> Iterator[str]:
    """Yield lines of several checks each. A line breaks only between two checks."""
    for about, (first, *others) in statements(checks):
        line = f"{margin}{about}: {first}" if about else margin + first
        for text in others:
            if len(line) + len(text) < _WIDTH:
                line += f"; {text}"
            else:
                yield f"{line};"
                line = f"{margin}  {text}"
        yield line


def _labelled(label: str, texts: list[str]) -> Iterator[str]:
    for position, text in enumerate(texts):
        yield (_MARGIN if position else f"  {label}".ljust(len(_MARGIN))) + text.replace("\n", " ")


def _step_data(step: Step, verbose: bool) -> dict[str, Any]:
    data = {
        "stage": step.stage,
        "outcome": step.outcome,
        **_rule_data(step.rule),
        "probabilities": step.probabilities,
        "numbers": step.numbers,
        "checks": _checks_data(step.checks(brief=False)),
    }
    if step.stage == "doubt":
        data["suggestion"] = step.suggestion or None
    if verbose:
        data["passed_over"] = [
            {**_rule_data(miss.rule), "remark": miss.remark, "checks": _checks_data(miss.checks)}
            for miss in step.misses()
        ]
    return data


def _rule_data(rule: Rule | None) -> dict[str, Any]:
    return {"rule": rule and rule.name, "file": rule and rule.file, "line": rule and rule.line}


def _checks_data(checks: list[Check]) -> list[dict[str, Any]]:
    return [{"test": one.test, "about": one.about, "value": one.value, "compared": one.compared} for one in checks]
