"""What the compiler makes of expressions: closures that take the evidence of a table and a subject."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wrapper.facts import Evaluate, Evidence, Fact, Function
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


class Expression(NamedTuple):
    """A compiled expression. It keeps its operands and its source, so that a decision can be explained."""

    form: str
    """literal, fact, define, call, or an operator."""
    type: str
    scope: str | None
    """What it is about. None for a constant."""
    evaluate: Evaluate
    source: str = ""
    operands: tuple["Expression", ...] = ()
    depth: int = 1
    latest: tuple[int, str] = (-1, "")
    """The last stage that one of its facts waits for, and that fact."""
    named: Fact | Function | None = None
    """The fact that it is, or the function that it calls."""

    @property
    def constant(self) -> Any:
        return self.evaluate(None, None)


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
    """Return a closure that runs a condition as a chain of tests, each with where to go if it holds and if not.

    `and`, `or` and `not` then take no time, and the commonest tests are made without a call of their own.
    """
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
