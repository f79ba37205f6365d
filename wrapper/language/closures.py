"""The closures that evaluate expressions. Each takes the evidence of a table and a subject."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from wrapper.facts import Evaluate, Evidence
from wrapper.facts.functions import check_made_text
from wrapper.model.text import is_found

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a / b if b else 0.0,
    "~": lambda text, pattern: is_found(pattern, text),
    "in": lambda text, container: text in container,
}
OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<", "~": "!~", "in": "not in"}


def constant(value: object) -> Evaluate:
    return lambda _, __: value


def unary(sign: str, operand: Evaluate) -> Evaluate:
    if sign == "not":
        return lambda evidence, subject: not operand(evidence, subject)
    return lambda evidence, subject: -operand(evidence, subject)


def binary(sign: str, left: Evaluate, right: Evaluate) -> Evaluate:
    operation = OPERATIONS[sign]
    return lambda evidence, subject: operation(left(evidence, subject), right(evidence, subject))


def concatenation(left: Evaluate, right: Evaluate) -> Evaluate:
    """Defines that each add the one before to itself would double a text until the memory is full."""

    def evaluate(evidence: Evidence, subject: object) -> object:
        start, end = left(evidence, subject), right(evidence, subject)
        check_made_text(evidence, len(start) + len(end))
        return start + end

    return evaluate


def every(tests: Sequence[Evaluate]) -> Evaluate:
    return lambda evidence, subject: all(test(evidence, subject) for test in tests)


def first(choices: Sequence[Evaluate]) -> Evaluate:
    """The first value that is true or has text, or else the last."""

    def evaluate(evidence: Evidence, subject: object) -> object:
        for choice in choices:
            if value := choice(evidence, subject):
                break
        return value

    return evaluate


def remembered(compute: Evaluate, scope: str) -> Evaluate:
    """Compute once for the table, or once for each subject."""

    def of_table(evidence: Evidence, _: object) -> object:
        value = evidence.memo.get(compute)
        if value is None:
            value = evidence.memo[compute] = compute(evidence, None)
        return value

    def of_subject(evidence: Evidence, subject: object) -> object:
        value = evidence.memo.get(key := (compute, subject))
        if value is None:
            value = evidence.memo[key] = compute(evidence, subject)
        return value

    return of_table if scope == "table" else of_subject


def call(function: Callable[..., Any], inputs: Sequence[Evaluate]) -> Evaluate:
    if len(inputs) == 1:
        (one,) = inputs
        return lambda evidence, subject: function(evidence, subject, one(evidence, subject))
    if len(inputs) == 2:
        one, two = inputs
        return lambda evidence, subject: function(evidence, subject, one(evidence, subject), two(evidence, subject))
    return lambda evidence, subject: function(evidence, subject, *[each(evidence, subject) for each in inputs])


def call_with_constants(function: Callable[..., Any], values: Sequence[object]) -> Evaluate:
    if len(values) == 1:
        (value,) = values
        return lambda evidence, subject: function(evidence, subject, value)
    return lambda evidence, subject: function(evidence, subject, *values)


def or_else(evaluate: Evaluate, default: object) -> Evaluate:
    return lambda evidence, subject: default if (value := evaluate(evidence, subject)) is None else value
