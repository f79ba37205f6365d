"""What the compiler makes of expressions: closures that take the evidence of a table and a subject."""

import operator
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import compress, repeat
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
    """What it is about, such as `table` or `row`. None for a constant."""
    evaluate: Evaluate
    source: str = ""
    operands: tuple["Expression", ...] = ()
    depth: int = 1
    latest: tuple[int, str] = (-1, "")
    """The position of the last stage that one of its facts depends on, and the name of that fact."""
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
    """Return a closure that joins two texts, within the limit on their length.

    Without the limit, defines that each add the one before to itself would double a text until the memory is full.
    """

    def evaluate(evidence: Evidence, subject: object) -> object:
        start, end = left(evidence, subject), right(evidence, subject)
        check_made_text(evidence, len(start) + len(end))
        return start + end

    return evaluate


def every(tests: Sequence[Evaluate]) -> Evaluate:
    return lambda evidence, subject: all(test(evidence, subject) for test in tests)


def first(choices: Sequence[Evaluate]) -> Evaluate:
    """Return a closure that gives the first value that is true or has text, or else the last value."""

    def evaluate(evidence: Evidence, subject: object) -> object:
        for choice in choices:
            if value := choice(evidence, subject):
                break
        return value

    return evaluate


def remembered(compute: Evaluate, scope: str) -> Evaluate:
    """Return a closure that caches `compute`: once for the table, or once for each subject."""
    return partial(_once_a_table if scope == "table" else _once_a_subject, compute)


def _once_a_table(compute: Evaluate, evidence: Evidence, _: object) -> object:
    if (value := evidence.memo.get(compute)) is None:
        value = evidence.memo[compute] = compute(evidence, None)
    return value


def _once_a_subject(compute: Evaluate, evidence: Evidence, subject: object) -> object:
    if (known := evidence.memo.get(compute)) is None:
        known = evidence.memo[compute] = {}
    if (value := known.get(subject)) is None:
        value = known[subject] = compute(evidence, subject)
    return value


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


_OF_SUBJECT, _OF_TABLE, _REMEMBERED, _CALLED = range(4)
_MANY = 12
# The comparisons with their operands swapped: each takes the constant first, as `is_found` does.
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

Branch = Any
"""An outcome, or a plain tuple for a test: how its value is read, what reads it, a comparison with a constant, that
constant, and the ways on if it holds and if not."""


def branching(expression: Expression) -> Evaluate:
    """Return a closure that runs a condition as a chain of tests, each with where to go if it holds and if not.

    `and`, `or` and `not` then take no time, and the commonest tests are made without a call of their own.
    """
    if expression.type != "truth" or expression.scope is None:
        return expression.evaluate
    return partial(follow, branch(expression, True, False))


def follow(step: Branch, evidence: Evidence, subject: object) -> Any:
    """Run the tests from `step` on, and return the outcome that they lead to."""
    while type(step) is tuple:
        way, read, compare, constant, if_true, if_false = step
        if way == _REMEMBERED:
            if (value := evidence.memo.get(read)) is None:
                value = evidence.memo[read] = read(evidence, None)
        else:
            value = read(evidence, subject) if way == _CALLED else read(evidence if way == _OF_TABLE else subject)
        step = if_true if (compare(constant, value) if compare else value) else if_false
    return step


def follow_each(start: Branch, evidence: Evidence, subjects: Sequence[object]) -> list[Any]:
    """Return what `follow` gives for each subject. Subjects that take the same path are tested together."""
    outcomes: list[Any] = [None] * len(subjects)
    waiting: list[tuple[Branch, Sequence[int], Sequence[object]]] = [(start, range(len(subjects)), subjects)]
    while waiting:
        step, places, own = waiting.pop()
        if type(step) is not tuple or len(own) < _MANY:
            for at, subject in zip(places, own, strict=True):
                outcomes[at] = follow(step, evidence, subject) if type(step) is tuple else step
            continue
        answers = _answers(step, evidence, own)
        if all(answers) or not any(answers):
            waiting.append((step[4] if answers[0] else step[5], places, own))
            continue
        for later, chosen in ((step[4], answers), (step[5], list(map(operator.not_, answers)))):
            waiting.append((later, list(compress(places, chosen)), list(compress(own, chosen))))
    return outcomes


def _answers(step: Branch, evidence: Evidence, subjects: Sequence[object]) -> list[Any]:
    """Return the answer to one test for each subject, or the only answer if it is about the table."""
    way, read, compare, constant = step[:4]
    if way in (_OF_TABLE, _REMEMBERED):
        return [follow((*step[:4], True, False), evidence, None)]
    if isinstance(read, partial) and read.func is _against_table:
        (compare, read, of_table), way = read.args, _OF_SUBJECT
        constant = of_table(evidence, None)
    values = map(read, subjects) if way == _OF_SUBJECT else map(read, repeat(evidence), subjects)
    return list(map(compare, repeat(constant), values) if compare else values)


def _against_table(
    compare: Callable[[Any, Any], Any], read: Callable[[Any], Any], of_table: Evaluate, evidence: Evidence, subject: Any
) -> object:
    return compare(of_table(evidence, None), read(subject))


def branch(test: Expression, if_true: Branch, if_false: Branch) -> Branch:
    """Return the first test of a condition that leads to one of two outcomes, or to further tests."""
    form, operands = test.form, test.operands
    if test.scope is None:
        return if_true if test.constant else if_false
    if form == "not":
        return branch(operands[0], if_false, if_true)
    if form == "and":
        for operand in reversed(operands):
            if_true = branch(operand, if_true, if_false)
        return if_true
    if form == "or":
        for operand in reversed(operands):
            if_false = branch(operand, if_true, if_false)
        return if_false
    if form in ("define", "of table") and test.evaluate is operands[0].evaluate:  # it is not remembered
        return branch(operands[0], if_true, if_false)
    asked: tuple[object, ...]
    if form in _REVERSED and operands[1].scope is None:
        asked = *_reading(operands[0]), _REVERSED[form], operands[1].constant
    elif form in _REVERSED and operands[1].form == "of table" and (left := _reading(operands[0]))[0] == _OF_SUBJECT:
        asked = _CALLED, partial(_against_table, _REVERSED[form], left[1], operands[1].evaluate), None, None
    else:
        asked = *_reading(test), None, None
    # Consecutive rules often start with the same test. Once it has failed, skip its repeats.
    later = if_false
    while type(later) is tuple and later[:4] == asked:
        later = later[5]
    # If a define that is cached by subject starts with a test of the table, run that first and spare the look-up.
    if form == "define" and operands[0].form == "and" and (gate := operands[0].operands[0]).form == "of table":
        return branch(gate, (*asked, if_true, later), if_false)
    return *asked, if_true, later


def _reading(value: Expression) -> tuple[int, Any]:
    if isinstance(fact := value.named, Fact) and fact.path:
        return _OF_TABLE if fact.scope == "table" else _OF_SUBJECT, _getter(fact.path)
    if isinstance(evaluate := value.evaluate, partial) and evaluate.func is _once_a_table:
        return _REMEMBERED, evaluate.args[0]
    return _CALLED, evaluate


_getter = cache(operator.attrgetter)
