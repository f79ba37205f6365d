"""The values behind a rule's answer, found by evaluating its expressions again, piece by piece."""

import re
from dataclasses import dataclass, field
from typing import Any

from wrapper.facts import (
    AttributesFacts,
    BranchFacts,
    ColumnFacts,
    Evidence,
    Function,
    LineFacts,
    MatchFacts,
    PairFacts,
    PartFacts,
    RowFacts,
)
from wrapper.language.closures import OPPOSITES, Expression
from wrapper.language.syntax import quote
from wrapper.model.text import shortened

_LINE_END = re.compile(r"(?:\s#\s.*)?\n\s*")
_BRIEF_CHECKS = 4
_LONGEST_SOURCE = 80


@dataclass(frozen=True)
class Check:
    """One comparison or fact, and what it came to."""

    test: str
    value: bool | float | str
    about: str | None
    """The row, line, column or part that it was asked of. None for the table."""
    statement: str
    """The test as a true statement, such as `rows (4) != 1`."""
    compared: dict[str, Any] = field(default_factory=dict)


def trace(expression: Expression, evidence: Evidence, subject: Any, *, brief: bool) -> list[Check]:
    """The checks that settled the expression's value. A `brief` trace gives a long define by its name."""
    return _Tracer(evidence, brief).checks(expression, subject)


class _Tracer:
    """Follows each expression once for each subject, however many defines lead to it."""

    def __init__(self, evidence: Evidence, brief: bool) -> None:
        self._evidence = evidence
        self._brief = brief
        self._traced: dict[tuple[int, int], list[Check]] = {}

    def checks(self, expression: Expression, subject: Any) -> list[Check]:
        key = id(expression), id(subject)
        if key not in self._traced:
            checks = self._within(expression, subject) or [_check(expression, self._evidence, subject)]
            self._traced[key] = list({(check.about, check.test): check for check in checks}.values())
        return self._traced[key]

    def _within(self, expression: Expression, subject: Any) -> list[Check]:
        """The checks of the operands, or none if the expression is better shown whole."""
        operands = expression.operands
        match expression.form:
            case "of table":
                return self.checks(operands[0], None)
            case "not":
                return self.checks(operands[0], subject)
            case "and" | "or":
                holds = bool(expression.evaluate(self._evidence, subject))
                if holds == (expression.form == "or"):  # then one operand settled it
                    operands = (next(one for one in operands if bool(one.evaluate(self._evidence, subject)) == holds),)
                return [check for operand in operands for check in self.checks(operand, subject)]
            case "define" if expression.type == "truth":
                checks = self.checks(operands[0], subject)
                return [] if self._brief and len(checks) > _BRIEF_CHECKS else checks
            case "call" if inner := _subject_reached(expression, self._evidence, subject):
                checks = self.checks(operands[-1].operands[0], inner)
                return checks if any(check.about for check in checks) else []
        return []


def statements(checks: list[Check]) -> list[tuple[str | None, list[str]]]:
    """Return the checks' statements, each once, in runs by the row, line, column or part that they are about."""
    runs: list[tuple[str | None, list[str]]] = []
    for about, text in dict.fromkeys((check.about, check.statement) for check in checks):
        if not runs or about not in (None, runs[-1][0]):
            runs.append((about, []))
        runs[-1][1].append(text)
    return runs


def label(subject: object) -> str | None:
    match subject:
        case RowFacts():
            return f"row {subject.number}"
        case BranchFacts():
            return f"row {subject.number} under row {subject.above.number}"
        case LineFacts():
            return f"the line {literal(subject.text)}"
        case ColumnFacts():
            return f"column {literal(subject.title or subject.number)}"
        case MatchFacts():
            return f"column {literal(subject.title or subject.number)} for {literal(subject.wanted)}"
        case PairFacts():
            return f"grid column {subject.number}"
        case PartFacts() | AttributesFacts():
            return f"part {subject.number}"
    return None


def literal(value: bool | float | str) -> str:
    """A value as a rule would write it, cut to a length that can be read at a glance."""
    if isinstance(value, str):
        return quote(shortened(value, 40))
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.4f}".rstrip("0").removesuffix(".")


def _check(expression: Expression, evidence: Evidence, subject: object) -> Check:
    value = expression.evaluate(evidence, subject)
    if expression.form in OPPOSITES:
        return _comparison(expression, evidence, subject, value)
    shown = shortened(test := _written(expression), _LONGEST_SOURCE)
    statement = f"{'' if value else 'not '}{shown}" if isinstance(value, bool) else f"{shown} = {literal(value)}"
    return Check(test, value, label(subject), statement)


def _comparison(expression: Expression, evidence: Evidence, subject: object, holds: bool) -> Check:
    compared, sides = {}, []
    for operand in expression.operands:
        side = shortened(_written(operand), _LONGEST_SOURCE)
        if operand.form != "literal" and operand.type not in ("pattern", "list"):
            value = compared[_written(operand)] = operand.evaluate(evidence, subject)
            side += f" ({'= ' * (operand.form in ('+', '-', '*', '/'))}{literal(value)})"
        sides.append(side)
    sign = expression.form if holds else OPPOSITES[expression.form]
    return Check(_written(expression), holds, label(subject), f" {sign} ".join(sides), compared)


def _subject_reached(call: Expression, evidence: Evidence, subject: Any) -> object:
    """The row whose value a call such as `at_row` gives, or the line that one such as `line_before` finds."""
    function = call.named
    assert isinstance(function, Function)
    last_parameter = next(reversed(function.parameters.values()), None)
    if last_parameter not in ("row value", "line test"):
        return None
    *arguments, body = (operand.evaluate(evidence, subject) for operand in call.operands)
    reached = None

    def watched(evidence: Evidence, one: object) -> object:
        nonlocal reached
        value = body(evidence, one)
        reached = one if value or last_parameter == "row value" else None
        return value

    function.call(evidence, subject, *arguments, watched)
    return reached


def _written(expression: Expression) -> str:
    return _LINE_END.sub(" ", expression.source)
