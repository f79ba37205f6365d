"""A condition as a chain of its tests, each with where to go if it holds and if not.

`and`, `or` and `not` then take no time, and the commonest tests are made without a call of their own.
"""

import operator
from collections.abc import Callable
from typing import Any

from wrapper.facts import Evaluate, Evidence, Fact
from wrapper.language.compiled import Expression
from wrapper.model.text import is_found

_OF_SUBJECT, _OF_TABLE, _CALLED = range(3)
# Each takes the constant first, as a pattern's `search` does.
_REVERSED: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.gt,
    "<=": operator.ge,
    ">": operator.lt,
    ">=": operator.le,
    "~": is_found,
    "in": operator.contains,
}

Branch = bool | tuple[int, Any, Callable[[Any, Any], Any] | None, Any, "Branch", "Branch"]
"""The outcome, or a test: how its value is read, what reads it, a comparison with a constant, and the two ways on."""


def branching(expression: Expression) -> Evaluate:
    """Evaluates a condition by its chain. A constant, a text or a number is evaluated as it was."""
    if expression.type != "truth" or expression.scope is None:
        return expression.evaluate
    start = _branch(expression, True, False)

    def evaluate(evidence: Evidence, subject: object) -> object:
        step: Any = start
        while step is not True and step is not False:
            way, read, compare, constant, if_true, if_false = step
            value = read(evidence, subject) if way == _CALLED else read(evidence if way == _OF_TABLE else subject)
            step = if_true if (compare(constant, value) if compare else value) else if_false
        return step

    return evaluate


def _branch(test: Expression, if_true: Branch, if_false: Branch) -> Branch:
    form, operands = test.form, test.operands
    if test.scope is None:
        return if_true if test.constant else if_false
    if form == "not":
        return _branch(operands[0], if_false, if_true)
    if form == "and":
        for operand in reversed(operands):
            if_true = _branch(operand, if_true, if_false)
        return if_true
    if form == "or":
        for operand in reversed(operands):
            if_false = _branch(operand, if_true, if_false)
        return if_false
    if form in ("define", "of table") and test.evaluate is operands[0].evaluate:  # it is not remembered
        return _branch(operands[0], if_true, if_false)
    if form in _REVERSED and operands[1].scope is None:
        return *_reading(operands[0]), _REVERSED[form], operands[1].constant, if_true, if_false
    return *_reading(test), None, None, if_true, if_false


def _reading(value: Expression) -> tuple[int, Any]:
    if isinstance(fact := value.named, Fact) and fact.path:
        return _OF_TABLE if fact.scope == "table" else _OF_SUBJECT, operator.attrgetter(fact.path)
    return _CALLED, value.evaluate
