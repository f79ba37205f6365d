"""The closures that evaluate expressions. Each takes the facts of its subject."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

Evaluate = Callable[[Any], Any]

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
    "~": lambda text, pattern: pattern.search(text) is not None,
    "in": lambda text, container: text in container,
}


def constant(value: object) -> Evaluate:
    return lambda _: value


def binary(sign: str, left: Evaluate, right: Evaluate) -> Evaluate:
    operation = OPERATIONS[sign]
    return lambda subject: operation(left(subject), right(subject))


def against_constant(sign: str, left: Evaluate, value: Any) -> Evaluate:
    if sign == "~":
        search = value.search
        return lambda subject: search(left(subject)) is not None
    operation = OPERATIONS[sign]
    return lambda subject: operation(left(subject), value)


def every(tests: Sequence[Evaluate]) -> Evaluate:
    if len(tests) == 2:
        one, two = tests
        return lambda subject: one(subject) and two(subject)

    def evaluate(subject: object) -> bool:
        for test in tests:  # noqa: SIM110 - a generator would cost more than the tests do
            if not test(subject):
                return False
        return True

    return evaluate


def first(choices: Sequence[Evaluate]) -> Evaluate:
    """The first value that is true or has text, or else the last."""

    def evaluate(subject: object) -> object:
        for choice in choices:
            if value := choice(subject):
                break
        return value

    return evaluate


def remembered(compute: Evaluate) -> Evaluate:
    """Compute once for each subject."""
    key = f"remembered {id(compute)}"

    def evaluate(subject: object) -> object:
        value = getattr(subject, key, None)
        if value is None:
            setattr(subject, key, value := compute(subject))
        return value

    return evaluate


def of_table(evaluate: Evaluate) -> Evaluate:
    """Ask a row, line, column or part for a value of its table."""
    return lambda subject: evaluate(subject.table)


def call(function: Callable[..., Any], inputs: Sequence[Evaluate]) -> Evaluate:
    if len(inputs) == 2:
        one, two = inputs
        return lambda subject: function(one(subject), two(subject))
    return lambda subject: function(*[evaluate(subject) for evaluate in inputs])


def or_else(evaluate: Evaluate, default: object) -> Evaluate:
    return lambda subject: default if (value := evaluate(subject)) is None else value
